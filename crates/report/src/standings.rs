//! The learners ranked over a whole matrix.

use std::cmp::Ordering;

use oldbailey_eval::{Cell, Matrix, Tally, TopLabel};

use crate::names::is_yardstick;
use crate::numbers::{counted, share};
use crate::views;

/// One learner's results, pooled over the cells.
#[derive(Debug)]
pub(crate) struct Standing {
    /// An index into the matrix's learners.
    pub(crate) learner: usize,
    pub(crate) tally: Tally,
    pub(crate) mean_average_precision: Option<f64>,
    pub(crate) top_category: Option<f64>,
    pub(crate) top_offence: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct Standings {
    /// The cells pooled, as in `724 offence cells`.
    pub(crate) scope: String,
    /// Best first.
    pub(crate) rows: Vec<Standing>,
}

impl Standings {
    pub(crate) fn new(matrix: &Matrix) -> Self {
        // A category repeats its offences' trials, so it counts only if there are none.
        let (categories, offences): (Vec<_>, Vec<_>) = views::cells(matrix)
            .map(|view| view.cell)
            .partition(|cell| cell.is_category());
        let (cells, noun) = match offences.is_empty() {
            true => (categories, "category cell"),
            false => (offences, "offence cell"),
        };
        let mut rows: Vec<_> = (0..matrix.learners.len())
            .map(|learner| standing(matrix, &cells, learner))
            .collect();
        rows.sort_by(|a, b| best_first(&a.tally, &b.tally));
        Self {
            scope: counted(cells.len(), noun),
            rows,
        }
    }
}

/// By F1, because always saying no makes few errors on rare offences; then by errors.
pub(crate) fn best_first(a: &Tally, b: &Tally) -> Ordering {
    let f1 = |tally: &Tally| tally.f1().unwrap_or(0.0);
    f1(b).total_cmp(&f1(a)).then(a.errors().cmp(&b.errors()))
}

fn standing(matrix: &Matrix, cells: &[&Cell], learner: usize) -> Standing {
    let outcomes = cells.iter().map(|cell| &cell.outcomes[learner]);
    let precisions: Vec<_> = outcomes
        .clone()
        .filter_map(|o| o.average_precision)
        .collect();
    // A yardstick's top label shows only how ties are broken.
    let periods = matrix
        .periods
        .iter()
        .filter(|_| !is_yardstick(&matrix.learners[learner]));
    let top_labels = periods.filter_map(|period| period.top_label.get(learner));
    let total = |count: fn(&TopLabel) -> usize| top_labels.clone().map(count).sum();
    Standing {
        learner,
        tally: outcomes.map(|outcome| outcome.tally).sum(),
        mean_average_precision: (!precisions.is_empty())
            .then(|| precisions.iter().sum::<f64>() / precisions.len() as f64),
        top_category: share(total(|top| top.right_category), total(|top| top.trials)),
        top_offence: share(total(|top| top.right_offence), total(|top| top.trials)),
    }
}
