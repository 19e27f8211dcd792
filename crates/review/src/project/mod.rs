//! A reader's work on one theme: the rules for changing it, over a file that forgets nothing.

mod event;
mod exchange;
mod fingerprint;
mod header;
mod ledger;
mod store;

use std::collections::HashSet;
use std::path::Path;

use oldbailey_corpus::Document;
use oldbailey_themes::join_notes;

pub(crate) use self::event::Chosen;
pub use self::event::Verdict;
use self::event::{Citation, Event};
pub use self::exchange::Imported;
use self::fingerprint::Fingerprint;
use self::header::Header;
pub(crate) use self::ledger::{Decision, Ledger, Standing};
use self::store::Store;
use crate::Error;

/// A project file: decisions, notes and audits. Several programs may have it open at once.
pub struct Project {
    store: Store,
}

impl Project {
    /// Whether `path` is a review project, even a damaged, locked or newer one. It only reads the
    /// file's start, and is `false` for anything but a regular file.
    pub fn is_project(path: &Path) -> bool {
        path.is_file() && Header::read(path).is_ok_and(|header| header != Header::Foreign)
    }

    /// Opens a project that exists, without its documents: enough to [`export`](Self::export).
    pub fn open(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            store: Store::open(path)?,
        })
    }

    /// Opens the project if it was begun on these documents, or begins one if there is no file.
    /// `description` says where they came from, and is quoted to whoever brings others later.
    pub(crate) fn open_on(
        path: &Path,
        documents: &[Document],
        description: &str,
    ) -> Result<Self, Error> {
        let mut ids = HashSet::with_capacity(documents.len());
        if let Some(twin) = documents.iter().find(|document| !ids.insert(&document.id)) {
            return Err(Error::DuplicateId(twin.id.clone()));
        }
        let corpus = Fingerprint::of(documents, description);
        if !path.exists() {
            let identity = format!("{:016x}", fastrand::u64(..));
            Store::create(
                path,
                &Event::Begin {
                    identity,
                    corpus: corpus.clone(),
                },
            )?;
        }
        let mut project = Self::open(path)?;
        project.ledger()?.corpus.check(&corpus)?;
        Ok(project)
    }

    pub(crate) fn ledger(&mut self) -> Result<&Ledger, Error> {
        self.store.read()
    }

    /// Records a verdict, and returns the number by which to undo it. `seen` is the verdict that
    /// the reader was shown: one given meanwhile in another tab is not replaced unawares.
    pub(crate) fn decide(
        &mut self,
        document: &Document,
        verdict: Verdict,
        seen: Option<Verdict>,
        query: Option<&str>,
    ) -> Result<Option<u32>, Error> {
        let id = &document.id;
        self.store.write(|ledger, events| {
            let wanted_by_audit = ledger.is_wanted_by_audit(id);
            let (chosen, query) = match (ledger.decision(id), query) {
                (Some(standing), _) if standing.verdict == verdict && !wanted_by_audit => {
                    return Ok(None);
                }
                (Some(standing), _) if Some(standing.verdict) != seen => {
                    return Err(Error::Overtaken(format!(
                        "This one has just been marked “{}” in another tab. \
                         Decide again to change that.",
                        standing.verdict
                    )));
                }
                _ if wanted_by_audit => (Chosen::Audit, None),
                // A change of mind doesn't change how the document was come upon.
                (Some(standing), _) => (standing.chosen, standing.query.clone()),
                (None, Some(query)) => (Chosen::Search, Some(query.to_owned())),
                (None, None) => (Chosen::Ranking, None),
            };
            cite(ledger, document, events);
            events.push(Event::Decide {
                document: id.clone(),
                verdict,
                chosen,
                query,
            });
            Ok(Some(ledger.entries() + events.len() as u32))
        })
    }

    /// Takes back the given decision about the given document, or else the reader's latest.
    /// Returns the document's id and the decision.
    pub(crate) fn undo(
        &mut self,
        decision: Option<(&str, u32)>,
    ) -> Result<(String, Decision), Error> {
        self.store.write(|ledger, events| {
            let latest = || ledger.latest().map(|(id, decision)| (id, decision.number));
            let Some((id, number)) = decision.or_else(latest) else {
                return Err(Error::Refused("There is nothing to undo.".to_owned()));
            };
            let Some(standing) = ledger
                .decision(id)
                .filter(|standing| standing.number == number)
            else {
                let message =
                    format!("{id} has been changed in another tab, so it stays as it is.");
                return Err(Error::Overtaken(message));
            };
            events.push(Event::Undo {
                document: id.to_owned(),
            });
            Ok((id.to_owned(), standing.clone()))
        })
    }

    /// Replaces the note that the reader was shown, and returns the note as saved. Words written
    /// meanwhile in another tab are kept.
    pub(crate) fn annotate(
        &mut self,
        document: &Document,
        text: &str,
        seen: &str,
    ) -> Result<String, Error> {
        self.store.write(|ledger, events| {
            let standing = ledger.note(&document.id);
            let text = if standing == seen {
                text.to_owned()
            } else {
                join_notes(standing, text)
            };
            if text != standing {
                cite(ledger, document, events);
                events.push(Event::Note {
                    document: document.id.clone(),
                    text: text.clone(),
                });
            }
            Ok(text)
        })
    }

    /// Draws an audit, provided that it is still the `number`th, as the reader was told.
    pub(crate) fn draw(
        &mut self,
        documents: &[Document],
        size: usize,
        number: usize,
    ) -> Result<(), Error> {
        self.store.write(|ledger, events| {
            let audit = ledger.next_audit();
            if number != audit.earlier_audits + 1 {
                return Err(Error::Overtaken(
                    "Another tab has just drawn an audit.".to_owned(),
                ));
            }
            if audit.found == 0 {
                return Err(Error::Refused("Find a relevant document first.".to_owned()));
            }
            if !(1..=audit.unread).contains(&size) {
                return Err(Error::Refused(format!(
                    "An audit takes 1 to {} reads.",
                    audit.unread
                )));
            }
            let unread: Vec<_> = documents
                .iter()
                .filter(|document| ledger.label(&document.id).is_none())
                .collect();
            // Not the user's seed: a sample that could be foreseen would not be a random one.
            let positions = audit.draw(size, fastrand::u64(..));
            let drawn = positions
                .into_iter()
                .map(|position| unread[position].id.clone())
                .collect();
            events.push(Event::Audit { drawn });
            Ok(())
        })
    }
}

fn cite(ledger: &Ledger, document: &Document, events: &mut Vec<Event>) {
    if ledger.record(&document.id).is_none() {
        events.push(Event::Cite {
            document: document.id.clone(),
            citation: Citation::of(document),
        });
    }
}
