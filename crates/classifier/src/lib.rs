//! Text classifiers that train, calibrate, explain and save themselves.
//!
//! A [`Learner`] names a choice of features and model. [`Model`] trains one on your texts, and
//! gives a [`Prediction`] or an [`Explanation`] for any other. [`Dataset`] tests one on held-out
//! [`Folds`]. Documents have one class each, or any number of [`Labels`].
//!
//! ```
//! use oldbailey_classifier::{Learner, Model};
//!
//! let examples = [
//!     ("stole a silver watch", "theft"),
//!     ("stole two linen sheets", "theft"),
//!     ("struck him with a stick", "assault"),
//!     ("struck and kicked the constable", "assault"),
//! ];
//! let file = std::env::temp_dir().join(format!("offences-{}.model", std::process::id()));
//! Model::train(Learner::NbSvm, &examples)?.save(&file)?;
//!
//! let model = Model::load(&file)?;
//! assert_eq!(model.predict("She stole a shawl.").label, "theft");
//! # std::fs::remove_file(file)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calibration;
mod dataset;
mod decision;
mod error;
mod explain;
mod explanation;
mod file;
mod fit;
mod folds;
mod guess;
mod hyperplane;
mod labels;
mod learner;
mod method;
mod model;
mod parse;
mod train;
mod training;

pub use dataset::Dataset;
pub use decision::{Threshold, best, is_likelier_than_not};
pub use error::{Error, FileProblem};
pub use explanation::{ClassWorking, Contribution, Explanation, Working};
pub use folds::{Folds, Split, copies_to_keep_together};
pub use hyperplane::Hyperplane;
pub use labels::Labels;
pub use learner::Learner;
pub use method::Settings;
pub use model::{Model, Prediction};
pub use oldbailey_bayes::{HeldOut, Labelling, Prior};
pub use oldbailey_features::{Copies, Tokens};
