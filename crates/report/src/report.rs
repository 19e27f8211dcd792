//! A run's results, where they came from, and the files that they become.

use std::cmp::Reverse;
use std::collections::HashSet;

use oldbailey_eval::{Cell, Matrix, Period, Protocol};

use crate::measure::Measure;
use crate::numbers::counted;
use crate::plot::{self, Figure, HeatMap};
use crate::sheets::{self, Sheet};
use crate::standings::Standings;
use crate::views::{self, CellView, CurveSet, History};
use crate::{Summary, names, page};

/// Curves are written as files for this many cells; the page has them all.
const CELLS_WITH_CURVE_FILES: usize = 12;

/// What a matrix was computed from. It has no paths or times, so equal runs give equal reports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// Whether the trials are the invented sample, not the real Proceedings.
    pub invented: bool,
    /// How many trials were read.
    pub trials: usize,
    /// How many files they came from.
    pub files: usize,
    /// A digest of the trials.
    pub fingerprint: String,
    /// The seed of the folds and the coin.
    pub seed: u64,
    /// What was left out of the text: `charge`, `names`, both or neither.
    pub hidden: Vec<String>,
    /// The files that could not be read, and were passed over.
    pub skipped_files: Vec<String>,
    /// The version of the program.
    pub version: String,
}

impl Provenance {
    /// `1,500 trials in 30 files`.
    pub(crate) fn extent(&self) -> String {
        format!(
            "{} in {}",
            counted(self.trials, "trial"),
            counted(self.files, "file")
        )
    }
}

/// Everything that is shown of one run.
#[derive(Debug)]
pub struct Report<'a> {
    pub(crate) matrix: &'a Matrix,
    pub(crate) provenance: &'a Provenance,
    pub(crate) cells: Vec<CellView<'a>>,
    pub(crate) histories: Vec<History<'a>>,
    pub(crate) curve_sets: Vec<Vec<CurveSet<'a>>>,
    pub(crate) standings: Standings,
    /// The cell of `turkel.svg`; `None` only if no cell was run.
    pub(crate) featured: Option<CellView<'a>>,
}

impl<'a> Report<'a> {
    /// Reports on `matrix`, which must have a learner, and in each cell an outcome for every one.
    pub fn new(matrix: &'a Matrix, provenance: &'a Provenance) -> Self {
        let cells: Vec<_> = views::cells(matrix).collect();
        let commonest_offence = cells
            .iter()
            .min_by_key(|view| (view.cell.is_category(), Reverse(view.cell.positives)));
        Self {
            matrix,
            provenance,
            featured: commonest_offence.copied(),
            cells,
            histories: views::histories(matrix),
            curve_sets: views::curve_sets(matrix),
            standings: Standings::new(matrix),
        }
    }

    /// Chooses the cell of `turkel.svg`, in place of the offence cell with the most positives.
    ///
    /// It need not be in the matrix, but must have outcomes for the same learners; `trials` is its
    /// period's total. A matrix of exactly one cell still features that one.
    #[must_use]
    pub fn with_featured(mut self, period: Period, cell: &'a Cell, trials: usize) -> Self {
        if self.cells.len() != 1 {
            self.featured = Some(CellView {
                period,
                trials,
                cell,
            });
        }
        self
    }

    /// The main results, to fit a terminal's screen.
    pub fn summary(&self) -> Summary {
        Summary::new(self)
    }

    /// The name and contents of each file: the CSV tables, `report.html` and the SVG plots.
    ///
    /// The names are distinct, and safe on any file system.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let (mut files, page) = rayon::join(|| self.sheets(), || page::render(self));
        files.push(("report.html".into(), page.into_bytes()));

        // Unusual offence names can reduce to the same file name.
        let mut taken = HashSet::new();
        for Figure { name, svg } in self.figures() {
            let mut file = format!("{name}.svg");
            if !taken.insert(name.clone()) {
                file = format!("{name}.{}.svg", files.len());
            }
            files.push((file, svg.into_string().into_bytes()));
        }
        files
    }

    fn sheets(&self) -> Vec<(String, Vec<u8>)> {
        let mut wanted: Vec<(&str, Sheet)> = vec![
            ("matrix.csv", sheets::matrix),
            ("false-positives.csv", sheets::false_positives),
            ("top-label.csv", sheets::top_label),
        ];
        if !self.matrix.curves.is_empty() {
            wanted.push(("curves.csv", sheets::curves));
        }
        let write = |(name, sheet): (&str, _)| (name.into(), sheets::to_csv(sheet, self.matrix));
        wanted.into_iter().map(write).collect()
    }

    fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        let mut add = |name: &str, figure| {
            figures.push(Figure {
                name: name.into(),
                ..figure
            })
        };
        if let Some(view) = self.featured {
            add("turkel", plot::turkel(self, view));
        }
        if let Some(map) = HeatMap::new(self) {
            add("heat-map", map.figure(self.best_learner(), Measure::F1));
        }
        if let Some(history) = self.featured_history() {
            let transfer = self.matrix.protocol == Protocol::Transfer;
            let name = if transfer { "transfer" } else { "over-time" };
            add(name, plot::over_time(self, history, self.best_learner()));
        }
        figures.extend(self.leading_curves().map(|set| plot::curves(self, set)));
        figures
    }

    pub(crate) fn best_learner(&self) -> usize {
        self.standings
            .rows
            .first()
            .map_or(0, |standing| standing.learner)
    }

    /// A learner's name, fit for a label.
    pub(crate) fn learner(&self, index: usize) -> String {
        names::shortened(&self.matrix.learners[index], 20)
    }

    /// The offence to show over time, if there is more than one period.
    pub(crate) fn featured_history(&self) -> Option<&History<'a>> {
        let offence = &self
            .featured
            .filter(|_| self.matrix.periods.len() > 1)?
            .cell
            .offence;
        let run = self
            .histories
            .iter()
            .filter(|history| history.cells().next().is_some());
        run.min_by_key(|history| history.offence != offence)
    }

    /// The curves that are written as files, and shown without choosing a cell.
    pub(crate) fn leading_curves(&self) -> impl Iterator<Item = &CurveSet<'a>> {
        self.curve_sets
            .iter()
            .take(CELLS_WITH_CURVE_FILES)
            .flatten()
    }

    pub(crate) fn too_small(&self) -> usize {
        self.matrix
            .periods
            .iter()
            .map(|period| period.too_small.len())
            .sum()
    }

    /// `Hidden from the learners: charge.`, if anything was.
    pub(crate) fn hidden(&self) -> Option<String> {
        let hidden = names::printable(&self.provenance.hidden.join(" and "));
        (!hidden.is_empty()).then(|| format!("Hidden from the learners: {hidden}."))
    }

    /// The protocol and what was hidden, in a sentence or two.
    pub(crate) fn method(&self) -> String {
        let protocol = names::protocol(self.matrix.protocol);
        self.hidden()
            .map_or(protocol.clone(), |hidden| format!("{protocol} {hidden}"))
    }
}
