//! Splits CSV and TSV into rows.
//!
//! The `csv` crate accepts any quoting, so an unclosed quotation mark swallows the rows after it.
//! This splitter exists to refuse that, and to tell whether a TSV file is quoted at all.

use memchr::{memchr, memchr_iter, memchr3};

use super::record::Record;
use crate::error::Fault;
use crate::feed::{Feed, line_end};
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
        let (mut rest, mut breaks) = (bytes, 0);
        loop {
            let line = record.line + breaks;
            if record.len() == limits::COLUMNS {
                return Err(Problem::TooWide.on_line(line));
            }
            let unclosed = || Problem::UnclosedQuote.on_line(line);
            let (cell_start, opening) = (record.bytes.len(), self.after_spaces(rest));
            let mut after = None;
            if let (Some(inside), false) =
                (opening.strip_prefix(b"\""), self.quoting == Quoting::None)
            {
                let tail = unquote(inside, &mut record.bytes).map(|tail| self.after_spaces(tail));
                match tail {
                    None if !ended => return Ok(None),
                    Some(tail) if tail.first().is_none_or(|&next| self.ends_cell(next)) => {
                        breaks += memchr_iter(b'\n', &record.bytes[cell_start..]).count() as u64;
                        after = Some(tail);
                    }
                    // `1, "Stop" he said` was never meant as a quoted cell.
                    _ if opening.len() < rest.len() => record.bytes.truncate(cell_start),
                    _ => return Err(unclosed()),
                }
            }
            rest = match after {
                Some(tail) => tail,
                None => {
                    let length = memchr3(self.separator, b'\n', b'\r', rest).unwrap_or(rest.len());
                    let (cell, tail) = rest.split_at(length);
                    if self.quoting == Quoting::Strict && memchr(b'"', cell).is_some() {
                        return Err(unclosed());
                    }
                    record.bytes.extend_from_slice(cell);
                    tail
                }
            };
            record.end_cell();
            match rest {
                [] | [b'\n' | b'\r', ..] => {
                    let used = bytes.len() - rest.len();
                    let extent = |(_, ending)| Extent {
                        bytes: used + ending,
                        lines: breaks + 1,
                    };
                    return Ok(line_end(rest, ended).map(extent));
                }
                [_separator, tail @ ..] => rest = tail,
            }
        }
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
