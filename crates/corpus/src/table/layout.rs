//! Works out from its head how a delimited file is separated, and where its header is.

use std::cmp::Reverse;

use super::delimited::{Dialect, Quoting};
use super::header::{Wanted, likely_header};
use super::record::Record;
use crate::error::Fault;
use crate::feed::{Feed, is_bare_utf16, line_end, utf8};
use crate::{Problem, limits};

/// The head's rows that are not blank, as one separator would split them.
struct Reading {
    separator: u8,
    /// Each with the offset at which it starts.
    rows: Vec<(usize, Record)>,
}

impl Reading {
    fn new(head: &[u8], separator: u8, quoting: Quoting) -> Self {
        let (mut rows, mut start, mut line) = (Vec::new(), 0, 1);
        while start < head.len() && rows.len() <= limits::TITLE_ROWS {
            let mut record = Record::default();
            record.line = line;
            // A title's quotation marks need not balance.
            let mut split =
                |quoting| Dialect { separator, quoting }.split(&head[start..], true, &mut record);
            let (bytes, lines) = match split(quoting).or_else(|_| split(Quoting::None)) {
                Ok(Some(extent)) => (extent.bytes, extent.lines),
                _ => (
                    line_end(&head[start..], true).map_or(head.len(), |(_, used)| used),
                    1,
                ),
            };
            if record.width() > 0 {
                rows.push((start, record));
            }
            (start, line) = (start + bytes, line + lines);
        }
        Self { separator, rows }
    }

    /// One for each separator, the likeliest first.
    fn all(head: &[u8], tabs_first: bool, quoting: Quoting) -> [Self; 4] {
        let separators = if tabs_first { *b"\t,;|" } else { *b",;\t|" };
        separators.map(|separator| Self::new(head, separator, quoting))
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().map(|(_, record)| record)
    }

    /// The row most like a header, and how many rows are just as wide.
    fn shape(&self) -> (usize, Option<&Record>) {
        let header = likely_header(self.records());
        let width = header.map_or(0, Record::len);
        (
            self.records()
                .filter(|row| width > 1 && row.len() == width)
                .count(),
            header,
        )
    }
}

/// Moves `feed` to its header, or leaves it at the start if `columns` stand in for one.
pub(super) fn find_dialect(
    feed: &mut Feed,
    wanted: &Wanted,
    columns: usize,
    is_tsv: bool,
    quoted: Option<bool>,
) -> Result<Dialect, Fault> {
    let stated = if quoted == Some(false) {
        Quoting::None
    } else {
        Quoting::Usual
    };
    let readings = Reading::all(feed.head(), is_tsv, stated);
    let (separator, cells) = if columns > 0 {
        let fits = |row: &&Record| row.len() >= columns && row.width() <= columns;
        let best = readings
            .iter()
            .min_by_key(|reading| Reverse(reading.records().filter(fits).count()));
        (best.map_or(b',', |reading| reading.separator), columns)
    } else {
        let headers = readings.iter().filter_map(|reading| {
            let (start, header) = &reading.rows[wanted.header_among(reading.records())?];
            Some((reading.separator, *start, header))
        });
        let Some((separator, start, header)) =
            headers.min_by_key(|(_, start, row)| (*start, Reverse(row.len())))
        else {
            return Err(no_header(feed.head(), &readings, wanted));
        };
        feed.consume(start, header.line - 1);
        (separator, header.len())
    };
    let mut dialect = Dialect {
        separator,
        quoting: stated,
    };
    if cells == 1 {
        dialect.separator = Dialect::NO_SEPARATOR;
    }
    if separator == b'\t' && quoted.is_none() {
        let strict = Dialect {
            quoting: Quoting::Strict,
            ..dialect
        };
        if !feed.rehearse(|all| strict.fits(all))? {
            tracing::info!("the quotation marks in this table are read as text");
            dialect.quoting = Quoting::None;
        }
    }
    Ok(dialect)
}

fn no_header(head: &[u8], readings: &[Reading], wanted: &Wanted) -> Fault {
    let shapes = readings.iter().map(Reading::shape);
    let header = shapes
        .min_by_key(|(alike, _)| Reverse(*alike))
        .and_then(|(_, header)| header);
    if is_bare_utf16(head) {
        return Problem::Encoding("UTF-8").on_line(1);
    }
    match header.map(|row| utf8(&row.bytes, row.line)) {
        Some(Err(fault)) => fault,
        _ => wanted
            .missing_from(header.map(Record::names).unwrap_or_default())
            .into(),
    }
}

/// Whether text that came with no format's name is a table rather than prose.
pub(crate) fn looks_like_table(head: &[u8]) -> bool {
    let wanted = Wanted::new(&["text"], &["id"]);
    // Prose has spaces after its commas, and longer phrases between them.
    let is_name =
        |cell: &[u8]| !cell.starts_with(b" ") && cell.split(|&byte| byte == b' ').count() <= 3;
    Reading::all(head, false, Quoting::Usual)
        .iter()
        .any(|reading| {
            let rows: Vec<&Record> = reading.records().collect();
            match (wanted.header_among(reading.records()), &rows[..]) {
                (Some(index), _) => {
                    let header = rows[index];
                    let next_fits = rows
                        .get(index + 1)
                        .is_some_and(|next| next.len() == header.len());
                    match header.len() {
                        1 => index == 0 && rows.len() > 1,
                        _ => next_fits || header.cells().all(is_name),
                    }
                }
                (None, [first, others @ ..]) => {
                    let is_even = others.iter().all(|row| row.len() == first.len());
                    let is_named = reading.separator == b'\t' || first.cells().all(is_name);
                    first.names().len() > 1 && !others.is_empty() && is_even && is_named
                }
                (None, []) => false,
            }
        })
}
