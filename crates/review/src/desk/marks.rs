//! Marking passages, and showing the marks.

use oldbailey_themes::Quote;
use serde::Deserialize;

use super::Desk;
use super::source::Source;
use super::spans::{PageSpan, text_digest};
use crate::error::Error;
use crate::quoting::{quote_at, whole_words};
use crate::session::{Choice, MarkName, Saved};
use crate::verdict::Verdict;

/// The words to mark. The page sends their place, since a whole trial would not fit in a request.
#[derive(Deserialize)]
pub(super) struct Selection {
    span: PageSpan,
    /// That of the text which the reader was shown.
    digest: String,
}

#[derive(Deserialize)]
pub(crate) struct MarkRequest {
    id: String,
    selection: Selection,
    /// The verdict that the reader was shown.
    seen: Option<Verdict>,
    source: Source,
}

impl Desk {
    /// Marks a passage, and makes its document relevant if it is not so already.
    pub(crate) fn mark(&self, request: MarkRequest) -> Result<Saved, Error> {
        let position = self.catalogue.position(&request.id)?;
        let choice = Choice {
            verdict: Verdict::Relevant,
            // Only a verdict that she has seen is decided afresh, and this one need not be.
            seen: request.seen.filter(|&seen| seen != Verdict::Relevant),
            chosen: request.source.chosen(),
            query: request.source.query(),
            quote: Some(self.quote(position, &request.selection)?),
        };
        let saved = self.session().decide(position, choice)?;
        self.update_ranking()?;
        Ok(saved)
    }

    pub(crate) fn unmark(&self, name: MarkName) -> Result<(), Error> {
        self.session().unmark(&name)?;
        self.update_ranking()
    }

    pub(crate) fn restore(&self, name: MarkName) -> Result<(), Error> {
        self.session().restore(&name)?;
        self.update_ranking()
    }

    pub(super) fn quote(&self, position: usize, selection: &Selection) -> Result<Quote, Error> {
        let text = self.catalogue.collection.text(position)?;
        if selection.digest != text_digest(&text) {
            let message = "The text has changed since it was shown. Choose the words again.";
            return Err(Error::Overtaken(message.to_owned()));
        }
        let refuse = |message: &str| Error::Refused(message.to_owned());
        let bytes = selection.span.bytes(&text);
        let bytes = bytes.ok_or_else(|| refuse("That is no part of the text."))?;
        let words = whole_words(&text, bytes);
        let words = words.ok_or_else(|| refuse("A mark needs at least one word."))?;
        Ok(quote_at(&text, words))
    }
}
