//! Dealing documents into folds.

use crate::Error;

/// Which fold each document is in, from a seeded shuffle that never looks at labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folds {
    count: usize,
    by_document: Vec<u32>,
}

impl Folds {
    /// Deals `documents` into `count` folds whose sizes differ by one at most.
    ///
    /// # Errors
    /// If there are fewer than two folds, or more folds than documents.
    pub fn new(documents: usize, count: usize, seed: u64) -> Result<Self, Error> {
        if !(2..=documents).contains(&count) {
            return Err(Error::Folds {
                documents,
                folds: count,
            });
        }
        let mut by_document: Vec<u32> = (0..documents).map(|it| (it % count) as u32).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut by_document);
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
    pub fn split(&self, fold: usize) -> (Vec<usize>, Vec<usize>) {
        (0..self.by_document.len())
            .partition(|&document| self.by_document[document] as usize != fold)
    }
}
