//! An inverted index: for each feature, the documents that have it, grouped by fold.

use super::counts::{Size, Totals};
use super::{Bayes, Variant};
use crate::data::{exclusive_prefix_sum, feature_count};
use crate::{Example, Labelling};

#[derive(Clone, Copy, Default)]
pub(super) struct Posting {
    pub(super) document: u32,
    pub(super) count: u32,
}

/// All that a sweep needs of a document, packed so that it stays in the cache.
struct Document {
    fold: u32,
    labels: std::ops::Range<u32>,
}

pub(super) struct FoldTotals {
    pub(super) all: Totals,
    /// What only each fold has.
    pub(super) by_fold: Vec<Totals>,
}

pub(super) struct Index {
    documents: Vec<Document>,
    labels: Vec<u32>,
    /// By feature: where its postings end.
    ends: Vec<usize>,
    postings: Vec<Posting>,
}

impl Index {
    /// `None` unless all the counts are whole numbers, which are far quicker to tally.
    pub(super) fn new(variant: Variant, examples: &[Example<'_>], folds: &[u32]) -> Option<Self> {
        assert_eq!(examples.len(), folds.len(), "each example needs a fold");
        let mut frequencies = vec![0; feature_count(examples)];
        for example in examples {
            for &feature in example.row.features {
                frequencies[feature as usize] += 1;
            }
        }
        let total = frequencies.iter().sum();
        // Each feature's place moves on as its postings are filled in, and so finishes at their end.
        let mut ends = exclusive_prefix_sum(&frequencies);

        let mut order: Vec<u32> = (0..examples.len() as u32).collect();
        order.sort_by_key(|&document| folds[document as usize]);
        let mut postings = vec![Posting::default(); total];
        let mut has_whole_counts = true;
        for document in order {
            for (feature, value) in examples[document as usize].row.entries() {
                let count = variant.count(value) as u32;
                has_whole_counts &= count as f32 == variant.count(value);
                postings[ends[feature]] = Posting { document, count };
                ends[feature] += 1;
            }
        }

        let mut labels = Vec::new();
        let mut documents = Vec::with_capacity(examples.len());
        for (example, &fold) in examples.iter().zip(folds) {
            let start = labels.len() as u32;
            labels.extend(example.labels);
            documents.push(Document {
                fold,
                labels: start..labels.len() as u32,
            });
        }
        has_whole_counts.then_some(Self {
            documents,
            labels,
            ends,
            postings,
        })
    }

    pub(super) fn documents(&self) -> usize {
        self.documents.len()
    }

    #[inline(always)]
    pub(super) fn features(&self) -> impl Iterator<Item = (usize, &[Posting])> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let postings = starts
            .zip(&self.ends)
            .map(|(start, &end)| &self.postings[start..end]);
        postings
            .enumerate()
            .filter(|(_, postings)| !postings.is_empty())
    }

    #[inline(always)]
    pub(super) fn fold(&self, posting: &Posting) -> usize {
        self.documents[posting.document as usize].fold as usize
    }

    #[inline(always)]
    pub(super) fn labels(&self, posting: &Posting) -> &[u32] {
        let labels = &self.documents[posting.document as usize].labels;
        &self.labels[labels.start as usize..labels.end as usize]
    }

    /// Adds the postings' counts under their labels, and returns their sum.
    #[inline(always)]
    pub(super) fn tally(&self, postings: &[Posting], by_label: &mut [u32]) -> u32 {
        let mut total = 0;
        for posting in postings {
            total += posting.count;
            for &label in self.labels(posting) {
                by_label[label as usize] += posting.count;
            }
        }
        total
    }

    pub(super) fn totals(
        &self,
        bayes: Bayes,
        labelling: Labelling,
        examples: &[Example<'_>],
    ) -> FoldTotals {
        let mut all = Totals::new(labelling.labels());
        let last_fold = self.documents.iter().map(|document| document.fold).max();
        let folds = last_fold.map_or(0, |fold| fold as usize + 1);
        let mut by_fold = vec![all.clone(); folds];
        for (&example, document) in examples.iter().zip(&self.documents) {
            let size = Size::of(bayes, example);
            all.add(size, example.labels);
            by_fold[document.fold as usize].add(size, example.labels);
        }
        for (_, postings) in self.features() {
            let first = self.fold(&postings[0]);
            let last = self.fold(&postings[postings.len() - 1]);
            all.features_seen += 1;
            // Postings are in order of fold, so this means that only one fold has the feature.
            by_fold[first].features_seen += usize::from(first == last);
        }
        FoldTotals { all, by_fold }
    }
}
