//! The last block of a store, which says where the others are.

use oldbailey_corpus::{DateRange, Origin};
use serde::{Deserialize, Serialize};

use super::blocks::Extent;
use super::dictionary::StoredDictionary;

#[derive(Serialize, Deserialize)]
pub(super) struct Directory {
    pub documents: Vec<Entry>,
    pub dictionary: StoredDictionary,
    /// By token. Each block lists the gaps between the numbers of the documents that have it.
    pub postings: Vec<Extent>,
}

/// Where a document's blocks are, and the little that is needed of every document.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(super) details: Extent,
    pub(super) text: Extent,
    pub(super) spans: Extent,
    pub(super) analysed: Extent,
    pub tokens: u32,
    pub days: Option<Days>,
    pub origin: Origin,
    pub invented: bool,
}

/// The days on which a document may fall, as numbers like 18341124.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Days {
    pub first: i32,
    pub last: i32,
}

impl Days {
    pub(crate) fn are_within(self, range: &std::ops::RangeInclusive<i32>) -> bool {
        range.contains(&self.first) && range.contains(&self.last)
    }
}

impl From<DateRange> for Days {
    fn from(range: DateRange) -> Self {
        let [first, last] = [range.first, range.last].map(|day| {
            i32::from(day.year()) * 10_000 + i32::from(day.month()) * 100 + i32::from(day.day())
        });
        Self { first, last }
    }
}
