//! Texts that are too long for a spreadsheet's cell, and go on in further columns.

use std::collections::BTreeMap;

use super::record::Record;

/// The name of the column that holds the `part`th piece of a long text. Its own column is part 1.
///
/// [`Table`](crate::Table) joins the pieces again.
pub fn continuation_name(column: &str, part: usize) -> String {
    format!("{column} (part {part})")
}

/// Whether a column has a name that [`continuation_name`] gives.
pub fn is_continuation(name: &str) -> bool {
    Continuation::parse(name).is_some()
}

struct Continuation<'a> {
    column: &'a str,
    part: usize,
}

impl<'a> Continuation<'a> {
    fn parse(name: &'a str) -> Option<Self> {
        let (column, part) = name.strip_suffix(')')?.rsplit_once(" (part ")?;
        let part = part.parse().ok().filter(|&part| part > 1)?;
        Some(Self { column, part })
    }
}

/// Which of a table's columns go on in which others.
#[derive(Default)]
pub(super) struct Continuations {
    /// For each such column, the places of its further pieces by their part numbers.
    pieces: BTreeMap<usize, BTreeMap<usize, usize>>,
}

impl Continuations {
    pub(super) fn in_header(header: &Record) -> Self {
        let mut continuations = Self::default();
        for (place, name) in header.cells().enumerate() {
            let name = String::from_utf8_lossy(name);
            let Some(Continuation { column, part }) = Continuation::parse(&name) else {
                continue;
            };
            if let Some(first) = header.cells().position(|name| name == column.as_bytes()) {
                let pieces = continuations.pieces.entry(first).or_default();
                pieces.insert(part, place);
            }
        }
        continuations
    }

    /// Makes each continued cell of `record` whole.
    pub(super) fn join(&self, record: &mut Record) {
        if self.pieces.is_empty() {
            return;
        }
        let cells: Vec<Vec<u8>> = record.cells().map(<[u8]>::to_vec).collect();
        record.clear();
        for (place, cell) in cells.iter().enumerate() {
            let mut whole = cell.clone();
            for &piece in self
                .pieces
                .get(&place)
                .into_iter()
                .flat_map(BTreeMap::values)
            {
                whole.extend(cells.get(piece).into_iter().flatten());
            }
            record.push(&whole);
        }
    }
}
