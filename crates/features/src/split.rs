//! Word boundaries and letter case. Every call into `tokenizers` is here, because the interface
//! that gives spans without a full encoding is hidden from its docs and may move.

use std::borrow::Cow;
use std::ops::Range;

use tokenizers::normalizers::Lowercase;
use tokenizers::pipeline::{Normalize, PreTokenize, PreTokenizerScratch, Span};
use tokenizers::pre_tokenizers::Whitespace;
use unicode_normalization::UnicodeNormalization;

/// Spaces after the text, so that any token's first bytes can be read as one integer.
const PADDING: usize = size_of::<u128>();

/// Spans have 32-bit offsets; text past this many bytes is not read.
const LONGEST_TEXT: usize = 1 << 31;

/// Cuts text into runs of letters and digits, and runs of other marks. Owns reusable buffers.
#[derive(Default)]
pub(crate) struct Splitter {
    folded: Vec<u8>,
    spans: Vec<Span>,
    scratch: PreTokenizerScratch,
}

/// A text with its ASCII in lower case, and where its tokens are. Offsets are the original's.
pub(crate) struct Split<'a> {
    folded: &'a str,
    spans: &'a [Span],
}

impl Splitter {
    pub(crate) fn split(&mut self, text: &str) -> Split<'_> {
        let text = &text[..text.floor_char_boundary(LONGEST_TEXT)];
        self.folded.clear();
        self.folded.extend(text.bytes().map(fold));
        self.folded.extend([b' '; PADDING]);
        let folded = simdutf8::basic::from_utf8(&self.folded).expect("only ASCII was changed");
        self.spans.clear();
        Whitespace
            .pre_tokenize(folded, &mut self.scratch, &mut self.spans)
            .expect("splitting on white space cannot fail");
        Split {
            folded,
            spans: &self.spans,
        }
    }
}

/// `tokenizers` counts `_` as a letter and control characters as marks; here they part words.
fn fold(byte: u8) -> u8 {
    if byte < b' ' || byte == b'_' || byte == 0x7f {
        b' '
    } else {
        byte.to_ascii_lowercase()
    }
}

impl Split<'_> {
    pub(crate) fn spans(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.spans.iter().map(|span| span.range())
    }

    /// How many tokens start before the byte at `offset`.
    pub(crate) fn tokens_before(&self, offset: usize) -> usize {
        self.spans
            .partition_point(|span| span.range().start < offset)
    }

    /// A short token's bytes as one integer, which is far quicker to look up than a string.
    #[inline]
    pub(crate) fn packed(&self, span: &Range<usize>) -> Option<u128> {
        let unused = PADDING.checked_sub(span.len())?;
        let bytes = self.folded.as_bytes()[span.start..].first_chunk()?;
        Some(u128::from_le_bytes(*bytes) & (u128::MAX >> (8 * unused)))
    }

    /// The token in lower case, with its accents composed.
    pub(crate) fn word(&self, span: Range<usize>) -> Cow<'_, str> {
        let token = &self.folded[span];
        if token.is_ascii() {
            return token.into();
        }
        Lowercase
            .normalize(token)
            .expect("lower-casing cannot fail")
            .nfc()
            .collect()
    }
}
