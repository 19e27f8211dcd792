//! A document's tokens, and the paragraphs that tie them to its text.

use std::ops::Range;

use oldbailey_corpus::Origin;
use oldbailey_features::{Analyser, NumberedText, Tokeniser};
use serde::{Deserialize, Serialize};

/// Only paragraphs keep their offsets. Those of tokens would double the size, and are quickly found
/// again within the few paragraphs that match.
#[derive(Serialize, Deserialize)]
pub(crate) struct Analysed {
    #[serde(with = "super::packed")]
    pub tokens: Vec<u32>,
    lead: usize,
    /// Where each paragraph after the first starts.
    breaks: Vec<Place>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Place {
    token: usize,
    byte: usize,
}

impl Analysed {
    pub(crate) fn new(tokeniser: &mut Tokeniser, text: &str, origin: Origin) -> Self {
        let tokenised = tokeniser.tokenise(text);
        let mut breaks: Vec<Place> = Vec::new();
        for line_end in memchr::memchr_iter(b'\n', text.as_bytes()) {
            if !ends_paragraph(&text[line_end + 1..], origin) {
                continue;
            }
            let token = tokenised.tokens_before(line_end);
            let last_break = breaks.last().map_or(0, |place| place.token);
            if last_break < token && token < tokenised.text.tokens.len() {
                let byte = tokenised.span(token).start;
                breaks.push(Place { token, byte });
            }
        }
        let NumberedText { tokens, lead } = tokenised.text;
        Self {
            tokens: tokens.into_vec(),
            lead,
            breaks,
        }
    }

    /// Whether it can be used without a panic, with a dictionary of this size.
    pub(super) fn is_sound(&self, distinct_tokens: usize) -> bool {
        let highest = self.tokens.iter().copied().max();
        highest.is_none_or(|token| (token as usize) < distinct_tokens)
            && self.lead <= self.tokens.len()
            && self.breaks.is_sorted_by_key(|place| place.token)
            && self.breaks.iter().all(|it| it.token <= self.tokens.len())
    }

    /// The place after the last token of the paragraph that has the token at `place`.
    pub(crate) fn end_of_paragraph(&self, place: usize) -> usize {
        let next = self.breaks.get(self.paragraph_of(place));
        next.map_or(self.tokens.len(), |next| next.token)
    }

    /// The place of the first token of the paragraph that has the token at `place`.
    pub(crate) fn start_of_paragraph(&self, place: usize) -> usize {
        self.start_of(self.paragraph_of(place)).token
    }

    /// The bytes of `text` for runs of tokens, which are in order and each within a paragraph.
    pub(crate) fn offsets(&self, text: &str, runs: &[Range<usize>]) -> Vec<Range<usize>> {
        let paragraph_of = |run: &Range<usize>| self.paragraph_of(run.start);
        let mut offsets = Vec::with_capacity(runs.len());
        for runs in runs.chunk_by(|a, b| paragraph_of(a) == paragraph_of(b)) {
            let paragraph = paragraph_of(&runs[0]);
            let start = self.start_of(paragraph);
            let end = self.breaks.get(paragraph).map_or(text.len(), |it| it.byte);
            let spans = Analyser::default().spans(text.get(start.byte..end).unwrap_or_default());
            for run in runs {
                let first = spans.get(run.start - start.token);
                if let Some((first, last)) = first.zip(spans.get(run.end - 1 - start.token)) {
                    offsets.push(start.byte + first.start..start.byte + last.end);
                }
            }
        }
        offsets
    }

    pub(crate) fn into_numbered(self) -> NumberedText {
        NumberedText {
            tokens: self.tokens.into(),
            lead: self.lead,
        }
    }

    fn paragraph_of(&self, place: usize) -> usize {
        self.breaks.partition_point(|start| start.token <= place)
    }

    fn start_of(&self, paragraph: usize) -> Place {
        let previous = paragraph.checked_sub(1);
        previous.map_or_else(Place::default, |previous| self.breaks[previous])
    }
}

/// A trial has a paragraph on each line. A user's text may break its lines anywhere, as scanned
/// pages do, so only a blank line ends a paragraph.
fn ends_paragraph(after_line_end: &str, origin: Origin) -> bool {
    let next_line = after_line_end.trim_start_matches([' ', '\t', '\r']);
    origin.is_old_bailey() || next_line.starts_with('\n')
}
