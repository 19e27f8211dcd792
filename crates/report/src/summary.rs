//! The main results, to fit a terminal's screen.

use std::fmt;

use crate::columns::aligned;
use crate::measure::Measure;
use crate::names;
use crate::numbers::{counted, grouped, percent};
use crate::run::Run;
use crate::standings::best_first;
use crate::views::{CellView, CurveNames, CurveSet};
use crate::words::{shortened, wrapped};

const WIDTH: usize = 80;
const HEIGHT: usize = 32;
/// The notes at the foot, and the empty line before them.
const NOTE_LINES: usize = 2;
/// Keeps a long list of skipped files from crowding out the results.
const MOST_LINES_IN_A_PARAGRAPH: usize = 3;
const MOST_LEARNERS: usize = 12;
const MOST_STEPS: usize = 6;

/// A run's main results as plain text, at most 80 columns by 32 lines whatever the matrix.
///
/// It says what was run and ranks the learners, and then shows as much of the curves and cells as
/// there is room for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    lines: Vec<String>,
}

impl Summary {
    pub(crate) fn new(run: &Run) -> Self {
        let mut summary = Self { lines: Vec::new() };
        for paragraph in run.scope.description() {
            summary.add_paragraph(&paragraph);
        }
        let mut first = match run.cells[..] {
            [] => Table::new("No cell had enough trials to be run.".into()),
            [only] => cell(run, only),
            _ => ranking(run),
        };
        first.keep_learners(summary.room());
        summary.lines.extend(first.lines());

        let mut plots_left = run.all_curves().count();
        for set in run.all_curves() {
            if !summary.add_if_room(&[curves(run, set)]) {
                break;
            }
            plots_left -= 1;
        }
        if run.cells.len() > 1 {
            summary.add_cells(run);
        }
        summary.add_notes(run, plots_left);

        for line in &mut summary.lines {
            *line = shortened(line, WIDTH);
        }
        summary
    }

    /// The lines that are still free.
    fn room(&self) -> usize {
        HEIGHT.saturating_sub(self.lines.len() + NOTE_LINES)
    }

    fn add_paragraph(&mut self, text: &str) {
        let mut lines = wrapped(text, WIDTH as f64, |word| word.chars().count() as f64);
        if lines.len() > MOST_LINES_IN_A_PARAGRAPH {
            let rest = lines.split_off(MOST_LINES_IN_A_PARAGRAPH - 1);
            lines.push(rest.join(" "));
        }
        self.lines.extend(lines);
    }

    /// Adds all of the tables, or none.
    fn add_if_room(&mut self, tables: &[Table]) -> bool {
        let lines: Vec<_> = tables.iter().flat_map(Table::lines).collect();
        let fits = lines.len() <= self.room();
        if fits {
            self.lines.extend(lines);
        }
        fits
    }

    /// Adds the fullest view of the cells that there is room for.
    fn add_cells(&mut self, run: &Run) {
        if run.cells.len() <= self.room() {
            let in_full: Vec<_> = run.cells.iter().map(|&view| cell(run, view)).collect();
            if self.add_if_room(&in_full) || self.add_if_room(&[best_in_each_cell(run)]) {
                return;
            }
        }
        if let Some(view) = run.featured {
            self.add_if_room(&[cell(run, view)]);
        }
    }

    fn add_notes(&mut self, run: &Run, plots_left: usize) {
        let mut notes = Vec::new();
        if run.too_small() > 0 {
            let scored = counted(run.cells.len(), "cell");
            let too_small = grouped(run.too_small());
            notes.push(format!(
                "{scored} run; {too_small} more had too few trials."
            ));
        }
        if plots_left > 0 {
            let plots = counted(plots_left, "more plot");
            notes.push(format!("The report has {plots}."));
        }
        if !notes.is_empty() {
            self.lines.extend([String::new(), notes.join(" ")]);
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

/// A title and the rows under it.
struct Table {
    title: String,
    header: Vec<Vec<String>>,
    rows: Vec<Vec<String>>,
    /// How many learners' rows were left out.
    more_learners: usize,
}

impl Table {
    fn new(title: String) -> Self {
        Self {
            title,
            header: Vec::new(),
            rows: Vec::new(),
            more_learners: 0,
        }
    }

    fn add_header(&mut self, names: &[&str]) {
        self.header
            .push(names.iter().map(ToString::to_string).collect());
    }

    fn add_learner(&mut self, name: &str, figures: Vec<String>) {
        if self.rows.len() == MOST_LEARNERS {
            self.more_learners += 1;
            return;
        }
        let mut row = vec![shortened(name, 17)];
        row.extend(figures);
        self.rows.push(row);
    }

    /// Leaves out the last learners until the table takes no more than `room` lines.
    fn keep_learners(&mut self, room: usize) {
        while self.lines().len() > room && self.rows.pop().is_some() {
            self.more_learners += 1;
        }
    }

    /// The first line is empty, to set the table apart.
    fn lines(&self) -> Vec<String> {
        let mut lines = vec![String::new(), self.title.clone()];
        lines.extend(aligned(&[&self.header[..], &self.rows].concat(), 1));
        if self.more_learners > 0 {
            lines.push(format!(
                "and {}",
                counted(self.more_learners, "more learner")
            ));
        }
        lines
    }
}

fn ranking(run: &Run) -> Table {
    let standings = &run.standings;
    let mut title = match standings.rows.len() {
        1 => format!("The learner over {}", standings.extent()),
        _ => format!("Learners ranked by F1 over {}", standings.extent()),
    };
    if let [only] = standings.cells[..] {
        title += &format!(": {}", run.title(only));
    }

    let mut upper = vec!["", "", "", "", "", "Mean av."];
    let mut lower = vec!["Learner", "Errors", "Prec.", "Recall", "F1", "prec."];
    if run.shows_top_label() {
        upper.extend(["Top", "Top"]);
        lower.extend(["category", "offence"]);
    }
    let mut table = Table::new(title);
    table.add_header(&upper);
    table.add_header(&lower);

    for standing in &standings.rows {
        let mut figures = vec![
            grouped(standing.tally.errors()),
            percent(standing.tally.precision()),
            percent(standing.tally.recall()),
            percent(standing.tally.f1()),
            percent(standing.mean_average_precision),
        ];
        if run.shows_top_label() {
            figures.push(percent(standing.top_category));
            figures.push(percent(standing.top_offence));
        }
        table.add_learner(&run.matrix.learners[standing.learner], figures);
    }
    table
}

fn cell(run: &Run, view: CellView) -> Table {
    let mut table = Table::new(format!("{}: {}", run.title(view), view.size()));
    table.add_header(&[
        "Learner",
        "Hits",
        "Misses",
        "False +",
        "Error",
        "Miss ratio",
        "FP ratio",
        "F1",
    ]);
    for (learner, outcome) in run.matrix.learners.iter().zip(&view.cell.outcomes) {
        let figures = vec![
            grouped(outcome.tally.hits),
            grouped(outcome.tally.misses),
            grouped(outcome.tally.false_positives),
            Measure::ErrorRate.shown(outcome),
            Measure::MissRatio.shown(outcome),
            Measure::FalsePositiveRatio.shown(outcome),
            Measure::F1.shown(outcome),
        ];
        table.add_learner(learner, figures);
    }
    table
}

fn best_in_each_cell(run: &Run) -> Table {
    let title = match run.matrix.learners.len() {
        1 => "Each cell",
        _ => "The best learner in each cell",
    };
    let mut table = Table::new(title.into());
    table.add_header(&["Cell", "Trials", "Learner", "Error", "F1"]);
    for &view in &run.cells {
        let outcomes = run.matrix.learners.iter().zip(&view.cell.outcomes);
        let Some((learner, best)) =
            outcomes.min_by(|(_, a), (_, b)| best_first(&a.tally, &b.tally))
        else {
            continue;
        };
        let title = match run.matrix.periods.len() {
            1 => names::offence(&view.cell.offence),
            _ => run.title(view),
        };
        let learner = match best.tally.hits {
            0 => "none found any",
            _ => learner,
        };
        table.rows.push(vec![
            shortened(&title, 37),
            grouped(view.cell.positives),
            shortened(learner, 17),
            Measure::ErrorRate.shown(best),
            Measure::F1.shown(best),
        ]);
    }
    table
}

fn curves(run: &Run, set: &CurveSet) -> Table {
    let mut steps = set.steps();
    if steps.len() > MOST_STEPS {
        let evenly_spaced = |nth| steps[nth * (steps.len() - 1) / (MOST_STEPS - 1)];
        steps = (0..MOST_STEPS).map(evenly_spaced).collect();
    }
    let names = CurveNames::of(set.kind);
    let cell = run.scope.cell(set.period, set.offence);
    let mut table = Table::new(format!("{}, F1: {cell}", names.experiment));

    let mut header = vec![names.x.to_owned()];
    header.extend(steps.iter().map(|&x| grouped(x)));
    table.header.push(header);
    for curve in &set.curves {
        let mut figures = Vec::new();
        for &x in &steps {
            let point = curve.points.iter().find(|point| point.x == x);
            figures.push(percent(point.and_then(|point| point.tally.f1())));
        }
        table.add_learner(&curve.learner, figures);
    }
    table
}
