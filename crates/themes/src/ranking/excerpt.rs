//! Ties a document's running words to its text, and chooses a passage that is good to read.

use std::ops::Range;

use oldbailey_features::{Analyser, Tokeniser, is_word};

use super::units::WINDOW;

/// A passage's end moves by up to this many words, to reach the end of a sentence or clause.
const LEEWAY: usize = 8;

/// The bytes of each of a text's words. They are the same words as its units.
pub(super) struct WordSpans<'a> {
    text: &'a str,
    spans: Vec<Range<usize>>,
}

impl<'a> WordSpans<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let mut tokeniser = Tokeniser::new(Analyser::default(), text.len().min(4096));
        let tokenised = tokeniser.tokenise(text);
        let places = 0..tokenised.text.tokens.len();
        let all: Vec<Range<usize>> = places.map(|place| tokenised.span(place)).collect();
        let tokens = tokenised.text.tokens;
        let lexicon = tokeniser.into_lexicon();
        let is_word = |(_, token): &(_, &u32)| is_word(lexicon.word(**token));
        let words = all.into_iter().zip(&tokens).filter(is_word);
        Self {
            text,
            spans: words.map(|(span, _)| span).collect(),
        }
    }

    /// The places of the words that have any of these bytes.
    pub(super) fn words_in(&self, bytes: &Range<usize>) -> Range<usize> {
        let start = self.spans.partition_point(|span| span.end <= bytes.start);
        start
            ..self
                .spans
                .partition_point(|span| span.start < bytes.end)
                .max(start)
    }

    /// The bytes from the first of these words to the last.
    pub(super) fn bytes_of(&self, words: Range<usize>) -> Range<usize> {
        match self.spans.get(words).unwrap_or_default() {
            [] => 0..0,
            [only] => only.clone(),
            [first, .., last] => first.start..last.end,
        }
    }

    /// About a window's worth of words with `focus` in the middle, from one pause to another if it can be.
    pub(super) fn passage_around(&self, focus: Range<usize>) -> Range<usize> {
        let length = self.spans.len();
        let (focus_start, focus_end) = (focus.start.min(length), focus.end.min(length));
        let width = WINDOW.max(focus.len());
        let start = (focus_start + focus_end).saturating_sub(width) / 2;
        let start = start.min(length.saturating_sub(width));
        let end = length.min(start + width);
        let start = self.best_pause(
            start,
            start.saturating_sub(LEEWAY)..=focus_start.min(start + 2 * LEEWAY),
        );
        let end = self.best_pause(
            end,
            focus_end.max(end.saturating_sub(2 * LEEWAY))..=length.min(end + LEEWAY),
        );
        self.bytes_of(start..end)
    }

    /// The word among `places` that has the longest pause before it, and is nearest to `wanted`.
    fn best_pause(&self, wanted: usize, places: std::ops::RangeInclusive<usize>) -> usize {
        let pause = |place: usize| {
            if place == 0 || place == self.spans.len() {
                return 3;
            }
            match &self.text[self.spans[place - 1].end..self.spans[place].start] {
                gap if gap.contains('\n') && gap.contains(['.', '?', '!']) => 3,
                gap if gap.len() > 1 && gap.contains(['.', '?', '!', '—', ';', '。']) => 2,
                gap if gap.len() > 1 && gap.contains([',', ':']) => 1,
                _ => 0,
            }
        };
        let merit = |&place: &usize| (pause(place), std::cmp::Reverse(place.abs_diff(wanted)));
        places.max_by_key(merit).unwrap_or(wanted)
    }
}
