//! The recipes: which terms of a text each one takes, and with what values.

use crate::words::Kind;

/// Which features a text has.
///
/// Content words are words less English stop words and the numerals 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// Each content word, once.
    ContentWords,
    /// Each pair of neighbours among the content words, once.
    ContentPairs,
    /// This many content words with the highest [`tf_idf`]; ties go alphabetically.
    KeyWords(usize),
    /// The content pairs that contain one of that many key words.
    KeyPairs(usize),
    /// Every word, with the number of times that it occurs.
    WordCounts,
    /// Words, marks, stems and pairs in three layers, each scaled to a fixed length: the first
    /// paragraph, the opening words fading with position, and the whole text by tf-idf.
    Layered,
    /// The same in two thirds of the memory: after the opening, it pairs only content words.
    LightLayered,
}

impl Recipe {
    pub(crate) fn reads_only_content(self) -> bool {
        !self.is_layered() && self != Self::WordCounts
    }

    pub(crate) fn is_layered(self) -> bool {
        self.least_kind_in_pairs().is_some()
    }

    /// For a layered recipe, the lowest kind of token that is paired after the opening.
    pub(crate) fn least_kind_in_pairs(self) -> Option<Kind> {
        match self {
            Self::Layered => Some(Kind::Stop),
            Self::LightLayered => Some(Kind::Number),
            _ => None,
        }
    }

    pub(crate) fn takes_pairs(self) -> bool {
        matches!(self, Self::ContentPairs | Self::KeyPairs(_))
    }

    /// Whether a term's value is the number of times that it occurs, and not just 1.
    pub(crate) fn counts_repeats(self) -> bool {
        self == Self::WordCounts
    }

    /// Whether a text's terms depend on the other texts, so that all must be at hand.
    pub fn needs_all_texts(self) -> bool {
        self.is_layered() || self.ranks_words()
    }

    pub(crate) fn ranks_words(self) -> bool {
        matches!(self, Self::KeyWords(_) | Self::KeyPairs(_))
    }
}

/// Turkel's weight for a word: ln(occurrences + 1) · ln(texts / texts with the word).
pub fn tf_idf(occurrences: u32, texts_with_word: u32, texts: u32) -> f64 {
    (f64::from(occurrences) + 1.0).ln() * (f64::from(texts) / f64::from(texts_with_word)).ln()
}
