//! Protocols and measures for text classifiers.
//!
//! | To | Use |
//! |---|---|
//! | Run learners over decades and offences | [`Experiment`], which gives a [`Matrix`] |
//! | Cross-validate them on any labelled texts | [`evaluate`] |
//! | Replay the reading loop with known labels | [`Simulation`] |
//!
//! Every measure comes from a [`Tally`], or from [`average_precision`] or [`calibration_error`].
//!
//! ```
//! use oldbailey_eval::{Labels, Learner, Settings, evaluate};
//!
//! let texts = ["stole a watch", "struck a man", "stole a coat", "struck a boy"];
//! let labels = Labels::classes(["theft", "assault", "theft", "assault"])?;
//! let results = evaluate(&texts, &labels, &[Learner::Multinomial], Settings::default(), 4)?;
//! assert_eq!(results[0].documents, 4);
//! # Ok::<(), oldbailey_eval::Error>(())
//! ```

mod error;
mod evaluation;
mod matrix;
mod measures;
mod period;
mod period_trials;
mod quotes;
mod results;
mod simulation;
mod tally;

pub use error::Error;
pub use evaluation::{Evaluation, LabelResult, Mistake, evaluate};
pub use matrix::Experiment;
pub use measures::{average_precision, calibration_error};
pub use oldbailey_classifier::{Labels, Learner, Settings};
pub use period::Period;
pub use quotes::has_quotes;
pub use results::{
    Cell, Curve, CurveKind, CurvePoint, Detail, Example, Matrix, OffenceCount, Outcome,
    PeriodResult, Protocol, SmallCell, TopLabel,
};
pub use simulation::{Marking, Replay, Simulation, WastedReads};
pub use tally::{Interval, Tally};
