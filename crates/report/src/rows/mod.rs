//! Rows of results as files, in which text stays text.

mod cell;
mod delimited;
mod json;
mod workbook;

use std::io::{self, Write};

use oldbailey_corpus::CsvWriter;

pub use self::cell::Cell;
use self::delimited::DelimitedWriter;
use self::json::JsonWriter;
pub use self::workbook::CELL_UNITS;
use self::workbook::WorkbookWriter;

/// The kinds of file that hold rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// Comma-separated values, safe to open in a spreadsheet.
    Csv,
    /// The same, separated by tabs.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// One JSON object a line.
    Jsonl,
    /// One JSON array of objects.
    Json,
}

/// Writes rows in flat memory. The header waits for the first row, so that a run that fails early
/// writes nothing.
pub struct TableWriter<W: Write>(Writer<W>);

enum Writer<W: Write> {
    Delimited(Box<DelimitedWriter<W>>),
    Workbook(WorkbookWriter<W>),
    Json(JsonWriter<W>),
}

impl<W: Write + Send> TableWriter<W> {
    /// CSV for a file starts with a byte-order mark, and CSV for a stream has no control characters.
    pub fn new(out: W, format: FileFormat, columns: Vec<String>, is_file: bool) -> Self {
        let delimited =
            |csv, columns| Writer::Delimited(Box::new(DelimitedWriter::new(csv, columns, is_file)));
        Self(match format {
            FileFormat::Csv => delimited(CsvWriter::new(out), columns),
            FileFormat::Tsv => delimited(CsvWriter::with_tabs(out), columns),
            FileFormat::Xlsx => Writer::Workbook(WorkbookWriter::new(out, columns)),
            FileFormat::Jsonl => Writer::Json(JsonWriter::new(out, columns, false)),
            FileFormat::Json => Writer::Json(JsonWriter::new(out, columns, true)),
        })
    }

    /// Writes a row, which has a cell for each column.
    pub fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        match &mut self.0 {
            Writer::Delimited(writer) => writer.write(cells),
            Writer::Workbook(writer) => writer.write(cells),
            Writer::Json(writer) => writer.write(cells),
        }
    }

    /// How many cells of CSV or TSV have been longer than [`CELL_UNITS`], which Excel would spill.
    pub fn overlong_cells(&self) -> usize {
        match &self.0 {
            Writer::Delimited(writer) => writer.overlong_cells,
            Writer::Workbook(_) | Writer::Json(_) => 0,
        }
    }

    /// Writes what is left, and gives back the output.
    pub fn end(self) -> io::Result<W> {
        match self.0 {
            Writer::Delimited(writer) => writer.end(),
            Writer::Workbook(writer) => writer.end(),
            Writer::Json(writer) => writer.end(),
        }
    }
}

/// A table that is small enough to hold whole.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    /// Their names.
    pub columns: Vec<String>,
    /// Each has a cell for each column.
    pub rows: Vec<Vec<Cell<'a>>>,
}

impl Sheet<'_> {
    /// An empty table with these columns.
    pub fn new(columns: &[&str]) -> Self {
        Self {
            columns: columns.iter().map(|&name| name.to_owned()).collect(),
            rows: Vec::new(),
        }
    }

    /// The table as a file. It fails only if a workbook can't hold it.
    pub fn to_file(&self, format: FileFormat) -> io::Result<Vec<u8>> {
        let mut writer = TableWriter::new(Vec::new(), format, self.columns.clone(), true);
        for row in &self.rows {
            writer.write(row)?;
        }
        writer.end()
    }

    /// The table as the text of a CSV file.
    pub fn to_csv(&self) -> String {
        let bytes = self
            .to_file(FileFormat::Csv)
            .expect("memory can be written to");
        String::from_utf8(bytes).expect("every cell is text")
    }
}
