//! `cargo xtask bench`: whole processes, timed one after another beside their peers.

mod commands;
pub(crate) mod inputs;
pub(crate) mod library;
mod matrices;
mod models;
mod process;
mod reading;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use self::process::Bench;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder of unpacked sessions papers
    #[arg(env = "OLDBAILEY_CORPUS")]
    corpus: PathBuf,

    /// The parts to run [default: all but scale]
    #[arg(long, value_enum, value_delimiter = ',')]
    only: Vec<Part>,

    /// A Python with the packages in xtask/peers/requirements.txt
    #[arg(long, default_value = "python3")]
    python: PathBuf,

    /// Stop fastText once it has taken this many times as long as we did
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
    /// Wasted reads, against ASReview
    Reading,
    /// Every command, format, learner and protocol, on small and large inputs
    Commands,
    /// The library's main calls
    Library,
    /// Ten times the corpus; needs 8 GB of disk and 24 GB of memory
    Scale,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        ensure!(
            self.corpus.is_dir(),
            "{} is not a folder of sessions papers",
            self.corpus.display()
        );
        let bench = Bench::new(std::path::absolute(&self.corpus)?, self.python)?;
        println!("{} threads", std::thread::available_parallelism()?);
        // Whoever ran first would otherwise pay for reading the disk.
        bench.ours("trials CORPUS --word warming --out warm.csv")?;

        let is_wanted = |part: &&Part| {
            self.only.contains(part) || (self.only.is_empty() && **part != Part::Scale)
        };
        for part in Part::value_variants().iter().filter(is_wanted) {
            println!(
                "\n{}",
                part.to_possible_value()
                    .and_then(|it| it.get_help().cloned())
                    .unwrap_or_default()
            );
            match part {
                Part::Turkel => matrices::turkel(&bench),
                Part::Nbsvm => matrices::nbsvm(&bench),
                Part::Hidden => matrices::hidden(&bench),
                Part::Models => models::beside_peers(&bench, self.patience),
                Part::Reading => reading::run(&bench),
                Part::Commands => commands::run(&bench),
                Part::Library => bench.time_library(),
                Part::Scale => models::at_scale(&bench),
            }?;
        }
        Ok(())
    }
}
