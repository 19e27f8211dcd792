//! Ranking a collection from a few examples or a query.

mod evidence;
mod features;
mod models;
mod packed_rows;
mod ranker;

pub use self::evidence::Evidence;
pub use self::ranker::{Ranker, Ranking};
