//! `oldbailey train`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use oldbailey_classifier::{Error, Learner, Model};

use crate::context::Context;
use crate::failure::Usage;
use crate::flags::Job;
use crate::input::DocumentArgs;
use crate::learning::{SettingsArgs, labelled};
use crate::output::{Content, Destination};
use crate::{saved_model, terminal};

const EXAMPLES: &str = "\
Examples:
  oldbailey train letters.csv --label topic --model topics.model
  oldbailey train messages.tsv --columns label,text --label label --model spam.model
  oldbailey train --decades 1830 --label offence --hide charge --model offences.model";

/// Train a model on labelled documents, and save it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The column with the labels; for trials, offence or category; a folder's are its subfolders
    #[arg(long, value_name = "NAME", default_value = "label")]
    label: String,

    /// The model file to write; - is standard output
    #[arg(long, value_name = "FILE")]
    model: PathBuf,

    #[command(flatten)]
    documents: DocumentArgs,

    #[arg(
        long,
        default_value_t,
        help = format!("One of {}", Learner::names(Learner::reads_text)),
        help_heading = "Learning"
    )]
    learner: Learner,

    #[command(flatten)]
    settings: SettingsArgs,
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        Job {
            learners: Some(vec![self.learner]),
            ..Job::default()
        }
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        ensure!(
            self.learner.reads_text(),
            Usage(Error::IgnoresText(self.learner).to_string())
        );
        let settings = self.settings.settings()?;
        let inputs = self.documents.input.paths(context)?;
        let mut file = Destination::open(&self.model, Content::Model, &inputs)?;
        let (read, texts) = self.documents.labelled_apart(context, &self.label)?;
        let are_labelled: Vec<bool> = read.documents.iter().map(|it| it.is_labelled).collect();
        let (_, labels) = labelled(read)?;
        let mut failure = None;
        let texts = texts
            .map_while(|text| text.map_err(|error| failure = Some(error)).ok())
            .zip(are_labelled)
            .filter_map(|(text, is_labelled)| is_labelled.then_some(text));

        let spinner = terminal::spinner("Training");
        let trained = Model::train_with(self.learner, settings, texts, &labels);
        drop(spinner);
        if let Some(error) = failure {
            return Err(error);
        }
        let mut model = trained?;
        saved_model::remember_hidden(&mut model, &self.documents.input);
        let name = file.name().to_owned();
        model.write(&mut file)?;
        file.finish()?;
        terminal::note(format_args!(
            "Trained {} on {} documents with {} labels, and wrote {name}.",
            self.learner,
            labels.documents(),
            labels.names().len(),
        ));
        Ok(())
    }
}
