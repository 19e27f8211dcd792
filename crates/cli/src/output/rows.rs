//! Rows of results in any format, written as they come.

use anyhow::Result;
use oldbailey_report::rows::{CELL_UNITS, Cell, Sheet, TableWriter};
use tracing::{Span, info_span};

use super::aligned::AlignedWriter;
use super::{Destination, Format, layouts};
use crate::terminal;

/// Writes rows in flat memory. A file is left as it was unless [`finish`](Self::finish) succeeds.
pub(crate) struct RowWriter {
    writer: Writer,
    column_count: usize,
    /// Times the writing, from the first row on.
    span: Option<Span>,
}

enum Writer {
    Aligned(AlignedWriter),
    File(TableWriter<Destination>),
}

impl RowWriter {
    pub(crate) fn new(format: Format, columns: &[&str], out: Destination) -> Self {
        debug_assert!(
            format == Format::Table || layouts::is_ours_with(columns, columns),
            "add {columns:?} to output/layouts.rs, or a second run will not replace this table"
        );
        let names = columns.iter().map(|&name| name.to_owned()).collect();
        let is_file = out.is_file();
        Self {
            writer: match format.of_file() {
                Some(format) => Writer::File(TableWriter::new(out, format, names, is_file)),
                None => Writer::Aligned(AlignedWriter::new(names, out)),
            },
            column_count: columns.len(),
            span: None,
        }
    }

    /// Writes a whole table, and puts a file in its place.
    pub(super) fn write_sheet(format: Format, sheet: &Sheet, out: Destination) -> Result<()> {
        let columns: Vec<&str> = sheet.columns.iter().map(String::as_str).collect();
        let mut writer = Self::new(format, &columns, out);
        for row in &sheet.rows {
            writer.write(row)?;
        }
        writer.finish()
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
        match &mut self.writer {
            Writer::Aligned(writer) => Ok(writer.write(cells)?),
            Writer::File(writer) => Ok(writer.write(cells)?),
        }
    }

    /// Writes what is left, and puts a file in its place.
    pub(crate) fn finish(self) -> Result<()> {
        self.into_destination()?.finish()
    }

    /// Writes what is left, so that something else can follow.
    pub(crate) fn into_destination(self) -> Result<Destination> {
        let writer = match self.writer {
            Writer::Aligned(writer) => return Ok(writer.end()?),
            Writer::File(writer) => writer,
        };
        let overlong_cells = writer.overlong_cells();
        let out = writer.end()?;
        if overlong_cells > 0 {
            terminal::warn(format_args!(
                "Excel holds {CELL_UNITS} characters in a cell, and would spill {overlong_cells} of \
                 these cells into false rows; write an .xlsx file for it instead"
            ));
        }
        Ok(out)
    }
}
