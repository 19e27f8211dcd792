//! Carries out a plan, as operations on sets of rows.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use oldbailey_corpus::Document;
use rayon::prelude::*;

use super::fields::FieldTest;
use super::plan::{Clause, Step};
use super::rows::{ChargeRow, add_rows};
use crate::collection::Collection;
use crate::error::Error;

pub(super) struct Selector<'a> {
    collection: &'a Collection,
    /// By position. It is empty if no step needs it, and each document is then one row.
    details: &'a [Document],
    rows: Vec<ChargeRow<'a>>,
    /// By position, and one more.
    first_rows: Vec<usize>,
}

impl<'a> Selector<'a> {
    pub(super) fn new(collection: &'a Collection, details: &'a [Document]) -> Self {
        let mut rows = Vec::new();
        let mut first_rows = vec![0];
        for document in details {
            add_rows(document, &mut rows);
            first_rows.push(rows.len());
        }
        if details.is_empty() {
            first_rows.extend(1..=collection.len());
        }
        Self {
            collection,
            details,
            rows,
            first_rows,
        }
    }

    /// The positions of the documents that have a row for which the step holds.
    pub(super) fn select(&self, step: &Step) -> Result<Vec<usize>, Error> {
        let all: Vec<usize> = (0..self.collection.len()).collect();
        let rows = self.rows_meeting(step, &all)?;
        Ok(self.having_any(&rows, &all))
    }

    /// Every row for which the step holds.
    pub(super) fn select_rows(&self, step: &Step) -> Result<FixedBitSet, Error> {
        self.rows_meeting(step, &Vec::from_iter(0..self.collection.len()))
    }

    /// Those of a document's rows that are `chosen`.
    pub(super) fn rows_among(
        &self,
        chosen: &FixedBitSet,
        position: usize,
    ) -> impl Iterator<Item = &ChargeRow<'a>> {
        let rows = self.range(position).filter(|&row| chosen[row]);
        rows.map(|row| &self.rows[row])
    }

    /// The rows for which the step holds, among those of the documents at `positions`.
    fn rows_meeting(&self, step: &Step, positions: &[usize]) -> Result<FixedBitSet, Error> {
        match step {
            Step::All(parts) => self.rows_meeting_all(parts, positions),
            Step::Any(parts) => {
                let mut rows = self.rows_of(&[]);
                for part in parts {
                    rows.union_with(&self.rows_meeting(part, positions)?);
                }
                Ok(rows)
            }
            Step::Not(inner) => {
                let mut rows = self.rows_of(positions);
                rows.difference_with(&self.rows_meeting(inner, positions)?);
                Ok(rows)
            }
            Step::AnyCharge(inner) => {
                let rows = self.rows_meeting(inner, positions)?;
                Ok(self.rows_of(&self.having_any(&rows, positions)))
            }
            Step::Clause(clause) => Ok(self.rows_of(&self.having_clause(clause, positions)?)),
            Step::Field(test) => Ok(self.rows_passing(test, positions)),
            Step::NegatedField(test) => {
                let mut rows = self.rows_passing(test, positions);
                if let FieldTest::Named {
                    charge: Some(test), ..
                } = &**test
                {
                    let others = self.rows_of(&self.having_any(&rows, positions));
                    rows.extend(
                        others
                            .ones()
                            .filter(|&row| test.cannot_tell(&self.rows[row])),
                    );
                }
                Ok(rows)
            }
        }
    }

    /// The quick parts go first, so that the slow ones have fewer documents to read.
    fn rows_meeting_all(&self, parts: &[Step], positions: &[usize]) -> Result<FixedBitSet, Error> {
        let mut parts: Vec<&Step> = parts.iter().collect();
        parts.sort_by_cached_key(|part| part.is_slow());
        let mut rows = self.rows_of(positions);
        let mut remaining = positions.to_vec();
        for part in parts {
            rows.intersect_with(&self.rows_meeting(part, &remaining)?);
            remaining = self.having_any(&rows, &remaining);
        }
        Ok(rows)
    }

    fn having_clause(&self, clause: &Clause, positions: &[usize]) -> Result<Vec<usize>, Error> {
        let mut candidates = positions.to_vec();
        candidates.retain(|&position| clause.candidates[self.collection.number(position)]);
        if clause.is_certain {
            return Ok(candidates);
        }
        let if_found = |position: usize| {
            let mut found = None;
            let document = self.collection.analysed(position)?;
            clause
                .matcher
                .find(&document, self.collection.dictionary(), |_| {
                    found = Some(position);
                    false
                });
            Ok(found)
        };
        let checked = candidates.into_par_iter().map(if_found);
        checked.filter_map(Result::transpose).collect()
    }

    fn rows_passing(&self, test: &FieldTest, positions: &[usize]) -> FixedBitSet {
        let passes = |position: usize, row: usize| match test {
            FieldTest::Date(wanted) => {
                let days = self.collection.entry(position).days;
                days.is_some_and(|days| days.are_within(wanted))
            }
            FieldTest::Id(pattern) => pattern.matches(&self.details[position].id),
            FieldTest::Named { charge, column } => {
                let document = &self.details[position];
                charge.as_ref().is_some_and(|it| it.holds(&self.rows[row]))
                    || column.as_ref().is_some_and(|it| it.holds(document))
            }
        };
        let passing: Vec<usize> = positions
            .par_iter()
            .with_min_len(1024)
            .flat_map_iter(|&position| {
                self.range(position)
                    .filter(move |&row| passes(position, row))
            })
            .collect();
        let mut rows = self.rows_of(&[]);
        rows.extend(passing);
        rows
    }

    fn range(&self, position: usize) -> Range<usize> {
        self.first_rows[position]..self.first_rows[position + 1]
    }

    fn rows_of(&self, positions: &[usize]) -> FixedBitSet {
        let mut rows = FixedBitSet::with_capacity(self.first_rows[self.collection.len()]);
        for &position in positions {
            rows.insert_range(self.range(position));
        }
        rows
    }

    fn having_any(&self, rows: &FixedBitSet, positions: &[usize]) -> Vec<usize> {
        let mut having = positions.to_vec();
        having.retain(|&position| rows.contains_any_in_range(self.range(position)));
        having
    }
}
