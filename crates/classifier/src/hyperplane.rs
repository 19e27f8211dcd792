//! One linear classifier for a yes-or-no question.

use oldbailey_bayes::NbSvm;
use oldbailey_features::Row;

use crate::Labels;
use crate::fit::{Fitted, Scale, fit};
use crate::method::Algorithm;
use crate::training::Training;

/// What a ranking needs of `nbsvm`: a weight for each feature, and no probabilities.
#[derive(Clone, Debug, Default)]
pub struct Hyperplane {
    weights: Vec<f32>,
    bias: f32,
}

impl Hyperplane {
    /// Learns to tell the rows that are positive from the rest. It sees only those at the places in
    /// `training`.
    pub fn fit(svm: &NbSvm, rows: &[Row], is_positive: &[bool], training: &[usize]) -> Self {
        let sets = is_positive.iter().map(|&it| it.then_some("positive"));
        let labels = Labels::sets(sets).expect("one label is within the limit");
        let training = Training {
            rows,
            labels: &labels,
            documents: training,
        };
        match fit(&Algorithm::Svm(svm.clone()), training, Scale::Fixed) {
            Fitted::Linear { weights, .. } if weights.features() > 0 => {
                let features = 0..weights.features() as u32;
                Self {
                    weights: features.map(|feature| weights.weight(feature, 0)).collect(),
                    bias: weights.biases()[0],
                }
            }
            // There was nothing to learn from, so every score is zero.
            _ => Self::default(),
        }
    }

    /// The score of a row with no features. Margins above zero are on the side of the positives.
    pub fn bias(&self) -> f32 {
        self.bias
    }

    /// The weights, by feature, up to the last feature that training saw.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }
}
