//! What can go wrong, in words for the reader.

use std::io;
use std::path::{Path, PathBuf};

use crate::verdict::Verdict;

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
    /// The file has been cut short or altered. [`Project::rescue`](crate::Project::rescue) reads
    /// what is left.
    #[error(
        "the project file is damaged ({0}); restore a copy, or rescue what is whole with --export \
         and import that into a new project"
    )]
    Damaged(String),
    /// The file is not the one that was opened, so nothing more is written to it. What it held has
    /// been written to a new project.
    #[error(
        "the project file was {cause} while it was open. All your earlier work is safe in {}; \
         stop the program, and start it again with that file as --project",
        copy.display()
    )]
    Recovered {
        /// What happened to the file, such as "moved or deleted".
        cause: &'static str,
        /// The new project.
        copy: PathBuf,
    },
    /// As [`Recovered`](Self::Recovered), but no new project could be written.
    #[error(
        "the project file was {0} while it was open. Press Export on the page to keep every \
         decision so far; then give that export to a new project with --labels"
    )]
    Replaced(&'static str),
    /// The file, or the folder in which its journal is made, may not be written to.
    #[error("the project file or its folder is read-only; make it writable, or work on a copy")]
    ReadOnly,
    /// SQLite could not read or write, as on a full disk.
    #[error("the project file could not be read or written: {0}")]
    Storage(Box<dyn std::error::Error + Send + Sync>),
    /// The documents have nothing to do with the project's, or can't be matched with them.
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
    /// The documents could no longer be read.
    #[error(transparent)]
    Documents(#[from] oldbailey_index::Error),
    /// The documents could not be made ready to rank.
    #[error(transparent)]
    Ranker(#[from] oldbailey_themes::Error),
    /// The server could not start.
    #[error("cannot serve the page: {0}")]
    Server(io::Error),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: io::Error) -> Self {
        Self::File {
            path: path.to_owned(),
            cause,
        }
    }

    pub(crate) fn changed_in_another_tab(id: &str) -> Self {
        Self::Overtaken(format!(
            "{id} has been changed in another tab, so it stays as it is."
        ))
    }

    /// A file that was whole when it was opened, and is unreadable now, has been written over.
    pub(crate) fn blame_overwriting(self) -> Self {
        match self {
            Self::Damaged(_) => Self::Replaced("replaced or damaged by another program"),
            other => other,
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase, ReadOnly, Unknown};

        match error.sqlite_error_code() {
            // Our statements are fixed, so a missing table or a value of the wrong type is damage.
            None | Some(DatabaseCorrupt | NotADatabase | Unknown) => {
                Self::Damaged(error.to_string())
            }
            Some(ReadOnly) => Self::ReadOnly,
            Some(_) => Self::Storage(error.into()),
        }
    }
}
