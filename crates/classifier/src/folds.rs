//! Dealing documents into folds, and the one loop over them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use oldbailey_bayes::Random;
use oldbailey_features::{Copies, Tokens};
use rayon::prelude::*;

use crate::{Error, Labels};

/// Which fold each document is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folds {
    count: usize,
    by_document: Vec<u32>,
}

/// The documents outside one fold, and those in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The documents to learn from, in order.
    pub train: Vec<usize>,
    /// The documents to score, in order.
    pub test: Vec<usize>,
}

/// Documents that must share a fold.
struct Group<'a> {
    documents: &'a [usize],
    turn: usize,
}

/// The texts that must share a fold.
///
/// Records in one formula are near copies, and may differ in just the word that gives their label. If
/// all of a label's examples are one group, no fold could ever learn it, so that group is broken up.
pub fn copies_to_keep_together(tokens: &Tokens, labels: &Labels) -> Copies {
    let mut copies = Copies::find(tokens);
    let mut groups_by_label = vec![HashSet::new(); labels.names().len()];
    for (document, &original) in copies.originals().iter().enumerate() {
        for &label in labels.of(document) {
            groups_by_label[label as usize].insert(original);
        }
    }
    // A lone example can't be learned and tested in any case.
    let counts = labels.counts(0..labels.documents());
    let mut whole_labels = HashSet::new();
    for (groups, count) in groups_by_label.into_iter().zip(counts) {
        if groups.len() == 1 && count > 1 {
            whole_labels.extend(groups);
        }
    }
    copies.part(|original| whole_labels.contains(&original));
    copies
}

impl Folds {
    /// Deals `documents` into `count` folds whose sizes differ by one at most, by a seeded shuffle.
    ///
    /// # Errors
    /// If there are fewer than two folds, or more folds than documents.
    pub fn new(documents: usize, count: usize, seed: u64) -> Result<Self, Error> {
        Self::deal(&Vec::from_iter(0..documents), |_| 0, count, seed)
    }

    /// The same, but copies and near copies share a fold. A copy among the training documents
    /// would give the answer away.
    ///
    /// # Errors
    /// If there are fewer than two folds, or more folds than different texts.
    pub fn keeping_together(copies: &Copies, count: usize, seed: u64) -> Result<Self, Error> {
        Self::deal(copies.originals(), |_| 0, count, seed)
    }

    /// Documents with the same original share a fold, and each stratum is spread over the folds.
    pub(crate) fn deal(
        originals: &[usize],
        stratum: impl Fn(usize) -> usize,
        count: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        let documents = originals.len();
        if !(2..=documents).contains(&count) {
            return Err(Error::Folds {
                documents,
                folds: count,
            });
        }
        let mut in_order = Vec::from_iter(0..documents);
        in_order.sort_by_key(|&document| originals[document]);
        let by_original = Vec::from_iter(in_order.chunk_by(|&a, &b| originals[a] == originals[b]));
        if by_original.len() < count {
            return Err(Error::Copies {
                documents,
                texts: by_original.len(),
                folds: count,
            });
        }

        let mut turns = Vec::from_iter(0..by_original.len());
        Random::new(seed).shuffle(&mut turns);
        let groups = by_original.into_iter().zip(turns);
        let mut groups: Vec<_> = groups
            .map(|(documents, turn)| Group { documents, turn })
            .collect();
        // Large groups go first, so that the small ones can even the folds out.
        groups.sort_by_cached_key(|group| {
            (
                Reverse(group.documents.len()),
                stratum(group.documents[0]),
                group.turn,
            )
        });

        let mut emptiest: BinaryHeap<_> =
            (0..count as u32).map(|fold| Reverse((0, fold))).collect();
        let mut by_document = vec![0; documents];
        for group in groups {
            let Reverse((size, fold)) = emptiest.pop().expect("there are folds");
            emptiest.push(Reverse((size + group.documents.len(), fold)));
            for &document in group.documents {
                by_document[document] = fold;
            }
        }
        Ok(Self { count, by_document })
    }

    /// The number of folds.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Each document's fold.
    pub fn by_document(&self) -> &[u32] {
        &self.by_document
    }

    /// The documents outside `fold`, and those in it.
    pub fn split(&self, fold: usize) -> Split {
        let documents = 0..self.by_document.len();
        let (train, test) =
            documents.partition(|&document| self.by_document[document] as usize != fold);
        Split { train, test }
    }

    /// Trains a model for each of the first `folds`, and hands them to `test` in order.
    pub(crate) fn run<M: Send>(
        &self,
        folds: usize,
        labels: &Labels,
        train: impl Fn(&Split) -> M + Sync,
        mut test: impl FnMut(&Split, M),
    ) {
        let at_once = if labels.are_many() {
            1
        } else {
            rayon::current_num_threads()
        };
        for batch in Vec::from_iter(0..folds).chunks(at_once) {
            let splits: Vec<Split> = batch.iter().map(|&fold| self.split(fold)).collect();
            let models: Vec<M> = splits.par_iter().map(&train).collect();
            for (split, model) in splits.iter().zip(models) {
                test(split, model);
            }
        }
    }
}
