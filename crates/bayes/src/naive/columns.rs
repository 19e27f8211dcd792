//! Counts by feature, which is the order in which cross-validation needs them.

use super::Variant;
use crate::Example;
use crate::data::{exclusive_prefix_sum, frequencies};

/// For each feature, the documents that have it: an inverted index.
#[derive(Clone, Copy, Debug)]
pub struct Columns<'a> {
    /// By feature: where its run of `documents` and `counts` ends.
    pub ends: &'a [usize],
    /// The distinct documents that have each feature.
    pub documents: &'a [u32],
    /// How often the feature occurs in each of them. If it is empty, every count is 1.
    pub counts: &'a [u32],
}

/// One feature's documents.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    documents: &'a [u32],
    counts: &'a [u32],
}

impl<'a> Columns<'a> {
    /// Each feature that some document has, with its counts as the variant takes them.
    #[inline(always)]
    pub(super) fn iter(self, variant: Variant) -> impl Iterator<Item = (usize, Column<'a>)> {
        let counts = if variant.counts_repeats() {
            self.counts
        } else {
            &[]
        };
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let columns = starts.zip(self.ends).map(move |(start, &end)| Column {
            documents: &self.documents[start..end],
            counts: counts.get(start..end).unwrap_or_default(),
        });
        columns.enumerate().filter(|(_, it)| it.documents() > 0)
    }
}

impl Column<'_> {
    #[inline(always)]
    pub(super) fn documents(self) -> usize {
        self.documents.len()
    }

    /// The sum of its counts.
    #[inline(always)]
    pub(super) fn total(self) -> usize {
        match self.counts {
            [] => self.documents(),
            counts => counts.iter().map(|&count| count as usize).sum(),
        }
    }

    /// Each document, and its count.
    #[inline(always)]
    pub(super) fn entries(self) -> impl Iterator<Item = (usize, u32)> {
        let count = move |place| self.counts.get(place).copied().unwrap_or(1);
        let documents = self.documents.iter().enumerate();
        documents.map(move |(place, &document)| (document as usize, count(place)))
    }
}

/// Rows that have been turned into columns.
pub(super) struct Inverted {
    ends: Vec<usize>,
    documents: Vec<u32>,
    counts: Vec<u32>,
}

impl Inverted {
    /// `None` unless all the counts are whole numbers, which are far quicker to tally.
    pub(super) fn new(variant: Variant, examples: &[Example<'_>]) -> Option<Self> {
        let frequencies = Vec::from_iter(frequencies(examples).into_iter().map(|it| it as usize));
        let total = frequencies.iter().sum();
        // Each feature's place moves on as its run is filled in, and so finishes at the run's end.
        let mut ends = exclusive_prefix_sum(&frequencies);
        let (mut documents, mut counts) = (vec![0; total], vec![0; total]);
        for (document, example) in (0..).zip(examples) {
            for (feature, value) in example.row.entries() {
                let count = variant.count(value) as u32;
                if count as f32 != variant.count(value) {
                    return None;
                }
                (documents[ends[feature]], counts[ends[feature]]) = (document, count);
                ends[feature] += 1;
            }
        }
        Some(Self {
            ends,
            documents,
            counts,
        })
    }

    pub(super) fn columns(&self) -> Columns<'_> {
        Columns {
            ends: &self.ends,
            documents: &self.documents,
            counts: &self.counts,
        }
    }
}
