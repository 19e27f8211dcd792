//! A query put to a collection: the documents that meet it, and the words that match.

mod concordance;
mod fields;
mod matcher;
mod plan;
mod results;
mod rows;
mod select;
mod spellings;

pub use self::concordance::{Concordance, Line};
pub use self::results::{Scored, Search, Spelling};
pub use self::spellings::Speller;
