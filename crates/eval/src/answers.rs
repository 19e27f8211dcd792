//! Held-out scores beside the truth. The matrix and `evaluate` both count from here.

use std::ops::Range;

use ndarray::{Array2, ArrayView1, ArrayView2};
use oldbailey_bayes::log_sum_exp;
use oldbailey_classifier::{Labelling, Labels, best};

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
        let mut by_label = scores.t().as_standard_layout().into_owned();
        let (mut truth, mut answers) = (
            Array2::default(by_label.dim()),
            by_label.mapv(|score| score > 0.0),
        );
        for (at, scores) in scores.rows().into_iter().enumerate() {
            labels
                .of(first + at)
                .iter()
                .for_each(|&label| truth[[label as usize, at]] = true);
            if let Labelling::Classes(_) = labels.labelling() {
                let class = best(scores.iter().enumerate()).expect("there are classes");
                for (label, odds) in log_odds(scores, class).into_iter().enumerate() {
                    (by_label[[label, at]], answers[[label, at]]) = (odds, label == class);
                }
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

    pub(crate) fn probability(&self, document: usize, label: usize) -> f64 {
        Labelling::Sets(1).posteriors(&[self.score(document, label).into()])[0]
    }

    pub(crate) fn says_yes(&self, document: usize, label: usize) -> bool {
        self.answers[[label, document - self.tested.start]]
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

/// Each class's log-odds against all the others, given their logits and which is highest.
fn log_odds(logits: ArrayView1<'_, f32>, highest: usize) -> Vec<f32> {
    let mut logits: Vec<f64> = logits.iter().map(|&logit| logit.into()).collect();
    let all = log_sum_exp(&logits);
    let mut odds: Vec<f32> = logits
        .iter()
        .map(|it| (it - all - (-(it - all).exp()).ln_1p()) as f32)
        .collect();
    // The highest may have a probability that rounds to 1, so its rivals are summed directly.
    odds[highest] = (logits.swap_remove(highest) - log_sum_exp(&logits)) as f32;
    odds
}
