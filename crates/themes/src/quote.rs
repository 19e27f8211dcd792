//! A reader's quotation, and finding it again in a text.
//!
//! Only letters and digits are compared, after the analyser's folding. So spacing, case, accents,
//! quotation marks and broken words make no difference.

use std::ops::Range;

use oldbailey_features::{Analyser, is_word, without_accents};

/// How much is kept on each side, to tell one occurrence of the words from another.
const CONTEXT_CHARACTERS: usize = 40;
/// When the middle of a quotation has changed, this many bytes of its start and end must still stand.
const ANCHOR_BYTES: usize = 16;

/// Some words of a document, in a form that does not depend on offsets. It can be found again after
/// the text has been extracted differently, or parts of it hidden.
///
/// ```
/// use oldbailey_themes::Quote;
///
/// let quote = Quote::of("He was drunk. I was drunk too.", 20..25);
/// assert_eq!(quote.words, "drunk");
/// assert_eq!(Quote::find_typed("no no", "Ono no no"), Some(vec![4..9]));
/// assert_eq!(quote.locate("He was DRUNK—I was drunk, too"), Some(21..26));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quote {
    /// The quotation itself.
    pub words: String,
    /// The text just before it, if that is known.
    pub before: String,
    /// The text just after it.
    pub after: String,
}

impl Quote {
    /// These bytes of the text.
    ///
    /// # Panics
    /// If they are not whole characters of it.
    pub fn of(text: &str, span: Range<usize>) -> Self {
        let before = &text[..span.start];
        let start = before.char_indices().nth_back(CONTEXT_CHARACTERS - 1);
        Self {
            before: before[start.map_or(0, |(start, _)| start)..].to_owned(),
            after: text[span.end..].chars().take(CONTEXT_CHARACTERS).collect(),
            words: text[span].to_owned(),
        }
    }

    /// Where it stands in the text, even if words within it have been changed or hidden.
    pub fn locate(&self, text: &str) -> Option<Range<usize>> {
        self.locate_in(&Letters::of(text))
    }

    /// [`locate`](Self::locate) for several quotations from one text.
    pub fn locate_all<'a>(
        quotes: impl IntoIterator<Item = &'a Self>,
        text: &str,
    ) -> Vec<Option<Range<usize>>> {
        let letters = Letters::of(text);
        quotes
            .into_iter()
            .map(|quote| quote.locate_in(&letters))
            .collect()
    }

    /// The places of what a reader has typed or pasted, if all of it is in the text. It may be several
    /// quotations, with a line break or an ellipsis between them.
    pub fn find_typed(typed: &str, text: &str) -> Option<Vec<Range<usize>>> {
        let letters = Letters::of(text);
        let find = |words: &str| {
            let quote = Self {
                words: words.to_owned(),
                ..Self::default()
            };
            quote
                .find_whole(&letters)
                .map(|found| letters.span_of(found))
        };
        if let Some(whole) = find(typed) {
            return Some(vec![whole]);
        }
        let parted = typed.replace("...", "\n");
        let parts = parted
            .split(['\n', '…'])
            .filter(|part| part.contains(char::is_alphanumeric));
        let spans: Vec<_> = parts.map(find).collect::<Option<_>>()?;
        (!spans.is_empty()).then_some(spans)
    }

    fn locate_in(&self, text: &Letters) -> Option<Range<usize>> {
        let found = self
            .find_whole(text)
            .or_else(|| self.find_by_its_ends(text))?;
        Some(text.span_of(found))
    }

    /// The occurrence that is made of whole words and has most of the context around it.
    fn find_whole(&self, text: &Letters) -> Option<Range<usize>> {
        let [words, before, after] =
            [&self.words, &self.before, &self.after].map(|it| Letters::of(it).letters);
        if words.is_empty() {
            return None;
        }
        let all = text.letters.as_bytes();
        let mut best: Option<(Range<usize>, (bool, usize))> = None;
        // Occurrences may overlap, and the first of two may be the one that is not whole words.
        let next_from = |from: usize| Some(from + text.letters[from..].find(&words)?);
        let next_after = |&start: &usize| next_from(text.letters.ceil_char_boundary(start + 1));
        for start in std::iter::successors(next_from(0), next_after) {
            let found = start..start + words.len();
            let shared_before = all[..start]
                .iter()
                .rev()
                .zip(before.as_bytes().iter().rev());
            let shared_after = all[found.end..].iter().zip(after.as_bytes());
            let shared = shared_before.take_while(|(a, b)| a == b).count()
                + shared_after.take_while(|(a, b)| a == b).count();
            let merit = (text.is_whole_words(&found), shared);
            if best.as_ref().is_none_or(|(_, best)| merit > *best) {
                best = Some((found, merit));
            }
        }
        // A few letters from within other words are no quotation.
        best.filter(|(found, (is_whole, _))| *is_whole || found.len() >= ANCHOR_BYTES)
            .map(|(found, _)| found)
    }

    /// From its first letters to its last, or else whatever is between its contexts.
    fn find_by_its_ends(&self, text: &Letters) -> Option<Range<usize>> {
        let [words, before, after] =
            [&self.words, &self.before, &self.after].map(|it| Letters::of(it).letters);
        let only_place = |anchor: &str| {
            let mut places = text.letters.match_indices(anchor).map(|(place, _)| place);
            places
                .next()
                .filter(|_| anchor.len() >= ANCHOR_BYTES && places.next().is_none())
        };
        let head =
            |letters: &'_ str| letters[..letters.ceil_char_boundary(ANCHOR_BYTES)].to_owned();
        let tail = |letters: &'_ str| {
            letters[letters.floor_char_boundary(letters.len().saturating_sub(ANCHOR_BYTES))..]
                .to_owned()
        };
        let after_it = |anchor: String| Some(only_place(&anchor)? + anchor.len());
        let start = only_place(&head(&words)).or_else(|| after_it(tail(&before)))?;
        let end = after_it(tail(&words)).or_else(|| only_place(&head(&after)))?;
        (start < end && end - start <= 2 * words.len() + 4 * ANCHOR_BYTES).then_some(start..end)
    }
}

/// A text's folded words, run together.
struct Letters {
    letters: String,
    /// By word: where it starts among the letters, and its bytes in the text.
    starts: Vec<usize>,
    spans: Vec<Range<usize>>,
}

impl Letters {
    fn of(text: &str) -> Self {
        let mut all = Self {
            letters: String::new(),
            starts: Vec::new(),
            spans: Vec::new(),
        };
        for token in Analyser::default().tokens(text) {
            if is_word(&token.word) {
                all.starts.push(all.letters.len());
                all.spans.push(token.span);
                all.letters.push_str(&without_accents(&token.word));
            }
        }
        all
    }

    fn is_whole_words(&self, letters: &Range<usize>) -> bool {
        let is_boundary =
            |place: usize| place == self.letters.len() || self.starts.binary_search(&place).is_ok();
        is_boundary(letters.start) && is_boundary(letters.end)
    }

    /// The bytes of the text from the first to the last word that has any of these letters.
    fn span_of(&self, letters: Range<usize>) -> Range<usize> {
        let word_at = |place: usize| self.starts.partition_point(|&start| start <= place) - 1;
        self.spans[word_at(letters.start)].start..self.spans[word_at(letters.end - 1)].end
    }
}
