//! The settings for reading documents.

use crate::{Dates, Hide, Progress, TableOptions};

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
    /// Whether documents keep all that their source says of them: a row's cells, or a trial's case
    /// and spans.
    pub keep_fields: bool,
    /// Whether to read the `ordinarysAccounts` folder within a zip or folder of papers. Accounts
    /// have no labels or offences, so a reader that asks for either leaves them out.
    pub accounts: bool,
    /// What to leave out of trials' text.
    pub hide: Hide,
    /// Which documents to keep. If it narrows anything, every document needs a date.
    pub dates: Dates,
    /// Whether a table's rows of other dates are given too, for a caller that leaves them out itself.
    pub keep_other_dates: bool,
    /// Offences or categories, as [`Names::resolve`](crate::Names::resolve) takes them. They
    /// choose which labels trials keep or, when no labels are read, which trials are kept.
    pub offences: Vec<String>,
    /// Whether to list a bad paper or text file and go on. A bad table always stops the reading.
    pub skip_bad_files: bool,
    /// Who to tell as papers and text files are read.
    pub progress: Progress,
}
