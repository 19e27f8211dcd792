//! A hit's matches, each with the words around it, as lines that can be marked.

use std::ops::Range;

use oldbailey_corpus::Document;
use serde::Serialize;

use super::runs::{Highlight, Reason, Run, runs, stray_spaces_in};
use super::spans::{PageSpan, text_digest};

const MOST_LINES: usize = 3;
/// How much a line shows on each side of its match.
const CONTEXT_BYTES: usize = 70;

#[derive(Serialize)]
pub(super) struct Concordance {
    lines: Vec<Line>,
    /// How many matches come after the last line.
    further_matches: usize,
    digest: String,
}

#[derive(Serialize)]
struct Line {
    text: Vec<Run>,
    /// How many of those runs come before its match.
    left: usize,
    /// All of its words, which are what a mark takes.
    span: PageSpan,
    /// Its match. A hit of fields alone has none, and its one line is its opening.
    focus: Option<PageSpan>,
}

impl Concordance {
    pub(super) fn new(document: &Document, matches: &[Range<usize>]) -> Self {
        let text = &document.text;
        let highlight = |span: &Range<usize>| Highlight {
            span: span.clone(),
            reason: Reason::Match,
        };
        let highlights = matches
            .iter()
            .map(highlight)
            .chain(stray_spaces_in(document));
        let highlights = Vec::from_iter(highlights);
        let mut concordance = Self {
            lines: Vec::new(),
            further_matches: 0,
            digest: text_digest(text),
        };
        if matches.is_empty() {
            concordance.lines.push(Line::new(text, None, &highlights));
        }
        // A match that is well inside the line before needs none of its own.
        let mut covered_to = 0;
        for found in matches {
            if found.end <= covered_to {
                continue;
            }
            if concordance.lines.len() == MOST_LINES {
                concordance.further_matches += 1;
                continue;
            }
            let line = Line::new(text, Some(found.clone()), &highlights);
            concordance.lines.push(line);
            covered_to = found.end + CONTEXT_BYTES * 3 / 4;
        }
        concordance
    }
}

impl Line {
    fn new(text: &str, focus: Option<Range<usize>>, highlights: &[Highlight]) -> Self {
        let opening = 0..text.floor_char_boundary(CONTEXT_BYTES);
        let window = words_around(text, focus.clone().unwrap_or(opening));
        let middle = focus.as_ref().map_or(window.start, |focus| focus.start);
        let mut shown = runs(text, window.start..middle, highlights);
        if window.start > 0 {
            shown.insert(0, Run::plain("…"));
        }
        let left = shown.len();
        shown.extend(runs(text, middle..window.end, highlights));
        if window.end < text.len() {
            shown.push(Run::plain("…"));
        }
        Self {
            text: shown,
            left,
            span: PageSpan::of(text, window),
            focus: focus.map(|focus| PageSpan::of(text, focus)),
        }
    }
}

/// `focus` and its context, cut between words.
fn words_around(text: &str, focus: Range<usize>) -> Range<usize> {
    let mut from = text.floor_char_boundary(focus.start.saturating_sub(CONTEXT_BYTES));
    let mut to = text.ceil_char_boundary(focus.end + CONTEXT_BYTES);
    if from > 0
        && let Some(space) = text[from..focus.start].find([' ', '\n'])
    {
        from += space + 1;
    }
    if to < text.len()
        && let Some(space) = text[focus.end..to].rfind([' ', '\n'])
    {
        to = focus.end + space;
    }
    from..to
}
