//! Each document's fold and labels, and the totals that follow from them.

use std::ops::Range;

use super::counts::{Size, Totals};
use super::{Columns, Variant};
use crate::Labelling;

/// Nearly every document has no more labels than this.
pub(super) const FIRST_LABELS: usize = 4;

/// The documents as they were dealt into folds, packed so that they stay in the cache.
pub(super) struct Dealt {
    documents: Vec<Document>,
    labels: Vec<u32>,
    /// By document. See [`first_cells`](Self::first_cells).
    first_cells: Vec<[u32; FIRST_LABELS]>,
    pub(super) folds: usize,
}

struct Document {
    fold: u32,
    labels: Range<u32>,
}

pub(super) struct FoldTotals {
    pub(super) all: Totals,
    /// What only each fold has.
    pub(super) by_fold: Vec<Totals>,
}

impl Dealt {
    pub(super) fn new(labels_by_document: &[&[u32]], folds: &[u32], width: usize) -> Self {
        assert_eq!(
            labels_by_document.len(),
            folds.len(),
            "each document needs a fold"
        );
        let count = folds.iter().max().map_or(0, |&last| last as usize + 1);
        let mut labels = Vec::new();
        let mut first_cells = Vec::with_capacity(folds.len());
        let mut documents = Vec::with_capacity(folds.len());
        for (&own, &fold) in labels_by_document.iter().zip(folds) {
            let start = labels.len() as u32;
            labels.extend(own);
            first_cells.push(std::array::from_fn(|place| match own.get(place) {
                Some(label) => fold * width as u32 + label,
                None => (count * width + FIRST_LABELS * fold as usize + place) as u32,
            }));
            documents.push(Document {
                fold,
                labels: start..labels.len() as u32,
            });
        }
        Self {
            documents,
            labels,
            first_cells,
            folds: count,
        }
    }

    pub(super) fn documents(&self) -> usize {
        self.documents.len()
    }

    #[inline(always)]
    pub(super) fn fold(&self, document: usize) -> usize {
        self.documents[document].fold as usize
    }

    #[inline(always)]
    pub(super) fn labels(&self, document: usize) -> &[u32] {
        let labels = &self.documents[document].labels;
        &self.labels[labels.start as usize..labels.end as usize]
    }

    /// The places of a document's first labels in a table of folds by labels. There are always as many,
    /// so that counting needs no branch; those that stand for no label lie past the table's end.
    #[inline(always)]
    pub(super) fn first_cells(&self, document: usize) -> [u32; FIRST_LABELS] {
        self.first_cells[document]
    }

    pub(super) fn totals(
        &self,
        variant: Variant,
        labelling: Labelling,
        columns: Columns<'_>,
    ) -> FoldTotals {
        let mut all = Totals::new(labelling.labels());
        let mut by_fold = vec![all.clone(); self.folds];
        let mut masses = vec![0_u64; self.documents()];
        // The other variants divide by numbers of documents alone.
        if variant.counts_repeats() {
            for (_, column) in columns.iter(variant) {
                for (document, count) in column.entries() {
                    masses[document] += u64::from(count);
                }
                all.features_seen += 1;
                let mut folds = column.entries().map(|(document, _)| self.fold(document));
                let first = folds.next().expect("no column is empty");
                by_fold[first].features_seen += usize::from(folds.all(|fold| fold == first));
            }
        }
        for (document, mass) in masses.into_iter().enumerate() {
            let size = Size {
                documents: 1,
                mass: mass as f64,
            };
            all.add(size, self.labels(document));
            by_fold[self.fold(document)].add(size, self.labels(document));
        }
        FoldTotals { all, by_fold }
    }
}
