//! Texts to numbered tokens, one text after another.

use std::ops::Range;

use crate::analyser::{Analyser, LONGEST_PACKED, Split, Splitter};
use crate::lexicon::Lexicon;
use crate::term::slot_of;

/// A first line with fewer tokens is a heading, so the lead goes on to the next line.
const SHORTEST_LEAD: usize = 20;
const LONGEST_LEAD: usize = 250;

/// A text's tokens, by their numbers in a [`Lexicon`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NumberedText {
    /// The words and marks, in order.
    pub tokens: Box<[u32]>,
    /// How many of them make up the first paragraph.
    pub lead: usize,
}

/// Applies an [`Analyser`], and numbers the tokens in the order in which they first appear.
pub struct Tokeniser {
    splitter: Splitter,
    lexicon: Lexicon,
    /// By hash. Nearly every token is found here, without a look at the lexicon.
    recent: Vec<RecentToken>,
}

/// A token's packed bytes, with its number above them. Four of these fill a cache line.
#[derive(Clone, Copy, Default)]
struct RecentToken(u128);

impl RecentToken {
    const PACKED_BITS: usize = 8 * LONGEST_PACKED;

    fn new(packed: u128, number: u32) -> Self {
        Self(packed | u128::from(number) << Self::PACKED_BITS)
    }

    fn packed(self) -> u128 {
        self.0 & ((1 << Self::PACKED_BITS) - 1)
    }

    fn number(self) -> u32 {
        (self.0 >> Self::PACKED_BITS) as u32
    }
}

/// The text that a [`Tokeniser`] has just read, with the places of its tokens.
pub struct Tokenised<'a> {
    /// The tokens.
    pub text: NumberedText,
    split: Split<'a>,
}

impl Tokeniser {
    /// One that is sized for about this many bytes of text. It can take more.
    pub fn new(analyser: Analyser, bytes: usize) -> Self {
        let slots = (bytes / 4).clamp(2, 1 << 16).next_power_of_two();
        Self {
            splitter: Splitter::new(analyser),
            lexicon: Lexicon::default(),
            recent: vec![RecentToken::default(); slots],
        }
    }

    /// Cuts a text into tokens, and adds the new ones to the lexicon.
    pub fn tokenise(&mut self, text: &str) -> Tokenised<'_> {
        let split = self.splitter.split(text);
        let (lexicon, recent) = (&mut self.lexicon, &mut self.recent[..]);
        let number_of = |span: Range<usize>| {
            let Some(packed) = split.packed(&span) else {
                return lexicon.intern(&split.word(span));
            };
            let hash = packed as u64 ^ (packed >> 61) as u64;
            let slot = &mut recent[slot_of(hash, recent.len())];
            if slot.packed() != packed {
                let number = lexicon.intern(&split.word(span));
                *slot = RecentToken::new(packed, number);
            }
            slot.number()
        };
        let text = NumberedText {
            tokens: split.spans().map(number_of).collect(),
            lead: lead(text, &split),
        };
        Tokenised { text, split }
    }

    /// The spelling of every token so far.
    pub fn into_lexicon(self) -> Lexicon {
        self.lexicon
    }
}

impl Tokenised<'_> {
    /// How many tokens start before the byte at `offset`.
    pub fn tokens_before(&self, offset: usize) -> usize {
        self.split.tokens_before(offset)
    }

    /// The bytes that the token at this place came from.
    pub fn span(&self, place: usize) -> Range<usize> {
        self.split.span(place)
    }
}

fn lead(text: &str, split: &Split<'_>) -> usize {
    text.match_indices('\n')
        .map(|(line_end, _)| split.tokens_before(line_end))
        .find(|&tokens| tokens >= SHORTEST_LEAD)
        .unwrap_or(split.spans().len())
        .min(LONGEST_LEAD)
}
