//! Naive Bayes: count, derive weights, score. The variants differ only in the middle step.

mod columns;
mod counts;
mod dealt;
mod folds;
mod model;
mod online;
mod rare;
mod settings;
mod tally;
mod weigher;

pub use columns::Columns;
pub use counts::Counts;
pub(crate) use counts::{FeatureCounts, LabelCount, Size, Totals};
pub use model::{NaiveBayes, Working};
pub use settings::{Bayes, Prior, Variant};
