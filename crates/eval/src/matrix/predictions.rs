//! A period's held-out scores and answers, beside the truth.

use std::ops::Range;

use ndarray::{Array2, ArrayView2, Axis};
use oldbailey_classifier::{Labels, is_likelier_than_not};

use crate::measures::average_precision;
use crate::tally::Tally;

/// Each table has a row for each label and a column for each tested trial, since a cell of the
/// matrix reads one label of every trial.
pub(super) struct Predictions {
    /// The trials that were tested, which are a run of those in the labels.
    tested: Range<usize>,
    /// Log-odds.
    scores: Array2<f32>,
    /// Whether the trial has the label.
    truth: Array2<bool>,
    /// Whether the learner said that it has.
    answers: Array2<bool>,
}

impl Predictions {
    /// `scores` has a row for each trial from `first` on. The labels are sets.
    pub(super) fn new(scores: ArrayView2<'_, f32>, labels: &Labels, first: usize) -> Self {
        let by_label = transposed(scores);
        let mut truth = Array2::default(by_label.dim());
        for column in 0..scores.nrows() {
            for &label in labels.of(first + column) {
                truth[[label as usize, column]] = true;
            }
        }
        Self {
            tested: first..first + scores.nrows(),
            answers: by_label.mapv(|score| is_likelier_than_not(score.into())),
            scores: by_label,
            truth,
        }
    }

    pub(super) fn score(&self, trial: usize, label: usize) -> f32 {
        self.scores[[label, trial - self.tested.start]]
    }

    /// For each tested trial, the first of `labels` with the highest score, if there are any.
    pub(super) fn best_of(&self, labels: &[usize]) -> Vec<u32> {
        let Some(&first) = labels.first() else {
            return Vec::new();
        };
        let mut best_labels = vec![first as u32; self.tested.len()];
        let mut best_scores = row(self.scores.view(), first).to_vec();
        for &label in labels {
            let bests = best_labels.iter_mut().zip(&mut best_scores);
            for ((best_label, best_score), &score) in bests.zip(row(self.scores.view(), label)) {
                let is_better = score > *best_score;
                *best_label = if is_better { label as u32 } else { *best_label };
                *best_score = if is_better { score } else { *best_score };
            }
        }
        best_labels
    }

    pub(super) fn tally(&self, label: usize) -> Tally {
        self.tally_of_part(label, 0..self.tested.len())
    }

    /// Counts only `part` of the tested trials, of which the first is 0.
    pub(super) fn tally_of_part(&self, label: usize, part: Range<usize>) -> Tally {
        let truth = row(self.truth.view(), label);
        let answers = row(self.answers.view(), label);
        Tally::of(&truth[part.clone()], &answers[part])
    }

    pub(super) fn average_precision(&self, label: usize) -> Option<f64> {
        let scores = row(self.scores.view(), label).iter().copied();
        let truth = row(self.truth.view(), label).iter().copied();
        average_precision(scores.zip(truth))
    }

    pub(super) fn misses(&self, label: usize) -> Vec<usize> {
        self.wrongly_answered(label, false)
    }

    pub(super) fn false_positives(&self, label: usize) -> Vec<usize> {
        self.wrongly_answered(label, true)
    }

    fn wrongly_answered(&self, label: usize, answer: bool) -> Vec<usize> {
        let truth = row(self.truth.view(), label);
        let answers = row(self.answers.view(), label);
        let mut trials = vec![0; truth.len() + 1];
        let mut found = 0;
        // Always writing the trial avoids a branch, which `coinflip`'s answers would defeat.
        for (trial, (&truth, &given)) in self.tested.clone().zip(truth.iter().zip(answers)) {
            trials[found] = trial;
            found += usize::from((given == answer) & (truth != answer));
        }
        trials.truncate(found);
        trials
    }
}

/// The table the other way round. It is copied a strip at a time, which stays in the cache.
fn transposed(table: ArrayView2<'_, f32>) -> Array2<f32> {
    const STRIP: usize = 128;
    let mut turned = Array2::zeros((table.ncols(), table.nrows()));
    let strips = table.axis_chunks_iter(Axis(0), STRIP);
    for (mut target, strip) in turned.axis_chunks_iter_mut(Axis(1), STRIP).zip(strips) {
        target.assign(&strip.t());
    }
    turned
}

fn row<T>(table: ArrayView2<'_, T>, index: usize) -> &[T] {
    let row = table.index_axis_move(Axis(0), index);
    row.to_slice().expect("the tables are stored by rows")
}
