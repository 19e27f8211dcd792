//! Why a reading fails.

use crate::BadFile;

/// Why input could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One file is damaged, unreadable or not what it should be.
    #[error(transparent)]
    BadFile(#[from] BadFile),
    /// A folder or zip holds nothing that can be read.
    #[error("{path} holds no {wanted}")]
    NothingToRead {
        /// The folder or zip.
        path: String,
        /// What was looked for.
        wanted: &'static str,
    },
    /// Two documents have one id.
    #[error("the id `{id}` is used twice: in {first} and in {second}")]
    DuplicateId {
        /// The id.
        id: String,
        /// Where it is first used.
        first: String,
        /// Where it is used again.
        second: String,
    },
    /// Two labels are probably one, typed in two ways.
    #[error(
        "the labels `{first}` and `{second}` (in {place}) differ only in letter case; spell them alike"
    )]
    LabelCase {
        /// The spelling that came first.
        first: String,
        /// The other spelling.
        second: String,
        /// Where the other spelling is first used.
        place: String,
    },
    /// Two labels probably mean the same, such as `1` and `TRUE`.
    #[error(
        "the labels `{first}` and `{second}` (in {place}) seem to mean the same; spell them alike"
    )]
    LabelSpelling {
        /// The spelling that came first.
        first: String,
        /// The other spelling.
        second: String,
        /// Where the other spelling is first used.
        place: String,
    },
    /// A label is probably several.
    #[error(
        "the label `{label}` (in {place}) seems to be several labels with `{separator}` between them"
    )]
    JoinedLabels {
        /// The label.
        label: String,
        /// What joins its parts.
        separator: char,
        /// Where it is first used.
        place: String,
    },
    /// A table whose columns were named probably has a header of its own.
    #[error("{place} seems to be a header: no other row has its label, `{label}`")]
    HeaderAsRow {
        /// The first row's label.
        label: String,
        /// Where that row is.
        place: String,
    },
    /// One document is labelled yes in one row and no in another.
    #[error("the document `{id}` is labelled {first} but {second}")]
    OppositeLabels {
        /// The document's id.
        id: String,
        /// One label, and where it is.
        first: String,
        /// The other, and where it is.
        second: String,
    },
    /// The input had to be read twice, and was not the same.
    #[error("the input changed while it was being read; run the command again")]
    Changed,
    /// Trials were asked for a label that they don't have.
    #[error("trials are labelled by `offence` or `category`, not by `{0}`")]
    TrialLabel(String),
    /// An offence was asked for that does not exist.
    #[error(transparent)]
    Offence(#[from] crate::NameError),
}
