//! `oldbailey explain`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use oldbailey_classifier::{Contribution, Explanation, Model, Working};
use oldbailey_corpus::{Document, normalise};
use oldbailey_report::for_terminal;
use serde_json::json;

use crate::context::Context;
use crate::failure::Usage;
use crate::flags::Job;
use crate::input::DocumentArgs;
use crate::output::{Cell, Destination, Format, Output, OutputArgs, RowWriter, layouts};
use crate::saved_model;

const EXAMPLES: &str = "\
Examples:
  oldbailey explain --model spam.model
  oldbailey explain --model offences.model --label burglary --top 30
  oldbailey explain --model spam.model inbox.csv --id 17
  echo 'You have won a prize' | oldbailey explain - --model spam.model";

/// Show a model's most telling words, or why one document got its label
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The model file, from `oldbailey train`
    #[arg(long, value_name = "FILE")]
    model: PathBuf,

    /// The document of INPUT to explain, if it has more than one
    #[arg(long)]
    id: Option<String>,

    /// The label to explain [default: every label, or the document's likeliest]
    #[arg(long, value_name = "LABEL")]
    label: Option<String>,

    /// How many words to show
    #[arg(long, value_name = "N", default_value_t = 15)]
    top: usize,

    #[command(flatten)]
    documents: DocumentArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn job(&self) -> Job {
        const NO_DOCUMENT: &str = "when a model's own words are listed; leave it out, or name a \
                                   document with INPUT or --id";
        Job {
            reads_nothing: self.is_about_the_model().then_some(NO_DOCUMENT),
            ..Job::default()
        }
    }

    fn is_about_the_model(&self) -> bool {
        self.id.is_none() && self.documents.input.inputs.is_empty()
    }

    pub(crate) fn run(mut self, context: &Context) -> Result<()> {
        let model = saved_model::open(&self.model, &mut self.documents.input)?;
        let label = self
            .label
            .as_deref()
            .map(|label| model.find_label(&normalise(label)))
            .transpose()?;
        if self.is_about_the_model() {
            return self.list_telling_words(&model, label);
        }
        let mut inputs = self.documents.input.paths(context)?;
        inputs.push(self.model.clone());
        let output = self.output.open(&inputs)?;
        let document = self.find_document(context)?;
        let mut explanation = model.explain(&document.text, label);
        explanation.shorten(self.top);
        let out = match output.format {
            Format::Table => return write_prose(&document.id, &explanation, output.destination),
            Format::Jsonl | Format::Json => return write_json(&document.id, &explanation, output),
            format => write_contributions(&explanation, format, output.destination)?,
        };
        out.finish()
    }

    fn list_telling_words(&self, model: &Model, wanted: Option<usize>) -> Result<()> {
        let mut rows = self.output.rows(&layouts::TOP_WORDS, &[&self.model])?;
        for (label, words) in model.telling_words(self.top).into_iter().enumerate() {
            if wanted.is_some_and(|wanted| wanted != label) {
                continue;
            }
            let name = &model.labels()[label];
            for word in &words {
                rows.write(&[name.into(), (&word.words).into(), word.weight.into()])?;
            }
        }
        rows.finish()
    }

    fn find_document(&self, context: &Context) -> Result<Document> {
        let wanted = self.id.as_deref().map(normalise);
        let is_wanted = |it: &Result<Document>| {
            it.as_ref()
                .map_or(true, |it| wanted.as_ref().is_none_or(|id| *id == it.id))
        };
        let mut found = self.documents.one_by_one(context)?.filter(is_wanted);
        let (first, second) = (found.next().transpose()?, found.next().transpose()?);
        let Some(id) = &wanted else {
            ensure!(
                second.is_none(),
                Usage("the input has several documents; choose one with --id".into())
            );
            return first.context("the input has no documents");
        };
        ensure!(second.is_none(), "several documents have the id `{id}`");
        first.with_context(|| {
            format!("no document has the id `{id}`; `oldbailey classify` lists the ids")
        })
    }
}

fn write_json(id: &str, explanation: &Explanation, output: Output) -> Result<()> {
    let mut rows = output.rows(&layouts::EXPLANATION);
    rows.write(&[
        id.into(),
        (&explanation.label).into(),
        explanation.against.as_ref().into(),
        explanation.probability.into(),
        explanation.score.into(),
        Cell::Json(json!(explanation.baseline)),
        Cell::Json(json!(explanation.words)),
        Cell::Json(json!(explanation.working)),
    ])?;
    rows.finish()
}

/// Writes the rows of what adds up to the score.
fn write_contributions(
    explanation: &Explanation,
    format: Format,
    out: Destination,
) -> Result<Destination> {
    let mut rows = RowWriter::new(format, &layouts::CONTRIBUTIONS, out);
    for Contribution { words, weight, .. } in &explanation.words {
        rows.write(&[(*weight).into(), words.into()])?;
    }
    for Contribution { words, weight, .. } in &explanation.baseline {
        rows.write(&[(*weight).into(), format!("({words})").into()])?;
    }
    rows.into_destination()
}

fn write_prose(id: &str, explanation: &Explanation, mut out: Destination) -> Result<()> {
    let Explanation {
        label,
        probability,
        score,
        ..
    } = explanation;
    let against = explanation
        .against
        .clone()
        .unwrap_or_else(|| format!("not {label}"));
    let heading = format!(
        "Document {id}: {label} has probability {probability:.4}.\n\
         {} {against} are {score:.4}, the sum of:\n",
        layouts::EXPLANATION_WORDS
    );
    writeln!(out, "{}", for_terminal(&heading))?;
    let mut out = write_contributions(explanation, Format::Table, out)?;
    let Some(Working {
        classes,
        log_evidence,
    }) = &explanation.working
    else {
        return out.finish();
    };

    writeln!(
        out,
        "\nposterior = prior × likelihood / evidence, where ln evidence is {log_evidence:.4}:\n"
    )?;
    let mut rows = RowWriter::new(
        Format::Table,
        &["class", "prior", "ln likelihood", "posterior"],
        out,
    );
    for it in classes {
        rows.write(&[
            (&it.class).into(),
            it.prior.into(),
            it.log_likelihood.into(),
            it.posterior.into(),
        ])?;
    }
    rows.finish()
}
