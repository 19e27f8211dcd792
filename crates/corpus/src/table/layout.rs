//! Works out from its head how a delimited file is separated, and where its header is.

use std::cmp::Reverse;

use super::delimited::{Dialect, Extent, Quoting};
use super::header::{Wanted, check_column_count, likely_header};
use super::options::TableOptions;
use super::record::Record;
use crate::bytes::{is_bare_utf16, utf8};
use crate::feed::{Feed, line_length};
use crate::problem::Fault;
use crate::{Problem, limits};

/// The head's rows that are not blank, as one separator would split them.
struct Reading {
    separator: u8,
    rows: Vec<HeadRow>,
}

struct HeadRow {
    /// Where it starts in the head.
    offset: usize,
    record: Record,
}

impl Reading {
    fn new(head: &[u8], separator: u8, quoting: Quoting) -> Self {
        let mut rows = Vec::new();
        let (mut offset, mut line) = (0, 1);
        while offset < head.len() && rows.len() <= limits::TITLE_ROWS {
            let rest = &head[offset..];
            let mut record = Record::default();
            record.line = line;
            // A title's quotation marks need not balance.
            let mut split = |quoting| Dialect { separator, quoting }.split(rest, true, &mut record);
            let extent = match split(quoting).or_else(|_| split(Quoting::None)) {
                Ok(Some(extent)) => extent,
                _ => Extent {
                    bytes: line_length(rest, true).map_or(rest.len(), |it| it.with_ending),
                    lines: 1,
                },
            };
            if record.width() > 0 {
                rows.push(HeadRow { offset, record });
            }
            offset += extent.bytes;
            line += extent.lines;
        }
        Self { separator, rows }
    }

    /// One for each separator, the likeliest first.
    fn all(head: &[u8], tabs_first: bool, quoting: Quoting) -> [Self; 4] {
        let separators = if tabs_first { *b"\t,;|" } else { *b",;\t|" };
        separators.map(|separator| Self::new(head, separator, quoting))
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.rows.iter().map(|row| &row.record)
    }

    /// How many rows have the same number of cells as the likely header, if that has several.
    fn even_rows(&self) -> usize {
        match likely_header(self.records()).map(Record::len) {
            Some(cells @ 2..) => self.records().filter(|row| row.len() == cells).count(),
            _ => 0,
        }
    }

    /// How many rows have so many columns.
    fn rows_with(&self, columns: usize) -> usize {
        self.records()
            .filter(|row| row.len() >= columns && row.width() <= columns)
            .count()
    }

    /// Whether there are several rows, all split alike and with no space after a separator.
    fn has_even_cells(&self) -> bool {
        let mut cells = self.records().flat_map(Record::cells);
        self.rows.len() > 1
            && self.even_rows() == self.rows.len()
            && !cells.any(|cell| cell.starts_with(b" "))
    }

    /// Whether these rows are a table's rather than prose.
    fn is_table(&self) -> bool {
        // Prose has spaces after its commas, and longer phrases between them.
        let is_name =
            |cell: &[u8]| !cell.starts_with(b" ") && cell.split(|&byte| byte == b' ').count() <= 3;
        let rows: Vec<&Record> = self.records().collect();
        if let Some(index) = Wanted::new(&["text"], &["id"]).header_among(self.records()) {
            let header = rows[index];
            if header.len() == 1 {
                return index == 0 && rows.len() > 1;
            }
            let next = rows.get(index + 1);
            return next.is_some_and(|next| next.len() == header.len())
                || header.cells().all(is_name);
        }
        let [first, _, ..] = rows[..] else {
            return false;
        };
        first.names().len() > 1
            && rows.iter().all(|row| row.len() == first.len())
            && (self.separator == b'\t' || first.cells().all(is_name))
    }
}

/// Moves `feed` to its header, or leaves it at the start if the options name the columns.
pub(super) fn find_dialect(
    feed: &mut Feed,
    wanted: &Wanted,
    is_tsv: bool,
    options: &TableOptions,
) -> Result<Dialect, Fault> {
    let quoting = match options.quoting {
        Some(false) => Quoting::None,
        Some(true) | None => Quoting::Usual,
    };
    let readings = Reading::all(feed.head(), is_tsv, quoting);
    let mut columns = options.columns.len();
    let separator;
    if columns > 0 {
        separator = separator_without_header(&readings, columns)?;
    } else {
        let Some((reading, header)) = find_header(&readings, wanted) else {
            return Err(no_header(feed.head(), &readings, wanted));
        };
        feed.consume(header.offset, header.record.line - 1);
        separator = reading.separator;
        columns = header.record.len();
    }

    let mut dialect = Dialect { separator, quoting };
    if columns == 1 {
        dialect.separator = Dialect::NO_SEPARATOR;
    }
    if separator == b'\t' && options.quoting.is_none() {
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

/// The earliest row that names the wanted columns, as split by the separator that gives it most.
fn find_header<'a>(readings: &'a [Reading], wanted: &Wanted) -> Option<(&'a Reading, &'a HeadRow)> {
    let headers = readings.iter().filter_map(|reading| {
        let index = wanted.header_among(reading.records())?;
        Some((reading, &reading.rows[index]))
    });
    headers.min_by_key(|(_, header)| (header.offset, Reverse(header.record.len())))
}

/// The separator that splits the most rows alike, which must then give the columns that were named.
fn separator_without_header(readings: &[Reading; 4], columns: usize) -> Result<u8, Problem> {
    // The commas in a lone column of prose are text.
    let is_prose = columns == 1 && !readings.iter().any(Reading::has_even_cells);
    let merit = |reading: &Reading| {
        let fitting = reading.rows_with(columns);
        match columns {
            1 if is_prose => (fitting, fitting),
            1 => (reading.even_rows(), fitting),
            _ => (fitting.max(reading.even_rows()), fitting),
        }
    };
    let mut best = &readings[0];
    for reading in readings {
        if merit(reading) > merit(best) {
            best = reading;
        }
    }
    if !is_prose {
        check_column_count(best.records(), columns)?;
    }
    Ok(best.separator)
}

fn no_header(head: &[u8], readings: &[Reading], wanted: &Wanted) -> Fault {
    let header = readings
        .iter()
        .min_by_key(|reading| Reverse(reading.even_rows()))
        .and_then(|reading| likely_header(reading.records()));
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
    Reading::all(head, false, Quoting::Usual)
        .iter()
        .any(Reading::is_table)
}
