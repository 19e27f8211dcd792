//! Rows as CSV or TSV.

use anyhow::Result;
use oldbailey_corpus::{BYTE_ORDER_MARK, CsvWriter};

use super::format_writer::FormatWriter;
use super::workbook::{CELL_UNITS, fits_one_cell};
use super::{Cell, Destination, Format};
use crate::terminal::{self, printable};

pub(super) struct DelimitedWriter {
    csv: CsvWriter<Destination>,
    /// The columns' names, until they are written.
    header: Option<Vec<String>>,
    is_file: bool,
    overlong_cells: usize,
}

impl DelimitedWriter {
    pub(super) fn new(format: Format, mut header: Vec<String>, out: Destination) -> Self {
        let is_file = out.is_file();
        // Programs that read a pipe would take the mark for part of the first column's name.
        if let (true, Some(first)) = (is_file, header.first_mut()) {
            first.insert_str(0, BYTE_ORDER_MARK);
        }
        let csv = match format {
            Format::Tsv => CsvWriter::with_tabs(out),
            _ => CsvWriter::new(out),
        };
        Self {
            csv,
            header: Some(header),
            is_file,
            overlong_cells: 0,
        }
    }

    fn start(&mut self) -> Result<()> {
        if let Some(header) = self.header.take() {
            for name in &header {
                self.csv.text(name);
            }
            self.csv.end_row()?;
        }
        Ok(())
    }
}

impl FormatWriter for DelimitedWriter {
    fn write(&mut self, cells: &[Cell]) -> Result<()> {
        self.start()?;
        for cell in cells {
            let text = cell.to_text(";");
            self.overlong_cells += usize::from(!fits_one_cell(&text));
            if cell.is_number() {
                self.csv.number(text);
            } else if self.is_file {
                self.csv.text(&text);
            } else {
                self.csv.text(&printable(&text));
            }
        }
        Ok(self.csv.end_row()?)
    }

    fn end(mut self: Box<Self>) -> Result<Destination> {
        self.start()?;
        let out = self.csv.finish()?;
        if self.overlong_cells > 0 {
            terminal::warn(format_args!(
                "Excel holds {CELL_UNITS} characters in a cell, and would spill {} of these cells \
                 into false rows; write an .xlsx file for it instead",
                self.overlong_cells
            ));
        }
        Ok(out)
    }
}
