//! A query put to a collection: the documents that meet it, and the words that match.

mod columns;
mod concordance;
mod fields;
mod matcher;
mod plan;
mod results;
mod rows;
mod select;
mod sorting;
mod spellings;

pub(crate) use self::columns::{Columns, plain_name};
pub use self::concordance::{Concordance, Line};
pub(crate) use self::results::ChosenRows;
pub use self::results::{Scored, Search, Spelling};
pub(crate) use self::rows::ChargeRow;
pub use self::sorting::{Form, Match, Side};
pub use self::spellings::Speller;
