//! Rows of results in any format, written as they come.

use anyhow::Result;
use tracing::{Span, info_span};

use super::aligned::AlignedWriter;
use super::delimited::DelimitedWriter;
use super::format_writer::FormatWriter;
use super::json::JsonWriter;
use super::workbook::WorkbookWriter;
use super::{Cell, Destination, Format, layouts};

/// Writes rows in flat memory. A file is left as it was unless [`finish`](Self::finish) succeeds.
pub(crate) struct RowWriter {
    writer: Box<dyn FormatWriter + Send>,
    column_count: usize,
    /// Times the writing, from the first row on.
    span: Option<Span>,
}

impl RowWriter {
    pub(crate) fn new(format: Format, columns: &[&str], out: Destination) -> Self {
        debug_assert!(
            format == Format::Table || layouts::is_ours(columns),
            "add {columns:?} to output/layouts.rs, or a second run will not replace this table"
        );
        let names = columns.iter().map(|&name| name.to_owned()).collect();
        let writer: Box<dyn FormatWriter + Send> = match format {
            Format::Table => Box::new(AlignedWriter::new(names, out)),
            Format::Csv | Format::Tsv => Box::new(DelimitedWriter::new(format, names, out)),
            Format::Xlsx => Box::new(WorkbookWriter::new(names, out)),
            Format::Jsonl | Format::Json => Box::new(JsonWriter::new(format, names, out)),
        };
        Self {
            writer,
            column_count: columns.len(),
            span: None,
        }
    }

    pub(crate) fn column_count(&self) -> usize {
        self.column_count
    }

    /// Writes a row, which has a cell for each column.
    pub(crate) fn write(&mut self, cells: &[Cell]) -> Result<()> {
        assert_eq!(
            cells.len(),
            self.column_count,
            "a row has a cell for each column"
        );
        self.span.get_or_insert_with(|| info_span!("write"));
        self.writer.write(cells)
    }

    /// Writes what is left, and puts a file in its place.
    pub(crate) fn finish(self) -> Result<()> {
        self.into_destination()?.finish()
    }

    /// Writes what is left, so that something else can follow.
    pub(crate) fn into_destination(self) -> Result<Destination> {
        self.writer.end()
    }
}
