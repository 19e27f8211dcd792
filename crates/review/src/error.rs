//! What can go wrong, in words for the reader.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use oldbailey_themes::{Agreement, SampleError};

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
        "the project file was {0} while it was open. Save the decisions from Export on the page, \
         which keeps every one so far; then give that export to a new project with --labels"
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
    /// Some imported labels contradict the project.
    #[error("{}", list_disagreements(disagreements, agreement))]
    ImportConflict {
        /// All of them, in the order of the import.
        disagreements: Vec<Disagreement>,
        /// How far the import agrees with the project, where both have a label.
        agreement: Agreement,
    },
    /// A request made sense only before another tab or server changed the project.
    #[error("{0}")]
    Overtaken(String),
    /// A request asked for something impossible.
    #[error("{0}")]
    Refused(String),
    /// The documents could no longer be read.
    #[error(transparent)]
    Documents(oldbailey_index::Error),
    /// The server could not start.
    #[error("cannot serve the page: {0}")]
    Server(io::Error),
}

/// A document that the project and an import label differently.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    /// The document.
    pub id: String,
    /// What the project says.
    pub standing: Verdict,
    /// What the import says.
    pub imported: Verdict,
}

fn list_disagreements(disagreements: &[Disagreement], agreement: &Agreement) -> String {
    let mut message = "the import disagrees with the project, so nothing was imported:".to_owned();
    for Disagreement {
        id,
        standing,
        imported,
    } in disagreements
    {
        message += &format!("\n  {id:?} is {standing} in the project but {imported} in the import");
    }
    format!("{message}\n{agreement}")
}

impl Error {
    /// A library's message, as a sentence for the page.
    pub(crate) fn refused(cause: impl fmt::Display) -> Self {
        let mut message = format!("{cause}.");
        if let Some(initial) = message.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        Self::Refused(message)
    }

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

// Most of the libraries' errors are about what was asked for, and are no fault of the server's.

impl From<oldbailey_index::Error> for Error {
    fn from(error: oldbailey_index::Error) -> Self {
        use oldbailey_index::Error::{Field, Table};

        match error {
            Field(_) | Table(_) => Self::refused(error),
            _ => Self::Documents(error),
        }
    }
}

impl From<oldbailey_themes::Error> for Error {
    fn from(error: oldbailey_themes::Error) -> Self {
        match error {
            oldbailey_themes::Error::Collection(error) => error.into(),
            _ => Self::refused(error),
        }
    }
}

impl From<SampleError> for Error {
    fn from(error: SampleError) -> Self {
        match error {
            SampleError::Collection(error) => error.into(),
            _ => Self::refused(error),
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
