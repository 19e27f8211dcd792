//! Documents from any input.

mod checks;
mod folder;
mod labels;
mod plan;
mod rows;
mod stream;
mod trials;

use std::collections::BTreeMap;
use std::path::Path;

pub use self::plan::{Input, InputKind};
pub use self::stream::DocumentStream;
use crate::{BadFile, Dates, DocumentDate, Error, Hide, Progress, TableOptions};

/// A text to learn from or to classify: a trial, a row of a table or a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// Its own id, or else its row number or path; [normalised](crate::normalise).
    pub id: String,
    /// Its words, with `\n` for every line break.
    pub text: String,
    /// Its distinct labels, [normalised](crate::normalise).
    pub labels: Vec<String>,
    /// Whether its labels are known, even if it has none. A blank cell leaves them unknown, but an
    /// empty array, a bare separator or a trial with no offence says that none applies.
    pub is_labelled: bool,
    /// A trial's date, or what a `date` column gives.
    pub date: Option<DocumentDate>,
    /// A trial's page, or a web address from a `link` or `url` column.
    pub link: Option<String>,
    /// What it is, and so how far its id can be trusted.
    pub origin: Origin,
    /// A row's cells that are not blank, if the reader [keeps them](DocumentReader::keep_fields).
    pub fields: Vec<Field>,
}

/// A cell of a user's table, with the name of its column.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Field {
    /// As the header spells it, [normalised](crate::normalise).
    pub name: String,
    /// The cell. The items of a JSON array come one a line.
    pub value: String,
}

/// Where a document and its id come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Origin {
    /// A trial, with the id that the Proceedings give it.
    Trial,
    /// A user's document with an id of its own, or a file, whose id is its path.
    #[default]
    Named,
    /// A user's document whose id is only its row or line number, which sorting would change.
    Numbered,
}

/// All the documents of some inputs, with distinct ids.
#[derive(Debug, Default)]
pub struct Collection {
    /// In the order of the inputs; trials are in the order of [`Corpus`](crate::Corpus).
    pub documents: Vec<Document>,
    /// Whether a document has a set of labels (offences, JSON arrays) rather than one class.
    pub label_sets: bool,
    /// Whether any document is a made-up trial, as the sample's are.
    pub invented: bool,
    /// The bad papers and text files that were passed over.
    pub skipped: Vec<BadFile>,
    /// How many label cells held each [word for a blank](crate::is_missing_value), such as `NA`.
    pub missing_labels: BTreeMap<String, usize>,
    /// How many rows had the id and text of an earlier row, and only added their labels to it.
    pub merged_rows: usize,
}

/// Reads documents from trials, tables, text files, folders of them, and standard input (`-`).
#[derive(Clone, Debug, Default)]
pub struct DocumentReader {
    /// Where labels come from: a column; `offence` or `category` for trials; or any name at all for
    /// a folder, whose subfolders are the labels. With `None`, no labels are read.
    pub label: Option<String>,
    /// What separates several labels in one cell. With `None`, a cell is one class.
    pub label_separator: Option<char>,
    /// Whether to take label cells at their word. Otherwise `NA` is a blank, `1.0` is `1`,
    /// `["a", "b"]` is a set, and a label that seems to be a slip is refused.
    pub labels_as_written: bool,
    /// The columns to join, in order, as the text; `text` if there are none.
    pub text_columns: Vec<String>,
    /// The column of ids, if it is not `id`.
    pub id_column: Option<String>,
    /// The format, the encoding and the rest of how to read a table.
    pub table: TableOptions,
    /// Whether documents keep all that their source says of them, in [`Document::fields`].
    pub keep_fields: bool,
    /// What to leave out of trials' text.
    pub hide: Hide,
    /// Which documents to keep. If it narrows anything, every document needs a date.
    pub dates: Dates,
    /// Offences or categories, as [`Names::resolve`](crate::Names::resolve) takes them. They
    /// choose which labels trials keep or, when no labels are read, which trials are kept.
    pub offences: Vec<String>,
    /// Whether to list a bad paper or text file and go on. A bad table always stops the reading.
    pub skip_bad_files: bool,
    /// Who to tell as papers and text files are read.
    pub progress: Progress,
}

impl DocumentReader {
    /// Every document; there may be none. Rows with one id and one text are one document. Any
    /// other repeated id is refused, and so is a label that seems to be a slip.
    pub fn read(&self, paths: &[impl AsRef<Path>]) -> Result<Collection, Error> {
        self.open(paths)?.read()
    }

    /// The documents one by one, in input order and without the checks of [`read`](Self::read).
    /// Memory does not grow with the text, except that a workbook's sheet is held whole.
    pub fn stream(&self, paths: &[impl AsRef<Path>]) -> Result<DocumentStream, Error> {
        self.open(paths)?.stream()
    }

    /// Finds out what each input is, so that a caller can check that before reading them.
    pub fn open(&self, paths: &[impl AsRef<Path>]) -> Result<Inputs, Error> {
        Ok(Inputs {
            reader: self.clone(),
            inputs: plan::plan(self, paths)?,
        })
    }
}

/// Inputs whose kinds are known and whose documents, even those in a pipe, are still to be read.
pub struct Inputs {
    reader: DocumentReader,
    inputs: Vec<Input>,
}

impl Inputs {
    /// Each input, with its name and kind.
    pub fn iter(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter()
    }

    /// The kind of each input.
    pub fn kinds(&self) -> Vec<InputKind> {
        self.iter().map(Input::kind).collect()
    }

    /// Does the rest of [`DocumentReader::read`].
    pub fn read(self) -> Result<Collection, Error> {
        let stream = DocumentStream::new(self.reader, self.inputs, trials::Order::Canonical)?;
        checks::collect(stream)
    }

    /// Does the rest of [`DocumentReader::stream`].
    pub fn stream(self) -> Result<DocumentStream, Error> {
        DocumentStream::new(self.reader, self.inputs, trials::Order::Input)
    }
}
