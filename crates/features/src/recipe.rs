//! The recipes: which terms of a text each one takes, and with what values.

use crate::tokeniser::NumberedText;
use crate::tokens::Tokens;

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
    /// The form of the texts that it extracts from.
    pub(crate) fn texts(self, tokens: &Tokens) -> &[NumberedText] {
        if self.is_layered() || self == Self::WordCounts {
            &tokens.texts
        } else {
            tokens.content()
        }
    }

    pub(crate) fn is_layered(self) -> bool {
        matches!(self, Self::Layered | Self::LightLayered)
    }

    pub(crate) fn ranks_words(self) -> bool {
        matches!(self, Self::KeyWords(_) | Self::KeyPairs(_))
    }
}

/// Turkel's weight for a word: ln(occurrences + 1) · ln(texts / texts with the word).
pub fn tf_idf(occurrences: u32, texts_with_word: u32, texts: u32) -> f64 {
    (f64::from(occurrences) + 1.0).ln() * (f64::from(texts) / f64::from(texts_with_word)).ln()
}
