//! A word or pair as one integer, and a numbering of millions of them.

use std::hint::black_box;

/// A word or a pair of words, in one layer of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term(u64);

impl Term {
    const WORD_BITS: u32 = 31;
    const NO_WORD: u32 = (1 << Self::WORD_BITS) - 1;
    /// In a layer that no recipe has.
    const NONE: Self = Self(u64::MAX);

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

    /// Where to start looking for it, among a power of two of slots.
    #[inline(always)]
    pub(crate) fn slot(self, slots: usize) -> usize {
        slot_of(self.0 ^ self.0 >> 29, slots)
    }
}

/// Fibonacci hashing, into a power of two of slots, two or more.
#[inline(always)]
pub(crate) fn slot_of(key: u64, slots: usize) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - slots.trailing_zeros())) as usize
}

/// A map from terms, for when there are far too many for the cache.
///
/// A general hash map waits for memory twice on every lookup. This one finds a term in one cache
/// line, and can [`fetch`](Self::fetch) the lines of a whole text at once.
#[derive(Clone, Debug)]
pub(crate) struct TermMap<V> {
    slots: Vec<(Term, V)>,
    len: usize,
}

impl<V: Copy + Default> TermMap<V> {
    pub(crate) fn with_capacity(terms: usize) -> Self {
        Self {
            slots: vec![(Term::NONE, V::default()); (terms * 3 / 2 + 2).next_power_of_two()],
            len: 0,
        }
    }

    /// Brings the terms' slots into the cache. With no branch to mispredict, the waits overlap.
    pub(crate) fn fetch(&self, terms: &[Term]) {
        black_box(terms.iter().fold(0, |any, term| {
            any ^ self.slots[term.slot(self.slots.len())].0.0
        }));
    }

    #[inline]
    pub(crate) fn get(&self, term: Term) -> Option<V> {
        let (found, value) = self.slots[self.place(term)];
        (found == term).then_some(value)
    }

    /// The term's value, which `new` gives if it has none yet.
    #[inline]
    pub(crate) fn get_or_insert(&mut self, term: Term, new: impl FnOnce() -> V) -> &mut V {
        if (self.len + 1) * 3 > self.slots.len() * 2 {
            self.reserve(1);
        }
        let place = self.place(term);
        if self.slots[place].0 != term {
            self.slots[place] = (term, new());
            self.len += 1;
        }
        &mut self.slots[place].1
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Term, V)> {
        self.slots
            .iter()
            .copied()
            .filter(|slot| slot.0 != Term::NONE)
    }

    /// The slot that holds the term, or the empty one where it belongs.
    #[inline(always)]
    fn place(&self, term: Term) -> usize {
        let mut place = term.slot(self.slots.len());
        while (self.slots[place].0 != term) & (self.slots[place].0 != Term::NONE) {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    /// Makes room for `more` terms.
    #[cold]
    pub(crate) fn reserve(&mut self, more: usize) {
        if (self.len + more) * 3 <= self.slots.len() * 2 {
            return;
        }
        let mut larger = Self {
            len: self.len,
            ..Self::with_capacity(self.len + more)
        };
        for entry in self.entries() {
            let place = larger.place(entry.0);
            larger.slots[place] = entry;
        }
        *self = larger;
    }
}
