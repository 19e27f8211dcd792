//! One row's cells, in a buffer that is used again for the next.

use std::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Record {
    /// The cells with a comma after each, so that no character can straddle two.
    pub(super) bytes: Vec<u8>,
    cells: Vec<Range<usize>>,
    pub(super) line: u64,
}

impl Record {
    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        self.cells.clear();
    }

    /// Makes a cell of the bytes added since the last one.
    pub(super) fn end_cell(&mut self) {
        self.cells
            .push(self.cells.last().map_or(0, |last| last.end + 1)..self.bytes.len());
        self.bytes.push(b',');
    }

    pub(super) fn push(&mut self, cell: &[u8]) {
        self.bytes.extend_from_slice(cell);
        self.end_cell();
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn range(&self, cell: usize) -> Option<Range<usize>> {
        self.cells.get(cell).cloned()
    }

    pub(super) fn cells(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator {
        self.cells.iter().map(|range| &self.bytes[range.clone()])
    }

    pub(super) fn is_blank(&self, cell: usize) -> bool {
        self.range(cell)
            .is_none_or(|range| self.bytes[range].trim_ascii().is_empty())
    }

    /// The number of cells up to the last one that is not blank.
    pub(super) fn width(&self) -> usize {
        self.cells()
            .rposition(|cell| !cell.trim_ascii().is_empty())
            .map_or(0, |last| last + 1)
    }

    /// The cells that are not blank, as names for a message or a comparison.
    pub(super) fn names(&self) -> Vec<String> {
        let names = self
            .cells()
            .map(|cell| crate::normalise(&String::from_utf8_lossy(cell)));
        names.filter(|name| !name.is_empty()).collect()
    }
}
