//! Asking for memory before it is needed. The solver would otherwise spend most of its time waiting.

use prefetch_index::{prefetch_index, prefetch_index_nta};

use crate::Row;

/// A table's numbers are asked for this many features before their turn.
pub(super) const AHEAD: usize = 32;

/// A table with fewer lanes than this stays in the cache anyway.
const FEWEST_LANES: usize = 8;

/// Asks for a feature's numbers, if the table is wide enough to need it.
#[inline(always)]
pub(super) fn numbers<const L: usize>(table: &[[f32; L]], feature: u32) {
    if L >= FEWEST_LANES {
        prefetch_index(table, feature as usize);
    }
}

/// The row that will be read after the one in hand. The default is none.
#[derive(Clone, Copy, Default)]
pub(super) struct NextRow<'a> {
    row: Row<'a>,
    /// Rows that are marked as needed only once don't push the tables out of the cache. AMD's
    /// processors keep such a row until it is used, but Intel's drop it too soon, and are slowed.
    is_needed_once: bool,
}

impl<'a> NextRow<'a> {
    #[inline(always)]
    pub(super) fn new(row: Row<'a>) -> Self {
        Self {
            row,
            is_needed_once: is_amd(),
        }
    }

    pub(super) fn len(self) -> usize {
        self.row.features.len()
    }

    /// Asks for the part of it that is at `place`.
    #[inline(always)]
    pub(super) fn prefetch(self, place: usize) {
        if self.is_needed_once {
            prefetch_index_nta(self.row.features, place);
            prefetch_index_nta(self.row.values, place);
        } else {
            prefetch_index(self.row.features, place);
            prefetch_index(self.row.values, place);
        }
    }
}

#[inline(always)]
fn is_amd() -> bool {
    cfg_select! {
        // No other maker has these instructions.
        target_arch = "x86_64" => is_x86_feature_detected!("sse4a"),
        _ => false,
    }
}
