//! Long lists, a page at a time.

use std::ops::Range;

use serde::Serialize;

const ITEMS_PER_PAGE: usize = 25;

/// One page of a list.
#[derive(Serialize)]
pub(crate) struct Listing<Item> {
    pub(super) total: usize,
    pub(super) items: Vec<Item>,
}

/// The places of the items on the page that starts at `offset`.
pub(super) fn page(offset: usize, total: usize) -> Range<usize> {
    offset.min(total)..offset.saturating_add(ITEMS_PER_PAGE).min(total)
}
