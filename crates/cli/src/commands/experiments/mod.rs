//! `oldbailey experiments`

mod folder;
mod lock;
mod matrices;
mod signals;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use oldbailey_corpus::Trial;
use oldbailey_eval::{Error, Experiment, Learner, Period, Protocol};
use oldbailey_report::for_terminal;
use oldbailey_report::{Provenance, Report};
use serde_json::json;

use self::folder::Folder;
use self::matrices::Matrices;
use crate::context::Context;
use crate::failure::Usage;
use crate::flags::Job;
use crate::input::{InputArgs, TrialsByDecade};
use crate::learning::{Learners, ProtocolName, TestArgs};
use crate::output::{Destination, Format, RowWriter, replays};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey experiments
  oldbailey experiments --from 1834-11-24 --to 1839 --offences simpleLarceny --learners turkel
  oldbailey experiments --decades 1780,1830 --hide charge --out results-hidden
  oldbailey experiments --decades 1830 --offences burglary --sweep 15,30,50,100
  oldbailey experiments --decades 1830,1840 --protocol transfer";

/// Test learners on every decade and offence, and write a report
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[arg(
        long,
        help = format!(
            "Any of turkel (his seven), {} [default: turkel,multinomial,nbsvm]",
            Learner::names(|_| true)
        ),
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

fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        let learners = match &self.learners {
            Some(Learners(chosen)) => chosen.clone(),
            None => Experiment::default().learners,
        };
        Job {
            learners: Some(learners),
            protocol: Some(self.protocol),
            ..Job::default()
        }
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.protocol {
            ProtocolName::Folds => {
                self.run_matrix(Protocol::Folds(self.test.folds.into()), context)
            }
            ProtocolName::Online => self.run_matrix(Protocol::Online, context),
            ProtocolName::Transfer => self.run_matrix(Protocol::Transfer, context),
            ProtocolName::Reading => self.replay_reading(context),
        }
    }

    fn run_matrix(&self, protocol: Protocol, context: &Context) -> Result<()> {
        // Each decade needs the memory that the last has freed, and the system would clear it afresh.
        const NEVER: std::ffi::c_long = -1;
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, NEVER);

        let mut experiment = self.experiment(protocol)?;
        let mut decades = self.input.trials_by_decade(context)?;
        // An offence that the Proceedings don't have can be looked up only among all the trials.
        let can_stream = experiment.can_run_by_decade() && self.input.offences(&[]).is_ok();
        let held = if can_stream {
            Vec::new()
        } else {
            decades.all()?
        };
        experiment.offences = self.input.offences(&held)?;
        experiment.period = self.period(&held)?;
        let folder = Folder::open(&self.out, self.input.paths(context)?)?;
        folder.check(&["matrix.csv", "report.html", "turkel.svg"])?;

        let Matrices { matrix, turkels } = if can_stream {
            Matrices::by_decade(&experiment, &mut decades)?
        } else {
            Matrices::at_once(&experiment, &held)?
        };
        let provenance = self.provenance(&decades, &held)?;

        let mut report = Report::new(&matrix, &provenance);
        if let Some(turkels) = &turkels
            && provenance.covers(Period::TURKEL)
        {
            let row = &turkels.periods[0];
            report = report.with_featured(row.period, &row.cells[0], row.trials);
        }
        let mut record = report.record();
        record["settings"]["sweep"] = json!(experiment.sweep);
        record["settings"]["learning_curve"] = json!(experiment.learning_curve);

        let writing = tracing::info_span!("write");
        let files = report.files();
        let mut update = folder.update()?;
        for (name, bytes) in files {
            let mut file = update.create(&name)?;
            file.write_all(&bytes)?;
            update.add(&name, file)?;
        }
        update.finish(record)?;
        drop(writing);
        self.conclude(&report.summary().to_string(), "report.html")
    }

    /// All of the experiment that can be checked before any trial is read.
    fn experiment(&self, protocol: Protocol) -> Result<Experiment> {
        let mut experiment = Experiment {
            settings: self.test.settings.settings()?,
            protocol,
            period: self.period(&[])?,
            sweep: self.sweep.clone(),
            learning_curve: self.learning_curve.clone(),
            ..Experiment::default()
        };
        if let Some(Learners(chosen)) = &self.learners {
            experiment.learners = chosen.clone();
        } else if protocol == Protocol::Online {
            experiment
                .learners
                .retain(|learner| learner.check_online().is_ok());
        }
        experiment.check().map_err(|error| match error {
            Error::NoNextDecade => Usage(format!("{error}; give --decades, not --from or --to")),
            _ => Usage(error.to_string()),
        })?;
        Ok(experiment)
    }

    fn replay_reading(&self, context: &Context) -> Result<()> {
        const FILE: &str = "reading.csv";
        let simulation = self.test.simulation(self.learners.as_ref())?;
        self.test.check_quotes(&[])?;
        let mut decades = self.input.trials_by_decade(context)?;
        let trials = decades.all()?;
        let provenance = self.provenance(&decades, &trials)?;
        let period = self.period(&trials)?;
        let folder = Folder::open(&self.out, self.input.paths(context)?)?;
        folder.check(&[FILE])?;

        let spinner = terminal::spinner("Replaying");
        let searches = simulation.on_trials(&trials, period, &provenance.offences)?;
        drop(spinner);

        let description = provenance.describe_reading(&simulation, &searches);
        let mut record = provenance.record();
        record["description"] = json!(description);
        record["settings"]["protocol"] = json!("reading");
        record["settings"]["marks_offered"] =
            json!(simulation.marking == oldbailey_eval::Marking::Offered);
        record["settings"]["starts"] = json!(simulation.starts);

        let mut update = folder.update()?;
        let mut rows = RowWriter::new(Format::Csv, &replays::COLUMNS, update.create(FILE)?);
        replays::write(&searches, &mut rows)?;
        update.add(FILE, rows.into_destination()?)?;
        update.finish(record)?;
        let summary = format!(
            "{}\n\n{}",
            description.join("\n"),
            replays::summary(&searches)
        );
        self.conclude(&summary, FILE)
    }

    /// The one description of the run, from which everything that it writes takes its scope.
    fn provenance(&self, read: &TrialsByDecade, held: &[Trial]) -> Result<Provenance> {
        let condition = self.input.condition();
        Ok(Provenance {
            query: (!condition.is_empty()).then(|| condition.to_string()),
            dates: self.input.dates()?,
            offences: self.input.offences(held)?,
            hide: self.input.hide.unwrap_or_default(),
            settings: self.test.settings.settings()?,
            ..read.provenance()
        })
    }

    /// The range of `--from` and `--to`, whose open end is the first or last of `trials`.
    fn period(&self, trials: &[Trial]) -> Result<Option<Period>> {
        let dates = self.input.dates()?;
        let Some(given) = dates.from.or(dates.to) else {
            return Ok(None);
        };
        let days = trials.iter().map(|trial| trial.date);
        let first = dates.from.or(days.clone().min()).unwrap_or(given);
        let last = dates.to.or(days.max()).unwrap_or(given);
        Ok(Some(Period::Range(first, last)))
    }

    fn conclude(&self, summary: &str, file: &str) -> Result<()> {
        let mut out = Destination::stdout();
        writeln!(out, "{}", for_terminal(summary.trim_end()))?;
        out.finish()?;
        let path = self.out.join(file);
        terminal::note(format_args!("\nOpen {} for the rest.", path.display()));
        Ok(())
    }
}
