//! Naive Bayes: count, derive weights, score. The variants differ only in the middle step.

mod counts;
mod folds;
mod index;
mod model;
mod online;
mod rare;
mod settings;
mod weigher;

pub use counts::Counts;
pub(crate) use counts::{FeatureCounts, LabelCount, Size, Totals};
pub use model::{NaiveBayes, Working};
pub use settings::{Bayes, Prior, Variant};
