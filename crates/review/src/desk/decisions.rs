//! Taking decisions, taking them back, and writing notes.

use serde::{Deserialize, Serialize};

use super::Desk;
use super::marks::Selection;
use super::reading::ShownDocument;
use super::source::Source;
use crate::error::Error;
use crate::session::{Choice, DecisionName, Saved, Scope};
use crate::verdict::Verdict;

#[derive(Deserialize)]
pub(crate) struct DecideRequest {
    id: String,
    verdict: Verdict,
    /// The verdict that the reader was shown.
    seen: Option<Verdict>,
    source: Source,
    /// The passage that makes it relevant.
    selection: Option<Selection>,
}

#[derive(Serialize)]
pub(crate) struct Decided {
    #[serde(flatten)]
    saved: Saved,
    next: Option<ShownDocument>,
}

#[derive(Serialize)]
pub(crate) struct Undone {
    /// The reader goes back to where the document came from, so that a new decision records that.
    source: Source,
}

#[derive(Deserialize)]
pub(crate) struct LastDecidedRequest {
    /// The index of the draw to stay within.
    draw: Option<usize>,
}

#[derive(Deserialize)]
pub(crate) struct NoteRequest {
    id: String,
    text: String,
    /// The note that the reader was shown.
    seen: String,
}

impl Desk {
    pub(crate) fn decide(&self, scope: &Scope, request: DecideRequest) -> Result<Decided, Error> {
        let source = request.source;
        let position = self.catalogue.position(&request.id)?;
        let quote = request.selection.map(|it| self.quote(position, &it));
        let choice = Choice {
            verdict: request.verdict,
            seen: request.seen,
            chosen: source.chosen(),
            query: source.query(),
            quote: quote.transpose()?,
        };
        let saved = self.session().decide(position, choice)?;

        let mut next = self.next(scope, &source, Some(position), &self.background.latest())?;
        if next.is_none() && source == Source::Ranking {
            // The first find has just been made, and its ranking is still to come.
            next = self.first(scope, source)?;
        }
        Ok(Decided { saved, next })
    }

    pub(crate) fn undo(&self, name: DecisionName) -> Result<Undone, Error> {
        let undone = self.session().undo(&name)?;
        Ok(Undone {
            source: Source::of(&undone),
        })
    }

    pub(crate) fn redo(&self, name: DecisionName) -> Result<(), Error> {
        self.session().redo(&name)
    }

    pub(crate) fn withdraw(&self, name: DecisionName) -> Result<(), Error> {
        self.session().withdraw(&name)
    }

    /// The id of the document that was decided last, in any tab.
    pub(crate) fn last_decided(
        &self,
        request: LastDecidedRequest,
    ) -> Result<Option<String>, Error> {
        self.with_view(|view| {
            let last = view.last_decided(request.draw)?;
            Some(view.id(last.record).to_owned())
        })
    }

    pub(crate) fn annotate(&self, request: NoteRequest) -> Result<String, Error> {
        let position = self.catalogue.position(&request.id)?;
        self.session()
            .annotate(position, &request.text, &request.seen)
    }
}
