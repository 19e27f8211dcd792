//! Rows in aligned columns. The first rows fix the widths, so that any number can follow.

use std::borrow::Cow;
use std::io::{self, Write};

use oldbailey_report::rows::Cell;
use oldbailey_report::{Columns, for_terminal, may_have_controls};

use super::Destination;

const ROWS_MEASURED: usize = 200;
/// Outside a terminal, no column is padded to more than this.
const WIDEST: usize = 64;

pub(super) struct AlignedWriter {
    out: Destination,
    columns: Columns,
    /// The header and the first rows, until the widths are fixed.
    held: Option<Vec<Vec<String>>>,
}

impl AlignedWriter {
    pub(super) fn new(names: Vec<String>, out: Destination) -> Self {
        let mut columns = Columns::new(names.len());
        let mut header = Vec::new();
        for (column, name) in names.into_iter().enumerate() {
            // Half an id or an address is of no use.
            if name == "id" || name == "link" {
                columns.keep_whole(column);
            }
            // A concordance is read down its middle.
            if name == "left" {
                columns.align_right(column);
            }
            header.push(one_line(&name.into()).into_owned());
        }
        Self {
            out,
            columns,
            held: Some(vec![header]),
        }
    }

    /// Fixes the widths from the rows that are held, and writes those rows.
    fn release(&mut self) -> io::Result<()> {
        let Some(rows) = self.held.take() else {
            return Ok(());
        };
        if let Some(terminal_width) = self.out.terminal_width() {
            self.columns.measure(&rows, terminal_width);
            self.columns.squeeze_into(terminal_width);
        } else {
            self.columns.measure(&rows, WIDEST);
        }
        for row in &rows {
            self.write_line(row)?;
        }
        Ok(())
    }

    fn write_line(&mut self, row: &[impl AsRef<str>]) -> io::Result<()> {
        writeln!(self.out, "{}", self.columns.line(row))
    }

    pub(super) fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        let row: Vec<Cow<str>> = cells.iter().map(one_line).collect();
        let Some(held) = &mut self.held else {
            return self.write_line(&row);
        };
        for (column, cell) in cells.iter().enumerate() {
            if cell.is_number() {
                self.columns.align_right(column);
            }
        }
        held.push(row.into_iter().map(Cow::into_owned).collect());
        if held.len() == ROWS_MEASURED {
            self.release()?;
        }
        Ok(())
    }

    pub(super) fn end(mut self) -> io::Result<Destination> {
        self.release()?;
        Ok(self.out)
    }
}

fn one_line<'a>(cell: &'a Cell) -> Cow<'a, str> {
    if let Cell::Number(number) = cell
        && number.is_finite()
    {
        return format!("{number:.4}").into();
    }
    let text = cell.to_text(", ");
    if !may_have_controls(&text) && !text.contains('\n') {
        return text;
    }
    for_terminal(&text).replace(['\n', '\t'], " ").into()
}
