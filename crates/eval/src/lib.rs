//! Protocols and measures for text classifiers, and the reading loop.
//!
//! | To | Use |
//! |---|---|
//! | Run learners over decades and offences | [`Experiment`], which gives a [`Matrix`] |
//! | Cross-validate them on any labelled texts | [`evaluate`] |
//! | Rank texts from a few examples or a query | [`Ranker`] |
//! | Replay that loop with known labels | [`Simulation`] |
//! | Bound what a reader has missed | [`Audit`] |
//!
//! Every measure comes from a [`Tally`], or from [`average_precision`] or [`calibration_error`].
//!
//! ```
//! use oldbailey_eval::Ranker;
//!
//! let texts = [
//!     "he was very drunk on gin",
//!     "she took two sheets from the line",
//!     "I found him drunk in the yard",
//!     "they took a horse from the field",
//! ];
//! let ranker = Ranker::new(&texts, 0);
//! let ranking = ranker.rank(&[(0, true), (1, false)], None)?;
//! assert_eq!(ranking.unread(), [2, 3]);
//! # Ok::<(), oldbailey_eval::Error>(())
//! ```

mod answers;
mod audit;
mod error;
mod evaluation;
mod matrix;
mod measures;
mod period;
mod reading;
mod results;

pub use audit::{Audit, RecallBound};
pub use error::Error;
pub use evaluation::{Evaluation, LabelResult, Mistake, evaluate, repeated_texts};
pub use matrix::Experiment;
pub use measures::{Interval, Tally, average_precision, calibration_error};
pub use oldbailey_classifier::{Labels, Learner, Settings};
pub use period::Period;
pub use reading::{Evidence, Ranker, Ranking, Replay, Simulation, median_and_total};
pub use results::{
    Cell, Curve, CurveKind, CurvePoint, Detail, Example, Matrix, Outcome, PeriodResult, Protocol,
    SmallCell, TopLabel,
};
