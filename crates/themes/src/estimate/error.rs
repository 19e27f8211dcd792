//! Why a sample can't be drawn, or can't be trusted.

use crate::labels::LabelPlace;

/// Why a sample can't be drawn, or why a table is not a sample as it was drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the messages say what the variants and fields are"
)]
pub enum SampleError {
    #[error("no document falls in these periods")]
    NoDocuments,
    #[error(
        "every document has been read, so there is nothing to estimate; count the finds instead"
    )]
    NothingUnread,
    #[error(
        "{size} reads are too few for {periods} period(s); read at least {needed}, or choose longer periods"
    )]
    TooFewReads {
        size: usize,
        periods: usize,
        needed: usize,
    },
    #[error("a sample may have up to {0} documents")]
    TooManyReads(usize),
    #[error("{0} is not a sample from `estimate --draw`, or has lost its column `design`")]
    NotASample(String),
    #[error("{0}: this row was not drawn; a sample can't be added to, so delete the row")]
    AddedRow(LabelPlace),
    #[error("{0}: this row repeats another; delete one of them")]
    RepeatedRow(LabelPlace),
    #[error("{0}: this row is from another sample; keep each sample in a file of its own")]
    OtherSample(LabelPlace),
    #[error(
        "{table} has only {left} of the {drawn} rows that were drawn; put back those that were \
         deleted, and leave `relevant` blank in any that you can't read"
    )]
    DeletedRows {
        table: String,
        left: usize,
        drawn: usize,
    },
    #[error("{0}: this row's `design` has been altered; restore it from a copy of the sample")]
    AlteredDesign(LabelPlace),
    #[error(
        "{place}: the id has been altered, since this row was drawn as `{id}`; correct it, and when \
         you sort the sample, sort all its columns together"
    )]
    AlteredId { place: LabelPlace, id: String },
    #[error("{0} was drawn by a later release; upgrade oldbailey")]
    Version(String),
    #[error(
        "{table} belongs to other documents: it was drawn from {drawn_from} ({description}), and \
         these {documents} are not the same; give the input and conditions that it was drawn with"
    )]
    OtherDocuments {
        table: String,
        drawn_from: usize,
        description: String,
        documents: usize,
    },
    #[error(transparent)]
    Collection(#[from] oldbailey_index::Error),
}
