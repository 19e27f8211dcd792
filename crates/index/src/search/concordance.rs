//! Matches with the words around them.

use std::ops::Range;

use oldbailey_corpus::{Document, on_one_line};

/// One document's part of a concordance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Concordance {
    /// The document, without its text.
    pub document: Document,
    /// A line for each match. A document that was found by its fields alone has one line, with no
    /// match and its first words on the right.
    pub lines: Vec<Line>,
}

/// A match in its context. Each part is on one line, with single spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The whole words before the match.
    pub left: String,
    /// The match, as it is spelled in the document.
    pub matched: String,
    /// The whole words after it.
    pub right: String,
    /// The match's bytes in the document's text.
    pub span: Range<usize>,
}

impl Concordance {
    pub(super) fn new(
        document: Document,
        text: &str,
        matches: &[Range<usize>],
        width: usize,
    ) -> Self {
        let line = |span: &Range<usize>| Line {
            left: on_one_line(last_words(&text[..span.start], width)),
            matched: on_one_line(&text[span.clone()]),
            right: on_one_line(first_words(&text[span.end..], width)),
            span: span.clone(),
        };
        let mut lines: Vec<Line> = matches.iter().map(line).collect();
        if lines.is_empty() {
            lines.push(line(&(0..0)));
        }
        Self { document, lines }
    }
}

/// The end of `text` in `width` characters, without a broken word unless there is no other.
fn last_words(text: &str, width: usize) -> &str {
    let text = text.trim_end();
    let Some((start, before)) = text.char_indices().nth_back(width) else {
        return text;
    };
    match text[start..].split_once(char::is_whitespace) {
        Some((_, words)) => words,
        None => &text[start + before.len_utf8()..],
    }
}

fn first_words(text: &str, width: usize) -> &str {
    let text = text.trim_start();
    let Some((end, after)) = text.char_indices().nth(width) else {
        return text;
    };
    match text[..end + after.len_utf8()].rsplit_once(char::is_whitespace) {
        Some((words, _)) => words,
        None => &text[..end],
    }
}
