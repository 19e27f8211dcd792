//! `oldbailey keywords`

use anyhow::{Result, ensure};
use oldbailey_report::theme::KeywordsReport;
use oldbailey_themes::{Error, KeywordSource, Ranker};

use crate::context::Context;
use crate::flags::Job;
use crate::input::{DocumentArgs, LabelArgs, Selection};
use crate::output::OutputArgs;
use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  oldbailey keywords --decades 1830 --labels drink.review
  oldbailey keywords --decades 1830 --labels drink.review --passages --top 500 --out words.csv";

/// List the words and pairs that set your finds apart from the other documents
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |labels| labels.required(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    labels: LabelArgs,

    /// Take only the finds' marked or quoted passages, and not their whole texts
    #[arg(long)]
    passages: bool,

    /// Only the N with the highest log-likelihood
    #[arg(long, value_name = "N", default_value_t = 100)]
    top: usize,

    #[command(flatten)]
    documents: DocumentArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        self.labels.job()
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let input = &self.documents.input;
        let output = self
            .output
            .open(&self.labels.with_inputs(input, context)?)?;
        let tables = self.labels.read(input)?;
        let selection = Selection::open(&self.documents, true, context)?;
        let judgements = selection.labels(&tables)?.judgements();
        // That should not wait for the words to be counted.
        ensure!(
            judgements.iter().any(|it| it.is_relevant),
            Error::NoFinds("describe")
        );

        let source = if self.passages {
            KeywordSource::Passages
        } else {
            KeywordSource::WholeTexts
        };
        let collection = &selection.collection;
        let mut keywords =
            Ranker::of(collection, 0)?.keywords(&judgements, source, 0..collection.len())?;
        keywords.keywords.truncate(self.top);
        let report = KeywordsReport {
            keywords: &keywords,
            subject: &selection.subject,
        };
        output.write_sheet(&report.sheet())?;
        terminal::note(report.caption());
        Ok(())
    }
}
