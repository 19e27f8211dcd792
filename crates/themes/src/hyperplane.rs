//! One linear classifier, in a form that can be averaged.

use oldbailey_bayes::{Row, Weights};

#[derive(Clone, Debug)]
pub(crate) struct Hyperplane {
    weights: Vec<f32>,
    bias: f32,
}

impl Hyperplane {
    /// The classifier of the first label. If there was nothing to learn, every score is zero.
    pub(crate) fn new(fitted: &Weights) -> Self {
        let features = 0..fitted.features() as u32;
        let weights: Vec<f32> = features.map(|feature| fitted.weight(feature, 0)).collect();
        let bias = if weights.is_empty() {
            0.0
        } else {
            fitted.biases()[0]
        };
        Self { weights, bias }
    }

    /// The row's margin: above zero on the side of the positives.
    pub(crate) fn score(&self, row: Row<'_>) -> f32 {
        let mut score = self.bias;
        for (&feature, value) in row.features.iter().zip(row.values) {
            score += value * self.weights.get(feature as usize).unwrap_or(&0.0);
        }
        score
    }

    /// The classifier whose scores are half way between this one's and `other`'s.
    pub(crate) fn mean(&self, other: &Self) -> Self {
        let mut weights = vec![0.0; self.weights.len().max(other.weights.len())];
        for half in [&self.weights, &other.weights] {
            for (mean, weight) in weights.iter_mut().zip(half) {
                *mean += 0.5 * weight;
            }
        }
        Self {
            weights,
            bias: 0.5 * (self.bias + other.bias),
        }
    }

    /// The weights, by feature, up to the last feature that training saw.
    pub(crate) fn weights(&self) -> &[f32] {
        &self.weights
    }
}
