//! Reads many sessions papers at once.

mod batches;
mod corpus;
mod decades;
mod inventory;
mod reader;
mod repeats;
pub(crate) mod source;
mod stream;
mod survey;

pub(crate) use self::batches::{Batches, Order};
pub use self::corpus::Corpus;
pub use self::decades::{Decade, Decades};
pub use self::inventory::Inventory;
pub use self::reader::TrialReader;
pub use self::stream::TrialStream;
