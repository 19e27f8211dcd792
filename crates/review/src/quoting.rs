//! Where a mark starts and ends. It is made of whole words, however it was selected or typed, so
//! that it can be found again and is the same after an export and an import.

use std::ops::Range;

use oldbailey_features::{Analyser, is_word};
use oldbailey_themes::Quote;

use crate::project::schema::v2::Event;

/// These change the meaning of a number, so a quotation keeps them.
const SIGNS_BEFORE: [char; 3] = ['£', '$', '€'];
const SIGNS_AFTER: [char; 1] = ['%'];

/// The bytes of context to keep on each side when a quotation's usual context is not enough.
const LONGER_CONTEXTS: [usize; 2] = [400, 4000];

/// The quotation of some whole words, with enough context to lead back to this occurrence of them.
/// The counts of an indictment repeat each other at length.
pub(crate) fn quote_at(text: &str, words: Range<usize>) -> Quote {
    let mut quote = Quote::of(text, words.clone());
    for context in LONGER_CONTEXTS {
        let found = quote.locate(text).map(|found| with_signs(text, found));
        if found.as_ref() == Some(&words) {
            break;
        }
        let from = text.floor_char_boundary(words.start.saturating_sub(context));
        let to = text.ceil_char_boundary(words.end + context);
        quote.before = text[from..words.start].to_owned();
        quote.after = text[words.end..to].to_owned();
    }
    quote
}

/// From the first to the last word that has any of these bytes, if one has.
pub(crate) fn whole_words(text: &str, bytes: Range<usize>) -> Option<Range<usize>> {
    let mut words = Analyser::default().tokens(text);
    words.retain(|token| {
        is_word(&token.word) && token.span.start.max(bytes.start) < token.span.end.min(bytes.end)
    });
    let span = words.first()?.span.start..words.last()?.span.end;
    Some(with_signs(text, span))
}

/// Some whole words, with any sign that belongs to the first or the last.
pub(crate) fn with_signs(text: &str, words: Range<usize>) -> Range<usize> {
    let before = text[..words.start].trim_end_matches(SIGNS_BEFORE);
    let after = text[words.end..].trim_start_matches(SIGNS_AFTER);
    before.len()..text.len() - after.len()
}

/// The entry that records a mark under this decision.
pub(crate) fn mark_event(key: &str, decision: u32, quote: Quote) -> Event {
    Event::Mark {
        document: key.to_owned(),
        decision,
        quote: quote.into(),
    }
}
