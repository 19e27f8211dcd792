//! The ways to look a document up. Those that few tables need are built when first used.

use std::cell::OnceCell;
use std::collections::HashMap;

use oldbailey_corpus::Document;

use super::openings::Openings;
use super::spreadsheet::SpreadsheetValue;

pub(super) struct DocumentIndex<'a> {
    pub(super) documents: &'a [Document],
    by_id: HashMap<&'a str, usize>,
    openings: OnceCell<Openings>,
    fragile_ids: OnceCell<Vec<FragileId>>,
}

/// An id that a spreadsheet would change.
struct FragileId {
    position: usize,
    value: SpreadsheetValue,
}

impl<'a> DocumentIndex<'a> {
    pub(super) fn new(documents: &'a [Document]) -> Self {
        let ids = documents.iter().map(|document| document.id.as_str());
        Self {
            documents,
            by_id: ids.zip(0..).collect(),
            openings: OnceCell::new(),
            fragile_ids: OnceCell::new(),
        }
    }

    pub(super) fn with_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    /// The documents with this opening, in order; none if it is blank.
    pub(super) fn with_opening(&self, opening: &str) -> &[usize] {
        if opening.is_empty() {
            return &[];
        }
        self.openings
            .get_or_init(|| Openings::new(self.documents))
            .owners(opening)
    }

    /// The documents whose ids a spreadsheet would change, and could have saved as `saved`.
    pub(super) fn with_id_saved_as(&self, saved: &SpreadsheetValue) -> Vec<usize> {
        let fragile_ids = self.fragile_ids.get_or_init(|| {
            let mut fragile_ids = Vec::new();
            for (position, document) in self.documents.iter().enumerate() {
                if let Some(value) = SpreadsheetValue::of(&document.id)
                    && !value.is_as_saved
                {
                    fragile_ids.push(FragileId { position, value });
                }
            }
            fragile_ids
        });
        let originals = fragile_ids
            .iter()
            .filter(|id| saved.may_come_from(&id.value));
        originals.map(|id| id.position).collect()
    }

    /// Those of `positions` whose ids a spreadsheet could have turned into `id`.
    pub(super) fn lookalikes(
        &self,
        id: &str,
        positions: impl Iterator<Item = usize>,
    ) -> Vec<usize> {
        let saved = SpreadsheetValue::of(id);
        let is_alike = |&position: &usize| {
            let original = &self.documents[position].id;
            match (&saved, SpreadsheetValue::of(original)) {
                (Some(saved), Some(original)) => saved.may_come_from(&original),
                // `true` comes back as `TRUE`.
                _ => id.eq_ignore_ascii_case(original),
            }
        };
        positions.filter(is_alike).collect()
    }

    pub(super) fn have_one_text(&self, positions: &[usize]) -> bool {
        let text = |position: usize| &self.documents[position].text;
        positions
            .windows(2)
            .all(|pair| text(pair[0]) == text(pair[1]))
    }

    pub(super) fn ids(&self, positions: &[usize]) -> Vec<String> {
        let documents = positions.iter().map(|&position| &self.documents[position]);
        documents.map(|document| document.id.clone()).collect()
    }
}
