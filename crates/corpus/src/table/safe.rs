//! Writes CSV in which text stays text in a spreadsheet, in a way that reading undoes.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use csv::{ByteRecord, QuoteStyle, WriterBuilder};

/// What a CSV file must start with, or Excel garbles every dash, accent and pound sign in it.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Apostrophes already there count too, or `'=` could not be told from a guarded `=`.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

/// `text` as it should go into a CSV cell: with an apostrophe before a leading `=`, `+`, `-`, `@`,
/// tab or carriage return. [`Table`](crate::Table) takes that apostrophe off again.
///
/// ```
/// use oldbailey_corpus::spreadsheet_safe;
/// assert_eq!(spreadsheet_safe("=1+1"), "'=1+1");
/// assert_eq!(spreadsheet_safe("'Tis"), "'Tis");
/// ```
pub fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if needs_guard(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub(super) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| needs_guard(text))
        .unwrap_or(cell)
}

/// `text` without the characters that XML forbids, which stop a table's conversion to a workbook.
fn convertible(text: &str) -> Cow<'_, str> {
    // `0xef` starts U+FFFE and U+FFFF. With no early exit, this compiles to vector instructions.
    let is_suspect = |byte: u8| (byte < b' ') & (byte != b'\n') | (byte == 0xef);
    if !text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
        return text.into();
    }
    let replace = |character| match character {
        '\t' | '\n' | '\r' => character,
        // Word's line break and page break.
        '\u{b}' | '\u{c}' => '\n',
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// Writes CSV or TSV that is safe to open in a spreadsheet. Write [`BYTE_ORDER_MARK`] first if it
/// is going to a file.
///
/// ```
/// use oldbailey_corpus::CsvWriter;
///
/// let mut csv = CsvWriter::new(Vec::new());
/// csv.text("=1+1");
/// csv.text("gin;=rum");
/// csv.number(-0.5);
/// csv.end_row()?;
/// assert_eq!(csv.finish()?, b"'=1+1,\"gin;=rum\",-0.5\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct CsvWriter<W: Write> {
    /// `None` only after a failure to write.
    csv: Option<csv::Writer<W>>,
    separator: u8,
    is_quoting_all: bool,
    row: ByteRecord,
}

impl<W: Write> CsvWriter<W> {
    /// Separates cells with commas, and quotes those that need it.
    pub fn new(out: W) -> Self {
        Self::start(out, b',', false)
    }

    /// Separates cells with tabs, and quotes those that need it.
    pub fn with_tabs(out: W) -> Self {
        Self::start(out, b'\t', false)
    }

    /// Separates cells with commas, and quotes every one.
    pub fn quoting_all(out: W) -> Self {
        Self::start(out, b',', true)
    }

    fn start(out: W, separator: u8, is_quoting_all: bool) -> Self {
        Self {
            csv: Some(csv_writer(out, separator, is_quoting_all)),
            separator,
            is_quoting_all,
            row: ByteRecord::new(),
        }
    }

    /// Adds a cell of text to the row.
    pub fn text(&mut self, text: &str) {
        self.row
            .push_field(spreadsheet_safe(&convertible(text)).as_bytes());
    }

    /// Adds a number to the row. Unlike text, it may start with a minus sign.
    pub fn number(&mut self, number: impl Display) {
        self.row.push_field(number.to_string().as_bytes());
    }

    /// Writes the row.
    pub fn end_row(&mut self) -> io::Result<()> {
        // The `csv` crate can be asked to quote for only one character besides the separator.
        if !self.is_quoting_all && self.has_formula_after_other_separator() {
            self.restart(true)?;
            self.write_row()?;
            return self.restart(false);
        }
        self.write_row()
    }

    /// Writes what is buffered, and gives back the output.
    pub fn finish(mut self) -> io::Result<W> {
        self.take_output()
    }

    /// Some spreadsheets split a bare cell at commas and tabs alike.
    fn has_formula_after_other_separator(&self) -> bool {
        let other = if self.separator == b',' { b'\t' } else { b',' };
        let bytes = self.row.as_slice();
        memchr::memchr_iter(other, bytes).any(|offset| {
            let next = bytes[offset + 1..].iter().find(|&&byte| byte != b' ');
            next.is_some_and(|&byte| FORMULA_STARTS.contains(&char::from(byte)))
        })
    }

    fn write_row(&mut self) -> io::Result<()> {
        let csv = self.csv.as_mut().ok_or_else(failed_earlier)?;
        let written = csv.write_byte_record(&self.row);
        self.row.clear();
        // The error's own kind must come through, so that a closed pipe is known for one.
        written.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            _ => io::Error::other("the rows have different numbers of cells"),
        })
    }

    fn restart(&mut self, is_quoting_all: bool) -> io::Result<()> {
        let out = self.take_output()?;
        self.csv = Some(csv_writer(out, self.separator, is_quoting_all));
        Ok(())
    }

    fn take_output(&mut self) -> io::Result<W> {
        let csv = self.csv.take().ok_or_else(failed_earlier)?;
        csv.into_inner().map_err(|error| error.into_error())
    }
}

fn csv_writer<W: Write>(out: W, separator: u8, is_quoting_all: bool) -> csv::Writer<W> {
    let style = if is_quoting_all {
        QuoteStyle::Always
    } else {
        QuoteStyle::Necessary
    };
    WriterBuilder::new()
        .delimiter(separator)
        .quote_style(style)
        // This quotes cells with a semicolon, at which many of Europe's spreadsheets split.
        .comment(Some(b';'))
        .buffer_capacity(1 << 16)
        .from_writer(out)
}

fn failed_earlier() -> io::Error {
    io::Error::other("an earlier row could not be written")
}
