//! Dates as people write them, and the choice of which dates to read.

mod choice;
mod document;
mod range;

pub use self::choice::Dates;
pub use self::document::DocumentDate;
pub use self::range::{DateError, DateRange, decade_of};
