//! `oldbailey tabulate`

use anyhow::{Result, ensure};
use oldbailey_index::Unit;
use oldbailey_report::theme::TableReport;
use oldbailey_themes::{Counted, Judgement, ThemeTable};

use crate::context::Context;
use crate::flags::Job;
use crate::input::{DocumentArgs, LabelArgs, Selection};
use crate::output::{Content, FigureArgs, OutputArgs};
use crate::terminal;

const HELP: &str = "\
Fields:
  year, decade, '20 years', 1780-1799/1800-1839    Periods
  offence, offence-category
  verdict, outcome, verdict-detail                 outcome tells convictions for a lesser offence apart
  sentence, sentence-detail
  gender, age, victim-gender, victim-age
  theme                                            relevant, not relevant or unread, with --labels
  Any column of your own table

Examples:
  oldbailey tabulate --by decade,gender,verdict --unit charges
  oldbailey tabulate --by decade,outcome --offences murder --figure murder.svg
  oldbailey tabulate --by outcome --labels drink.review --compare";

/// Count trials, defendants or charges by their fields
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// The fields to count by; each share is of those with the same values of all but the last
    #[arg(long, value_name = "LIST", value_delimiter = ',', required = true)]
    by: Vec<String>,

    /// What to count: trials (or your own documents), defendants or charges
    #[arg(long, value_name = "UNIT", default_value = "trials")]
    unit: Unit,

    #[command(flatten)]
    labels: LabelArgs,

    /// Count only the documents that are labelled relevant
    #[arg(long)]
    finds: bool,

    /// Set those beside the other trials of the same offences
    #[arg(long)]
    compare: bool,

    #[command(flatten)]
    documents: DocumentArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    figure: FigureArgs,
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        const UNUSED: &str = "on this table; add `theme` to --by, or give --finds or --compare";
        let uses_labels =
            self.finds || self.compare || self.by.iter().any(|it| ThemeTable::is_theme(it));
        Job {
            ignores_labels: (!uses_labels).then_some(UNUSED),
            ..self.labels.job()
        }
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let input = &self.documents.input;
        let inputs = self.labels.with_inputs(input, context)?;
        let output = self
            .output
            .open_for(Content::Counts(self.by.clone()), &inputs)?;
        let figure = self.figure.open(&output.destination, &inputs)?;
        let tables = self.labels.read(input)?;
        let has_labels = !self.labels.files.is_empty();
        let selection = Selection::open(&self.documents, has_labels, context)?;
        let collection = &selection.collection;

        let mut labels = Vec::new();
        if has_labels {
            labels =
                Judgement::by_position(&selection.labels(&tables)?.judgements(), collection.len());
        }
        for name in self.by.iter().filter(|it| ThemeTable::is_theme(it)) {
            ensure!(
                has_labels || collection.variable(name).is_ok(),
                "the field `theme` needs --labels"
            );
        }
        let asked = ThemeTable {
            by: self.by.iter().map(|name| name.trim().to_owned()).collect(),
            unit: self.unit,
            counted: match (self.finds, self.compare) {
                (_, true) => Counted::Compared,
                (true, _) => Counted::Finds,
                _ => Counted::All,
            },
            filter: input.filter(),
        };
        let report = TableReport {
            table: &asked.count(collection, &labels)?,
            subject: &selection.subject,
        };
        output.write_sheet(&report.sheet())?;
        figure.write(|| report.figure())?;
        terminal::note(format_args!("{}: {}", report.title(), report.caption()));
        for note in report.notes() {
            terminal::note(note);
        }
        Ok(())
    }
}
