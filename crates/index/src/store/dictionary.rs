//! The distinct tokens of a collection, and the ways to look them up.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;
use oldbailey_features::{Lexicon, is_word, without_accents};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// A word that is printed in two parts, such as `wast-coat` or `examin'd`: three tokens in a row.
pub(crate) type Compound = [u32; 3];

#[derive(Serialize, Deserialize)]
pub(super) struct StoredDictionary {
    /// Each token, followed by a line feed.
    spellings: String,
    /// The tokens in the order of their spellings without accents.
    alphabetical: Vec<u32>,
    compounds: Vec<Compound>,
}

impl StoredDictionary {
    pub(super) fn new(lexicon: &Lexicon, mut compounds: Vec<Compound>) -> Self {
        let searched: Vec<Cow<str>> = lexicon.words().map(without_accents).collect();
        let mut alphabetical: Vec<u32> = (0..lexicon.len() as u32).collect();
        alphabetical.par_sort_by_key(|&token| &searched[token as usize]);
        compounds.sort_unstable();
        Self {
            spellings: lexicon.words().flat_map(|word| [word, "\n"]).collect(),
            alphabetical,
            compounds,
        }
    }
}

pub(crate) struct Dictionary {
    stored: StoredDictionary,
    /// Where each spelling starts, and where the next would.
    starts: Vec<usize>,
    /// The tokens that are words, and not runs of marks.
    words: FixedBitSet,
}

impl Dictionary {
    /// `None` if its parts disagree.
    pub(super) fn new(stored: StoredDictionary) -> Option<Self> {
        let tokens = stored.alphabetical.len();
        let mut starts = Vec::with_capacity(tokens + 1);
        starts.push(0);
        starts.extend(memchr::memchr_iter(b'\n', stored.spellings.as_bytes()).map(|end| end + 1));
        let mut mentioned = stored
            .compounds
            .as_flattened()
            .iter()
            .chain(&stored.alphabetical);
        if starts.len() != tokens + 1 || mentioned.any(|&token| token as usize >= tokens) {
            return None;
        }
        let mut words = FixedBitSet::with_capacity(tokens);
        for (token, &start) in starts[..tokens].iter().enumerate() {
            words.set(token, is_word(&stored.spellings[start..]));
        }
        Some(Self {
            stored,
            starts,
            words,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.stored.alphabetical.len()
    }

    /// A number past the dictionary's end stands for a word that it does not have.
    pub(crate) fn is_word(&self, token: u32) -> bool {
        self.words.contains(token as usize) || token as usize >= self.len()
    }

    pub(crate) fn spelling(&self, token: u32) -> &str {
        let token = token as usize;
        &self.stored.spellings[self.starts[token]..self.starts[token + 1] - 1]
    }

    /// The spelling as queries are compared with it.
    pub(crate) fn searched(&self, token: u32) -> Cow<'_, str> {
        without_accents(self.spelling(token))
    }

    /// The tokens whose [`searched`](Self::searched) spellings start with `prefix`.
    pub(crate) fn starting_with(&self, prefix: &str) -> &[u32] {
        let all = &self.stored.alphabetical;
        let rest = &all[all.partition_point(|&token| *self.searched(token) < *prefix)..];
        &rest[..rest.partition_point(|&token| self.searched(token).starts_with(prefix))]
    }

    /// By token: its place in alphabetical order.
    pub(crate) fn ranks(&self) -> Vec<u32> {
        let mut ranks = vec![0; self.len()];
        for (rank, &token) in (0..).zip(&self.stored.alphabetical) {
            ranks[token as usize] = rank;
        }
        ranks
    }

    pub(crate) fn compounds(&self) -> &[Compound] {
        &self.stored.compounds
    }
}
