//! The distinct terms of one text.

use serde::{Deserialize, Serialize};

/// A word or a pair of words, in one layer of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Term(u64);

impl Term {
    const WORD_BITS: u32 = 31;
    const NO_WORD: u32 = (1 << Self::WORD_BITS) - 1;

    pub(crate) fn word(layer: usize, word: u32) -> Self {
        Self::pair(layer, word, Self::NO_WORD)
    }

    pub(crate) fn pair(layer: usize, first: u32, second: u32) -> Self {
        let high = (layer as u64) << Self::WORD_BITS | u64::from(first);
        Self(high << Self::WORD_BITS | u64::from(second))
    }

    pub(crate) fn layer(self) -> usize {
        (self.0 >> (2 * Self::WORD_BITS)) as usize
    }

    pub(crate) fn words(self) -> (u32, Option<u32>) {
        let second = self.0 as u32 & Self::NO_WORD;
        let first = (self.0 >> Self::WORD_BITS) as u32 & Self::NO_WORD;
        (first, (second != Self::NO_WORD).then_some(second))
    }
}

/// Terms in order of first appearance, each with a value.
///
/// Its table is sized afresh for each text, so it stays in the nearest cache, and one very long
/// text does not slow the clearing for all that follow, as it would with a general hash map.
#[derive(Default)]
pub(crate) struct Bag {
    pub(crate) terms: Vec<Term>,
    pub(crate) values: Vec<f32>,
    /// For each hash, one more than the term's index; zero where empty.
    slots: Vec<u32>,
    shift: u32,
}

impl Bag {
    pub(crate) fn clear(&mut self) {
        self.terms.clear();
        self.values.clear();
    }

    /// Prepares for up to `most` more terms, which can't be repeats of those already held.
    pub(crate) fn make_room(&mut self, most: usize) {
        let slots = (4 * most + 2).next_power_of_two();
        self.shift = u64::BITS - slots.ilog2();
        self.slots.clear();
        self.slots.resize(slots, 0);
    }

    /// Adds `first` as a new term's value, or `again` to that of a term already held.
    #[inline]
    pub(crate) fn add(&mut self, term: Term, first: f32, again: f32) {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mut slot = (term.0.wrapping_mul(GOLDEN_RATIO) >> self.shift) as usize;
        while let Some(index) = (self.slots[slot] as usize).checked_sub(1) {
            if self.terms[index] == term {
                self.values[index] += again;
                return;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.terms.push(term);
        self.values.push(first);
        self.slots[slot] = self.terms.len() as u32;
    }
}
