//! Rows in aligned columns. The first rows fix the widths, so that any number can follow.

use std::io::{self, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Cell;
use crate::terminal::printable;

const ROWS_MEASURED: usize = 200;
const GAP: &str = "  ";
/// No column is padded to more than this, nor squeezed to less than that.
const WIDEST: usize = 64;
const NARROWEST: usize = 20;

pub(super) struct Aligned {
    /// The header and the first rows, until the widths are fixed.
    held: Vec<Vec<String>>,
    widths: Vec<usize>,
    is_numeric: Vec<bool>,
    /// Cells are cut short only to fit a terminal.
    terminal_width: Option<usize>,
}

impl Aligned {
    pub(super) fn new(columns: &[&str], terminal_width: Option<usize>) -> Self {
        let header = columns.iter().map(|&name| one_line(&name.into())).collect();
        Self {
            held: vec![header],
            widths: Vec::new(),
            is_numeric: vec![false; columns.len()],
            terminal_width,
        }
    }

    pub(super) fn write(&mut self, cells: &[Cell], out: &mut impl Write) -> io::Result<()> {
        self.held.push(cells.iter().map(one_line).collect());
        if self.widths.is_empty() {
            self.is_numeric
                .iter_mut()
                .zip(cells)
                .for_each(|(flag, cell)| *flag |= cell.is_number());
            if self.held.len() < ROWS_MEASURED {
                return Ok(());
            }
        }
        self.release(out)
    }

    /// Writes the rows that are held.
    pub(super) fn release(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.widths.is_empty() {
            self.measure();
        }
        for row in self.held.drain(..) {
            let mut line = String::new();
            for (column, mut text) in row.into_iter().enumerate() {
                let width = self.widths[column];
                if self.terminal_width.is_some() {
                    cut(&mut text, width);
                }
                let padding = " ".repeat(width.saturating_sub(width_up_to(&text, width)));
                line.extend(if self.is_numeric[column] {
                    [&padding, &text, GAP]
                } else {
                    [&text, &padding, GAP]
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn measure(&mut self) {
        let most = self.terminal_width.unwrap_or(WIDEST);
        let widest = |column: usize| {
            self.held
                .iter()
                .map(|row| width_up_to(&row[column], most))
                .max()
        };
        self.widths = (0..self.is_numeric.len()).filter_map(widest).collect();
        let Some(terminal) = self.terminal_width else {
            return;
        };
        let needed = self
            .widths
            .iter()
            .map(|width| width + GAP.len())
            .sum::<usize>();
        for _ in terminal + GAP.len()..needed {
            // Half an id or an address is of no use.
            let columns = self.widths.iter_mut().zip(&self.held[0]);
            let prose = columns.filter(|(width, name)| {
                **width > NARROWEST && !matches!(name.as_str(), "id" | "link")
            });
            prose
                .map(|(width, _)| width)
                .max()
                .into_iter()
                .for_each(|width| *width -= 1);
        }
    }
}

/// The columns that `text` takes up, without measuring much more than `most` of a long one.
fn width_up_to(text: &str, most: usize) -> usize {
    text[..text.floor_char_boundary(4 * most + 4)]
        .width()
        .min(most)
}

fn cut(text: &mut String, width: usize) {
    if width_up_to(text, width + 1) > width {
        let mut used = 0;
        let end = text.find(|c: char| {
            used += c.width().unwrap_or(0);
            used >= width
        });
        text.truncate(end.unwrap_or(text.len()));
        text.push('…');
    }
}

fn one_line(cell: &Cell) -> String {
    match cell {
        Cell::Number(number) if number.is_finite() => format!("{number:.4}"),
        _ => printable(&cell.to_text(", ")).replace(['\n', '\t'], " "),
    }
}
