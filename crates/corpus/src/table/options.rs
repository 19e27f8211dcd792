//! The settings for reading a table.

use crate::{Encoding, InputFormat};

/// How to read a table, where the file itself does not say.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    /// The format, instead of the one that the file's name or start suggests.
    pub format: Option<InputFormat>,
    /// The names of the columns, for a file that has no header.
    pub columns: Vec<String>,
    /// The encoding of the bytes.
    pub encoding: Encoding,
    /// Whether quotation marks enclose cells. By default they do in CSV, and in TSV only if the
    /// whole file parses strictly that way.
    pub quoting: Option<bool>,
    /// The sheet of a workbook, if several have the wanted columns.
    pub sheet: Option<String>,
}
