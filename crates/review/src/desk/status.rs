//! What the project says about one document, as the page needs it.

use oldbailey_corpus::{opening_words, without_stray_spaces};
use serde::{Deserialize, Serialize};

use super::Desk;
use super::spans::PageSpan;
use crate::error::Error;
use crate::project::{Mark, Record};
use crate::session::View;
use crate::verdict::{Chosen, Verdict};

/// How much of a mark a list shows.
const LISTED_CHARACTERS: usize = 400;

#[derive(Deserialize)]
pub(crate) struct StatusRequest {
    id: String,
}

#[derive(Serialize)]
pub(crate) struct Status {
    #[serde(flatten)]
    recorded: Recorded,
    marks: Vec<ShownMark>,
}

/// The part of a [`Status`] that is read while the project is held. Finding the marks can wait.
#[derive(Default, Serialize)]
pub(super) struct Recorded {
    verdict: Option<Verdict>,
    /// The number of the decision that stands.
    decision: Option<u32>,
    chosen: Option<Chosen>,
    /// The verdict that would stand if that decision were undone, and how many marks would go.
    earlier: Option<Verdict>,
    marks_of_decision: usize,
    note: String,
    /// Whether the text has changed since the decision or note.
    changed: bool,
    /// Whether the document is not among those open, and so can't be shown.
    elsewhere: bool,
    /// The index of the audit or sample that drew it. Nothing may then hint at the ranker's opinion.
    draw: Option<usize>,
    /// Whether that draw has yet to have it read.
    awaited: bool,
    #[serde(skip)]
    position: Option<usize>,
    #[serde(skip)]
    marks: Vec<Mark>,
}

#[derive(Serialize)]
pub(super) struct ShownMark {
    number: u32,
    words: String,
    /// `None` if the document is not open, or its text no longer has the words.
    span: Option<PageSpan>,
}

impl Desk {
    pub(crate) fn status(&self, request: StatusRequest) -> Result<Status, Error> {
        self.status_at(self.catalogue.position(&request.id)?)
    }

    pub(super) fn status_at(&self, position: usize) -> Result<Status, Error> {
        let recorded = self.with_view(|view| Some(Recorded::of(view.record(position)?, view)))?;
        self.with_marks(recorded.unwrap_or_default())
    }

    pub(super) fn with_marks(&self, recorded: Recorded) -> Result<Status, Error> {
        let marks = self.show_marks(recorded.position, &recorded.marks)?;
        Ok(Status { recorded, marks })
    }

    /// A document's marks, for the page. It has a position if it is open.
    pub(super) fn show_marks(
        &self,
        position: Option<usize>,
        marks: &[Mark],
    ) -> Result<Vec<ShownMark>, Error> {
        let places = match position {
            Some(position) => self.places.of(position, marks)?,
            None => vec![None; marks.len()],
        };
        let mut shown = Vec::new();
        for (mark, place) in marks.iter().zip(places) {
            let mut words = opening_words(&mark.quote.words, LISTED_CHARACTERS);
            if self.catalogue.corpus.trials {
                words = without_stray_spaces(&words);
            }
            shown.push(ShownMark {
                number: mark.number,
                words,
                span: place.map(|place| place.on_page),
            });
        }
        Ok(shown)
    }
}

impl Status {
    pub(super) fn is_drawn(&self) -> bool {
        self.recorded.draw.is_some()
    }
}

impl Recorded {
    pub(super) fn of(record: &Record, view: View) -> Self {
        let position = view.position(record);
        let decision = record.decision().map(|decision| decision.number);
        let earlier = record.decisions.iter().nth_back(1);
        let its_marks = record.marks().filter(|it| Some(it.decision) == decision);
        let draw = view.state.draw_of(record);
        Self {
            verdict: record.verdict(),
            decision,
            chosen: record.decision().map(|decision| decision.chosen),
            earlier: earlier.map(|decision| decision.verdict),
            marks_of_decision: its_marks.count(),
            note: record.note.clone(),
            changed: record.has_work() && position.is_some_and(|it| view.has_changed(it)),
            elsewhere: position.is_none(),
            draw,
            awaited: draw.is_some_and(|index| view.state.draws[index].awaits(record)),
            position,
            marks: record.marks().cloned().collect(),
        }
    }
}
