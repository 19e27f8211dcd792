//! A collection of documents held once, and one query language to ask it for them.
//!
//! | To | Use |
//! |---|---|
//! | Hold trials or your own documents, with their tokens and fields | [`Collection`] |
//! | Say which documents or words you want | [`Query`] |
//! | Narrow a collection, or hide the charge | [`Collection::select`], [`Collection::hiding`] |
//! | Find words, and list them in their context | [`Search`] |
//! | Count trials, defendants or charges by their fields | [`Tabulation`] |
//! | Parse the corpus only once | [`Cache`] |
//!
//! ```
//! use oldbailey_index::{Collection, Query};
//!
//! let collection = Collection::of_texts(&[
//!     "He was in liquor, and fell down.",
//!     "She kept liquor in the cellar.",
//!     "I was sober, and not in liquor.",
//! ]);
//! let search = collection.search(&Query::parse(r#""in liquor" -sober"#)?)?;
//! assert_eq!(search.documents(), [0]);
//!
//! let lines = search.concordance(0, 20)?.lines;
//! assert_eq!((&*lines[0].left, &*lines[0].matched), ("He was", "in liquor"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cache;
mod collection;
mod derived;
mod error;
mod index;
mod open;
mod previews;
mod query;
mod search;
mod store;
mod tabulate;

pub use cache::{Cache, CacheEvent, CacheUsage};
pub use collection::Collection;
pub use error::{Error, FieldError, TableError};
pub use open::Opened;
pub use query::{Query, QueryError};
pub use search::{Concordance, Form, Line, Match, Scored, Search, Side, Speller, Spelling};
pub use tabulate::{Count, Counts, Groups, Periods, Tabulation, Unit, Variable};
