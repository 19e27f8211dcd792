//! The matrix as text that is stable enough to snapshot.

use std::fmt;

use oldbailey_eval::Matrix;

use crate::columns::aligned;
use crate::names::printable;
use crate::sheets::{self, Field};

/// A matrix's counts and measures: one row for each period, offence and learner.
///
/// Its [`Display`](fmt::Display) form is stable. It has the columns of `matrix.csv`, aligned with
/// spaces; measures have four decimal places, and an undefined one is `-`. It depends on nothing
/// but the matrix, so it suits a snapshot test:
///
/// ```no_run
/// use oldbailey_corpus::TrialReader;
/// use oldbailey_report::{MetricTable, eval::Experiment};
///
/// let trials = TrialReader::default().read(&["sessionsPapers"])?.trials;
/// insta::assert_snapshot!(MetricTable::new(&Experiment::default().run(&trials)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MetricTable {
    /// The header, then the figures.
    rows: Vec<Vec<String>>,
}

impl MetricTable {
    /// Tabulates every cell that was run.
    pub fn new(matrix: &Matrix) -> Self {
        let text = |field: &Field| match field {
            Field::Text(text) => printable(text),
            Field::When(period) => period.to_string(),
            Field::Count(count) => count.to_string(),
            Field::Rate(rate) => rate.map_or("-".into(), |rate| format!("{rate:.4}")),
        };
        let mut rows = Vec::new();
        sheets::matrix(matrix, &mut |groups| {
            rows.push(groups.concat().iter().map(text).collect())
        });
        Self { rows }
    }
}

impl fmt::Display for MetricTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        aligned(&self.rows, 3)
            .iter()
            .try_for_each(|line| writeln!(f, "{line}"))
    }
}
