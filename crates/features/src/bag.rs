//! The distinct terms of one text.

use crate::term::Term;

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
}

impl Bag {
    pub(crate) fn clear(&mut self) {
        self.terms.clear();
        self.values.clear();
    }

    /// Prepares for up to `most` more terms, which can't be repeats of those already held.
    pub(crate) fn make_room(&mut self, most: usize) {
        let slots = (4 * most + 2).next_power_of_two();
        self.slots.clear();
        self.slots.resize(slots, 0);
    }

    /// Adds `first` as a new term's value, or `again` to that of a term already held.
    #[inline(always)]
    pub(crate) fn add(&mut self, term: Term, first: f32, again: f32) {
        let mut slot = term.slot(self.slots.len());
        while let Some(index) = (self.slots[slot] as usize).checked_sub(1) {
            if self.terms[index] == term {
                self.values[index] += again;
                return;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        self.push(term, first);
        self.slots[slot] = self.terms.len() as u32;
    }

    /// Adds a term that is known to be new.
    #[inline(always)]
    pub(crate) fn push(&mut self, term: Term, value: f32) {
        self.terms.push(term);
        self.values.push(value);
    }
}
