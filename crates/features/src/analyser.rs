//! Text to tokens, with their offsets. Every call into `tokenizers` is here, because the interface
//! that gives spans without a full encoding is hidden from its docs and may move.

use std::borrow::Cow;
use std::ops::Range;

use multiversion::multiversion;
use tokenizers::normalizers::Lowercase;
use tokenizers::pipeline::{Normalize, PreTokenize, PreTokenizerScratch, Span};
use tokenizers::pre_tokenizers::Whitespace;
use unicode_normalization::UnicodeNormalization;

use crate::folding;

/// Spaces after the text, so that any token's first bytes can be read as one integer.
const PADDING: usize = size_of::<u128>();

/// A token of this many bytes leaves room for its number in the same integer.
pub(crate) const LONGEST_PACKED: usize = size_of::<u128>() - size_of::<u32>();

/// Spans have 32-bit offsets; text past this many bytes is not read.
const LONGEST_TEXT: usize = 1 << 31;

/// How text is cut into tokens: runs of letters and digits in lower case, and runs of other marks.
///
/// ```
/// use oldbailey_features::Analyser;
///
/// let tokens = Analyser::default().tokens("The Pri-\nſoner’s");
/// let words: Vec<&str> = tokens.iter().map(|token| token.word.as_str()).collect();
/// assert_eq!(words, ["the", "prisoner", "'", "s"]);
/// assert_eq!(tokens[1].span, 4..15);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analyser {
    /// Whether what a reader takes to be the same word becomes the same token: long s, ligatures,
    /// wide letters, soft and line-end hyphens, and kinds of quotation mark. Each Chinese or
    /// Japanese character is then a token too. It is on by default.
    pub folding: bool,
}

impl Default for Analyser {
    fn default() -> Self {
        Self { folding: true }
    }
}

/// A word or a run of marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its spelling after analysis.
    pub word: String,
    /// The bytes that it came from.
    pub span: Range<usize>,
}

/// Whether a token is a word or a number, and not a run of marks.
#[inline]
pub fn is_word(token: &str) -> bool {
    token.starts_with(char::is_alphanumeric)
}

impl Analyser {
    /// The tokens of one text. [`Tokens`](crate::Tokens) is far quicker for many.
    pub fn tokens(self, text: &str) -> Vec<Token> {
        let mut splitter = Splitter::new(self);
        let split = splitter.split(text);
        let token = |span: Range<usize>| Token {
            word: split.word(span.clone()).into_owned(),
            span,
        };
        split.spans().map(token).collect()
    }

    /// Where each token of a text is, in bytes.
    pub fn spans(self, text: &str) -> Vec<Range<usize>> {
        Splitter::new(self).split(text).spans().collect()
    }
}

/// An analyser at work, with buffers that it reuses.
pub(crate) struct Splitter {
    analyser: Analyser,
    lower: Vec<u8>,
    spans: Vec<Span>,
    scratch: PreTokenizerScratch,
}

/// A text with its ASCII in lower case, and where its tokens are. Offsets are the original's.
pub(crate) struct Split<'a> {
    analyser: Analyser,
    lower: &'a str,
    spans: &'a [Span],
}

impl Splitter {
    pub(crate) fn new(analyser: Analyser) -> Self {
        Self {
            analyser,
            lower: Vec::new(),
            spans: Vec::new(),
            scratch: PreTokenizerScratch::default(),
        }
    }

    pub(crate) fn split(&mut self, text: &str) -> Split<'_> {
        let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
        self.lower.resize(text.len(), 0);
        write_lower_ascii(text.as_bytes(), &mut self.lower);
        self.lower.extend([b' '; PADDING]);
        let lower = simdutf8::basic::from_utf8(&self.lower).expect("only ASCII was changed");
        self.spans.clear();
        Whitespace
            .pre_tokenize(lower, &mut self.scratch, &mut self.spans)
            .expect("splitting on white space cannot fail");
        if self.analyser.folding && folding::may_move_boundaries(text) {
            let spans = self.spans.drain(..).map(|span| span.range());
            let moved = folding::move_boundaries(text, spans);
            self.spans.extend(moved.into_iter().map(|span| Span {
                start: span.start as u32,
                end: span.end as u32,
            }));
        }
        Split {
            analyser: self.analyser,
            lower,
            spans: &self.spans,
        }
    }
}

/// `tokenizers` counts `_` as a letter and control characters as marks; here they part words.
#[multiversion(targets = "simd")]
fn write_lower_ascii(text: &[u8], lower: &mut [u8]) {
    for (lower, &byte) in lower.iter_mut().zip(text) {
        let parts_words = (byte < b' ') | (byte == b'_') | (byte == 0x7f);
        *lower = if parts_words {
            b' '
        } else {
            byte.to_ascii_lowercase()
        };
    }
}

impl Split<'_> {
    pub(crate) fn spans(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.spans.iter().map(|span| span.range())
    }

    pub(crate) fn span(&self, place: usize) -> Range<usize> {
        self.spans[place].range()
    }

    /// How many tokens start before the byte at `offset`.
    pub(crate) fn tokens_before(&self, offset: usize) -> usize {
        self.spans
            .partition_point(|span| span.range().start < offset)
    }

    /// A short token's bytes as one integer, which is far quicker to look up than a string.
    #[inline]
    pub(crate) fn packed(&self, span: &Range<usize>) -> Option<u128> {
        let unused = PADDING - Some(span.len()).filter(|&it| it <= LONGEST_PACKED)?;
        let bytes = self.lower.as_bytes()[span.start..].first_chunk()?;
        Some(u128::from_le_bytes(*bytes) & (u128::MAX >> (8 * unused)))
    }

    /// The token's spelling after analysis.
    pub(crate) fn word(&self, span: Range<usize>) -> Cow<'_, str> {
        let token = &self.lower[span];
        // Only a word that was joined across a line's end has a space in it.
        if token.is_ascii() && !token.contains(' ') {
            return token.into();
        }
        if self.analyser.folding {
            return folding::fold(token).into();
        }
        let lower = Lowercase
            .normalize(token)
            .expect("lower-casing cannot fail");
        lower.nfc().collect()
    }
}
