//! Limits on a vocabulary's size.

use crate::layers;
use crate::term::Term;

/// Which of a collection's terms become features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keep {
    /// A term must be in at least this many texts.
    pub fewest_texts: u32,
    /// The rarest terms go until no more than this many are left, apart from single words.
    pub most_features: usize,
    /// A single word in this many texts always stays, since it may be all that marks a rare label.
    pub fewest_texts_to_spare: u32,
}

impl Keep {
    /// Every term.
    pub const ALL: Self = Self {
        fewest_texts: 1,
        most_features: usize::MAX,
        fewest_texts_to_spare: 1,
    };

    /// Every term of a small collection. Of a large one, every word and the commoner of the rest,
    /// since rare pairs cost much time and memory and change few answers.
    pub fn in_proportion_to(texts: usize) -> Self {
        Self {
            most_features: (50_000 + 4 * texts).min(1_000_000),
            ..Self::ALL
        }
    }

    /// Whether a term stays even when there are too many features.
    pub(crate) fn spares(self, term: Term, texts_with_term: u32) -> bool {
        !term.is_pair()
            && layers::is_whole_text(term)
            && texts_with_term >= self.fewest_texts_to_spare
    }
}
