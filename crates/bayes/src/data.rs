//! What every learner here takes in, and how its scores become probabilities.

use multiversion::multiversion;
use ndarray::Array2;

use crate::TopFeatures;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labelling {
    /// Each document has exactly one. Scores compare with each other, and the highest wins.
    Classes(usize),
    /// Each document has any number. Each score answers yes, above zero, or no.
    Sets(usize),
}

/// Scores of documents that the learner did not train on.
#[derive(Clone, Debug, Default)]
pub struct HeldOut {
    /// A row for each document and a column for each label.
    pub scores: Array2<f32>,
    /// For each label, the features that speak most for it, if any were asked for.
    pub top_features: Vec<TopFeatures>,
}

/// The score of a label that training gave no way to judge: it never wins, and it says no.
///
/// It is a number because scores are summed and ranked in plain arrays, and because model files
/// store it as such a label's bias. [`is_trained`] tells it from a real score.
pub const UNTRAINED: f32 = -1e30;

/// Whether a score is a real one, and not [`UNTRAINED`].
#[inline]
pub fn is_trained(score: f32) -> bool {
    score > UNTRAINED
}

impl Labelling {
    /// The number of labels.
    pub fn labels(self) -> usize {
        let (Self::Classes(labels) | Self::Sets(labels)) = self;
        labels
    }

    /// Whether each document has exactly one label.
    pub fn is_classes(self) -> bool {
        matches!(self, Self::Classes(_))
    }

    /// Whether a label that `positives` of `documents` have can be learned. A yes-or-no learner
    /// needs to have seen both answers.
    pub fn can_learn(self, positives: usize, documents: usize) -> bool {
        positives > 0 && (positives < documents || self.is_classes())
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

/// For each count, the sum of all those before it.
pub(crate) fn exclusive_prefix_sum(counts: &[usize]) -> Vec<usize> {
    let mut sums = Vec::with_capacity(counts.len());
    let mut total = 0;
    for count in counts {
        sums.push(total);
        total += count;
    }
    sums
}

/// One more than the highest feature id in `examples`.
#[multiversion(targets = "simd")]
pub(crate) fn feature_count(examples: &[Example<'_>]) -> usize {
    let mut count = 0;
    for example in examples {
        for &feature in example.row.features {
            count = count.max(feature + 1);
        }
    }
    count as usize
}

/// By feature: how many of `examples` have it.
pub(crate) fn frequencies(examples: &[Example<'_>]) -> Vec<u32> {
    let mut frequencies = Vec::new();
    for example in examples {
        // Growing as the rows come spares a second trip through memory.
        let features = feature_count(std::slice::from_ref(example));
        if features > frequencies.len() {
            frequencies.resize(features, 0);
        }
        for &feature in example.row.features {
            frequencies[feature as usize] += 1;
        }
    }
    frequencies
}
