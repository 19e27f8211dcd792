//! A project's state as it bears on the open documents.

use std::collections::BTreeSet;

use oldbailey_themes::Audit;

use super::catalogue::Catalogue;
use super::matching::Matches;
use super::scope::Scope;
use crate::project::schema::v2::Event;
use crate::project::{Decision, Record, State};
use crate::verdict::Verdict;

/// The state and the documents, and which record is about which document.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub state: &'a State,
    pub catalogue: &'a Catalogue,
    pub(super) matches: &'a Matches,
}

/// A record whose document is open.
#[derive(Clone, Copy)]
pub(crate) struct OpenRecord<'a> {
    pub record: &'a Record,
    pub position: usize,
}

impl<'a> View<'a> {
    pub(crate) fn record(self, position: usize) -> Option<&'a Record> {
        Some(&self.state.records[self.matches.record_index(position)?])
    }

    /// Where the record's document is, if it is among those open.
    pub(crate) fn position(self, record: &Record) -> Option<usize> {
        self.matches.position(record)
    }

    /// The id by which the page knows the record's document.
    pub(crate) fn id(self, record: &'a Record) -> &'a str {
        match self.position(record) {
            Some(position) => &self.catalogue.documents[position].id,
            None => record.id(),
        }
    }

    pub(crate) fn open_records(self) -> impl Iterator<Item = OpenRecord<'a>> {
        self.state.records.iter().filter_map(move |record| {
            let position = self.position(record)?;
            Some(OpenRecord { record, position })
        })
    }

    pub(crate) fn decision(self, position: usize) -> Option<&'a Decision> {
        self.record(position)?.decision()
    }

    pub(crate) fn label(self, position: usize) -> Option<bool> {
        self.record(position)?.label()
    }

    /// The label of every open document, by position.
    pub(crate) fn labels(self) -> Vec<Option<bool>> {
        let mut labels = vec![None; self.catalogue.documents.len()];
        for open in self.open_records() {
            labels[open.position] = open.record.label();
        }
        labels
    }

    pub(crate) fn note(self, position: usize) -> &'a str {
        self.record(position).map_or("", |record| &record.note)
    }

    /// Whether a user's document has another text than the one that was cited.
    pub(crate) fn has_changed(self, position: usize) -> bool {
        let citation = self.record(position).and_then(|it| it.citation.as_ref());
        citation.is_some_and(|citation| !self.catalogue.has_cited_text(position, citation))
    }

    /// The open document that the reader decided last, in the whole project or in one draw.
    pub(crate) fn last_decided(self, draw: Option<usize>) -> Option<OpenRecord<'a>> {
        let draw = draw.and_then(|index| self.state.draws.get(index));
        let is_in_scope = |record: &Record| match (record.decision(), draw) {
            (None, _) => false,
            (Some(decision), None) => !decision.is_imported,
            (Some(decision), Some(draw)) => {
                !decision.is_imported && draw.drew(record) && decision.number > draw.entry
            }
        };
        self.open_records()
            .filter(|open| is_in_scope(open.record))
            .max_by_key(|open| open.record.decision().map(|decision| decision.number))
    }

    /// The searches that led to a relevant document: the reader's own words for the theme.
    pub(crate) fn queries_with_finds(self) -> BTreeSet<&'a str> {
        let decisions = self.state.records.iter().filter_map(Record::decision);
        decisions
            .filter(|decision| decision.verdict == Verdict::Relevant)
            .filter_map(|decision| decision.query.as_deref())
            .collect()
    }

    /// The next open document of the draw at this index, or else of the newest that has one left.
    pub(crate) fn next_drawn(self, only: Option<usize>) -> Option<usize> {
        let draws = self.state.draws.iter().enumerate().rev();
        for (_, draw) in draws.filter(|&(index, _)| only.is_none_or(|it| it == index)) {
            for &index in &draw.drawn {
                let record = &self.state.records[index];
                if draw.awaits(record) && self.position(record).is_some() {
                    return self.position(record);
                }
            }
        }
        None
    }

    /// The audit that would be drawn from these documents now.
    pub(crate) fn next_audit(self, scope: &Scope) -> Audit {
        let mut audit = Audit {
            found: 0,
            unread: scope.positions.len(),
            earlier_audits: self.state.audit_count(),
        };
        let within = self.open_records().filter(|open| scope.has(open.position));
        for relevant in within.filter_map(|open| open.record.label()) {
            audit.found += usize::from(relevant);
            audit.unread -= 1;
        }
        audit
    }

    /// The number that the last of these events will have once they are written.
    pub(super) fn number_of_last(self, events: &[Event]) -> u32 {
        self.state.entries + events.len() as u32
    }

    /// The key by which events name a document. One that is new to the project is cited first.
    pub(super) fn key(self, position: usize, events: &mut Vec<Event>) -> String {
        if let Some(record) = self.record(position) {
            return record.key.clone();
        }
        let id = &self.catalogue.documents[position].id;
        // Before a table was sorted, another row may have had this number.
        let mut key = id.clone();
        let mut number = 1;
        while self.state.has_key(&key) || (key != *id && self.catalogue.find(&key).is_some()) {
            number += 1;
            key = format!("{id}#{number}");
        }
        events.push(Event::Cite {
            document: key.clone(),
            citation: self.catalogue.citation(position),
        });
        key
    }
}
