//! What can go wrong in opening or searching a collection.

use oldbailey_corpus::{DateError, NameError};

/// Why a collection could not be read or searched.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input could not be read.
    #[error(transparent)]
    Input(#[from] oldbailey_corpus::Error),
    /// A query asks for a field or value that the documents don't have.
    #[error(transparent)]
    Field(#[from] FieldError),
    /// The cache failed while it was in use, and the files are not as they were, so that it can't
    /// be made again.
    #[error("the cache and the input both changed while they were in use; run the command again")]
    Changed,
}

/// Why a condition on a field can't be tested.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldError {
    /// No document has the field.
    #[error(
        "there is no field `{name}`; the nearest is `{nearest}`. To search for words with a colon \
         in them, put them in quotation marks"
    )]
    Unknown {
        /// The field as it was written.
        name: String,
        /// The known field most like it.
        nearest: String,
    },
    /// The value names no offence, verdict, sentence or gender.
    #[error(transparent)]
    Name(#[from] NameError),
    /// The value is no date.
    #[error(transparent)]
    Date(#[from] DateError),
    /// The value is of the wrong kind for its field.
    #[error("`{field}:` takes {wanted}")]
    Value {
        /// The field as it was written.
        field: String,
        /// What it takes, with an example.
        wanted: &'static str,
    },
    /// A range ends before it starts.
    #[error("the range of `{0}:` is empty, because it ends before it starts; swap its ends")]
    Backwards(String),
}
