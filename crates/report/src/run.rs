//! One run's results, arranged for the summary, the tables, the plots and the page.

use std::cmp::Reverse;

use oldbailey_eval::Matrix;

use crate::provenance::Provenance;
use crate::scope::Scope;
use crate::standings::Standings;
use crate::views::{self, CellCurves, CellView, CurveSet, History};
use crate::words::shortened;

/// Curves are written as files for this many cells; the page has them all.
const CELLS_WITH_CURVE_FILES: usize = 12;

#[derive(Debug)]
pub(crate) struct Run<'a> {
    pub(crate) matrix: &'a Matrix,
    pub(crate) provenance: &'a Provenance,
    pub(crate) scope: Scope<'a>,
    /// The cells of the matrix.
    pub(crate) cells: Vec<CellView<'a>>,
    pub(crate) histories: Vec<History<'a>>,
    pub(crate) curves: Vec<CellCurves<'a>>,
    pub(crate) standings: Standings<'a>,
    /// The cell of `turkel.svg`; `None` only if no cell was run.
    pub(crate) featured: Option<CellView<'a>>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(matrix: &'a Matrix, provenance: &'a Provenance) -> Self {
        let cells = views::cells(matrix);
        let commonest_offence = cells
            .iter()
            .min_by_key(|view| (view.cell.is_category(), Reverse(view.cell.positives)));
        Self {
            matrix,
            provenance,
            scope: Scope::new(matrix, provenance),
            featured: commonest_offence.copied(),
            histories: views::histories(matrix, &provenance.offences),
            curves: views::curves(matrix),
            standings: Standings::new(matrix, &cells),
            cells,
        }
    }

    /// The featured cell, if it is not in the matrix. No total counts it.
    pub(crate) fn extra_cell(&self) -> Option<CellView<'a>> {
        let featured = self.featured?;
        let is_featured = |view: &CellView| view.is(featured.period, &featured.cell.offence);
        (!self.cells.iter().any(is_featured)).then_some(featured)
    }

    /// `Simple larceny, 1830s`.
    pub(crate) fn title(&self, view: CellView) -> String {
        self.scope.cell(view.period, &view.cell.offence)
    }

    pub(crate) fn best_learner(&self) -> usize {
        self.standings.rows.first().map_or(0, |best| best.learner)
    }

    /// A learner's name, fit for a label.
    pub(crate) fn learner(&self, index: usize) -> String {
        shortened(&self.matrix.learners[index], 20)
    }

    /// Whether to rank by top label too. It is chosen among all offences, so it would mislead
    /// beside the figures of a few.
    pub(crate) fn shows_top_label(&self) -> bool {
        let mut rows = self.standings.rows.iter();
        self.provenance.offences.is_empty() && rows.any(|row| row.top_offence.is_some())
    }

    /// The offences and categories that have a score in any period.
    pub(crate) fn scored_histories(&self) -> impl Iterator<Item = &History<'a>> {
        let histories = self.histories.iter();
        histories.filter(|history| history.cells().next().is_some())
    }

    /// The offence to show over time, if there is more than one period.
    pub(crate) fn featured_history(&self) -> Option<&History<'a>> {
        if self.matrix.periods.len() < 2 {
            return None;
        }
        let offence = &self.featured?.cell.offence;
        self.scored_histories()
            .find(|history| history.offence == *offence)
            .or_else(|| self.scored_histories().next())
    }

    /// The curves that are written as files, and shown without choosing a cell.
    pub(crate) fn leading_curves(&self) -> impl Iterator<Item = &CurveSet<'a>> {
        let leading = self.curves.iter().take(CELLS_WITH_CURVE_FILES);
        leading.flat_map(|cell| &cell.sets)
    }

    pub(crate) fn all_curves(&self) -> impl Iterator<Item = &CurveSet<'a>> {
        self.curves.iter().flat_map(|cell| &cell.sets)
    }

    /// How many cells had too few trials to be run.
    pub(crate) fn too_small(&self) -> usize {
        let periods = self.matrix.periods.iter();
        periods.map(|row| row.too_small.len()).sum()
    }
}
