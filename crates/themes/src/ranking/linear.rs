//! A linear model for each fold, over just the features that the examples have.

use foldhash::HashMap;
use oldbailey_bayes::NbSvm;
use oldbailey_classifier::Hyperplane;
use oldbailey_features::Row;
use rayon::prelude::*;

use super::examples::FOLDS;

/// A handful of positives can't show which features deserve a second round, or mark the theme.
pub(super) fn for_few_labels(seed: u64) -> NbSvm {
    NbSvm {
        balance: 1.0,
        sharing: 0.0,
        marker_trust: 0.0,
        trimming: 0.0,
        tolerance: 0.02,
        passes: vec![3],
        seed,
        ..NbSvm::default()
    }
}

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
        self.fit_to(svm, &Vec::from_iter(0..self.rows.len()))
    }

    /// The model that leaves out each fold.
    pub(super) fn fit_folds(&self, svm: &NbSvm) -> Vec<Linear> {
        let fit = |fold: usize| {
            let training: Vec<usize> = (0..self.rows.len())
                .filter(|&it| self.folds[it] != Some(fold))
                .collect();
            self.fit_to(svm, &training)
        };
        (0..FOLDS).into_par_iter().map(fit).collect()
    }

    fn fit_to(&self, svm: &NbSvm, training: &[usize]) -> Linear {
        let fitted = Hyperplane::fit(svm, &self.rows, &self.is_positive, training);
        let last = self.features.iter().max();
        let mut weights = vec![0.0; last.map_or(0, |&last| last as usize + 1)];
        for (&feature, &weight) in self.features.iter().zip(fitted.weights()) {
            weights[feature as usize] = weight;
        }
        Linear {
            weights,
            bias: fitted.bias(),
        }
    }
}

impl Linear {
    /// The mean of models that were fitted to parts of the same rows.
    pub(super) fn mean(models: &[Self]) -> Self {
        let share = 1.0 / models.len() as f32;
        let mut mean = Self {
            weights: vec![0.0; models[0].weights.len()],
            bias: 0.0,
        };
        for model in models {
            mean.bias += share * model.bias;
            for (sum, weight) in mean.weights.iter_mut().zip(&model.weights) {
                *sum += share * weight;
            }
        }
        mean
    }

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
