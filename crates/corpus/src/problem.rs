//! What can be wrong with one file, and where in it.

use std::{fmt, io};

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
    /// It is a zip whose papers, if any, are in another zip within it.
    #[error("it holds another zip, `{0}`; unpack it, and give that zip instead")]
    InnerZip(String),
    /// Its XML declaration names an encoding that is not known.
    #[error("it declares the encoding `{0}`, which is not known")]
    UnknownEncoding(String),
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
    /// Documents are being chosen by date, and this one could be inside or outside those dates.
    #[error("the date {date} is not precise enough to choose the documents {wanted}")]
    DateTooVague {
        /// The document's date.
        date: crate::DateRange,
        /// The dates being chosen.
        wanted: String,
    },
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
    /// The columns named for a table with no header are not as many as it has.
    #[error("{named} column name(s) were given, but the rows have {cells} cell(s)")]
    ColumnCount {
        /// How many names were given.
        named: usize,
        /// How many cells the rows have.
        cells: usize,
    },
    /// Rows have something in a column that has no name, which would otherwise be lost.
    #[error(
        "column {column} has no name, and unnamed columns hold text on line(s) {}; if it spilled \
         from the cell before, move it back, and otherwise name the column or delete it",
        listed(lines, u64::to_string)
    )]
    UnnamedCells {
        /// The first such column, by its letters.
        column: String,
        /// The lines of those rows.
        lines: Vec<u64>,
    },
    /// A workbook has a formula, in this cell, without the value that it gives.
    #[error(
        "the formula in {0} has no saved value; open the workbook in a spreadsheet and save it again"
    )]
    Uncalculated(String),
    /// A label is a spreadsheet's sign of a formula that failed.
    #[error("the label is `{0}`, which a spreadsheet shows for a formula that failed")]
    FormulaError(String),
    /// A label is a list in a form that is not read.
    #[error("the label `{0}` seems to be a list; write it like [\"drink\", \"poverty\"]")]
    LabelList(String),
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
        "the row ends before the column `{column}`, and has only `{opening}`; delete it if it is \
         a heading or a remark, or put quotation marks around a cell that holds a line break"
    )]
    ShortRow {
        /// The column that it lacks.
        column: String,
        /// The start of what it has.
        opening: String,
    },
    /// A quoted cell starts on this line and does not end as one should.
    #[error("a quotation mark opens a cell here and is not closed at the cell's end")]
    UnclosedQuote,
    /// A JSON value that is needed is an object, or an array with more than plain values in it.
    #[error("`{0}` must be text, a number or a list of them")]
    Nested(String),
    /// Something is not a JSON object where one should be.
    #[error("{0}; JSON must be an object on each line, or one array of objects")]
    Json(String),
    /// A JSON object has the wanted column only further in, under this key.
    #[error("the documents are nested under `{0}`; save that part alone, as an array of objects")]
    RowsWithin(String),
    /// It is the JSON that the Old Bailey's web API wraps around trials.
    #[error(
        "this is an answer from a search API, with its records under `hits`; for Old Bailey \
         trials, save each record's `_source.xml` as an .xml file, and give those"
    )]
    ApiAnswer,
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
    listed(names, |name| {
        format!("`{}`", crate::opening_words(name, 40))
    })
}

/// The first few items, and how many more there are.
fn listed<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    const SHOWN: usize = 40;
    let mut shown: Vec<String> = items.iter().take(SHOWN).map(show).collect();
    if items.len() > SHOWN {
        shown.push(format!("and {} more", items.len() - SHOWN));
    }
    shown.join(", ")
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
