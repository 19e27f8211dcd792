//! Splits CSV and TSV into rows.
//!
//! The `csv` crate accepts any quoting, so an unclosed quotation mark swallows the rows after it.
//! This splitter exists to refuse that, and to tell whether a TSV file is quoted at all.

use memchr::{memchr, memchr_iter, memchr3};

use super::record::Record;
use crate::feed::{Feed, line_length};
use crate::problem::Fault;
use crate::{Problem, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    /// Quotation marks are text.
    None,
    /// They enclose a cell, perhaps with spaces outside; within an unquoted cell they are text.
    Usual,
    /// They enclose a cell, and appear nowhere else.
    Strict,
}

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// A table of one column has [`Dialect::NO_SEPARATOR`].
    pub(super) separator: u8,
    pub(super) quoting: Quoting,
}

/// The bytes and lines that a row takes up.
pub(super) struct Extent {
    pub(super) bytes: usize,
    pub(super) lines: u64,
}

/// What follows a cell, and how many line breaks it held.
struct CellEnd<'a> {
    rest: &'a [u8],
    line_breaks: u64,
}

impl Dialect {
    /// Ends a cell only where the row ends anyway.
    pub(super) const NO_SEPARATOR: u8 = b'\n';

    /// Reads the next row, blank or not; `false` at the end.
    pub(super) fn read(self, feed: &mut Feed, record: &mut Record) -> Result<bool, Fault> {
        while !(feed.ended() && feed.pending().is_empty()) {
            record.line = feed.line;
            if let Some(extent) = self.split(feed.pending(), feed.ended(), record)? {
                feed.consume(extent.bytes, extent.lines);
                return Ok(true);
            }
            let is_quoted = self.quoting != Quoting::None && record.bytes.contains(&b'\n');
            if is_quoted && feed.pending().len() as u64 > limits::DOCUMENT_BYTES {
                return Err(Problem::UnclosedQuote.on_line(feed.line));
            }
            feed.fill()?;
        }
        Ok(false)
    }

    /// Whether all of `feed` can be read in this dialect.
    pub(super) fn fits(self, mut feed: Feed) -> bool {
        let mut record = Record::default();
        loop {
            match self.read(&mut feed, &mut record) {
                Ok(true) => {}
                outcome => return outcome.is_ok(),
            }
        }
    }

    /// Splits off the row that `bytes` starts with, unless more must be read to find its end.
    pub(super) fn split(
        self,
        bytes: &[u8],
        ended: bool,
        record: &mut Record,
    ) -> Result<Option<Extent>, Fault> {
        record.clear();
        let mut rest = bytes;
        let mut line = record.line;
        loop {
            if record.len() == limits::COLUMNS {
                return Err(Problem::TooWide.on_line(line));
            }
            let cell = self.split_cell(rest, ended, &mut record.bytes);
            let Some(cell) = cell.map_err(|problem| problem.on_line(line))? else {
                return Ok(None);
            };
            record.end_cell();
            line += cell.line_breaks;
            match cell.rest {
                [] | [b'\n' | b'\r', ..] => {
                    return Ok(line_length(cell.rest, ended).map(|ending| Extent {
                        bytes: bytes.len() - cell.rest.len() + ending.with_ending,
                        lines: line - record.line + 1,
                    }));
                }
                [_separator, next_cells @ ..] => rest = next_cells,
            }
        }
    }

    /// Adds the cell that `bytes` starts with to `contents`, unless more must be read.
    fn split_cell<'a>(
        self,
        bytes: &'a [u8],
        ended: bool,
        contents: &mut Vec<u8>,
    ) -> Result<Option<CellEnd<'a>>, Problem> {
        let start = contents.len();
        let unpadded = self.after_spaces(bytes);
        if self.quoting != Quoting::None
            && let Some(inside) = unpadded.strip_prefix(b"\"")
        {
            match unquote(inside, contents).map(|rest| self.after_spaces(rest)) {
                None if !ended => return Ok(None),
                Some(rest) if rest.first().is_none_or(|&next| self.ends_cell(next)) => {
                    let line_breaks = memchr_iter(b'\n', &contents[start..]).count() as u64;
                    return Ok(Some(CellEnd { rest, line_breaks }));
                }
                // `1, "Stop" he said` was never meant as a quoted cell.
                _ if unpadded.len() < bytes.len() => contents.truncate(start),
                _ => return Err(Problem::UnclosedQuote),
            }
        }

        let length = memchr3(self.separator, b'\n', b'\r', bytes).unwrap_or(bytes.len());
        let (cell, rest) = bytes.split_at(length);
        if self.quoting == Quoting::Strict && memchr(b'"', cell).is_some() {
            return Err(Problem::UnclosedQuote);
        }
        contents.extend_from_slice(cell);
        Ok(Some(CellEnd {
            rest,
            line_breaks: 0,
        }))
    }

    fn ends_cell(self, byte: u8) -> bool {
        byte == self.separator || byte == b'\n' || byte == b'\r'
    }

    fn after_spaces(self, bytes: &[u8]) -> &[u8] {
        let is_padding = |&&byte: &&u8| byte == b' ' && self.quoting == Quoting::Usual;
        &bytes[bytes.iter().take_while(is_padding).count()..]
    }
}

/// Copies a quoted cell's contents, and gives what follows its closing mark if there is one.
fn unquote<'a>(mut inside: &'a [u8], cell: &mut Vec<u8>) -> Option<&'a [u8]> {
    loop {
        let mark = memchr(b'"', inside);
        cell.extend_from_slice(&inside[..mark.unwrap_or(inside.len())]);
        match &inside[mark? + 1..] {
            [b'"', tail @ ..] => {
                cell.push(b'"');
                inside = tail;
            }
            tail => return Some(tail),
        }
    }
}
