//! A word or pair as one integer.

/// A word or a pair of words, in one layer of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term(u64);

impl Term {
    const WORD_BITS: u32 = 31;
    const NO_WORD: u32 = (1 << Self::WORD_BITS) - 1;
    /// In a layer that no recipe has.
    pub(crate) const NONE: Self = Self(u64::MAX);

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

    /// Its first word, and the second of a pair.
    pub(crate) fn words(self) -> (u32, Option<u32>) {
        let second = self.0 as u32 & Self::NO_WORD;
        let first = (self.0 >> Self::WORD_BITS) as u32 & Self::NO_WORD;
        (first, (second != Self::NO_WORD).then_some(second))
    }

    pub(crate) fn is_pair(self) -> bool {
        self.0 as u32 & Self::NO_WORD != Self::NO_WORD
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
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
