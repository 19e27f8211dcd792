//! A project that is open on its documents, and the rules for changing it.

mod catalogue;
mod import;
mod matching;
mod opening;
mod view;

use std::path::Path;
use std::sync::Arc;

use oldbailey_themes::{Label, join_notes};

pub(crate) use self::catalogue::Catalogue;
pub use self::catalogue::Material;
pub use self::import::Imported;
use self::matching::Matches;
pub use self::opening::Opened;
pub(crate) use self::view::View;
use crate::error::Error;
use crate::project::schema::v2::Event;
use crate::project::{Decision, Record, State, Store};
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

    /// Adds all the labels, or none if one contradicts the project.
    pub(crate) fn import(&mut self, labels: &[Label]) -> Result<Imported, Error> {
        self.write(|view, events| import::import(view, labels, events))
    }

    /// Records a verdict, and returns the number by which to undo it.
    ///
    /// `seen` is the verdict that the reader was shown. One given meanwhile in another tab is not
    /// replaced unawares, and if it is the same as hers there is nothing to record.
    pub(crate) fn decide(
        &mut self,
        position: usize,
        verdict: Verdict,
        seen: Option<Verdict>,
        query: Option<&str>,
    ) -> Result<Option<u32>, Error> {
        self.write(|view, events| {
            let standing = view.decision(position);
            if let Some(standing) = standing
                && Some(standing.verdict) != seen
            {
                if standing.verdict == verdict {
                    return Ok(None);
                }
                return Err(Error::Overtaken(format!(
                    "This one has just been marked “{}” in another tab. \
                     Decide again to change that.",
                    standing.verdict
                )));
            }

            let is_wanted_by_audit = view.record(position).is_some_and(|record| {
                record.label().is_none() && view.state.audit_of(record).is_some()
            });
            let (chosen, query) = match (standing, query) {
                _ if is_wanted_by_audit => (Chosen::Audit, None),
                // A change of mind doesn't change how the document was come upon.
                (Some(standing), _) => (standing.chosen, standing.query.clone()),
                (None, Some(query)) => (Chosen::Search, Some(query.to_owned())),
                (None, None) => (Chosen::Ranking, None),
            };
            let key = view.key(position, events);
            if view.has_changed(position) {
                events.push(Event::Cite {
                    document: key.clone(),
                    citation: view.catalogue.citation(position),
                });
            }
            events.push(Event::Decide {
                document: key,
                verdict: verdict.into(),
                chosen: chosen.into(),
                query,
                imported: false,
            });
            Ok(Some(view.state.entries + events.len() as u32))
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
            let text = if standing == seen {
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

    /// Draws an audit from the open documents, provided that it is still the `number`th, as the
    /// reader was told.
    pub(crate) fn draw_audit(&mut self, size: usize, number: usize) -> Result<(), Error> {
        self.write(|view, events| {
            let audit = view.next_audit();
            if number != audit.earlier_audits + 1 {
                let message = "Another tab has just drawn an audit.";
                return Err(Error::Overtaken(message.to_owned()));
            }
            if audit.found == 0 {
                return Err(Error::Refused("Find a relevant document first.".to_owned()));
            }
            if !(1..=audit.unread).contains(&size) {
                let message = format!("An audit takes 1 to {} reads.", audit.unread);
                return Err(Error::Refused(message));
            }

            let unread: Vec<usize> = (0..view.catalogue.documents.len())
                .filter(|&position| view.label(position).is_none())
                .collect();
            let mut drawn = Vec::with_capacity(size);
            // Not the user's seed: a sample that could be foreseen would not be a random one.
            for index in audit.draw(size, fastrand::u64(..)) {
                drawn.push(view.key(unread[index], events));
            }
            let mut outside = Vec::new();
            for record in &view.state.records {
                if record.label().is_some() && view.position(record).is_none() {
                    outside.push(record.key.clone());
                }
            }
            events.push(Event::Audit {
                drawn,
                population: view.catalogue.corpus.population.clone(),
                outside,
            });
            Ok(())
        })
    }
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
    Err(Error::Overtaken(format!(
        "{} has been changed in another tab, so it stays as it is.",
        name.id
    )))
}

fn undo_event(record: &Record, decision: &Decision) -> Event {
    Event::Undo {
        document: record.key.clone(),
        decision: decision.number,
    }
}
