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
    /// Trials were asked for a label that they don't have.
    #[error("trials are labelled by `offence` or `category`, not by `{0}`")]
    TrialLabel(String),
    /// An offence was asked for that does not exist.
    #[error(transparent)]
    Offence(#[from] crate::NameError),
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
    #[error(
        "elements are nested deeper than the limit of {}",
        crate::limits::NESTING
    )]
    TooDeep,
    /// A trial lacks its id or its date.
    #[error("a trial has no {0}")]
    TrialLacks(&'static str),
    /// A date cannot be understood.
    #[error(transparent)]
    Date(#[from] crate::DateError),
    /// Documents are being chosen by something that this one lacks.
    #[error("documents are being chosen by {0}, and there is none here")]
    CannotChoose(&'static str),
    /// It has no rows at all.
    #[error("the file is empty")]
    Empty,
    /// A column that is needed is not there.
    #[error("there is no column `{wanted}`; the columns are {}", quoted(found))]
    NoColumn {
        /// The column that is needed.
        wanted: String,
        /// The columns that there are.
        found: Vec<String>,
    },
    /// A column that is needed is there more than once.
    #[error("more than one column is called `{0}`")]
    RepeatedColumn(String),
    /// A row has more columns than [`limits::COLUMNS`](crate::limits::COLUMNS).
    #[error(
        "the row has more than the limit of {} columns",
        crate::limits::COLUMNS
    )]
    TooWide,
    /// A row has cells that belong to no column.
    #[error(
        "the row has {cells} cells but the table has {columns} columns; \
         a cell that holds the separator needs quotation marks around it"
    )]
    LongRow {
        /// The cells in the row.
        cells: usize,
        /// The columns in the table.
        columns: usize,
    },
    /// A row ends before its main column.
    #[error(
        "the row ends before the column `{0}`; \
         a cell that holds a line break needs quotation marks around it"
    )]
    ShortRow(String),
    /// A quoted cell starts on this line and does not end as one should.
    #[error("a quotation mark opens a cell here and is not closed at the cell's end")]
    UnclosedQuote,
    /// A JSON value that is needed is an object, or an array with more than plain values in it.
    #[error("`{0}` must be text, a number or a list of them")]
    Nested(String),
    /// A line is not a JSON object.
    #[error("{0}; JSON Lines has one whole object on each line")]
    Json(String),
    /// It cannot be read as an xlsx workbook.
    #[error("this is not a readable xlsx workbook: {0}")]
    Workbook(String),
    /// No one sheet of a workbook is plainly the table.
    #[error("it is not clear which sheet to read: {}", quoted(.0))]
    WhichSheet(Vec<String>),
    /// It is of a kind that is not read here.
    #[error("{0}")]
    Unsupported(&'static str),
}

fn quoted(names: &[String]) -> String {
    const SHOWN: usize = 40;
    let quote = |name: &String| format!("`{}`", crate::opening_words(name, 40));
    let more = (names.len() > SHOWN).then(|| format!("and {} more", names.len() - SHOWN));
    names
        .iter()
        .take(SHOWN)
        .map(quote)
        .chain(more)
        .collect::<Vec<_>>()
        .join(", ")
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl Problem {
    pub(crate) fn on_line(self, line: u64) -> Fault {
        Fault {
            line: Some(line),
            problem: self,
        }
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
        BadFile {
            path: path.to_string(),
            line: self.line,
            problem: self.problem,
        }
    }
}

impl<P: Into<Problem>> From<P> for Fault {
    fn from(problem: P) -> Self {
        Self {
            line: None,
            problem: problem.into(),
        }
    }
}
