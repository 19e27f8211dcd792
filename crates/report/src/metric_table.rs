//! The matrix as text that is stable enough to snapshot.

use std::fmt;

use oldbailey_eval::Matrix;

use crate::columns::aligned;
use crate::sheets::{self, Field};
use crate::views;
use crate::words::printable;

/// The period, the offence and the learner.
const NAME_COLUMNS: usize = 3;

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
        let sheet = sheets::outcomes(&views::cells(matrix), &matrix.learners);
        let mut rows = vec![sheet.columns.iter().map(ToString::to_string).collect()];
        for row in sheet.rows() {
            rows.push(row.iter().map(text).collect());
        }
        Self { rows }
    }
}

fn text(field: &Field) -> String {
    match field {
        Field::Text(text) => printable(text),
        Field::Period(period) => period.to_string(),
        Field::Count(count) => count.to_string(),
        Field::Rate(Some(rate)) => format!("{rate:.4}"),
        Field::Rate(None) => "-".into(),
    }
}

impl fmt::Display for MetricTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in aligned(&self.rows, NAME_COLUMNS) {
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}
