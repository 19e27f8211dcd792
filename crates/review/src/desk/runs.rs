//! Text cut into plain and highlighted runs, so that the page needs no markup.

use std::ops::Range;

use serde::Serialize;

/// Why words are highlighted. Where two reasons overlap, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Reason {
    Against,
    For,
    Match,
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

/// The part of `text` within `window`.
pub(super) fn runs(text: &str, window: Range<usize>, highlights: &[Highlight]) -> Vec<Run> {
    let mut reason_of_byte = vec![None; text.len()];
    for highlight in highlights {
        for reason in &mut reason_of_byte[highlight.span.clone()] {
            *reason = Some(highlight.reason).max(*reason);
        }
    }

    let mut runs = Vec::new();
    let mut start = window.start;
    for alike in reason_of_byte[window].chunk_by(|a, b| a == b) {
        let end = start + alike.len();
        runs.push(Run(text[start..end].to_owned(), alike[0]));
        start = end;
    }
    runs
}
