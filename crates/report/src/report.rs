//! A run's results, and the files that they become.

use std::collections::HashSet;

use oldbailey_eval::{Cell, Matrix, Period, Protocol};

use crate::measure::Measure;
use crate::plot::{self, Figure, HeatMap, OverTime};
use crate::provenance::Provenance;
use crate::run::Run;
use crate::sheets::{self, Sheet};
use crate::summary::Summary;
use crate::views::CellView;
use crate::{page, record};

/// Everything that is shown of one run.
#[derive(Debug)]
pub struct Report<'a> {
    run: Run<'a>,
}

impl<'a> Report<'a> {
    /// Reports on `matrix`, which must have a learner, and in each cell an outcome for every one.
    pub fn new(matrix: &'a Matrix, provenance: &'a Provenance) -> Self {
        Self {
            run: Run::new(matrix, provenance),
        }
    }

    /// Chooses the cell of `turkel.svg`, in place of the offence cell with the most positives.
    ///
    /// It must have outcomes for the same learners; `trials` is its period's total. If it is not in
    /// the matrix, it gets tables of its own and no total counts it. A matrix of exactly one cell
    /// still features that one.
    #[must_use]
    pub fn with_featured(mut self, period: Period, cell: &'a Cell, trials: usize) -> Self {
        if self.run.cells.len() != 1 {
            self.run.featured = Some(CellView {
                period,
                trials,
                cell,
            });
        }
        self
    }

    /// The main results, to fit a terminal's screen.
    pub fn summary(&self) -> Summary {
        Summary::new(&self.run)
    }

    /// The run's scope and settings, as `run.json` gives them.
    pub fn record(&self) -> serde_json::Value {
        record::of_run(&self.run)
    }

    /// The name and contents of each file: the CSV tables, `report.html` and the SVG plots.
    ///
    /// The names are distinct, and safe on any file system.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let (mut files, page) = rayon::join(|| self.tables(), || page::render(&self.run));
        files.push(("report.html".into(), page.into_bytes()));

        // Unusual offence names can reduce to the same file name.
        let mut taken = HashSet::new();
        for Figure { name, svg } in self.figures() {
            let file = if taken.insert(name.clone()) {
                format!("{name}.svg")
            } else {
                format!("{name}.{}.svg", files.len())
            };
            files.push((file, svg.into_string().into_bytes()));
        }
        files
    }

    /// Every column of the CSV tables, by which to tell one of them from somebody's own work.
    pub fn columns() -> Vec<&'static str> {
        sheets::all_columns()
    }

    fn tables(&self) -> Vec<(String, Vec<u8>)> {
        let Run { matrix, cells, .. } = &self.run;
        let learners = &matrix.learners;
        let mut files = Vec::new();
        let mut add = |name: &str, sheet: Sheet| files.push((name.to_owned(), sheet.to_csv()));

        add("matrix.csv", sheets::outcomes(cells, learners));
        add(
            "false-positives.csv",
            sheets::false_positives(cells, learners),
        );
        add(
            "top-label.csv",
            sheets::top_label(&matrix.periods, learners),
        );
        if !matrix.curves.is_empty() {
            add("curves.csv", sheets::curves(&matrix.curves));
        }
        // Its trials are in the matrix already, so a row for it there would count them twice.
        if let Some(extra) = self.run.extra_cell() {
            add("featured.csv", sheets::outcomes(&[extra], learners));
            add(
                "featured-false-positives.csv",
                sheets::false_positives(&[extra], learners),
            );
        }
        files
    }

    fn figures(&self) -> Vec<Figure> {
        let run = &self.run;
        let mut figures = Vec::new();
        if let Some(view) = run.featured {
            figures.push(plot::turkel(run, view).named("turkel"));
        }
        if let Some(map) = HeatMap::new(run) {
            let figure = map.figure(run.best_learner(), Measure::F1);
            figures.push(figure.named("heat-map"));
        }
        if let Some(history) = run.featured_history() {
            let name = match run.matrix.protocol {
                Protocol::Transfer => "transfer",
                Protocol::Folds(_) | Protocol::Online => "over-time",
            };
            let figure = OverTime::new(run).figure(history, run.best_learner());
            figures.push(figure.named(name));
        }
        figures.extend(run.leading_curves().map(|set| plot::curves(run, set)));
        figures
    }
}
