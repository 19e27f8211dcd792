//! `cargo xtask bench`: whole processes, timed one after another beside their peers.

mod collections;
mod commands;
mod estimates;
pub(crate) mod inputs;
pub(crate) mod library;
mod matrices;
mod models;
mod page;
mod process;
mod reading;
mod search;
mod spam;
mod themes;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use self::process::Bench;

const NO_SMS: &str = "the part called spam needs --sms";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder of unpacked sessions papers
    #[arg(env = "OLDBAILEY_CORPUS", required_unless_present_any = ["sms", "themes"])]
    corpus: Option<PathBuf>,

    /// The SMS Spam Collection, for the part called spam: a label, a tab and a text on each line
    #[arg(long, value_name = "FILE")]
    sms: Option<PathBuf>,

    /// More documents for the part called themes: JSON Lines with id, text, a list in label and perhaps
    /// quotes, or a folder of CSV files with yes or no in label
    #[arg(long, value_name = "PATH", num_args = 1..)]
    themes: Vec<PathBuf>,

    /// Labels for the part called mentions: id, relevant, quote, and start, a or b in part
    #[arg(long, value_name = "FILE", required_if_eq("only", "mentions"))]
    mentions: Option<PathBuf>,

    /// The program of release 0.1.0, for the part called earlier
    #[arg(long, value_name = "PROGRAM", required_if_eq("only", "earlier"))]
    earlier: Option<PathBuf>,

    /// The parts to run [default: all whose input is given, but not those at scale]
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,

    /// A Python with the packages in xtask/peers/requirements.txt
    #[arg(long, default_value = "python3")]
    python: PathBuf,

    /// How many times the peer runs, beside our five, in the parts called turkel and nbsvm
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=5))]
    peer_runs: u8,

    /// Stop fastText, or a matrix's peer, once it has taken this many times as long as we did
    #[arg(long, value_name = "TIMES")]
    patience: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Turkel's seven, against an expert's scikit-learn script
    Turkel,
    /// The nbsvm matrix, against balanced LinearSVC
    Nbsvm,
    /// The same with the charge hidden, on the 1780s and 1830s
    Hidden,
    /// train and classify on 100,000 trials, against scikit-learn and fastText
    Models,
    /// search and rank from the cache, against tantivy and ripgrep
    Search,
    /// search, rank, review and the matrices, against release 0.1.0
    Earlier,
    /// Wasted reads, against ASReview
    Reading,
    /// Reading cost with and without marks, as a share of ASReview's
    Themes,
    /// Passing mentions of a theme among the best 500 trials of 1780-1839
    Mentions,
    /// How often the estimate's intervals hold the truth, and their width
    Estimates,
    /// The review page in Chromium, and the commands that do the same, on a year and on the corpus
    Page,
    /// Every command, format, learner and protocol, on small and large inputs
    Commands,
    /// The library's main calls
    Library,
    /// Errors on the SMS Spam Collection, against scikit-learn on the same folds
    Spam,
    /// train and classify on ten times the corpus; needs 8 GB of disk and 16 GB of memory
    Scale,
    /// The page and its commands on ten times the corpus; needs 45 GB of disk and 24 GB of memory
    PageAtScale,
}

impl Part {
    fn needs_corpus(&self) -> bool {
        !matches!(self, Self::Spam | Self::Themes)
    }
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let parts = self.parts()?;
        let corpus = self.corpus.as_ref().map(std::path::absolute).transpose()?;
        let bench = Bench::new(corpus, self.python.clone())?;
        println!("{} threads", std::thread::available_parallelism()?);
        if parts.iter().any(Part::needs_corpus) {
            // Whoever ran first would otherwise pay for reading the disk.
            bench.ours("trials CORPUS --word warming --out warm.csv")?;
        }

        let allowance = matrices::Allowance {
            runs: self.peer_runs.into(),
            patience: self.patience,
        };
        for part in parts {
            let value = part.to_possible_value().context("a part has no name")?;
            println!("\n{}", value.get_help().cloned().unwrap_or_default());
            match part {
                Part::Turkel => matrices::turkel(&bench, allowance),
                Part::Nbsvm => matrices::nbsvm(&bench, allowance),
                Part::Hidden => matrices::hidden(&bench),
                Part::Models => models::beside_peers(&bench, self.patience),
                Part::Search => search::beside_peers(&bench),
                Part::Earlier => {
                    let earlier = self.earlier.as_ref().context("this part needs --earlier")?;
                    search::beside_earlier(&bench, &std::path::absolute(earlier)?)
                }
                Part::Reading => reading::run(&bench),
                Part::Themes => themes::run(&bench, &self.themes),
                Part::Mentions => themes::passing_mentions(
                    &bench,
                    self.mentions
                        .as_deref()
                        .context("this part needs --mentions")?,
                ),
                Part::Estimates => estimates::run(&bench),
                Part::Page => page::small_and_large(&bench),
                Part::PageAtScale => page::at_scale(&bench),
                Part::Commands => commands::run(&bench),
                Part::Library => bench.time_library(),
                Part::Spam => spam::run(&bench, self.sms.as_deref().context(NO_SMS)?),
                Part::Scale => models::at_scale(&bench),
            }?;
        }
        Ok(())
    }

    /// The parts to run, in their usual order. It fails at once if one of them lacks its input.
    fn parts(&self) -> Result<Vec<Part>> {
        let mut parts = Part::value_variants().to_vec();
        if self.only.is_empty() {
            parts.retain(|part| match part {
                Part::Scale | Part::PageAtScale => false,
                Part::Spam => self.sms.is_some(),
                Part::Themes => self.corpus.is_some() || !self.themes.is_empty(),
                Part::Mentions => self.mentions.is_some(),
                Part::Earlier => self.earlier.is_some(),
                _ => self.corpus.is_some(),
            });
        } else {
            parts.retain(|part| self.only.contains(part));
        }
        match (&self.sms, parts.contains(&Part::Spam)) {
            (Some(sms), true) => ensure!(sms.is_file(), "{} is not a file", sms.display()),
            (Some(_), false) => bail!("--sms is only for the part called spam; add it to --only"),
            (None, true) => bail!(NO_SMS),
            (None, false) => {}
        }
        if parts.iter().any(Part::needs_corpus) {
            let corpus = self
                .corpus
                .as_ref()
                .context("these parts need the corpus")?;
            ensure!(
                corpus.is_dir(),
                "{} is not a folder of sessions papers",
                corpus.display()
            );
        }
        Ok(parts)
    }
}
