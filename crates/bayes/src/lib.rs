//! Naive Bayes and NB-SVM on sparse rows, for many labels at once.
//!
//! [`Counts`] takes one [`Example`] at a time, and [`NaiveBayes`] scores from them. [`Bayes`]
//! holds the settings, and can also cross-validate or learn online without retraining. [`NbSvm`]
//! is the stronger, slower learner. Nothing here knows about text.
//!
//! ```
//! use oldbailey_bayes::{Bayes, Counts, Example, Labelling, NaiveBayes, Row, Variant};
//!
//! let (stole, struck, coat) = (0, 1, 2);
//! let (theft, assault) = (0, 1);
//! let mut counts = Counts::new(Bayes::new(Variant::Multinomial), Labelling::Classes(2));
//! for (features, label) in [([stole, coat], theft), ([struck, coat], assault)] {
//!     let row = Row { features: &features, values: &[1.0, 1.0] };
//!     counts.add(Example { row, labels: &[label] });
//! }
//!
//! let model = NaiveBayes::new(counts)?;
//! let posteriors = model.posteriors(Row { features: &[stole], values: &[1.0] });
//! assert!((posteriors[theft as usize] - 2.0 / 3.0).abs() < 1e-12);
//! # Ok::<(), oldbailey_bayes::Error>(())
//! ```

mod data;
mod log;
mod naive;
mod random;
pub mod stored;
mod svm;
mod top_features;

pub use data::{Example, HeldOut, Labelling, Row, UNTRAINED, is_trained, log_sum_exp};
pub use naive::{Bayes, Columns, Counts, NaiveBayes, Prior, Variant, Working};
pub use random::Random;
pub use svm::{Blend, NbSvm, Solution, Weights};
pub use top_features::{TopFeatures, WeightedFeature};

/// Why a learner could not be set up or trained.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The smoothing is out of range.
    #[error("alpha must be a positive number, from 1e-12 to 1e12, not {0}")]
    Alpha(f64),
    /// All the training documents have the same labels.
    #[error("the training documents are all of one class; at least two are needed")]
    OneClass,
    /// Two sets of counts are not of the same kind.
    #[error("counts with different settings or labels can't be merged")]
    Unmergeable,
}
