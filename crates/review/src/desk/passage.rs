//! Text cut into plain and highlighted runs, so that the page needs neither markup nor offsets.

use std::ops::Range;

use serde::Serialize;

/// How much a snippet shows on each side of its focus.
const CONTEXT_BYTES: usize = 110;

/// Why words are highlighted. Where two reasons overlap, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mark {
    Against,
    For,
    Match,
}

/// A stretch of text to highlight. Its ends lie on character boundaries.
pub(super) struct Highlight {
    pub span: Range<usize>,
    pub mark: Mark,
}

/// Text that has one mark, or none. The page gets it as a pair.
#[derive(Debug, Serialize)]
pub(super) struct Run(String, Option<Mark>);

impl Run {
    pub(super) fn plain(text: &str) -> Self {
        Self(text.to_owned(), None)
    }
}

/// The part of `text` within `window`.
pub(super) fn runs(text: &str, window: Range<usize>, highlights: &[Highlight]) -> Vec<Run> {
    let mut mark_of_byte = vec![None; text.len()];
    for highlight in highlights {
        for mark in &mut mark_of_byte[highlight.span.clone()] {
            *mark = Some(highlight.mark).max(*mark);
        }
    }

    let mut runs = Vec::new();
    let mut start = window.start;
    for same_marks in mark_of_byte[window].chunk_by(|a, b| a == b) {
        let end = start + same_marks.len();
        runs.push(Run(text[start..end].to_owned(), same_marks[0]));
        start = end;
    }
    runs
}

/// A line or two around `focus`, cut between words.
pub(super) fn snippet(text: &str, focus: Range<usize>, highlights: &[Highlight]) -> Vec<Run> {
    let mut from = text.floor_char_boundary(focus.start.saturating_sub(CONTEXT_BYTES));
    let mut to = text.ceil_char_boundary(focus.end + CONTEXT_BYTES);
    if from > 0
        && let Some(space) = text[from..focus.start].find(' ')
    {
        from += space + 1;
    }
    if to < text.len()
        && let Some(space) = text[focus.end..to].rfind(' ')
    {
        to = focus.end + space;
    }

    let mut snippet = runs(text, from..to, highlights);
    if from > 0 {
        snippet.insert(0, Run::plain("…"));
    }
    if to < text.len() {
        snippet.push(Run::plain("…"));
    }
    snippet
}
