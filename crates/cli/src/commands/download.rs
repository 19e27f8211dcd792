//! `oldbailey download`

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use oldbailey_corpus::download::{self, ADDRESSES, CREDIT, DownloadError, PAPERS};

use crate::input::downloaded_corpus;
use crate::output::Destination;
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
        if path.is_dir() {
            path.push("oldbailey.zip");
        }
        ensure!(
            path.is_file() || !path.exists(),
            "{} is not a file that can be replaced",
            path.display()
        );
        terminal::note(CREDIT);
        let is_good =
            || File::open(&path).is_ok_and(|zip| download::verify(&zip, self.papers).is_ok());
        if !self.force && self.url.is_empty() && is_good() {
            terminal::note("The corpus is already here, and whole; --force fetches it again.");
        } else {
            self.fetch(&path)?;
        }
        let mut out = Destination::stdout();
        writeln!(out, "{}", terminal::printable(&path.to_string_lossy()))?;
        out.finish()
    }

    fn fetch(&self, path: &Path) -> Result<()> {
        let given: Vec<&str> = self.url.iter().map(String::as_str).collect();
        let mut advice = "try again later, or give another address with --url";
        for url in if given.is_empty() {
            &ADDRESSES[..]
        } else {
            &given
        } {
            terminal::note(format_args!("Fetching {url}"));
            let bar = terminal::transfer_bar("Downloading");
            let outcome = download::fetch(url, path, self.papers, |bytes, total| {
                bar.set_length(total.unwrap_or(bytes));
                bar.set_position(bytes);
            });
            drop(bar);
            match outcome {
                Ok(()) => return Ok(()),
                Err(error @ DownloadError::Save(_)) => {
                    return Err(error).context(path.display().to_string());
                }
                Err(error) => {
                    if let DownloadError::Incomplete { .. } = error {
                        advice = "if a smaller zip is what you want, say how small with --papers";
                    }
                    terminal::warn(format_args!("{url}: {error}"));
                }
            }
        }
        bail!("no address gave the whole corpus, and nothing was saved; {advice}")
    }
}
