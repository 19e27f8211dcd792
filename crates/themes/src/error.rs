//! What can go wrong.

/// Why a ranking could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the messages say what the variants and fields are"
)]
pub enum Error {
    #[error(
        "there is nothing to rank from; mark at least one document as relevant, or give a query"
    )]
    NothingRelevant,
    #[error("no unread document meets the query `{0}`; try other words, or end one with * or ~")]
    NoMatch(String),
    #[error(transparent)]
    Query(#[from] oldbailey_index::QueryError),
    #[error(transparent)]
    Collection(#[from] oldbailey_index::Error),
}
