//! Rows in aligned columns. The first rows fix the widths, so that any number can follow.

use std::io::{self, Write};

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str};

use super::rows::FormatWriter;
use super::{Cell, Destination};
use crate::terminal::printable;

const ROWS_MEASURED: usize = 200;
const GAP: &str = "  ";
/// Outside a terminal, no column is padded to more than this.
const WIDEST: usize = 64;
/// In a terminal, no column is squeezed to less than this.
const NARROWEST: usize = 20;

pub(super) struct AlignedWriter {
    out: Destination,
    columns: Vec<Column>,
    /// The header and the first rows, until the widths are fixed.
    held: Option<Vec<Vec<String>>>,
    /// Cells are cut short only to fit a terminal.
    terminal_width: Option<usize>,
}

struct Column {
    width: usize,
    alignment: Alignment,
    may_be_squeezed: bool,
}

impl AlignedWriter {
    pub(super) fn new(names: Vec<String>, out: Destination) -> Self {
        let column = |name: &String| Column {
            width: 0,
            alignment: Alignment::Left,
            // Half an id or an address is of no use.
            may_be_squeezed: name != "id" && name != "link",
        };
        let header = names.iter().map(|name| one_line(&name.into())).collect();
        Self {
            columns: names.iter().map(column).collect(),
            held: Some(vec![header]),
            terminal_width: out.terminal_width(),
            out,
        }
    }

    /// Fixes the widths from the rows that are held, and writes those rows.
    fn release(&mut self) -> io::Result<()> {
        let Some(rows) = self.held.take() else {
            return Ok(());
        };
        let widest = self.terminal_width.unwrap_or(WIDEST);
        for row in &rows {
            for (column, text) in self.columns.iter_mut().zip(row) {
                column.width = column.width.max(measure_text_width(text).min(widest));
            }
        }
        if let Some(terminal_width) = self.terminal_width {
            self.squeeze_into(terminal_width);
        }
        for row in &rows {
            self.write_line(row)?;
        }
        Ok(())
    }

    /// Narrows the widest column, a character at a time, until a row fits.
    fn squeeze_into(&mut self, terminal_width: usize) {
        let gaps = GAP.len() * self.columns.len().saturating_sub(1);
        let widths: usize = self.columns.iter().map(|column| column.width).sum();
        for _ in terminal_width..widths + gaps {
            let widest = self
                .columns
                .iter_mut()
                .filter(|column| column.may_be_squeezed && column.width > NARROWEST)
                .max_by_key(|column| column.width);
            match widest {
                Some(column) => column.width -= 1,
                None => return,
            }
        }
    }

    fn write_line(&mut self, row: &[String]) -> io::Result<()> {
        let ellipsis = self.terminal_width.map(|_| "…");
        let mut line = String::new();
        for (column, text) in self.columns.iter().zip(row) {
            // Measuring a whole trial would be slow, and it is surely too long to need padding.
            let is_long = text.len() > char::MAX.len_utf8() * column.width;
            if is_long && ellipsis.is_none() {
                line += text;
            } else {
                line += &pad_str(text, column.width, column.alignment, ellipsis);
            }
            line += GAP;
        }
        writeln!(self.out, "{}", line.trim_end())
    }
}

impl FormatWriter for AlignedWriter {
    fn write(&mut self, cells: &[Cell]) -> Result<()> {
        let row: Vec<String> = cells.iter().map(one_line).collect();
        let Some(held) = &mut self.held else {
            return Ok(self.write_line(&row)?);
        };
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            if cell.is_number() {
                column.alignment = Alignment::Right;
            }
        }
        held.push(row);
        if held.len() == ROWS_MEASURED {
            self.release()?;
        }
        Ok(())
    }

    fn end(mut self: Box<Self>) -> Result<Destination> {
        self.release()?;
        Ok(self.out)
    }
}

fn one_line(cell: &Cell) -> String {
    match cell {
        Cell::Number(number) if number.is_finite() => format!("{number:.4}"),
        _ => printable(&cell.to_text(", ")).replace(['\n', '\t'], " "),
    }
}
