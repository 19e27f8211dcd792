//! A matrix regrouped as readers meet it: by cell, by offence and by plot.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use oldbailey_eval::{Cell, Curve, CurveKind, Matrix, Period, PeriodResult};

use crate::names;
use crate::numbers::{counted, grouped, percent, share};

/// A cell, with what it needs to know of its period.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellView<'a> {
    pub(crate) period: Period,
    pub(crate) trials: usize,
    pub(crate) cell: &'a Cell,
}

impl<'a> CellView<'a> {
    fn new(period: &PeriodResult, cell: &'a Cell) -> Self {
        Self {
            period: period.period,
            trials: period.trials,
            cell,
        }
    }

    pub(crate) fn title(&self) -> String {
        names::cell(self.period, &self.cell.offence)
    }

    /// `40 of 1,000 trials (4.0%)`.
    pub(crate) fn size(&self) -> String {
        let (positives, trials) = (self.cell.positives, self.trials);
        let share = percent(share(positives, trials));
        format!(
            "{} of {} ({share})",
            grouped(positives),
            counted(trials, "trial")
        )
    }
}

/// Every cell that was run, in the matrix's order.
pub(crate) fn cells(matrix: &Matrix) -> impl Iterator<Item = CellView<'_>> {
    let periods = matrix.periods.iter();
    periods.flat_map(|period| {
        period
            .cells
            .iter()
            .map(move |cell| CellView::new(period, cell))
    })
}

/// What became of an offence in one period.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Slot<'a> {
    Absent,
    /// With this many trials.
    TooSmall(usize),
    Run(CellView<'a>),
}

/// One offence or category through all the periods.
#[derive(Debug)]
pub(crate) struct History<'a> {
    pub(crate) offence: &'a str,
    /// One for each period of the matrix.
    pub(crate) slots: Vec<Slot<'a>>,
}

impl<'a> History<'a> {
    pub(crate) fn category(&self) -> &'a str {
        names::category(self.offence)
    }

    pub(crate) fn is_category(&self) -> bool {
        self.category() == self.offence
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = CellView<'a>> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Run(view) => Some(*view),
            _ => None,
        })
    }
}

/// Every offence that occurs, by name, each category before its offences and "other" after them.
pub(crate) fn histories(matrix: &Matrix) -> Vec<History<'_>> {
    let mut slots = BTreeMap::new();
    for (column, period) in matrix.periods.iter().enumerate() {
        let run = period
            .cells
            .iter()
            .map(|c| (&c.offence, Slot::Run(CellView::new(period, c))));
        let small = period
            .too_small
            .iter()
            .map(|c| (&c.offence, Slot::TooSmall(c.positives)));
        for (offence, slot) in run.chain(small) {
            let row = slots.entry(offence.as_str());
            row.or_insert_with(|| vec![Slot::Absent; matrix.periods.len()])[column] = slot;
        }
    }
    let mut histories: Vec<_> = slots
        .into_iter()
        .map(|(offence, slots)| History { offence, slots })
        .collect();
    histories.sort_by_cached_key(|history| {
        let (key, category) = (history.offence, history.category());
        let within = (
            !history.is_category(),
            key.ends_with("/other"),
            names::offence(key),
        );
        (names::offence(category), category, within)
    });
    histories
}

/// The curves of one kind for one cell, which share a plot.
#[derive(Debug)]
pub(crate) struct CurveSet<'a> {
    pub(crate) kind: CurveKind,
    pub(crate) period: Period,
    pub(crate) offence: &'a str,
    pub(crate) curves: Vec<&'a Curve>,
}

impl CurveSet<'_> {
    /// The values of `x` that any of the curves has, rising.
    pub(crate) fn steps(&self) -> Vec<usize> {
        let points = self.curves.iter().flat_map(|curve| &curve.points);
        let mut steps: Vec<_> = points.map(|point| point.x).collect();
        steps.sort_unstable();
        steps.dedup();
        steps
    }
}

/// The curves by cell and then by kind. Offences precede categories, and the commonest come first.
pub(crate) fn curve_sets(matrix: &Matrix) -> Vec<Vec<CurveSet<'_>>> {
    let mut by_cell = BTreeMap::<_, Vec<CurveSet>>::new();
    let mut curves: Vec<_> = matrix
        .curves
        .iter()
        .filter(|c| !c.points.is_empty())
        .collect();
    curves.sort_by_key(|curve| names::is_yardstick(&curve.learner));
    for curve in curves {
        let (kind, period, offence) = (curve.kind, curve.period, curve.offence.as_str());
        let sets = by_cell.entry((period, offence)).or_default();
        match sets.iter_mut().find(|set| set.kind == kind) {
            Some(set) => set.curves.push(curve),
            None => sets.push(CurveSet {
                kind,
                period,
                offence,
                curves: vec![curve],
            }),
        }
    }
    let mut cells: Vec<_> = by_cell.into_values().collect();
    cells.sort_by_cached_key(|sets| {
        let CurveSet {
            offence, curves, ..
        } = &sets[0];
        let positives = curves[0]
            .points
            .iter()
            .map(|point| point.tally.positives())
            .max();
        (names::category(offence) == *offence, Reverse(positives))
    });
    cells
}

/// The name of a kind of curve in `curves.csv` and in file names.
pub(crate) fn curve_key(kind: CurveKind) -> &'static str {
    match kind {
        CurveKind::Sweep => "sweep",
        CurveKind::Online => "online",
        CurveKind::Learning => "learning",
    }
}

/// The experiment behind a kind of curve, and what its `x` counts.
pub(crate) fn curve_names(kind: CurveKind) -> (&'static str, &'static str) {
    match kind {
        CurveKind::Sweep => ("K sweep", "Words kept (K)"),
        CurveKind::Online => ("Online learning", "Trials seen"),
        CurveKind::Learning => ("Learning curve", "Training trials"),
    }
}
