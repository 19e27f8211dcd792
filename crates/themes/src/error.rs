//! What can go wrong.

/// Why a ranking, a table or a list of keywords could not be made.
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
    #[error("none of these documents is labelled relevant, so there are no finds to {0}")]
    NoFinds(&'static str),
    #[error(
        "none of these finds has a marked passage or a quotation; use their whole texts instead"
    )]
    NoMarks,
    #[error("there is nothing to compare the finds with, since there are no other {0}")]
    NothingElse(&'static str),
    #[error("there is nothing to count, since no {0} meets the conditions")]
    NothingToCount(&'static str),
    #[error(transparent)]
    Query(#[from] oldbailey_index::QueryError),
    #[error(transparent)]
    Collection(#[from] oldbailey_index::Error),
}
