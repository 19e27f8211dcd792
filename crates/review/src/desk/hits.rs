//! The result of a search.

use oldbailey_index::{Search, Spelling};

/// What one query has found.
pub(super) struct Hits {
    pub query: String,
    pub search: Search,
    /// The positions of its documents, best match first.
    pub positions: Vec<usize>,
    pub spellings: Vec<Spelling>,
}
