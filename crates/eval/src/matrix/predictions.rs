//! A period's held-out scores and answers, beside the truth.

use std::ops::Range;

use ndarray::{Array2, ArrayView2};
use oldbailey_classifier::{Labels, Threshold, best};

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
    /// `scores` has a row for each trial from `first` on.
    pub(super) fn new(scores: ArrayView2<'_, f32>, labels: &Labels, first: usize) -> Self {
        let by_label = scores.t().as_standard_layout().into_owned();
        let mut truth = Array2::default(by_label.dim());
        let mut answers = Array2::default(by_label.dim());
        let by_trial = scores.as_standard_layout();
        for column in 0..by_trial.nrows() {
            for &label in labels.of(first + column) {
                truth[[label as usize, column]] = true;
            }
            let scores = row(by_trial.view(), column);
            for label in Threshold::Default.decide(labels.labelling(), scores) {
                answers[[label, column]] = true;
            }
        }
        Self {
            tested: first..first + scores.nrows(),
            scores: by_label,
            truth,
            answers,
        }
    }

    pub(super) fn score(&self, trial: usize, label: usize) -> f32 {
        self.scores[[label, trial - self.tested.start]]
    }

    /// The highest-scoring of `labels`.
    pub(super) fn best_of(&self, trial: usize, labels: &[usize]) -> Option<usize> {
        let scored = labels.iter().map(|&it| (it, self.score(trial, it)));
        best(scored)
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
        let mut trials = Vec::new();
        for (column, (&truth, &given)) in truth.iter().zip(answers).enumerate() {
            // One branch, and not two, since `coinflip`'s answers can't be predicted.
            if (given == answer) & (truth != answer) {
                trials.push(self.tested.start + column);
            }
        }
        trials
    }
}

fn row<T>(table: ArrayView2<'_, T>, index: usize) -> &[T] {
    let row = table.index_axis_move(ndarray::Axis(0), index);
    row.to_slice().expect("the tables are stored by rows")
}
