//! The learners ranked over a whole matrix.

use std::cmp::Ordering;

use oldbailey_eval::{Matrix, Tally, TopLabel};

use crate::learners::is_yardstick;
use crate::numbers::{counted, share};
use crate::views::CellView;

/// One learner's results, pooled over the cells.
#[derive(Debug)]
pub(crate) struct Standing {
    /// An index into the matrix's learners.
    pub(crate) learner: usize,
    pub(crate) is_yardstick: bool,
    pub(crate) tally: Tally,
    pub(crate) mean_average_precision: Option<f64>,
    pub(crate) top_category: Option<f64>,
    pub(crate) top_offence: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct Standings<'a> {
    /// The cells that are pooled.
    pub(crate) cells: Vec<CellView<'a>>,
    /// Best first.
    pub(crate) rows: Vec<Standing>,
}

impl<'a> Standings<'a> {
    pub(crate) fn new(matrix: &Matrix, cells: &[CellView<'a>]) -> Self {
        // A category repeats its offences' trials, so it counts only if there are none.
        let mut cells = cells.to_vec();
        if cells.iter().any(|view| !view.cell.is_category()) {
            cells.retain(|view| !view.cell.is_category());
        }
        let mut rows: Vec<_> = (0..matrix.learners.len())
            .map(|learner| Standing::new(matrix, &cells, learner))
            .collect();
        rows.sort_by(|a, b| best_first(&a.tally, &b.tally));
        Self { cells, rows }
    }

    /// The cells that are pooled, as in `724 offence cells`.
    pub(crate) fn extent(&self) -> String {
        let noun = match self.cells.first() {
            Some(view) if view.cell.is_category() => "category cell",
            _ => "offence cell",
        };
        counted(self.cells.len(), noun)
    }
}

impl Standing {
    fn new(matrix: &Matrix, cells: &[CellView], learner: usize) -> Self {
        let mut tally = Tally::default();
        let mut precisions = Vec::new();
        for view in cells {
            let outcome = &view.cell.outcomes[learner];
            tally = tally + outcome.tally;
            precisions.extend(outcome.average_precision);
        }
        let mean = || precisions.iter().sum::<f64>() / precisions.len() as f64;

        // A yardstick's top label shows only how ties are broken.
        let is_yardstick = is_yardstick(&matrix.learners[learner]);
        let top = if is_yardstick {
            TopLabel::default()
        } else {
            pooled_top_label(matrix, learner)
        };
        Self {
            learner,
            is_yardstick,
            tally,
            mean_average_precision: (!precisions.is_empty()).then(mean),
            top_category: share(top.right_category, top.trials),
            top_offence: share(top.right_offence, top.trials),
        }
    }
}

fn pooled_top_label(matrix: &Matrix, learner: usize) -> TopLabel {
    let mut total = TopLabel::default();
    for row in &matrix.periods {
        if let Some(top) = row.top_label.get(learner) {
            total.trials += top.trials;
            total.right_category += top.right_category;
            total.right_offence += top.right_offence;
        }
    }
    total
}

/// By F1, because always saying no makes few errors on rare offences; then by errors.
pub(crate) fn best_first(a: &Tally, b: &Tally) -> Ordering {
    let f1 = |tally: &Tally| tally.f1().unwrap_or(0.0);
    f1(b).total_cmp(&f1(a)).then(a.errors().cmp(&b.errors()))
}
