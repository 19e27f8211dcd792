//! What can go wrong, in words for the reader.

use std::io;
use std::path::PathBuf;

use crate::project::Verdict;

/// Why a project could not be opened, changed or served.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read or created.
    #[error("cannot open the project {}: {cause}", path.display())]
    File {
        /// The project file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file is something else.
    #[error(
        "{} is not a review project, and has been left as it is; a new project needs a new file name",
        .0.display()
    )]
    NotAProject(PathBuf),
    /// A later release wrote the file.
    #[error(
        "the project has format version {0}, which this release cannot read; upgrade oldbailey"
    )]
    Version(u32),
    /// The file has been cut short or altered.
    #[error(
        "the project file is damaged ({0}); restore a copy, or import an export into a new one"
    )]
    Damaged(String),
    /// SQLite could not read or write, as on a full disk.
    #[error("the project file could not be read or written: {0}")]
    Storage(Box<dyn std::error::Error + Send + Sync>),
    /// The project was begun on other documents.
    #[error("the project was begun on {begun_on}, but {difference}")]
    OtherCorpus {
        /// Its documents' number and description.
        begun_on: String,
        /// How the present ones differ.
        difference: String,
    },
    /// Two documents share an id, so a label could not tell them apart.
    #[error("two documents have the id {0:?}")]
    DuplicateId(String),
    /// No document has this id.
    #[error("no document has the id {0:?}")]
    UnknownId(String),
    /// An imported label contradicts the project or another imported label.
    #[error(
        "{id:?} is {standing} in the project but {imported} in the import, so nothing was imported"
    )]
    ImportConflict {
        /// The document.
        id: String,
        /// What the project says.
        standing: Verdict,
        /// What the import says.
        imported: Verdict,
    },
    /// A request made sense only before another tab or server changed the project.
    #[error("{0}")]
    Overtaken(String),
    /// A request asked for something impossible.
    #[error("{0}")]
    Refused(String),
    /// The server could not start.
    #[error("cannot serve the page: {0}")]
    Server(io::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error,
        };
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};

        let unreadable = matches!(
            error,
            FromSqlConversionFailure(..)
                | IntegralValueOutOfRange(..)
                | InvalidColumnType(..)
                | Utf8Error(..)
        );
        if unreadable
            || matches!(
                error.sqlite_error_code(),
                Some(DatabaseCorrupt | NotADatabase)
            )
        {
            Self::Damaged(error.to_string())
        } else {
            Self::Storage(error.into())
        }
    }
}
