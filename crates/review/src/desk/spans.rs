//! Stretches of a text as the page counts them, which is in UTF-16 code units and not in bytes.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PageSpan {
    start: usize,
    end: usize,
}

impl PageSpan {
    pub(super) fn of(text: &str, bytes: Range<usize>) -> Self {
        let start = text[..bytes.start].encode_utf16().count();
        let end = start + text[bytes].encode_utf16().count();
        Self { start, end }
    }

    /// Its bytes, unless it runs backwards, lies outside the text or splits a character.
    pub(super) fn bytes(self, text: &str) -> Option<Range<usize>> {
        let start = bytes_in(text, self.start)?;
        let length = bytes_in(&text[start..], self.end.checked_sub(self.start)?)?;
        Some(start..start + length)
    }
}

/// How many bytes the text's first `units` take.
fn bytes_in(text: &str, units: usize) -> Option<usize> {
    let mut passed = 0;
    for (offset, character) in text.char_indices() {
        if passed == units {
            return Some(offset);
        }
        passed += character.len_utf16();
    }
    (passed == units).then_some(text.len())
}

/// Names the text that a span was counted in. A restart with another `--hide` changes a trial's
/// text under an open tab.
pub(super) fn text_digest(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}
