//! `oldbailey evaluate`

mod tables;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use oldbailey_classifier::Learner;
use oldbailey_corpus::Document;
use oldbailey_eval::evaluate;

use self::tables::Tables;
use crate::context::Context;
use crate::failure::Usage;
use crate::flags::Job;
use crate::input::DocumentArgs;
use crate::learning::{Learners, ProtocolName, TestArgs, labelled};
use crate::output::{Output, OutputArgs, RowWriter, layouts, replays};
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey evaluate letters.csv --label topic
  oldbailey evaluate messages.tsv --columns label,text --label label --mistakes wrong.csv
  oldbailey evaluate --decades 1830 --label category --learners turkel,nbsvm --format jsonl
  oldbailey evaluate letters.csv --label topic --protocol reading";

/// Compare learners on labelled documents, by cross-validation
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The column with the labels; for trials, offence or category; a folder's are its subfolders
    #[arg(long, value_name = "NAME", default_value = "label")]
    label: String,

    #[command(flatten)]
    documents: DocumentArgs,

    /// The learners, as for `oldbailey experiments` [default: nbsvm,multinomial]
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
        value_parser = protocol(),
        default_value_t,
        ignore_case = true,
        help_heading = "Learning"
    )]
    protocol: ProtocolName,

    #[command(flatten)]
    test: TestArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Write the misclassified documents to this file, in the format that its name says
    #[arg(
        long,
        alias = "misclassified",
        value_name = "FILE",
        help_heading = "Output"
    )]
    mistakes: Option<PathBuf>,
}

/// The others need documents in order of date.
fn protocol() -> impl TypedValueParser<Value = ProtocolName> {
    let protocols = [
        PossibleValue::new("folds").help("Cross-validation"),
        PossibleValue::new("reading").help(
            "Replay the loop of `oldbailey review` for each label, and count the wasted reads",
        ),
    ];
    PossibleValuesParser::new(protocols).try_map(|name| ProtocolName::from_str(&name, true))
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        Job {
            learners: Some(self.learners()),
            protocol: Some(self.protocol),
            ..Job::default()
        }
    }

    fn learners(&self) -> Vec<Learner> {
        match &self.learners {
            Some(Learners(chosen)) => chosen.clone(),
            None => vec![Learner::NbSvm, Learner::Multinomial],
        }
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let inputs = self.documents.input.paths(context)?;
        if self.protocol == ProtocolName::Reading {
            return self.replay(&inputs, context);
        }
        let settings = self.test.settings.settings()?;
        let output = self.output.open(&inputs)?;
        let mistakes = self.open_mistakes(&output, &inputs)?;

        let (documents, labels) = labelled(self.documents.labelled(context, &self.label)?)?;
        let texts = texts(&documents);
        let learners = self.learners();
        let spinner = terminal::spinner("Testing");
        let evaluations = evaluate(&texts, &labels, &learners, settings, self.test.folds.into())?;
        drop(spinner);

        let repeats = evaluations[0].copies;
        if repeats > 0 {
            terminal::note(format_args!(
                "note: {repeats} of {} texts are copies or near copies of an earlier one; each shares a fold with its original",
                texts.len()
            ));
        }
        let tables = Tables {
            evaluations: &evaluations,
            labels: &labels,
            repeats,
        };
        if let Some(rows) = mistakes {
            tables.write_mistakes(&documents, rows)?;
        }
        tables.write(output.format, output.destination)
    }

    fn open_mistakes(&self, results: &Output, inputs: &[PathBuf]) -> Result<Option<RowWriter>> {
        let Some(path) = &self.mistakes else {
            return Ok(None);
        };
        let mistakes = Output::open(path, None, inputs)?;
        ensure!(
            !mistakes.clashes_with(results),
            Usage(format!(
                "--mistakes and the results would go to the same file, {}; change one of them",
                mistakes.destination.name()
            ))
        );
        Ok(Some(mistakes.rows(&layouts::MISTAKES)))
    }

    fn replay(&self, inputs: &[PathBuf], context: &Context) -> Result<()> {
        let simulation = self.test.simulation(self.learners.as_ref())?;
        let mut rows = self.output.rows(&replays::COLUMNS, inputs)?;
        let (documents, labels) =
            labelled(self.documents.labelled_with_fields(context, &self.label)?)?;
        self.test.check_quotes(&documents)?;
        let spinner = terminal::spinner("Replaying");
        let found = simulation.on_documents(&documents, &labels)?;
        drop(spinner);
        replays::write(&found, &mut rows)?;
        rows.finish()?;
        terminal::note(replays::summary(&found));
        Ok(())
    }
}

fn texts(documents: &[Document]) -> Vec<&str> {
    documents
        .iter()
        .map(|document| document.text.as_str())
        .collect()
}
