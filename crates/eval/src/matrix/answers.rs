//! A period's held-out scores and answers, beside the truth.

use std::ops::Range;

use ndarray::{Array2, ArrayView2};
use oldbailey_classifier::{Labels, Threshold, best};

use crate::{Tally, average_precision};

pub(crate) struct Answers {
    /// The documents that were tested, which are a run of those in `labels`.
    pub(crate) tested: Range<usize>,
    /// A row for each label, with log-odds for each tested document.
    by_label: Array2<f32>,
    /// Likewise, whether it has the label, and whether the learner said so.
    truth: Array2<bool>,
    answers: Array2<bool>,
}

impl Answers {
    /// `scores` has a row for each document from `first` on.
    pub(crate) fn new(scores: ArrayView2<'_, f32>, labels: &Labels, first: usize) -> Self {
        let by_label = scores.t().as_standard_layout().into_owned();
        let mut truth = Array2::default(by_label.dim());
        let mut answers = Array2::default(by_label.dim());
        for (place, scores) in scores.as_standard_layout().rows().into_iter().enumerate() {
            for &label in labels.of(first + place) {
                truth[[label as usize, place]] = true;
            }
            let scores = scores.as_slice().expect("the layout is standard");
            for label in Threshold::Default.decide(labels.labelling(), scores) {
                answers[[label, place]] = true;
            }
        }
        Self {
            tested: first..first + scores.nrows(),
            by_label,
            truth,
            answers,
        }
    }

    pub(crate) fn score(&self, document: usize, label: usize) -> f32 {
        self.by_label[[label, document - self.tested.start]]
    }

    /// The highest-scoring of `labels`.
    pub(crate) fn best_of(&self, document: usize, labels: &[usize]) -> Option<usize> {
        best(
            labels
                .iter()
                .map(|&label| (label, self.score(document, label))),
        )
    }

    pub(crate) fn tally(&self, label: usize, documents: Range<usize>) -> Tally {
        let places = documents.start - self.tested.start..documents.end - self.tested.start;
        Tally::of(
            &row(&self.truth, label)[places.clone()],
            &row(&self.answers, label)[places],
        )
    }

    pub(crate) fn average_precision(&self, label: usize) -> Option<f64> {
        average_precision(
            row(&self.by_label, label)
                .iter()
                .copied()
                .zip(row(&self.truth, label).iter().copied()),
        )
    }

    /// The misses if `answer` is no, and the false positives if it is yes.
    pub(crate) fn wrongly(&self, label: usize, answer: bool) -> impl Iterator<Item = usize> {
        let pairs = row(&self.truth, label)
            .iter()
            .zip(row(&self.answers, label))
            .zip(self.tested.clone());
        pairs
            .filter(move |&((&truth, &given), _)| (given == answer) & (truth != answer))
            .map(|it| it.1)
    }
}

fn row<T>(table: &Array2<T>, label: usize) -> &[T] {
    table
        .row(label)
        .to_slice()
        .expect("the tables are stored by rows")
}
