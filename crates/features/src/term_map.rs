//! A hash table for millions of terms.

use std::hint::black_box;

use crate::term::Term;

/// A map from terms, for when there are far too many for the cache.
///
/// A general hash map waits for memory twice on every lookup. This one finds a term in one cache
/// line, and can [`fetch`](Self::fetch) the lines of a whole text at once.
#[derive(Clone, Debug)]
pub(crate) struct TermMap<V> {
    slots: Vec<Slot<V>>,
    len: usize,
}

/// An empty slot has [`Term::NONE`].
#[derive(Clone, Copy, Debug)]
struct Slot<V> {
    term: Term,
    value: V,
}

impl<V: Copy + Default> TermMap<V> {
    pub(crate) fn with_capacity(terms: usize) -> Self {
        let empty = Slot {
            term: Term::NONE,
            value: V::default(),
        };
        Self {
            slots: vec![empty; (terms * 3 / 2 + 2).next_power_of_two()],
            len: 0,
        }
    }

    /// Brings the terms' slots into the cache. With no branch to mispredict, the waits overlap.
    pub(crate) fn fetch(&self, terms: &[Term]) {
        let mut mixed = 0;
        for term in terms {
            mixed ^= self.slots[term.slot(self.slots.len())].term.bits();
        }
        // Without a use for the result, the compiler would leave the reads out.
        black_box(mixed);
    }

    #[inline]
    pub(crate) fn get(&self, term: Term) -> Option<V> {
        let slot = self.slots[self.place(term)];
        (slot.term == term).then_some(slot.value)
    }

    /// The term's value, which `new` gives if it has none yet.
    #[inline]
    pub(crate) fn get_or_insert(&mut self, term: Term, new: impl FnOnce() -> V) -> &mut V {
        if (self.len + 1) * 3 > self.slots.len() * 2 {
            self.reserve(1);
        }
        let place = self.place(term);
        if self.slots[place].term != term {
            self.slots[place] = Slot { term, value: new() };
            self.len += 1;
        }
        &mut self.slots[place].value
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (Term, V)> {
        let filled = self.slots.iter().filter(|slot| slot.term != Term::NONE);
        filled.map(|slot| (slot.term, slot.value))
    }

    /// The slot that holds the term, or the empty one where it belongs.
    #[inline(always)]
    fn place(&self, term: Term) -> usize {
        let mut place = term.slot(self.slots.len());
        while (self.slots[place].term != term) & (self.slots[place].term != Term::NONE) {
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
        for (term, value) in self.entries() {
            let place = larger.place(term);
            larger.slots[place] = Slot { term, value };
        }
        *self = larger;
    }
}
