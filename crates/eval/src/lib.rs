//! Protocols and measures for text classifiers, and the reading loop.

mod audit;
mod measures;
mod period;
mod results;

pub use audit::{Audit, RecallBound};
pub use measures::{Interval, Tally, average_precision, calibration_error};
pub use period::Period;
pub use results::{
    Cell, Curve, CurveKind, CurvePoint, Detail, Example, Matrix, Outcome, PeriodResult, Protocol,
    SmallCell, TopLabel,
};
