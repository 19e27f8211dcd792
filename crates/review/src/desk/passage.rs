//! Text cut into plain and highlighted runs, so that the page needs neither markup nor offsets.

use std::ops::Range;

use serde::Serialize;

/// Why words are highlighted. Where two reasons overlap, the later one here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mark {
    Against,
    For,
    Match,
}

#[derive(Debug, Serialize)]
pub(super) struct Run(String, Option<Mark>);

impl Run {
    pub(super) fn plain(text: &str) -> Self {
        Self(text.to_owned(), None)
    }
}

/// The part of `text` within `window`. Every range lies on character boundaries.
pub(super) fn runs(text: &str, window: Range<usize>, marks: &[(Range<usize>, Mark)]) -> Vec<Run> {
    let mut painted = vec![None; text.len()];
    for (span, mark) in marks {
        for byte in &mut painted[span.clone()] {
            *byte = Some(*mark).max(*byte);
        }
    }
    let mut rest = &text[window.clone()];
    let runs = painted[window].chunk_by(|a, b| a == b).map(|bytes| {
        let run;
        (run, rest) = rest.split_at(bytes.len());
        Run(run.to_owned(), bytes[0])
    });
    runs.collect()
}

/// A line or two around `focus`, cut between words.
pub(super) fn snippet(text: &str, focus: Range<usize>, marks: &[(Range<usize>, Mark)]) -> Vec<Run> {
    const CONTEXT: usize = 110;
    let Range { start, end } = focus;
    let mut from = text.floor_char_boundary(start.saturating_sub(CONTEXT));
    let mut to = text.ceil_char_boundary(end + CONTEXT);
    let cut = |is_cut: bool| is_cut.then(|| Run::plain("…"));
    let (before, after) = (cut(from > 0), cut(to < text.len()));
    if before.is_some() {
        from += text[from..start].find(' ').map_or(0, |space| space + 1);
    }
    if after.is_some() {
        to = text[end..to].rfind(' ').map_or(to, |space| end + space);
    }
    before
        .into_iter()
        .chain(runs(text, from..to, marks))
        .chain(after)
        .collect()
}
