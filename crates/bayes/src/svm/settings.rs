//! What can be chosen about an NB-SVM.

/// The settings of an NB-SVM. Each label is learned against all the rest.
///
/// The defaults are for rows of about unit length.
#[derive(Clone, Debug, PartialEq)]
pub struct NbSvm {
    /// What a margin violation costs: the SVM's C.
    pub cost: f32,
    /// How far the costs of the two sides are evened out: 0 not at all, 1 fully.
    pub balance: f32,
    /// After that, what a violation by a negative costs, as a share of one by a positive.
    pub negative_cost: f32,
    /// A feature's squared scale is its squared log-count ratio plus this.
    pub floor: f32,
    /// The share of the largest squared ratio of any label that is added too. A word that tells
    /// one label apart often helps with another.
    pub sharing: f32,
    /// How far a ratio escapes its smoothing when the feature and the label nearly always come
    /// together: 0 not at all, 1 fully. A rare label's own word can then be learned from a few
    /// examples.
    pub marker_trust: f32,
    /// The solver skips the rows' weakest entries, which between them hold about this share of
    /// the scaled rows' squared length. Ratios and scores still use every entry.
    pub trimming: f32,
    /// An example that is within this of its best margins takes no step.
    pub tolerance: f32,
    /// The passes over the examples in each round. Between rounds, features are rescaled by the
    /// weight that they have earned. Small training sets get twice as many passes.
    pub passes: Vec<usize>,
    /// The most weights to keep, shared evenly by the labels. The weakest are dropped.
    pub most_weights: usize,
    /// Orders the examples.
    pub seed: u64,
}

impl Default for NbSvm {
    fn default() -> Self {
        Self {
            cost: 0.25,
            balance: 0.5,
            negative_cost: 1.0,
            floor: 0.3,
            sharing: 0.1,
            marker_trust: 1.0,
            trimming: 0.015,
            tolerance: 0.15,
            passes: vec![1, 4],
            most_weights: usize::MAX,
            seed: 0,
        }
    }
}
