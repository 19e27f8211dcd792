//! What every learner here takes in, and how its scores become probabilities.

use serde::{Deserialize, Serialize};

/// A sparse document.
#[derive(Clone, Copy, Debug, Default)]
pub struct Row<'a> {
    /// Distinct feature ids.
    pub features: &'a [u32],
    /// For each, a positive value, such as how often it occurs.
    pub values: &'a [f32],
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub(crate) fn entries(self) -> impl Iterator<Item = (usize, f32)> + 'a {
        self.features
            .iter()
            .map(|&feature| feature as usize)
            .zip(self.values.iter().copied())
    }
}

/// A document with its labels.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// Its features.
    pub row: Row<'a>,
    /// Its distinct labels, each below [`Labelling::labels`].
    pub labels: &'a [u32],
}

/// How many labels there are, and how they relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Labelling {
    /// Each document has exactly one. Scores compare with each other, and the highest wins.
    Classes(usize),
    /// Each document has any number. Each score answers yes, above zero, or no.
    Sets(usize),
}

/// The score of a label that training gave no way to judge: it never wins, and it says no.
pub const UNTRAINED: f32 = -1e30;

impl Labelling {
    /// The number of labels.
    pub fn labels(self) -> usize {
        let (Self::Classes(labels) | Self::Sets(labels)) = self;
        labels
    }

    /// Whether a label that `positives` of `documents` have can be learned. A yes-or-no learner
    /// needs to have seen both answers.
    pub fn can_learn(self, positives: usize, documents: usize) -> bool {
        positives > 0 && (positives < documents || matches!(self, Self::Classes(_)))
    }

    /// Turns log-odds, or the logarithms of joint probabilities, into probabilities.
    pub fn posteriors(self, scores: &[f64]) -> Vec<f64> {
        match self {
            Self::Sets(_) => scores
                .iter()
                .map(|score| 1.0 / (1.0 + (-score).exp()))
                .collect(),
            Self::Classes(_) => {
                let evidence = log_sum_exp(scores);
                scores
                    .iter()
                    .map(|score| (score - evidence).exp())
                    .collect()
            }
        }
    }
}

/// The logarithm of a sum of numbers that are given as logarithms.
pub fn log_sum_exp(logarithms: &[f64]) -> f64 {
    let highest = logarithms.iter().copied().fold(f64::MIN, f64::max);
    highest
        + logarithms
            .iter()
            .map(|it| (it - highest).exp())
            .sum::<f64>()
            .ln()
}

/// How many of `examples` have each label.
pub(crate) fn positives(examples: &[Example<'_>], labelling: Labelling) -> Vec<usize> {
    let mut positives = vec![0; labelling.labels()];
    examples
        .iter()
        .flat_map(|it| it.labels)
        .for_each(|&label| positives[label as usize] += 1);
    positives
}

/// One more than the highest feature id in `examples`.
pub(crate) fn feature_count(examples: &[Example<'_>]) -> usize {
    let highest = |it: &Example<'_>| it.row.features.iter().copied().fold(0, u32::max);
    examples
        .iter()
        .map(highest)
        .max()
        .map_or(0, |highest| highest as usize + 1)
}
