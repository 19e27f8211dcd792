//! What a table is asked to count, and what it has counted.

use std::str::FromStr;

use super::variable::Variable;
use crate::error::TableError;
use crate::query::Query;

/// What is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    /// Trials, or documents of any other kind.
    #[default]
    Documents,
    /// Each person once for each trial.
    Defendants,
    /// One defendant's verdict on one count.
    Charges,
}

impl FromStr for Unit {
    type Err = TableError;

    fn from_str(name: &str) -> Result<Self, TableError> {
        match name.trim().to_lowercase().trim_end_matches('s') {
            "trial" | "document" => Ok(Self::Documents),
            "defendant" => Ok(Self::Defendants),
            "charge" => Ok(Self::Charges),
            _ => Err(TableError::UnknownUnit(name.to_owned())),
        }
    }
}

/// A table to make.
///
/// ```
/// use oldbailey_corpus::{Document, Field};
/// use oldbailey_index::{Collection, Tabulation};
///
/// let letter = |town: &str| Document {
///     fields: vec![Field { name: "town".into(), value: town.into(), is_list: false }],
///     ..Document::default()
/// };
/// let letters = Collection::from(["Cork", "Sligo", "Cork"].map(letter));
/// let by = vec![letters.variable("town")?];
/// let counts = letters.tabulate(&Tabulation { by, ..Tabulation::default() })?;
/// assert_eq!((&*counts.cells[0].values[0], counts.cells[0].count), ("Cork", 2));
/// # Ok::<(), oldbailey_index::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tabulation {
    /// The variables, whose values hold for the same charge.
    pub by: Vec<Variable>,
    /// What to count.
    pub unit: Unit,
    /// Only the charges and people that meet this are counted, and not the rest of their trials.
    pub filter: Query,
    /// By position: what a document adds to a [weighted share](Count::weighted_share), or `None` to
    /// leave it out. Without them, every document adds one.
    pub weights: Option<Vec<Option<f64>>>,
}

/// A table, in order of its values. Missing values come last, under a name of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    /// Each combination of values that there is.
    pub cells: Vec<Count>,
    /// For each variable, its values in order.
    pub values: Vec<Vec<String>>,
    /// What was counted, in the singular: `trial`, `document`, `defendant` or `charge`.
    pub unit: &'static str,
    /// How many there were. One that has several values is in several cells, but in this only once.
    pub total: usize,
    /// The charges that were left out because the files don't give a defendant, offence and verdict.
    pub incomplete_charges: usize,
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Count {
    /// The value of each variable.
    pub values: Vec<String>,
    /// How many have them all.
    pub count: usize,
    /// How many have all of them but the last.
    pub out_of: usize,
    /// The [share](Self::share) when each counts for its document's weight, unless none has any.
    pub weighted_share: Option<f64>,
}

impl Count {
    /// The share that has the last value, of those that have all the others.
    pub fn share(&self) -> f64 {
        self.count as f64 / self.out_of as f64
    }
}

impl Counts {
    /// Whether some are in more than one cell, so that the cells add up to more than the total.
    pub fn has_overlaps(&self) -> bool {
        self.cells.iter().map(|cell| cell.count).sum::<usize>() > self.total
    }
}

/// Documents, each in one group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Groups {
    /// In order.
    pub names: Vec<String>,
    /// By position: the place of the document's group.
    pub of_documents: Vec<usize>,
    /// The place of the group for those that have no value, if there are any.
    pub missing: Option<usize>,
}
