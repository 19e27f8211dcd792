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
    /// The documents cannot be counted in the way that was asked for.
    #[error(transparent)]
    Table(#[from] TableError),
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
    /// Several columns have nearly this name.
    #[error("`{name}` could be any of the columns {}; give one in full, in quotation marks", columns.join(", "))]
    Ambiguous {
        /// The field as it was written.
        name: String,
        /// The columns that it could be.
        columns: Vec<String>,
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

/// Why documents can't be counted or grouped by some fields.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "the messages say what the variants and fields are"
)]
pub enum TableError {
    #[error("there is no field `{name}` to count by; these documents have {}", known.join(", "))]
    UnknownField { name: String, known: Vec<String> },
    #[error("a table takes 1 to {0} different fields")]
    Fields(usize),
    #[error(
        "`{name}` has more than {most} different values, which is too many for a table; choose a \
         field with fewer, or fewer documents"
    )]
    TooManyValues { name: String, most: usize },
    #[error("the table would have more than {0} rows; choose fewer fields, or fewer documents")]
    TooManyCells(usize),
    #[error("only trials have {0} to count")]
    NoTrials(&'static str),
    #[error("a document can have several values of `{0}`, so it can't divide them into groups")]
    SeveralValues(String),
    #[error(
        "`{0}` is not a list of periods; write them in order and apart, like 1780-1799/1800-1839"
    )]
    Periods(String),
    #[error("there is no unit `{0}`; count trials, defendants or charges")]
    UnknownUnit(String),
}
