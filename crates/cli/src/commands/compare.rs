//! `oldbailey compare`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use oldbailey_report::theme::ComparisonReport;
use oldbailey_themes::Comparison;

use crate::context::Context;
use crate::flags::Job;
use crate::input::{DocumentArgs, LabelArgs, Selection};
use crate::output::OutputArgs;
use crate::terminal;

const EXAMPLES: &str = "\
Example:
  oldbailey compare --labels drink.review --with second-reader.csv --out disagreements.csv";

/// List where two readers' labels disagree, with their agreement and Cohen's kappa
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", |labels| labels.required(true)))]
pub(crate) struct Args {
    #[command(flatten)]
    labels: LabelArgs,

    /// The second reader's table of labels or project; give it again for several
    #[arg(long, value_name = "FILE", required = true)]
    with: Vec<PathBuf>,

    #[command(flatten)]
    documents: DocumentArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        let mut job = self.labels.job();
        job.has_text_labels |= self.with.iter().any(|path| LabelArgs::is_text(path));
        job
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let input = &self.documents.input;
        let inputs = [self.labels.with_inputs(input, context)?, self.with.clone()].concat();
        let output = self.output.open(&inputs)?;
        let (first, second) = (
            self.labels.read(input)?,
            self.labels.read_files(&self.with, input)?,
        );
        let selection = Selection::open(&self.documents, true, context)?;
        let (first, second) = (selection.labels(&first)?, selection.labels(&second)?);

        let comparison = Comparison::new(&selection.collection, &first, &second)?;
        ensure!(
            comparison.agreement.documents() > 0,
            "no document has been judged by both readers, so there is nothing to compare"
        );
        output.write_sheet(&ComparisonReport(&comparison).sheet())?;
        terminal::note(comparison.agreement);
        Ok(())
    }
}
