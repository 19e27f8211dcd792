//! What can go wrong with input, and where.

use std::{fmt, io};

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
}

/// A file that could not be read, with the place and the cause.
#[derive(Debug, thiserror::Error)]
pub struct BadFile {
    /// The file's path; for a member of a zip, the zip's path and then the member's.
    pub path: String,
    /// The line, or a workbook's row, counted from 1.
    pub line: Option<u64>,
    /// The cause.
    pub problem: Problem,
}

impl fmt::Display for BadFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.path, self.problem),
            None => write!(f, "{}: {}", self.path, self.problem),
        }
    }
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The system could not open or read it.
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    /// It is past one of the [`limits`](crate::limits).
    #[error("{what} is larger than the limit of {} MiB", limit >> 20)]
    TooLarge {
        /// What was measured.
        what: &'static str,
        /// The limit in bytes.
        limit: u64,
    },
    /// Its bytes are not text in the encoding that was named.
    #[error("the bytes are not {0} text")]
    Encoding(&'static str),
    /// It is a damaged zip, or no zip at all.
    #[error("the zip is damaged or cut off: {0}")]
    Zip(String),
    /// It has no XML element, or has text outside them.
    #[error("this is not XML")]
    NotXml,
    /// It breaks the rules of XML.
    #[error("the XML is damaged: {0}")]
    DamagedXml(String),
    /// It ends inside an element.
    #[error("the file is cut off: it ends before its elements are closed")]
    CutOff,
    /// It is XML of some other kind.
    #[error("this is not a sessions paper: its outermost element is <{0}>")]
    NotAPaper(String),
    /// It uses an entity other than XML's own five.
    #[error("the entity &{0}; is not one of XML's own, and no others are expanded")]
    Entity(String),
    /// Its elements nest past [`limits::NESTING`](crate::limits::NESTING).
    #[error("elements are nested deeper than the limit of {}", crate::limits::NESTING)]
    TooDeep,
    /// A trial lacks its id or its date.
    #[error("a trial has no {0}")]
    TrialLacks(&'static str),
    /// A date cannot be understood.
    #[error(transparent)]
    Date(#[from] crate::DateError),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl Problem {
    pub(crate) fn on_line(self, line: u64) -> Fault {
        Fault { line: Some(line), problem: self }
    }

    pub(crate) fn in_file(self, path: impl fmt::Display) -> BadFile {
        Fault::from(self).in_file(path)
    }
}

/// A problem found by code that does not know the file's name.
#[derive(Debug)]
pub(crate) struct Fault {
    line: Option<u64>,
    problem: Problem,
}

impl Fault {
    pub(crate) fn in_file(self, path: impl fmt::Display) -> BadFile {
        BadFile { path: path.to_string(), line: self.line, problem: self.problem }
    }
}

impl<P: Into<Problem>> From<P> for Fault {
    fn from(problem: P) -> Self {
        Self { line: None, problem: problem.into() }
    }
}
