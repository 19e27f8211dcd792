//! Finds the document that a row of labels is about, or says why that cannot be told.
//!
//! An id is not always enough. A row number means another document once the documents are sorted,
//! and a spreadsheet can turn one id into another. The row's opening then decides.

use std::collections::HashSet;

use oldbailey_corpus::Origin;

use super::error::LabelProblem;
use super::index::DocumentIndex;
use super::openings::{is_opening_of, is_start_of, resembles};
use super::spreadsheet::SpreadsheetValue;
use super::table::{LabelRow, LabelTable};

/// Finds the documents of one table's rows.
pub(super) struct Finder<'a> {
    index: &'a DocumentIndex<'a>,
    /// Whether this table's row numbers are those of an earlier order of the documents.
    pub(super) have_rows_moved: bool,
    /// Whether ids that look like numbers have come through unchanged, and those like dates.
    are_numbers_intact: bool,
    are_dates_intact: bool,
    /// Documents found so far, so that rows about identical texts each get one of them.
    taken: HashSet<usize>,
}

/// A row's document.
pub(super) struct Found {
    pub(super) position: usize,
    /// Whether nothing but a row number ties the row to it.
    pub(super) is_unchecked: bool,
}

impl Found {
    fn surely(position: usize) -> Self {
        Self {
            position,
            is_unchecked: false,
        }
    }
}

impl<'a> Finder<'a> {
    pub(super) fn new(index: &'a DocumentIndex<'a>, table: &LabelTable) -> Self {
        let mut finder = Self {
            index,
            have_rows_moved: false,
            are_numbers_intact: table.has_exact_ids,
            are_dates_intact: table.has_exact_ids,
            taken: HashSet::new(),
        };
        for row in &table.rows {
            finder.learn_from(row);
        }
        finder
    }

    fn learn_from(&mut self, row: &LabelRow) {
        let Some(position) = self.index.with_id(&row.label.id) else {
            return;
        };
        if self.index.documents[position].origin == Origin::Numbered {
            let owners = self.index.with_opening(&row.opening);
            self.have_rows_moved |= !owners.is_empty() && owners.binary_search(&position).is_err();
        } else if let Some(value) = SpreadsheetValue::of(&row.label.id)
            && !value.is_as_saved
        {
            self.are_numbers_intact |= value.is_number();
            self.are_dates_intact |= !value.is_number();
        }
    }

    pub(super) fn find(&mut self, row: &LabelRow) -> Result<Found, LabelProblem> {
        let found = match self.index.with_id(&row.label.id) {
            None => Found::surely(self.find_without_id(row)?),
            Some(position) if self.index.documents[position].origin == Origin::Numbered => {
                self.check_row_number(row, position)?
            }
            Some(position) => Found::surely(self.check_id(row, position)?),
        };
        self.taken.insert(found.position);
        Ok(found)
    }

    /// The row's id is the row number of the document at `position`.
    fn check_row_number(&self, row: &LabelRow, position: usize) -> Result<Found, LabelProblem> {
        if row.opening.is_empty() {
            return Ok(Found {
                position,
                is_unchecked: true,
            });
        }
        let owners = self.index.with_opening(&row.opening);
        if owners.is_empty() {
            let id = row.label.id.clone();
            return Err(LabelProblem::UnknownOpening { id });
        }
        if !self.have_rows_moved {
            return Ok(Found {
                position,
                is_unchecked: !self.index.have_one_text(owners),
            });
        }
        self.follow_opening(row, owners).map(Found::surely)
    }

    /// One of `owners`, provided that it makes no difference which.
    fn follow_opening(&self, row: &LabelRow, owners: &[usize]) -> Result<usize, LabelProblem> {
        if !self.index.have_one_text(owners) {
            let id = row.label.id.clone();
            return Err(LabelProblem::RowsMoved { id });
        }
        let free = owners.iter().find(|owner| !self.taken.contains(owner));
        Ok(*free.unwrap_or(&owners[0]))
    }

    /// The row's id is the own id of the document at `position`.
    fn check_id(&self, row: &LabelRow, position: usize) -> Result<usize, LabelProblem> {
        let id = row.label.id.clone();
        let document = &self.index.documents[position];
        let rivals = self.rivals(&id);
        if rivals.is_empty() && (row.opening.is_empty() || is_opening_of(&row.opening, document)) {
            return Ok(position);
        }

        let owners = self.index.with_opening(&row.opening);
        let mut candidates = [&[position][..], &rivals].concat();
        if let Some(&owner) = owners.first() {
            candidates.retain(|candidate| owners.contains(candidate));
            if candidates.is_empty() {
                candidates = self.index.lookalikes(&id, owners.iter().copied());
            }
            if candidates.is_empty() {
                let owner = self.index.documents[owner].id.clone();
                return Err(LabelProblem::OpeningOfAnother { id, owner });
            }
        } else if rivals.is_empty() {
            // Hiding the charge or the names can change a trial's opening past recognition.
            if document.origin.is_old_bailey() || resembles(&row.opening, document) {
                return Ok(position);
            }
            candidates.clear();
        } else {
            candidates.retain(|&other| is_start_of(&row.opening, &self.index.documents[other]));
        }

        match candidates[..] {
            [] => Err(LabelProblem::UnknownOpening { id }),
            [only] => Ok(only),
            _ => {
                candidates.retain(|&candidate| candidate != position);
                let others = self.index.ids(&candidates);
                Err(LabelProblem::AmbiguousId { id, others })
            }
        }
    }

    /// The other documents whose ids may have become `id` on their way into this table.
    fn rivals(&self, id: &str) -> Vec<usize> {
        let Some(value) = SpreadsheetValue::of(id).filter(|value| value.is_as_saved) else {
            return Vec::new();
        };
        let is_intact = if value.is_number() {
            self.are_numbers_intact
        } else {
            self.are_dates_intact
        };
        if is_intact {
            return Vec::new();
        }
        self.index.with_id_saved_as(&value)
    }

    /// No document has the row's id.
    fn find_without_id(&self, row: &LabelRow) -> Result<usize, LabelProblem> {
        let id = row.label.id.clone();
        let owners = self.index.with_opening(&row.opening);
        let Some(&owner) = owners.first() else {
            let likely = self.index.lookalikes(&id, 0..self.index.documents.len());
            if likely.is_empty() {
                return Err(LabelProblem::UnknownId { id, others: 0 });
            }
            let likely = self.index.ids(&likely);
            return Err(LabelProblem::ChangedId { id, likely });
        };

        let document = &self.index.documents[owner];
        if document.origin == Origin::Numbered {
            // Otherwise the row's document may be missing, and this one merely start as it did.
            let is_same_document = self.have_rows_moved
                || row_number(&id) == row_number(&document.id)
                || document
                    .text
                    .split_whitespace()
                    .eq(row.opening.split_whitespace());
            if is_same_document {
                return self.follow_opening(row, owners);
            }
        }
        let lookalikes = self.index.lookalikes(&id, owners.iter().copied());
        match lookalikes[..] {
            [only] => Ok(only),
            [] => Err(LabelProblem::OpeningOfAnother {
                id,
                owner: document.id.clone(),
            }),
            _ => Err(LabelProblem::ChangedId {
                id,
                likely: self.index.ids(&lookalikes),
            }),
        }
    }
}

/// With several inputs, a row's number has its file's name and a colon before it.
fn row_number(id: &str) -> &str {
    id.rsplit_once(':').map_or(id, |(_, number)| number)
}
