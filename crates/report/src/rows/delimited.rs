//! Rows as CSV or TSV.

use std::io::{Result, Write};

use oldbailey_corpus::{BYTE_ORDER_MARK, CsvWriter};

use super::cell::Cell;
use super::workbook::fits_one_cell;
use crate::controls::for_terminal;

pub(super) struct DelimitedWriter<W: Write> {
    csv: CsvWriter<W>,
    /// The columns' names, until they are written.
    header: Option<Vec<String>>,
    is_file: bool,
    pub overlong_cells: usize,
}

impl<W: Write> DelimitedWriter<W> {
    pub(super) fn new(csv: CsvWriter<W>, mut header: Vec<String>, is_file: bool) -> Self {
        // Programs that read a pipe would take the mark for part of the first column's name.
        if let (true, Some(first)) = (is_file, header.first_mut()) {
            first.insert_str(0, BYTE_ORDER_MARK);
        }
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

    pub(super) fn write(&mut self, cells: &[Cell]) -> Result<()> {
        self.start()?;
        for cell in cells {
            let text = cell.to_text(";");
            self.overlong_cells += usize::from(!fits_one_cell(&text));
            if cell.is_number() {
                self.csv.number(text);
            } else if self.is_file {
                self.csv.text(&text);
            } else {
                self.csv.text(&for_terminal(&text));
            }
        }
        self.csv.end_row()
    }

    pub(super) fn end(mut self) -> Result<W> {
        self.start()?;
        self.csv.finish()
    }
}
