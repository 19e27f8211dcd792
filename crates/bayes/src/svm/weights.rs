//! Trained linear classifiers.

use super::dense::Block;
use super::sparse::SparseWeights;
use crate::top_features::Shortlists;
use crate::{Row, TopFeatures, is_trained};

/// A linear classifier for each label.
#[derive(Clone, Debug)]
pub struct Weights {
    pub(crate) biases: Vec<f32>,
    pub(crate) layout: Layout,
}

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Dense(Vec<Block>),
    Sparse(SparseWeights),
}

/// What an NB-SVM has learned, before its two halves are blended.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The SVM. Its scores are margins.
    pub margins: Weights,
    /// For classes: naive Bayes, whose weights are the log-count ratios.
    pub naive: Option<Weights>,
}

/// How much of each half of a [`Solution`] a score takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    /// The weight of the SVM's margin.
    pub margin: f32,
    /// The weight of the naive Bayes score.
    pub naive: f32,
}

impl Solution {
    /// The one classifier whose scores are the blend of the two halves'.
    pub fn blend(self, blend: Blend) -> Weights {
        let mut weights = self.margins;
        if let Some(naive) = &self.naive {
            weights.mix(blend.margin, naive, blend.naive);
        }
        weights
    }
}

impl Weights {
    /// Each label's score for a document with no features.
    pub fn biases(&self) -> &[f32] {
        &self.biases
    }

    /// Each label's bias plus the weighted sum of the row.
    pub fn scores(&self, row: Row<'_>) -> Vec<f32> {
        let mut scores = self.biases.clone();
        match &self.layout {
            Layout::Sparse(sparse) => sparse.add_scores(row, &mut scores),
            Layout::Dense(blocks) => {
                for block in blocks {
                    block.add_scores(row, &mut scores);
                }
            }
        }
        scores
    }

    /// One more than the highest feature that may have a weight.
    pub fn features(&self) -> usize {
        match &self.layout {
            Layout::Dense(blocks) => blocks.first().map_or(0, |block| block.table.features()),
            Layout::Sparse(sparse) => sparse.ends.len(),
        }
    }

    /// One feature's weight for one label.
    pub fn weight(&self, feature: u32, label: usize) -> f32 {
        let mut found = 0.0;
        if (feature as usize) < self.features() {
            self.visit(feature as usize, |other, weight| {
                if other == label {
                    found = weight;
                }
            });
        }
        found
    }

    /// For each label, up to `most` features with the highest weights.
    pub fn top_features(&self, most: usize) -> Vec<TopFeatures> {
        let mut lists = Shortlists::new(self.biases.len(), most);
        for feature in 0..self.features() {
            self.visit(feature, |label, weight| {
                lists.offer(label, feature, weight.into(), weight.into());
            });
        }
        lists.finish()
    }

    /// The same classifiers without their zeros, as a file stores them.
    ///
    /// # Panics
    /// If there are more than 65,536 labels.
    pub fn into_sparse(self) -> Self {
        match self.layout {
            Layout::Sparse(_) => self,
            Layout::Dense(_) => Self {
                layout: Layout::Sparse(self.to_sparse()),
                biases: self.biases,
            },
        }
    }

    pub(crate) fn to_sparse(&self) -> SparseWeights {
        let mut sparse = SparseWeights::default();
        let mut by_label = vec![0.0; self.biases.len()];
        for feature in 0..self.features() {
            self.visit(feature, |label, weight| by_label[label] = weight);
            for (label, weight) in by_label.iter_mut().enumerate() {
                if *weight != 0.0 {
                    sparse
                        .labels
                        .push(label.try_into().expect("labels fit in sixteen bits"));
                    sparse.weights.push(std::mem::take(weight));
                }
            }
            sparse.ends.push(sparse.weights.len() as u32);
        }
        sparse
    }

    /// Calls `visit` with each label that the feature has a weight for, and that weight.
    #[inline]
    fn visit(&self, feature: usize, mut visit: impl FnMut(usize, f32)) {
        match &self.layout {
            Layout::Sparse(sparse) => sparse.visit(feature, visit),
            Layout::Dense(blocks) => {
                for block in blocks {
                    for (&label, &weight) in block.labels.iter().zip(block.table.of(feature)) {
                        visit(label as usize, weight);
                    }
                }
            }
        }
    }

    /// Becomes `own_share` of itself plus `other_share` of the other half of its solution.
    fn mix(&mut self, own_share: f32, other: &Self, other_share: f32) {
        let mix = |ours: &mut [f32], theirs: &[f32]| {
            for (ours, theirs) in ours.iter_mut().zip(theirs) {
                if is_trained(*ours) {
                    *ours = own_share * *ours + other_share * theirs;
                }
            }
        };
        mix(&mut self.biases, &other.biases);
        match (&mut self.layout, &other.layout) {
            (Layout::Sparse(ours), Layout::Sparse(theirs)) => {
                mix(&mut ours.weights, &theirs.weights);
                ours.head.take();
            }
            (Layout::Dense(ours), Layout::Dense(theirs)) => {
                for (ours, theirs) in ours.iter_mut().zip(theirs) {
                    mix(ours.table.numbers_mut(), theirs.table.numbers());
                }
            }
            _ => unreachable!("the halves of a solution have the same layout"),
        }
    }
}
