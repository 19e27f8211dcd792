//! `oldbailey download`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use oldbailey_corpus::download::{self, ADDRESSES, CREDIT, DownloadError, PAPERS};
use oldbailey_report::for_terminal;

use crate::failure::Usage;
use crate::input::downloaded_corpus;
use crate::output::{Content, Destination};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey download
  oldbailey download --url https://example.org/oldbailey.zip --out corpus.zip";

/// Fetch the official corpus (about 320 MB) into your data folder, and print its path
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Fetch from here, not from the official addresses; give it again for one to try next
    #[arg(long)]
    url: Vec<String>,

    /// Save the zip here [default: where the other commands look for it]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    /// Refuse a zip with fewer sessions papers than this
    #[arg(long, value_name = "N", default_value_t = PAPERS)]
    papers: usize,

    /// Fetch it even if a good copy is there already
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut path = self.out.clone().map_or_else(downloaded_corpus, Ok)?;
        ensure!(
            path.as_os_str() != "-",
            Usage("the zip is checked on the disk, so --out must name a file or a folder".into())
        );
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            path.push("oldbailey.zip");
        }
        terminal::note(CREDIT);
        let is_good = || {
            path.is_file()
                && File::open(&path).is_ok_and(|zip| download::verify(&zip, self.papers).is_ok())
        };
        if !self.force && self.url.is_empty() && is_good() {
            terminal::note("The corpus is already here, and whole; --force fetches it again.");
        } else {
            self.fetch(&path)?;
        }
        let mut out = Destination::stdout();
        writeln!(out, "{}", for_terminal(&path.to_string_lossy()))?;
        out.finish()
    }

    /// Tries each address in turn, until one gives the whole corpus.
    fn fetch(&self, path: &Path) -> Result<()> {
        let mut urls: Vec<&str> = self.url.iter().map(String::as_str).collect();
        if urls.is_empty() {
            urls.extend(ADDRESSES);
        }
        let mut advice = "try again later, or give another address with --url";
        for url in urls {
            let destination = self.open(path)?;
            let file = destination.draft().with_context(|| {
                format!("{} is not a file that can be replaced", path.display())
            })?;
            terminal::note(format_args!("Fetching {url}"));
            let bar = terminal::transfer_bar("Downloading");
            let outcome = download::fetch(url, file, self.papers, |bytes, total| {
                bar.set_length(total.unwrap_or(bytes));
                bar.set_position(bytes);
            });
            drop(bar);
            match outcome {
                Ok(()) => return destination.finish(),
                Err(error @ DownloadError::Save(_)) => {
                    return Err(error).context(path.display().to_string());
                }
                Err(error) => {
                    advice = advice_on(&error).unwrap_or(advice);
                    terminal::warn(format_args!("{url}: {error}"));
                }
            }
        }
        bail!("no address gave the whole corpus, and nothing was saved; {advice}")
    }

    fn open(&self, path: &Path) -> Result<Destination> {
        const NO_INPUTS: &[&Path] = &[];
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        let content = match self.out {
            Some(_) => Content::Corpus,
            None => Content::DefaultCorpus,
        };
        Destination::open(path, content, NO_INPUTS)
    }
}

/// What to do about a failure that waiting will not mend.
fn advice_on(error: &DownloadError) -> Option<&'static str> {
    match error {
        DownloadError::Incomplete { .. } => {
            Some("if a smaller zip is what you want, say how small with --papers")
        }
        DownloadError::Certificate(_) => Some(
            "if your network has its own certificate authority, add it to the system's \
             certificates (on Linux, $SSL_CERT_FILE can name it)",
        ),
        DownloadError::Proxy { .. } => Some(
            "check the proxy's address and password in $ALL_PROXY, $HTTPS_PROXY or $HTTP_PROXY",
        ),
        DownloadError::Empty(_) | DownloadError::WebPage => Some(
            "the site or your network may admit only browsers, so fetch the zip in one and give it \
             as INPUT",
        ),
        _ => None,
    }
}
