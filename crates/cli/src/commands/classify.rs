//! `oldbailey classify`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use oldbailey_classifier::{Labelling, Model, Prediction, Threshold};
use oldbailey_corpus::Document;

use crate::context::Context;
use crate::failure::Usage;
use crate::input::DocumentArgs;
use crate::output::{Cell, Content, OutputArgs, RowWriter, layouts};
use crate::saved_model;

const EXAMPLES: &str = "\
Examples:
  oldbailey classify inbox.csv --model spam.model --out sorted.csv
  oldbailey classify inbox.csv --model spam.model --threshold 0.9
  echo 'You have won a prize' | oldbailey classify - --model spam.model
  oldbailey classify --decades 1840 --model offences.model --format jsonl";

/// Documents are classified this many bytes of text at a time, or this many documents.
const BATCH_BYTES: usize = 16 << 20;
const BATCH_DOCUMENTS: usize = 8192;

/// Give each document its likeliest label, with a saved model
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The model file, from `oldbailey train`
    #[arg(long, value_name = "FILE")]
    model: PathBuf,

    /// The probability that a label needs: higher means fewer false positives and more misses
    #[arg(long, value_name = "P", value_parser = probability)]
    threshold: Option<f64>,

    /// The class that --threshold applies to [default: of two, the rarer; of more, the likeliest]
    #[arg(long, value_name = "LABEL")]
    positive: Option<String>,

    #[command(flatten)]
    documents: DocumentArgs,

    #[command(flatten)]
    output: OutputArgs,
}

fn probability(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it| (0.0..=1.0).contains(it))
        .ok_or("give a number from 0 to 1, such as 0.9")
}

impl Args {
    pub(crate) fn run(mut self, context: &Context) -> Result<()> {
        let model = saved_model::open(&self.model, &mut self.documents.input)?;
        let threshold = self.threshold(&model)?;
        let mut inputs = self.documents.input.paths(context)?;
        inputs.push(self.model.clone());
        let output = self.output.open_for(Content::Answers, &inputs)?;
        let layout = Layout {
            model: &model,
            threshold,
            has_all_probabilities: output.format.is_json(),
        };
        let mut rows = output.rows(&layout.columns());

        let mut documents = self.documents.one_by_one(context)?;
        loop {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && batch.len() < BATCH_DOCUMENTS
                && let Some(document) = documents.next().transpose()?
            {
                bytes += document.text.len();
                batch.push(document);
            }
            let texts: Vec<&str> = batch
                .iter()
                .map(|document| document.text.as_str())
                .collect();
            for (document, prediction) in batch.iter().zip(model.predict_all(&texts)) {
                layout.write(document, &prediction, &mut rows)?;
            }
            if bytes < BATCH_BYTES && batch.len() < BATCH_DOCUMENTS {
                return rows.finish();
            }
        }
    }

    fn threshold(&self, model: &Model) -> Result<Threshold> {
        let Some(probability) = self.threshold else {
            return Ok(Threshold::Default);
        };
        Ok(
            match (&self.positive, model.labelling(), model.label_counts()) {
                (Some(label), ..) => Threshold::For(model.find_label(label)?, probability),
                (None, Labelling::Classes(2), &[first, second]) => {
                    ensure!(
                        first != second,
                        Usage(format!(
                            "neither class is the rarer; say with --positive which the threshold is for: {}",
                            model.labels().join(" or ")
                        ))
                    );
                    Threshold::For(usize::from(second < first), probability)
                }
                _ => Threshold::All(probability),
            },
        )
    }
}

struct Layout<'a> {
    model: &'a Model,
    threshold: Threshold,
    has_all_probabilities: bool,
}

impl Layout<'_> {
    fn is_sets(&self) -> bool {
        matches!(self.model.labelling(), Labelling::Sets(_))
    }

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["id", "label", "probability"];
        columns.extend(self.is_sets().then_some("labels"));
        columns.push("note");
        columns.extend(self.has_all_probabilities.then_some("probabilities"));
        columns
    }

    fn write(
        &self,
        document: &Document,
        prediction: &Prediction<'_>,
        rows: &mut RowWriter,
    ) -> Result<()> {
        let names = self.model.labels();
        let given = self.model.decide(prediction, self.threshold);
        let mut cells: Vec<Cell<'_>> = vec![
            (&document.id).into(),
            given.first().map(|&label| &names[label]).into(),
            given
                .first()
                .map_or(prediction.probability, |&label| {
                    prediction.probabilities[label]
                })
                .into(),
        ];
        cells.extend(
            self.is_sets()
                .then(|| Cell::list(given.iter().map(|&label| &names[label]))),
        );
        cells.push(
            (!prediction.has_known_word)
                .then_some(layouts::NO_KNOWN_WORD)
                .into(),
        );
        cells.extend(
            self.has_all_probabilities
                .then(|| Cell::Numbers(names, &prediction.probabilities)),
        );
        rows.write(&cells)
    }
}
