//! Puts each trial, defendant or charge into the cells of a table.

use std::collections::BTreeSet;

use foldhash::HashMap;
use oldbailey_corpus::{Case, Document};
use rayon::prelude::*;

use super::table::{Count, Counts, Groups, Tabulation, Unit};
use super::values::{Value, Values};
use super::variable::Variable;
use crate::collection::Collection;
use crate::error::{Error, TableError};
use crate::search::{ChargeRow, ChosenRows};

const MOST_VARIABLES: usize = 6;
const MOST_CELLS: usize = 200_000;
/// Documents are tallied this many at a time, so that sums don't depend on the number of threads.
const BATCH: usize = 8192;

/// The value of each variable. The places that no variable uses are missing.
type Key<'a> = [Value<'a>; MOST_VARIABLES];

impl Collection {
    /// Counts trials, defendants or charges by some variables.
    pub fn tabulate(&self, tabulation: &Tabulation) -> Result<Counts, Error> {
        let _span = tracing::info_span!("tabulate").entered();
        let counter = Counter::new(self, tabulation)?;
        let positions = Vec::from_iter(0..self.len());
        let batches = positions.par_chunks(BATCH).map(|it| counter.tally(it));
        let mut tally = Tally::default();
        for batch in batches.collect::<Result<Vec<_>, _>>()? {
            tally.merge(batch)?;
        }
        Ok(counter.name_cells(&tally))
    }

    /// The positions of the documents that are counted in the cell that has these values.
    pub fn documents_in_cell(
        &self,
        tabulation: &Tabulation,
        values: &[String],
    ) -> Result<Vec<usize>, Error> {
        let counter = Counter::new(self, tabulation)?;
        let is_wanted = |key: &Key| counter.names(key).eq(values.iter().map(String::as_str));
        let is_in_cell = |scratch: &mut _, position: usize| {
            counter.find_entries(position, scratch);
            let found = scratch.entries.iter().any(|it| is_wanted(&it.key));
            found.then_some(position)
        };
        let positions = (0..self.len()).into_par_iter();
        let found = positions.map_init(Scratch::default, is_in_cell);
        Ok(found.flatten().collect())
    }

    /// Divides the documents by a variable of which each has just one value.
    pub fn group_by(&self, variable: &Variable) -> Result<Groups, Error> {
        let several = || TableError::SeveralValues(variable.name().to_owned());
        if variable.is_of_charges() {
            return Err(several().into());
        }
        let values = Values::new(self, variable, |_| true)?;
        let mut found = Vec::with_capacity(self.len());
        for position in 0..self.len() {
            values.visit(position, &ChargeRow::default(), |value| found.push(value));
        }
        if found.len() > self.len() {
            return Err(several().into());
        }
        let mut distinct = found.clone();
        distinct.dedup();
        distinct.sort_unstable();
        distinct.dedup();
        let place_of = |value: &Value| distinct.partition_point(|other| other < value);
        Ok(Groups {
            names: distinct.iter().map(|&value| values.name(value)).collect(),
            of_documents: found.iter().map(place_of).collect(),
            missing: distinct.binary_search(&Value::Missing).ok(),
        })
    }
}

/// One of a document's units, in one cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry<'a> {
    /// The place of the defendant or charge in its trial.
    unit: usize,
    key: Key<'a>,
}

impl Entry<'_> {
    /// Whether the other says all that this does of the same unit, and more.
    fn is_part_of(&self, other: &Self) -> bool {
        let agrees = |(own, others): (&Value, &Value)| own == others || *own == Value::Missing;
        self != other && self.key.iter().zip(&other.key).all(agrees)
    }
}

/// What is worked out for one document. It is kept between documents to save allocating it.
#[derive(Default)]
struct Scratch<'a> {
    /// In order, and distinct.
    entries: Vec<Entry<'a>>,
    candidates: Vec<Entry<'a>>,
    incomplete_charges: BTreeSet<usize>,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    count: usize,
    weight: f64,
}

impl Sum {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.weight += other.weight;
    }
}

#[derive(Default)]
struct Tally<'a> {
    cells: HashMap<Key<'a>, Sum>,
    /// By all the values but the last.
    groups: HashMap<Key<'a>, Sum>,
    total: usize,
    incomplete_charges: usize,
}

impl Tally<'_> {
    fn merge(&mut self, other: Self) -> Result<(), TableError> {
        for (own, others) in [
            (&mut self.cells, other.cells),
            (&mut self.groups, other.groups),
        ] {
            for (key, sum) in others {
                own.entry(key).or_default().add(sum);
            }
        }
        self.total += other.total;
        self.incomplete_charges += other.incomplete_charges;
        self.check_size()
    }

    fn check_size(&self) -> Result<(), TableError> {
        if self.cells.len() > MOST_CELLS {
            return Err(TableError::TooManyCells(MOST_CELLS));
        }
        Ok(())
    }
}

struct Counter<'a> {
    tabulation: &'a Tabulation,
    unit_name: &'static str,
    details: &'a [Document],
    rows: ChosenRows<'a>,
    variables: Vec<Values<'a>>,
}

impl<'a> Counter<'a> {
    fn new(collection: &'a Collection, tabulation: &'a Tabulation) -> Result<Self, Error> {
        let by = &tabulation.by;
        let names: BTreeSet<&str> = by.iter().map(Variable::name).collect();
        if !(1..=MOST_VARIABLES).contains(&by.len()) || names.len() < by.len() {
            return Err(TableError::Fields(MOST_VARIABLES).into());
        }
        let details = collection.all_details()?;
        let unit_name = match (tabulation.unit, collection.has_trials()) {
            (Unit::Documents, _) if details.iter().all(|it| it.case.is_some()) => "trial",
            (Unit::Documents, _) => "document",
            (Unit::Defendants, true) => "defendant",
            (Unit::Charges, true) => "charge",
            (Unit::Defendants, false) => return Err(TableError::NoTrials("defendants").into()),
            (Unit::Charges, false) => return Err(TableError::NoTrials("charges").into()),
        };
        let mut counter = Self {
            tabulation,
            unit_name,
            details,
            rows: ChosenRows::new(collection, &tabulation.filter)?,
            variables: Vec::new(),
        };
        for variable in by {
            let in_table =
                |it| counter.weight(it).is_some() && counter.rows.of(it).next().is_some();
            let values = Values::new(collection, variable, in_table)?;
            counter.variables.push(values);
        }
        Ok(counter)
    }

    fn weight(&self, position: usize) -> Option<f64> {
        let weights = self.tabulation.weights.as_ref();
        weights.map_or(Some(1.0), |weights| weights[position])
    }

    fn tally(&self, positions: &[usize]) -> Result<Tally<'a>, TableError> {
        let mut tally = Tally::default();
        let mut scratch = Scratch::default();
        for &position in positions {
            self.find_entries(position, &mut scratch);
            let weight = self.weight(position).unwrap_or_default();
            let one = Sum { count: 1, weight };
            for of_unit in scratch.entries.chunk_by(|a, b| a.unit == b.unit) {
                tally.total += 1;
                for of_group in of_unit.chunk_by(|a, b| self.group(a.key) == self.group(b.key)) {
                    let group = self.group(of_group[0].key);
                    tally.groups.entry(group).or_default().add(one);
                }
                for entry in of_unit {
                    tally.cells.entry(entry.key).or_default().add(one);
                }
            }
            tally.incomplete_charges += scratch.incomplete_charges.len();
            tally.check_size()?;
        }
        Ok(tally)
    }

    fn group(&self, mut key: Key<'a>) -> Key<'a> {
        key[self.variables.len() - 1] = Value::Missing;
        key
    }

    fn find_entries(&self, position: usize, scratch: &mut Scratch<'a>) {
        scratch.entries.clear();
        scratch.candidates.clear();
        scratch.incomplete_charges.clear();
        if self.weight(position).is_none() {
            return;
        }
        for row in self.rows.of(position) {
            match (
                self.unit_of(row, self.details[position].case.as_ref()),
                row.charge,
            ) {
                (Some(unit), _) => {
                    let key = [Value::Missing; MOST_VARIABLES];
                    self.add_entries(
                        position,
                        row,
                        0,
                        Entry { unit, key },
                        &mut scratch.candidates,
                    );
                }
                (None, Some(charge)) if self.tabulation.unit == Unit::Charges => {
                    scratch.incomplete_charges.insert(charge);
                }
                (None, _) => {}
            }
        }
        scratch.candidates.sort_unstable();
        scratch.candidates.dedup();
        // A value is missing only if the unit has none, and not because one of its parts lacks it.
        for of_unit in scratch.candidates.chunk_by(|a, b| a.unit == b.unit) {
            for entry in of_unit {
                let has_gaps = entry.key[..self.variables.len()].contains(&Value::Missing);
                if !has_gaps || !of_unit.iter().any(|other| entry.is_part_of(other)) {
                    scratch.entries.push(*entry);
                }
            }
        }
    }

    fn unit_of(&self, row: &ChargeRow, case: Option<&Case>) -> Option<usize> {
        match self.tabulation.unit {
            Unit::Documents => Some(0),
            Unit::Defendants => case?.defendants.element_offset(row.defendant?),
            Unit::Charges => row
                .charge
                .filter(|&it| case.is_some_and(|case| case.charges[it].is_whole())),
        }
    }

    /// Adds an entry for each way to fill in the variables from the `next` on.
    fn add_entries(
        &self,
        position: usize,
        row: &ChargeRow<'a>,
        next: usize,
        mut entry: Entry<'a>,
        entries: &mut Vec<Entry<'a>>,
    ) {
        // Past the limit the table is refused, so lists within lists need not be multiplied out.
        let Some(variable) = self
            .variables
            .get(next)
            .filter(|_| entries.len() <= MOST_CELLS)
        else {
            entries.push(entry);
            return;
        };
        variable.visit(position, row, |value| {
            entry.key[next] = value;
            self.add_entries(position, row, next + 1, entry, entries);
        });
    }

    fn names(&self, key: &Key<'a>) -> impl Iterator<Item = String> {
        let values = self.variables.iter().zip(*key);
        values.map(|(variable, value)| variable.name(value))
    }

    fn name_cells(&self, tally: &Tally<'a>) -> Counts {
        let mut keys: Vec<&Key> = tally.cells.keys().collect();
        keys.sort_unstable();
        let mut cells = Vec::with_capacity(keys.len());
        for &key in &keys {
            let (cell, group) = (tally.cells[key], tally.groups[&self.group(*key)]);
            cells.push(Count {
                values: self.names(key).collect(),
                count: cell.count,
                out_of: group.count,
                weighted_share: (group.weight > 0.0).then(|| cell.weight / group.weight),
            });
        }
        let mut values = Vec::new();
        for (place, variable) in self.variables.iter().enumerate() {
            let distinct: BTreeSet<Value> = keys.iter().map(|key| key[place]).collect();
            values.push(distinct.into_iter().map(|it| variable.name(it)).collect());
        }
        Counts {
            cells,
            values,
            unit: self.unit_name,
            total: tally.total,
            incomplete_charges: tally.incomplete_charges,
        }
    }
}
