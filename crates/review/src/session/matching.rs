//! Which of the open documents each of a project's records is about.
//!
//! A trial, or a document with an id of its own, is known by that id. A document whose id is only
//! a row number is known by its text, so that its decision follows it when the table is sorted.

use std::cell::OnceCell;
use std::collections::HashMap;

use oldbailey_corpus::{DocumentDate, Origin};

use super::catalogue::Catalogue;
use crate::project::schema::v1;
use crate::project::schema::v2::{self, Citation};
use crate::project::{Record, State};

/// Pairs records with documents, one to one.
#[derive(Default)]
pub(super) struct Matches {
    /// By record, as far as they have been looked at.
    positions: Vec<Option<usize>>,
    /// By position.
    records: HashMap<usize, usize>,
    /// These are the very ids and texts on which a schema 1 project was begun.
    pub is_schema_1_corpus: bool,
    /// A text has turned up under another's id, so the ids are row numbers in all but name.
    is_renumbered: bool,
    /// A record from schema 1 whose opening words fit several rows.
    pub ambiguous: Option<usize>,
    /// The user's documents by their opening words, which is all that schema 1 kept of a text.
    by_opening: OnceCell<HashMap<String, Vec<usize>>>,
}

/// What, besides its text, a row must share with a citation. Copies of a text are told apart by it.
#[derive(Clone, Copy)]
enum Likeness {
    IdAndDetails,
    Details,
    Id,
}

impl Matches {
    pub(super) fn new(state: &State, catalogue: &Catalogue) -> Self {
        let mut matches = Self {
            is_schema_1_corpus: is_schema_1_corpus(state, catalogue),
            ..Self::default()
        };
        matches.update(state, catalogue);
        matches
    }

    /// Matches the records that are new since the last call.
    pub(super) fn update(&mut self, state: &State, catalogue: &Catalogue) {
        let new_records = &state.records[self.positions.len()..];
        self.positions.resize(state.records.len(), None);
        // Another server may have the same table open in another order.
        let mut citations = new_records.iter().filter_map(|it| it.citation.as_ref());
        self.is_renumbered |= citations.any(|it| self.is_under_another_id(it, catalogue));

        let mut to_find_by_text = Vec::new();
        for record in new_records {
            match self.find_by_id(record, catalogue) {
                Some(position) => self.pair(record, position),
                None => to_find_by_text.push(record),
            }
        }
        for likeness in [Likeness::IdAndDetails, Likeness::Details, Likeness::Id] {
            for &record in &to_find_by_text {
                if self.position(record).is_none() {
                    self.match_by_text(record, likeness, catalogue);
                }
            }
        }
    }

    pub(super) fn position(&self, record: &Record) -> Option<usize> {
        self.positions[record.index]
    }

    pub(super) fn record_index(&self, position: usize) -> Option<usize> {
        self.records.get(&position).copied()
    }

    fn pair(&mut self, record: &Record, position: usize) {
        if self.record_index(position).is_none() {
            self.records.insert(position, record.index);
            self.positions[record.index] = Some(position);
        }
    }

    /// The document with the record's id, if that id can be trusted.
    fn find_by_id(&self, record: &Record, catalogue: &Catalogue) -> Option<usize> {
        let cited_origin = match &record.citation {
            Some(citation) => citation.origin,
            None => v2::Origin::Unknown,
        };
        if cited_origin == v2::Origin::Unknown && self.is_schema_1_corpus {
            return catalogue.find(&record.key);
        }
        let position = catalogue.find(record.id())?;
        let is_trusted = match (cited_origin, catalogue.documents[position].origin) {
            (v2::Origin::Numbered, _) | (_, Origin::Numbered) => false,
            (v2::Origin::Trial, _) | (_, Origin::Trial | Origin::Account) => true,
            (v2::Origin::Named | v2::Origin::Unknown, Origin::Named) => !self.is_renumbered,
        };
        is_trusted.then_some(position)
    }

    fn match_by_text(&mut self, record: &Record, likeness: Likeness, catalogue: &Catalogue) {
        let is_open = |citation: &&Citation| !catalogue.has_left_out(citation);
        let Some(citation) = record.citation.as_ref().filter(is_open) else {
            return;
        };
        let may_change_id = |position: usize| {
            self.is_renumbered
                || citation.origin == v2::Origin::Numbered
                || catalogue.documents[position].origin == Origin::Numbered
        };
        let with_text = self.with_text(citation, catalogue);
        let with_id = catalogue
            .find(&citation.id)
            .filter(|position| with_text.binary_search(position).is_ok());
        let candidates = match likeness {
            Likeness::Details => with_text,
            Likeness::IdAndDetails | Likeness::Id => with_id.as_slice(),
        };
        let found = candidates.iter().copied().find(|&position| {
            self.record_index(position).is_none()
                && may_change_id(position)
                && (matches!(likeness, Likeness::Id) || has_details(position, citation, catalogue))
        });
        let Some(position) = found else {
            return;
        };
        let is_another_text = |&other: &usize| {
            catalogue.documents[other].text != catalogue.documents[position].text
                && has_details(other, citation, catalogue)
        };
        if citation.text.is_none() && with_text.iter().any(is_another_text) {
            self.ambiguous = Some(record.index);
        } else {
            self.pair(record, position);
        }
    }

    /// The user's documents that have the cited text, in order.
    fn with_text<'a>(&'a self, citation: &Citation, catalogue: &'a Catalogue) -> &'a [usize] {
        if let Some(digest) = citation.text {
            return catalogue.with_text(digest);
        }
        if citation.origin == v2::Origin::Trial {
            return &[];
        }
        let by_opening = self.by_opening.get_or_init(|| index_openings(catalogue));
        by_opening.get(&citation.opening).map_or(&[], Vec::as_slice)
    }

    /// Whether the cited id has another text now, while the cited text has another id.
    fn is_under_another_id(&self, citation: &Citation, catalogue: &Catalogue) -> bool {
        let Some(position) = catalogue.find(&citation.id) else {
            return false;
        };
        citation.origin != v2::Origin::Numbered
            && !citation.has_copies
            && !catalogue.has_cited_text(position, citation)
            && !self.with_text(citation, catalogue).is_empty()
    }
}

fn is_schema_1_corpus(state: &State, catalogue: &Catalogue) -> bool {
    let first = &state.corpora[0];
    first.population.ids == catalogue.corpus.population.ids
        && first.schema_1_texts.is_some_and(|texts| {
            v1::texts_checksum(&catalogue.collection).is_ok_and(|it| it == texts)
        })
}

fn index_openings(catalogue: &Catalogue) -> HashMap<String, Vec<usize>> {
    let mut by_opening: HashMap<String, Vec<usize>> = HashMap::new();
    for (position, document) in catalogue.documents.iter().enumerate() {
        if !document.origin.is_old_bailey() {
            let opening = catalogue.opening(position);
            by_opening.entry(opening).or_default().push(position);
        }
    }
    by_opening
}

/// Whether the document has the cited date and link.
fn has_details(position: usize, citation: &Citation, catalogue: &Catalogue) -> bool {
    let document = &catalogue.documents[position];
    let cited_date = citation.date.as_deref().map(DocumentDate::read);
    let has_date = if citation.origin == v2::Origin::Unknown {
        // Schema 1 kept only a date's first day.
        let first_day = |date: &Option<DocumentDate>| Some(date.as_ref()?.days()?.first);
        first_day(&document.date) == first_day(&cited_date)
    } else {
        document.date == cited_date
    };
    has_date && document.link == citation.link
}
