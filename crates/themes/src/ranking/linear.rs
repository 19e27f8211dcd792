//! A linear model for each fold, over just the features that the examples have.

use foldhash::HashMap;
use oldbailey_bayes::NbSvm;
use oldbailey_classifier::Hyperplane;
use oldbailey_features::Row;
use rayon::prelude::*;

/// Rows to learn from. A collection has millions of features and these have thousands, so they are
/// numbered afresh, which keeps the solver's tables small.
#[derive(Default)]
pub(super) struct TrainingRows {
    rows: Vec<Row>,
    is_positive: Vec<bool>,
    folds: Vec<Option<usize>>,
    numbers: HashMap<u32, u32>,
    /// By new number.
    features: Vec<u32>,
}

/// A weight for each of the collection's features, up to the last that training saw.
#[derive(Clone, Debug, Default)]
pub(super) struct Linear {
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl TrainingRows {
    pub(super) fn push(&mut self, mut row: Row, is_positive: bool, fold: Option<usize>) {
        for feature in &mut row.features {
            *feature = *self.numbers.entry(*feature).or_insert_with(|| {
                self.features.push(*feature);
                self.features.len() as u32 - 1
            });
        }
        self.rows.push(row);
        self.is_positive.push(is_positive);
        self.folds.push(fold);
    }

    /// Learns from every row.
    pub(super) fn fit(&self, svm: &NbSvm) -> Linear {
        self.mean(&[Hyperplane::fit(
            svm,
            &self.rows,
            &self.is_positive,
            &Vec::from_iter(0..self.rows.len()),
        )])
    }

    /// The model that leaves out each fold, and then their mean.
    pub(super) fn fit_folds(&self, svm: &NbSvm, folds: usize) -> (Vec<Linear>, Linear) {
        let fit = |fold: usize| {
            let training: Vec<usize> = (0..self.rows.len())
                .filter(|&it| self.folds[it] != Some(fold))
                .collect();
            Hyperplane::fit(svm, &self.rows, &self.is_positive, &training)
        };
        let fitted: Vec<Hyperplane> = (0..folds).into_par_iter().map(fit).collect();
        let each = fitted.chunks(1).map(|one| self.mean(one)).collect();
        (each, self.mean(&fitted))
    }

    fn mean(&self, fitted: &[Hyperplane]) -> Linear {
        let share = 1.0 / fitted.len() as f32;
        let length = self
            .features
            .iter()
            .max()
            .map_or(0, |&last| last as usize + 1);
        let mut mean = Linear {
            weights: vec![0.0; length],
            bias: 0.0,
        };
        for one in fitted {
            mean.bias += share * one.bias();
            for (&feature, weight) in self.features.iter().zip(one.weights()) {
                mean.weights[feature as usize] += share * weight;
            }
        }
        mean
    }
}

impl Linear {
    /// Each feature that has a weight.
    pub(super) fn entries(&self) -> impl Iterator<Item = (u32, f32)> {
        (0..)
            .zip(self.weights.iter().copied())
            .filter(|&(_, weight)| weight != 0.0)
    }

    #[inline]
    pub(super) fn weight(&self, feature: u32) -> f32 {
        self.weights.get(feature as usize).copied().unwrap_or(0.0)
    }
}
