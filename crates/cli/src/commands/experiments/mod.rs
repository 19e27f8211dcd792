//! `oldbailey experiments`

mod folder;
mod record;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::RangedU64ValueParser;
use oldbailey_corpus::Trial;
use oldbailey_eval::{Experiment, Matrix, Period, Protocol, Simulation};
use oldbailey_report::Report;

use self::folder::Folder;
use crate::failure::Usage;
use crate::input::InputArgs;
use crate::learning::{Learners, TestArgs};
use crate::output::{Destination, Format, RowWriter, replays};
use crate::{Context, terminal};

const EXAMPLES: &str = "\
Examples:
  oldbailey experiments
  oldbailey experiments --from 1834-11-24 --to 1839 --offences simpleLarceny --learners turkel
  oldbailey experiments --decades 1780,1830 --hide charge --out results-hidden
  oldbailey experiments --decades 1830 --offences burglary --sweep 15,30,50,100
  oldbailey experiments --decades 1830,1840 --protocol transfer";

const TURKELS_OFFENCE: &str = "theft/simpleLarceny";

/// Test learners on every decade and offence, and write a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Any of turkel (his seven), nbsvm, multinomial, bernoulli, complement, words, bigrams,
    /// tfidf:K, tfidf-bigrams:K, yes, no, coinflip [default: turkel,multinomial,nbsvm]
    #[arg(
        long,
        alias = "learner",
        value_name = "LIST",
        help_heading = "Learning"
    )]
    learners: Option<Learners>,

    /// How learners are tested
    #[arg(
        long,
        value_enum,
        default_value_t,
        ignore_case = true,
        help_heading = "Learning"
    )]
    protocol: ProtocolName,

    #[command(flatten)]
    test: TestArgs,

    /// Also run tfidf with each of these K, such as 15,30,50,100
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = at_least_one(), help_heading = "Learning")]
    sweep: Vec<usize>,

    /// Also train on each period's first N trials and search the rest, such as 100,300,1000
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = at_least_one(), help_heading = "Learning")]
    learning_curve: Vec<usize>,

    /// The folder for the results
    #[arg(
        long,
        value_name = "FOLDER",
        default_value = "results",
        help_heading = "Output"
    )]
    out: PathBuf,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum ProtocolName {
    /// Cross-validation within each period
    #[default]
    Folds,
    /// In date order, classify each trial and then learn from it; not for nbsvm
    Online,
    /// Train on one decade and test on the next
    Transfer,
    /// Replay the loop of `oldbailey review`, and count the wasted reads
    Reading,
}

fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let protocol = match self.protocol {
            ProtocolName::Folds => Protocol::Folds(self.test.folds.into()),
            ProtocolName::Online => Protocol::Online,
            ProtocolName::Transfer => Protocol::Transfer,
            ProtocolName::Reading => {
                return self.replay(&self.test.simulation(self.learners.as_ref())?, context);
            }
        };
        let mut defaults = Experiment::default().learners;
        defaults.retain(|learner| protocol != Protocol::Online || learner.check_online().is_ok());
        let mut experiment = Experiment {
            learners: self
                .learners
                .clone()
                .map_or(defaults, |learners| learners.0),
            settings: self.test.settings.settings()?,
            protocol,
            period: self.period(&[])?,
            offences: Vec::new(),
            sweep: self.sweep.clone(),
            learning_curve: self.learning_curve.clone(),
        };
        experiment
            .check()
            .map_err(|error| Usage(error.to_string()))?;

        let corpus = self.input.load_trials(context)?;
        experiment.offences = self.input.offences(&corpus.trials)?;
        experiment.period = self.period(&corpus.trials)?;
        let mut folder = Folder::open(
            &self.out,
            self.input.paths(context)?,
            &["matrix.csv", "report.html", "turkel.svg"],
        )?;

        const STEPS: f64 = 1e9;
        let bar = terminal::percent_bar("Testing", STEPS as u64);
        let ((matrix, provenance), turkels) = rayon::join(
            || {
                (
                    experiment
                        .run_with_progress(&corpus.trials, |share| bar.inc((share * STEPS) as u64)),
                    self.provenance(&corpus),
                )
            },
            || turkels_cell(&experiment, &corpus.trials),
        );
        drop(bar);
        let (matrix, provenance) = (matrix?, provenance?);

        let mut report = Report::new(&matrix, &provenance);
        if let Some(row) = turkels.as_ref().map(|matrix| &matrix.periods[0]) {
            report = report.with_featured(row.period, &row.cells[0], row.trials);
        }
        for (name, bytes) in report.files() {
            let mut file = folder.prepare(&name)?;
            file.write_all(&bytes)?;
            folder.add(&name, file)?;
        }
        folder.finish(self.record(&provenance, Some((&experiment, &matrix)))?)?;
        tracing::info!("wrote the report");
        // Freeing 200,000 trials one by one would add noticeably to a short run.
        std::thread::spawn(move || drop(corpus));
        self.conclude(&report.summary().to_string(), "report.html")
    }

    fn replay(&self, simulation: &Simulation, context: &Context) -> Result<()> {
        const FILE: &str = "reading.csv";
        ensure!(
            self.sweep.is_empty() && self.learning_curve.is_empty(),
            Usage("--sweep and --learning-curve don't run under --protocol reading".into())
        );
        let corpus = self.input.load_trials(context)?;
        let offences = self.input.offences(&corpus.trials)?;
        let mut folder = Folder::open(&self.out, self.input.paths(context)?, &[FILE])?;
        let spinner = terminal::spinner("Replaying");
        let found =
            simulation.on_trials(&corpus.trials, self.period(&corpus.trials)?, &offences)?;
        drop(spinner);

        let mut rows = RowWriter::new(Format::Csv, &replays::COLUMNS, folder.prepare(FILE)?);
        replays::write(&found, &mut rows)?;
        folder.add(FILE, rows.into_destination()?)?;
        let mut record = self.record(&self.provenance(&corpus)?, None)?;
        record["settings"]["starts"] = simulation.starts.into();
        record["settings"]["offences"] = offences.into();
        folder.finish(record)?;
        self.conclude(&replays::summary(&found), FILE)
    }

    /// The range of `--from` and `--to`, whose open end is the first or last of `trials`.
    fn period(&self, trials: &[Trial]) -> Result<Option<Period>> {
        let (dates, days) = (self.input.dates()?, || {
            trials.iter().map(|trial| trial.date)
        });
        let first = dates.from.or_else(|| days().min()).or(dates.to);
        let last = dates.to.or_else(|| days().max()).or(dates.from);
        Ok(dates
            .from
            .or(dates.to)
            .and(first.zip(last))
            .map(|(first, last)| Period::Range(first, last)))
    }

    fn conclude(&self, summary: &str, file: &str) -> Result<()> {
        let mut out = Destination::stdout();
        writeln!(out, "{}", terminal::printable(summary.trim_end()))?;
        out.finish()?;
        terminal::note(format_args!(
            "\nOpen {} for the rest.",
            self.out.join(file).display()
        ));
        Ok(())
    }
}

/// Simple larceny in Turkel's period, for his plot, when a run by decades covers it.
fn turkels_cell(experiment: &Experiment, trials: &[Trial]) -> Option<Matrix> {
    let turkels = Experiment {
        period: Some(Period::TURKEL),
        offences: vec![TURKELS_OFFENCE.to_owned()],
        sweep: Vec::new(),
        learning_curve: Vec::new(),
        ..experiment.clone()
    };
    let is_wanted = experiment.period.is_none() && experiment.offences.is_empty();
    // It fails only if these trials or this protocol don't reach that cell; another is then shown.
    is_wanted.then(|| turkels.run(trials).ok()).flatten()
}
