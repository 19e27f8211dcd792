//! What `evaluate` writes.

use std::io::Write;

use anyhow::Result;
use oldbailey_corpus::Document;
use oldbailey_eval::{Evaluation, LabelResult, Labels};
use serde_json::{Map, Value, json};

use crate::output::layouts::OVERALL_MEASURES;
use crate::output::{Cell, Destination, Format, RowWriter};

/// With more labels, the confusion table is a list of the commonest confusions.
const WIDEST_GRID: usize = 10;
const CONFUSIONS_LISTED: usize = 15;

/// Each measure of a label, its heading in a table if it is shown in one, and its value.
type Measure = (
    &'static str,
    Option<&'static str>,
    fn(&LabelResult) -> Cell<'static>,
);
const MEASURES: [Measure; 13] = [
    ("positives", None, |it| it.tally.positives().into()),
    ("hits", Some("hits"), |it| it.tally.hits.into()),
    ("misses", Some("misses"), |it| it.tally.misses.into()),
    ("false_positives", Some("false pos."), |it| {
        it.tally.false_positives.into()
    }),
    ("correct_negatives", None, |it| {
        it.tally.correct_negatives.into()
    }),
    ("error_rate", None, |it| it.tally.error_rate().into()),
    ("precision", Some("precision"), |it| {
        it.tally.precision().into()
    }),
    ("recall", Some("recall"), |it| it.tally.recall().into()),
    ("f1", Some("F1"), |it| it.tally.f1().into()),
    ("miss_ratio", Some("miss ratio"), |it| {
        it.tally.miss_ratio().into()
    }),
    ("false_positive_ratio", Some("FP ratio"), |it| {
        it.tally.false_positive_ratio().into()
    }),
    ("average_precision", None, |it| it.average_precision.into()),
    ("calibration_error", None, |it| it.calibration_error.into()),
];

pub(super) struct Tables<'a> {
    pub(super) evaluations: &'a [Evaluation],
    pub(super) labels: &'a Labels,
    pub(super) repeats: usize,
}

impl Tables<'_> {
    pub(super) fn write(&self, format: Format, out: Destination) -> Result<()> {
        match format {
            Format::Csv | Format::Tsv | Format::Xlsx => self
                .by_label(format, |measure| Some(measure.0), out)?
                .finish(),
            Format::Jsonl | Format::Json => self.write_json(format, out),
            Format::Table => {
                let mut rows = RowWriter::new(Format::Table, &OVERALL_MEASURES, out);
                self.evaluations
                    .iter()
                    .try_for_each(|it| rows.write(&self.overall(it)))?;
                let mut out = rows.into_destination()?;
                writeln!(out)?;
                let mut out = self.by_label(Format::Table, |measure| measure.1, out)?;
                for evaluation in self.evaluations {
                    writeln!(out, "\nWhat {} answered:", evaluation.learner)?;
                    out = self.confusion(evaluation, out)?;
                }
                out.finish()
            }
        }
    }

    pub(super) fn write_mistakes(&self, documents: &[Document], mut rows: RowWriter) -> Result<()> {
        for evaluation in self.evaluations {
            for mistake in &evaluation.mistakes {
                let document = &documents[mistake.document];
                rows.write(&[
                    (&document.id).into(),
                    evaluation.learner.to_string().into(),
                    Cell::list(&document.labels),
                    Cell::list(mistake.answer.iter().map(|&label| self.name(Some(label)))),
                    mistake.confidence.into(),
                    document.link.as_ref().into(),
                    (&document.text).into(),
                ])?;
            }
        }
        rows.finish()
    }

    fn name(&self, label: Option<usize>) -> &str {
        label.map_or("(none)", |label| &self.labels.names()[label])
    }

    fn overall(&self, evaluation: &Evaluation) -> [Cell<'static>; 6] {
        [
            evaluation.learner.to_string().into(),
            evaluation.documents.into(),
            evaluation.errors.into(),
            evaluation.error_rate.into(),
            evaluation.mean_f1().into(),
            evaluation.calibration_error.into(),
        ]
    }

    fn by_label(
        &self,
        format: Format,
        heading: fn(&Measure) -> Option<&str>,
        out: Destination,
    ) -> Result<Destination> {
        let shown: Vec<_> = MEASURES
            .iter()
            .filter_map(|it| Some((heading(it)?, it.2)))
            .collect();
        let columns: Vec<_> = ["learner", "label"]
            .into_iter()
            .chain(shown.iter().map(|it| it.0))
            .collect();
        let mut rows = RowWriter::new(format, &columns, out);
        for evaluation in self.evaluations {
            for result in &evaluation.labels {
                let names = [
                    evaluation.learner.to_string().into(),
                    (&result.label).into(),
                ];
                rows.write(&Vec::from_iter(
                    names.into_iter().chain(shown.iter().map(|it| it.1(result))),
                ))?;
            }
        }
        rows.into_destination()
    }

    fn confusion(&self, evaluation: &Evaluation, out: Destination) -> Result<Destination> {
        let (confusion, labels) = (&evaluation.confusion, self.labels.names().len());
        if labels > WIDEST_GRID {
            let mut wrong: Vec<_> = confusion
                .iter()
                .filter(|((truth, answer), _)| truth != answer)
                .collect();
            wrong.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let mut rows = RowWriter::new(
                Format::Table,
                &["true label", "wrong answer", "documents"],
                out,
            );
            for (&(truth, answer), &count) in wrong.into_iter().take(CONFUSIONS_LISTED) {
                rows.write(&[
                    self.name(truth).into(),
                    self.name(answer).into(),
                    count.into(),
                ])?;
            }
            return rows.into_destination();
        }
        let has_none = confusion
            .keys()
            .any(|(truth, answer)| truth.and(*answer).is_none());
        let axis: Vec<_> = (0..labels)
            .map(Some)
            .chain(has_none.then_some(None))
            .collect();
        let columns: Vec<_> = ["true label"]
            .into_iter()
            .chain(axis.iter().map(|&it| self.name(it)))
            .collect();
        let mut rows = RowWriter::new(Format::Table, &columns, out);
        for &truth in &axis {
            let counts = axis
                .iter()
                .map(|&answer| confusion.get(&(truth, answer)).copied().unwrap_or(0).into());
            rows.write(&Vec::from_iter(
                [self.name(truth).into()].into_iter().chain(counts),
            ))?;
        }
        rows.into_destination()
    }

    fn write_json(&self, format: Format, out: Destination) -> Result<()> {
        let columns = [
            &OVERALL_MEASURES[..],
            &["repeated_texts", "labels", "confusion"],
        ]
        .concat();
        let mut rows = RowWriter::new(format, &columns, out);
        let measures = |result: &LabelResult| {
            let values = MEASURES
                .iter()
                .map(|it| (it.0.to_owned(), json!(it.2(result))));
            (result.label.clone(), Value::Object(values.collect()))
        };
        let name = |label: Option<usize>| label.map(|_| self.name(label));
        for evaluation in self.evaluations {
            let confusion = evaluation.confusion.iter().map(|(&(truth, answer), count)| {
                json!({ "label": name(truth), "answer": name(answer), "documents": count })
            });
            let labels: Map<_, _> = evaluation.labels.iter().map(measures).collect();
            let more = [
                self.repeats.into(),
                Cell::Json(labels.into()),
                Cell::Json(confusion.collect()),
            ];
            rows.write(&[&self.overall(evaluation)[..], &more].concat())?;
        }
        rows.finish()
    }
}
