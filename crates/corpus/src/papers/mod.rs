//! Reads many sessions papers at once.

mod batches;
mod corpus;
mod reader;
mod repeats;
pub(crate) mod source;
mod stream;

pub(crate) use self::batches::{Batches, Order};
pub use self::corpus::Corpus;
pub use self::reader::TrialReader;
pub use self::stream::TrialStream;
