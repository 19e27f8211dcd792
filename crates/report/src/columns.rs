//! Plain text in aligned columns, for every table that is shown in a terminal.

use std::borrow::Cow;

use console::{Alignment, measure_text_width, truncate_str};

const GAP: &str = "  ";
/// No column is squeezed to less than this.
const NARROWEST: usize = 20;

/// The widths of a table's columns.
///
/// They can be measured from a table's first rows, so that any number can follow in flat memory.
/// A cell that is too wide moves the rest of its own line along, and no other.
///
/// ```
/// use oldbailey_report::Columns;
///
/// let rows = [["gin", "7"], ["brandy", "12"]].map(|row| row.map(String::from).to_vec());
/// let mut columns = Columns::new(2);
/// columns.align_right(1);
/// columns.measure(&rows, usize::MAX);
/// assert_eq!(columns.line(&rows[0]), "gin      7");
///
/// let long = [vec!["a".repeat(25), format!("{}end", "b".repeat(22))]];
/// columns.measure(&long, usize::MAX);
/// columns.squeeze_into(42);
/// assert_eq!(columns.line(&long[0]), "aaaaaaaaaaaaaaaaaaa…  …bbbbbbbbbbbbbbbbend");
/// ```
#[derive(Clone, Debug)]
pub struct Columns {
    columns: Vec<Column>,
    /// What ends a cell that is cut short. Without it, none is.
    ellipsis: Option<&'static str>,
}

#[derive(Clone, Debug)]
struct Column {
    width: usize,
    alignment: Alignment,
    may_be_squeezed: bool,
}

impl Columns {
    /// This many columns, aligned to the left and with no width yet.
    pub fn new(count: usize) -> Self {
        let column = Column {
            width: 0,
            alignment: Alignment::Left,
            may_be_squeezed: true,
        };
        Self {
            columns: vec![column; count],
            ellipsis: None,
        }
    }

    /// Aligns a column to the right, as suits numbers. A cell that is cut short then keeps its end.
    pub fn align_right(&mut self, column: usize) {
        self.columns[column].alignment = Alignment::Right;
    }

    /// Spares a column from [`squeeze_into`](Self::squeeze_into).
    pub fn keep_whole(&mut self, column: usize) {
        self.columns[column].may_be_squeezed = false;
    }

    /// Widens each column to hold `rows`, but to no more than `widest`.
    pub fn measure(&mut self, rows: &[Vec<String>], widest: usize) {
        for row in rows {
            for (column, text) in self.columns.iter_mut().zip(row) {
                column.width = column.width.max(measure_text_width(text).min(widest));
            }
        }
    }

    /// Narrows the widest column, a character at a time, until a line fits. Cells that are wider
    /// than their columns are then cut short.
    pub fn squeeze_into(&mut self, line_width: usize) {
        self.ellipsis = Some("…");
        let gaps = GAP.len() * self.columns.len().saturating_sub(1);
        let widths: usize = self.columns.iter().map(|column| column.width).sum();
        for _ in line_width..widths + gaps {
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

    /// A row as a line, with no spaces at its end. Its cells must have no line breaks.
    pub fn line(&self, row: &[impl AsRef<str>]) -> String {
        let mut line = String::with_capacity(256);
        for (column, text) in self.columns.iter().zip(row) {
            let mut text = Cow::from(text.as_ref());
            if let Some(ellipsis) = self.ellipsis {
                text = column.shorten(&text, ellipsis).into();
            }
            let padding = std::iter::repeat_n(' ', column.room_beside(&text));
            if column.alignment == Alignment::Right {
                line.extend(padding);
                line += &text;
            } else {
                line += &text;
                line.extend(padding);
            }
            line += GAP;
        }
        line.truncate(line.trim_end().len());
        line
    }
}

impl Column {
    fn room_beside(&self, text: &str) -> usize {
        // Measuring a whole trial would be slow, and it is surely too long to need padding.
        if text.len() > char::MAX.len_utf8() * self.width {
            return 0;
        }
        let width = if text.is_ascii() {
            text.len()
        } else {
            measure_text_width(text)
        };
        self.width.saturating_sub(width)
    }

    /// As much of `text` as fits, from the side to which it is aligned.
    fn shorten(&self, text: &str, ellipsis: &str) -> String {
        if measure_text_width(text) <= self.width {
            return text.to_owned();
        }
        if self.alignment == Alignment::Left {
            return truncate_str(text, self.width, ellipsis).into_owned();
        }
        let endings = text.char_indices().rev().map(|(start, _)| &text[start..]);
        let fitting = endings
            .take_while(|ending| measure_text_width(ending) < self.width)
            .last();
        format!("{ellipsis}{}", fitting.unwrap_or_default())
    }
}

/// A whole table's lines: the first `names` columns to the left, and the rest to the right.
pub(crate) fn aligned(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let count = rows.first().map_or(0, Vec::len);
    let mut columns = Columns::new(count);
    for column in names..count {
        columns.align_right(column);
    }
    columns.measure(rows, usize::MAX);
    rows.iter().map(|row| columns.line(row)).collect()
}
