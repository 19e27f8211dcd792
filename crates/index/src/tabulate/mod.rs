//! Counting trials, defendants or charges by their fields.

mod counting;
mod periods;
mod table;
mod values;
mod variable;

pub use self::periods::Periods;
pub use self::table::{Count, Counts, Groups, Tabulation, Unit};
pub use self::variable::Variable;
