//! A matrix regrouped as readers meet it: by cell, by offence and by plot.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use oldbailey_corpus::Offence;
use oldbailey_eval::{Cell, Curve, CurveKind, Matrix, Period, PeriodResult};

use crate::numbers::{counted, grouped, percent, share};
use crate::{learners, names};

/// A cell, with what it needs to know of its period.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellView<'a> {
    pub(crate) period: Period,
    pub(crate) trials: usize,
    pub(crate) cell: &'a Cell,
}

impl<'a> CellView<'a> {
    fn new(row: &PeriodResult, cell: &'a Cell) -> Self {
        Self {
            period: row.period,
            trials: row.trials,
            cell,
        }
    }

    pub(crate) fn is(&self, period: Period, offence: &str) -> bool {
        self.period == period && self.cell.offence == offence
    }

    /// `40 of 1,000 trials`.
    pub(crate) fn size(&self) -> String {
        let positives = grouped(self.cell.positives);
        format!("{positives} of {}", counted(self.trials, "trial"))
    }

    /// `40 of 1,000 trials (4.0%)`.
    pub(crate) fn size_and_share(&self) -> String {
        let share = percent(share(self.cell.positives, self.trials));
        format!("{} ({share})", self.size())
    }
}

/// Every cell that was run, in the matrix's order.
pub(crate) fn cells(matrix: &Matrix) -> Vec<CellView<'_>> {
    let mut cells = Vec::new();
    for row in &matrix.periods {
        cells.extend(row.cells.iter().map(|cell| CellView::new(row, cell)));
    }
    cells
}

/// What became of an offence in one period.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Slot<'a> {
    Absent,
    TooSmall { positives: usize },
    Scored(CellView<'a>),
}

/// One offence or category through all the periods.
#[derive(Debug)]
pub(crate) struct History<'a> {
    pub(crate) offence: Offence,
    /// One for each period of the matrix.
    pub(crate) slots: Vec<Slot<'a>>,
}

impl<'a> History<'a> {
    pub(crate) fn category(&self) -> &str {
        self.offence.category()
    }

    pub(crate) fn is_category(&self) -> bool {
        self.offence.is_category()
    }

    pub(crate) fn has_trials(&self) -> bool {
        self.slots.iter().any(|slot| !matches!(slot, Slot::Absent))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = CellView<'a>> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Scored(view) => Some(*view),
            _ => None,
        })
    }
}

/// Every offence that occurs or was `chosen`, by name, with each category before its offences and
/// "other" after them.
pub(crate) fn histories<'a>(matrix: &'a Matrix, chosen: &'a [String]) -> Vec<History<'a>> {
    let empty = || vec![Slot::Absent; matrix.periods.len()];
    let mut slots: BTreeMap<&str, Vec<Slot>> = BTreeMap::new();
    for offence in chosen {
        slots.insert(offence, empty());
    }
    for (column, row) in matrix.periods.iter().enumerate() {
        for cell in &row.cells {
            let slot = Slot::Scored(CellView::new(row, cell));
            slots.entry(&cell.offence).or_insert_with(empty)[column] = slot;
        }
        for cell in &row.too_small {
            let positives = cell.positives;
            slots.entry(&cell.offence).or_insert_with(empty)[column] = Slot::TooSmall { positives };
        }
    }

    let mut histories: Vec<_> = slots
        .into_iter()
        .map(|(offence, slots)| History {
            offence: offence.into(),
            slots,
        })
        .collect();
    histories.sort_by_cached_key(|history| {
        (
            names::offence(history.category()),
            history.category().to_owned(),
            !history.is_category(),
            history.offence.subcategory() == Some("other"),
            names::offence(&history.offence),
        )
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

/// All the curves of one cell.
#[derive(Debug)]
pub(crate) struct CellCurves<'a> {
    pub(crate) period: Period,
    pub(crate) offence: &'a str,
    pub(crate) sets: Vec<CurveSet<'a>>,
    /// The most positives that any point counts.
    positives: usize,
}

impl<'a> CellCurves<'a> {
    fn add(&mut self, curve: &'a Curve) {
        for point in &curve.points {
            self.positives = self.positives.max(point.tally.positives());
        }
        match self.sets.iter_mut().find(|set| set.kind == curve.kind) {
            Some(set) => set.curves.push(curve),
            None => self.sets.push(CurveSet {
                kind: curve.kind,
                period: self.period,
                offence: self.offence,
                curves: vec![curve],
            }),
        }
    }
}

/// The curves by cell. Offences precede categories, and the commonest come first.
pub(crate) fn curves(matrix: &Matrix) -> Vec<CellCurves<'_>> {
    let mut curves = Vec::from_iter(&matrix.curves);
    curves.retain(|curve| !curve.points.is_empty());
    curves.sort_by_cached_key(|curve| learners::is_yardstick(&curve.learner));

    let mut by_cell = BTreeMap::new();
    for curve in curves {
        let (period, offence) = (curve.period, curve.offence.as_str());
        let cell = by_cell.entry((period, offence)).or_insert(CellCurves {
            period,
            offence,
            sets: Vec::new(),
            positives: 0,
        });
        cell.add(curve);
    }
    let mut cells: Vec<_> = by_cell.into_values().collect();
    cells.sort_by_key(|cell| (names::is_category(cell.offence), Reverse(cell.positives)));
    cells
}

/// What a kind of curve is called.
pub(crate) struct CurveNames {
    /// In `curves.csv` and in file names.
    pub(crate) key: &'static str,
    pub(crate) experiment: &'static str,
    /// What `x` counts.
    pub(crate) x: &'static str,
}

impl CurveNames {
    pub(crate) fn of(kind: CurveKind) -> Self {
        match kind {
            CurveKind::Sweep => Self {
                key: "sweep",
                experiment: "K sweep",
                x: "Words kept (K)",
            },
            CurveKind::Online => Self {
                key: "online",
                experiment: "Online learning",
                x: "Trials seen",
            },
            CurveKind::Learning => Self {
                key: "learning",
                experiment: "Learning curve",
                x: "Training trials",
            },
        }
    }
}
