//! Held-out scores beside the truth. The matrix and `evaluate` both count from here.

use std::ops::Range;

use ndarray::{Array2, ArrayView1, ArrayView2};
use oldbailey_bayes::log_sum_exp;
use oldbailey_classifier::{Labelling, Labels, best};

use crate::{Tally, average_precision};

pub(crate) struct Answers<'a> {
    labels: &'a Labels,
    /// The documents that were tested, which are a run of those in `labels`.
    pub(crate) tested: Range<usize>,
    /// A row for each label, with log-odds for each tested document.
    by_label: Array2<f32>,
    /// For classes, the one that each tested document was given.
    chosen: Option<Vec<usize>>,
}

impl<'a> Answers<'a> {
    /// `scores` has a row for each document from `first` on.
    pub(crate) fn new(scores: ArrayView2<'_, f32>, labels: &'a Labels, first: usize) -> Self {
        let mut by_label = scores.t().as_standard_layout().into_owned();
        let chosen = matches!(labels.labelling(), Labelling::Classes(_)).then(|| {
            let rows = scores.rows().into_iter().zip(by_label.columns_mut());
            let choose =
                |(scores, mut odds): (ArrayView1<'_, f32>, ndarray::ArrayViewMut1<'_, f32>)| {
                    let class = best(scores.iter().enumerate()).expect("there are classes");
                    odds.iter_mut().zip(log_odds(scores, class)).for_each(|(it, new)| *it = new);
                    class
                };
            rows.map(choose).collect()
        });
        Self { labels, tested: first..first + scores.nrows(), by_label, chosen }
    }

    pub(crate) fn score(&self, document: usize, label: usize) -> f32 {
        self.by_label[[label, document - self.tested.start]]
    }

    pub(crate) fn probability(&self, document: usize, label: usize) -> f64 {
        Labelling::Sets(1).posteriors(&[self.score(document, label).into()])[0]
    }

    pub(crate) fn says_yes(&self, document: usize, label: usize) -> bool {
        match &self.chosen {
            Some(chosen) => chosen[document - self.tested.start] == label,
            None => self.score(document, label) > 0.0,
        }
    }

    /// The highest-scoring of `labels`.
    pub(crate) fn best_of(&self, document: usize, labels: &[usize]) -> Option<usize> {
        best(labels.iter().map(|&label| (label, self.score(document, label))))
    }

    pub(crate) fn tally(&self, label: usize, documents: Range<usize>) -> Tally {
        let mut tally = Tally::default();
        documents.for_each(|it| tally.record(self.labels.has(it, label), self.says_yes(it, label)));
        tally
    }

    pub(crate) fn average_precision(&self, label: usize) -> Option<f64> {
        average_precision(
            self.tested.clone().map(|it| (self.score(it, label), self.labels.has(it, label))),
        )
    }

    /// The misses if `answer` is no, and the false positives if it is yes.
    pub(crate) fn wrongly(&self, label: usize, answer: bool) -> impl Iterator<Item = usize> {
        let is_wrong = move |&it: &usize| {
            self.says_yes(it, label) == answer && self.labels.has(it, label) != answer
        };
        self.tested.clone().filter(is_wrong)
    }
}

/// Each class's log-odds against all the others, given their logits and which is highest.
fn log_odds(logits: ArrayView1<'_, f32>, highest: usize) -> Vec<f32> {
    let mut logits: Vec<f64> = logits.iter().map(|&logit| logit.into()).collect();
    let all = log_sum_exp(&logits);
    let mut odds: Vec<f32> =
        logits.iter().map(|it| (it - all - (-(it - all).exp()).ln_1p()) as f32).collect();
    // The highest may have a probability that rounds to 1, so its rivals are summed directly.
    odds[highest] = (logits.swap_remove(highest) - log_sum_exp(&logits)) as f32;
    odds
}
