//! A project that is open on its documents, and the rules for changing it.

mod catalogue;
mod draws;
mod import;
mod marking;
mod matching;
mod opening;
mod scope;
mod view;

use std::path::Path;
use std::sync::Arc;

use oldbailey_themes::{Judgement, Label, Quote, join_notes};

pub(crate) use self::catalogue::Catalogue;
pub use self::catalogue::Material;
pub use self::draws::record_sample;
pub use self::import::Imported;
pub(crate) use self::import::Settlements;
pub(crate) use self::marking::MarkName;
use self::matching::Matches;
pub use self::opening::Opened;
pub(crate) use self::scope::{Filters, Scope};
pub(crate) use self::view::View;
use crate::error::Error;
use crate::project::schema::v2::Event;
use crate::project::{Decision, Record, State, Store};
use crate::quoting::mark_event;
use crate::verdict::{Chosen, Verdict};

pub(crate) struct Session {
    store: Store,
    catalogue: Arc<Catalogue>,
    matches: Matches,
    pub opened: Opened,
}

/// How the page names a decision. With both parts, a tab can't mistake another decision for it,
/// even after the project has been restored from an older copy.
#[derive(serde::Deserialize)]
pub(crate) struct DecisionName {
    pub id: String,
    /// The number of the decision's entry.
    pub decision: u32,
}

/// What the reader says of a document.
pub(crate) struct Choice<'a> {
    pub verdict: Verdict,
    /// The verdict that she was shown. One given meanwhile in another tab is not replaced unawares.
    pub seen: Option<Verdict>,
    /// How she came upon it, unless a draw is waiting for it, and the search that led her there.
    pub chosen: Chosen,
    pub query: Option<&'a str>,
    /// The passage that makes it relevant.
    pub quote: Option<Quote>,
}

/// The numbers by which to take back a [`Choice`].
#[derive(serde::Serialize)]
pub(crate) struct Saved {
    /// `None` if a verdict that she had not seen was the same as hers.
    decision: Option<u32>,
    /// `None` if there was no passage, or it was marked already.
    mark: Option<u32>,
}

impl Session {
    /// Opens the project, or begins one if there is no file.
    pub(crate) fn open(path: &Path, catalogue: Arc<Catalogue>) -> Result<Self, Error> {
        if !path.exists() {
            let begin = Event::Begin {
                identity: format!("{:016x}", fastrand::u64(..)),
                corpus: catalogue.corpus.clone(),
            };
            Store::create(path, &begin)?;
        }
        let mut store = Store::open(path)?;
        let mut matches = Matches::default();
        let mut match_up = |state: &State, events: &mut Vec<Event>| {
            matches = Matches::new(state, &catalogue);
            let view = View {
                state,
                catalogue: &catalogue,
                matches: &matches,
            };
            opening::open(view, events)
        };

        // Usually there is nothing to record, and then even a read-only project opens.
        let mut events = Vec::new();
        let mut opened = match_up(store.read()?, &mut events)?;
        if !events.is_empty() {
            opened = store.write(match_up)?;
        }
        opened.old_copy = store.old_copy.take();
        Ok(Self {
            store,
            catalogue,
            matches,
            opened,
        })
    }

    /// The present state, with whatever other servers have added.
    pub(crate) fn view(&mut self) -> Result<View<'_>, Error> {
        let state = self.store.read()?;
        self.matches.update(state, &self.catalogue);
        Ok(View {
            state,
            catalogue: &self.catalogue,
            matches: &self.matches,
        })
    }

    fn write<T>(
        &mut self,
        change: impl FnOnce(View, &mut Vec<Event>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.store.write(|state, events| {
            self.matches.update(state, &self.catalogue);
            let view = View {
                state,
                catalogue: &self.catalogue,
                matches: &self.matches,
            };
            change(view, events)
        })
    }

    /// Adds all the labels and their marks, or none if one contradicts the project and is not settled.
    pub(crate) fn import(
        &mut self,
        labels: &[Label],
        judgements: &[Judgement],
        settlements: &Settlements,
    ) -> Result<Imported, Error> {
        self.write(|view, events| import::import(view, labels, judgements, settlements, events))
    }

    /// Records a verdict and its mark, both or neither.
    pub(crate) fn decide(&mut self, position: usize, choice: Choice) -> Result<Saved, Error> {
        if choice.quote.is_some() && choice.verdict != Verdict::Relevant {
            let message = "Only a relevant document can be marked.";
            return Err(Error::Refused(message.to_owned()));
        }
        self.write(|view, events| {
            let key = view.key(position, events);
            let decision = record_verdict(view, position, &key, &choice, events)?;
            let standing = view.decision(position).map(|it| it.number);
            let mut mark = None;
            if let Some(quote) = choice.quote
                && let Some(owner) = decision.or(standing)
                && !view
                    .record(position)
                    .is_some_and(|it| it.has_marked(&quote))
            {
                events.push(mark_event(&key, owner, quote));
                mark = Some(view.number_of_last(events));
            }
            Ok(Saved { decision, mark })
        })
    }

    /// Takes back a decision that still stands, so that the one before it stands again.
    pub(crate) fn undo(&mut self, name: &DecisionName) -> Result<Decision, Error> {
        self.write(|view, events| {
            let (record, decision) = find_decision(view, name, Record::decision)?;
            events.push(undo_event(record, decision));
            Ok(decision.clone())
        })
    }

    /// Takes back a decision that still stands and all before it, so that the document is unread.
    pub(crate) fn withdraw(&mut self, name: &DecisionName) -> Result<(), Error> {
        self.write(|view, events| {
            let (record, _) = find_decision(view, name, Record::decision)?;
            for decision in record.decisions.iter().rev() {
                events.push(undo_event(record, decision));
            }
            Ok(())
        })
    }

    /// Puts back a decision that was undone, unless the document has been decided since.
    pub(crate) fn redo(&mut self, name: &DecisionName) -> Result<(), Error> {
        self.write(|view, events| {
            let (record, decision) = find_decision(view, name, |record| {
                let undone = record.undone.iter().find(|it| it.number == name.decision)?;
                let is_newest = record.decision().is_none_or(|it| it.number < undone.number);
                is_newest.then_some(undone)
            })?;
            events.push(Event::Redo {
                document: record.key.clone(),
                decision: decision.number,
            });
            Ok(())
        })
    }

    /// Replaces the note that the reader was shown, and returns the note as saved. Words written
    /// meanwhile in another tab are kept.
    pub(crate) fn annotate(
        &mut self,
        position: usize,
        text: &str,
        seen: &str,
    ) -> Result<String, Error> {
        self.write(|view, events| {
            let standing = view.note(position);
            let text = if standing == seen || text.contains(standing) {
                text.to_owned()
            } else {
                join_notes(standing, text)
            };
            if text != standing {
                let document = view.key(position, events);
                events.push(Event::Note {
                    document,
                    text: text.clone(),
                });
            }
            Ok(text)
        })
    }
}

/// Adds the events for a verdict, and returns its number, unless there is nothing to record.
fn record_verdict(
    view: View,
    position: usize,
    key: &str,
    choice: &Choice,
    events: &mut Vec<Event>,
) -> Result<Option<u32>, Error> {
    let standing = view.decision(position);
    if let Some(standing) = standing
        && Some(standing.verdict) != choice.seen
    {
        if standing.verdict == choice.verdict {
            return Ok(None);
        }
        return Err(Error::Overtaken(format!(
            "This one has just been called “{}” in another tab. Decide again to change that.",
            standing.verdict
        )));
    }

    let unread = view.record(position).filter(|it| it.label().is_none());
    let draw = unread.and_then(|record| view.state.draw_of(record));
    let (chosen, query) = match (draw, standing) {
        (Some(draw), _) if view.state.draws[draw].is_audit() => (Chosen::Audit, None),
        (Some(_), _) => (Chosen::Sample, None),
        // A change of mind doesn't change how the document was come upon.
        (None, Some(standing)) => (standing.chosen, standing.query.clone()),
        (None, None) => (choice.chosen, choice.query.map(str::to_owned)),
    };
    if view.has_changed(position) {
        events.push(Event::Cite {
            document: key.to_owned(),
            citation: view.catalogue.citation(position),
        });
    }
    events.push(Event::Decide {
        document: key.to_owned(),
        verdict: choice.verdict.into(),
        chosen: chosen.into(),
        query,
        imported: false,
    });
    Ok(Some(view.number_of_last(events)))
}

/// The named decision and its record, if it is the one that `pick` chooses of that record's.
fn find_decision<'a>(
    view: View<'a>,
    name: &DecisionName,
    pick: impl Fn(&'a Record) -> Option<&'a Decision>,
) -> Result<(&'a Record, &'a Decision), Error> {
    for record in &view.state.records {
        if let Some(decision) = pick(record)
            && decision.number == name.decision
            && view.id(record) == name.id
        {
            return Ok((record, decision));
        }
    }
    Err(Error::changed_in_another_tab(&name.id))
}

fn undo_event(record: &Record, decision: &Decision) -> Event {
    Event::Undo {
        document: record.key.clone(),
        decision: decision.number,
    }
}
