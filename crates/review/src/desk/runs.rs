//! Text cut into plain and highlighted runs, so that the page needs no markup.

use std::ops::Range;

use oldbailey_corpus::{Document, stray_spaces};
use serde::Serialize;

/// Why words are highlighted. Where two reasons overlap, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Reason {
    Against,
    For,
    Match,
    /// A space that the page does not show. It stays in the text, so that every offset holds.
    Stray,
}

/// A stretch of text to highlight. Its ends lie on character boundaries.
pub(super) struct Highlight {
    pub span: Range<usize>,
    pub reason: Reason,
}

/// Text that has one reason, or none. The page gets it as a pair.
#[derive(Debug, Serialize)]
pub(super) struct Run(String, Option<Reason>);

impl Run {
    pub(super) fn plain(text: &str) -> Self {
        Self(text.to_owned(), None)
    }
}

/// The spaces that the Proceedings' markup leaves before marks. A user's own spacing is left alone.
pub(super) fn stray_spaces_in(document: &Document) -> impl Iterator<Item = Highlight> {
    let text = if document.origin.is_old_bailey() {
        document.text.as_str()
    } else {
        ""
    };
    stray_spaces(text).map(|space| Highlight {
        span: space..space + 1,
        reason: Reason::Stray,
    })
}

/// The part of `text` within `window`.
pub(super) fn runs(text: &str, window: Range<usize>, highlights: &[Highlight]) -> Vec<Run> {
    let mut reason_of_byte = vec![None; window.len()];
    let within = |offset: usize| offset.clamp(window.start, window.end) - window.start;
    for highlight in highlights {
        for reason in &mut reason_of_byte[within(highlight.span.start)..within(highlight.span.end)]
        {
            *reason = Some(highlight.reason).max(*reason);
        }
    }

    let mut runs = Vec::new();
    let mut start = window.start;
    for alike in reason_of_byte.chunk_by(|a, b| a == b) {
        let end = start + alike.len();
        runs.push(Run(text[start..end].to_owned(), alike[0]));
        start = end;
    }
    runs
}
