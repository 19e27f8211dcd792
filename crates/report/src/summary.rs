//! The main results, to fit a terminal's screen.

use std::fmt;

use oldbailey_eval::Curve;

use crate::Report;
use crate::columns::{aligned, row};
use crate::measure::Measure::{self, *};
use crate::names::{self, shortened};
use crate::numbers::{counted, grouped, percent};
use crate::standings::best_first;
use crate::views::{CellView, CurveSet, curve_names};

const WIDTH: usize = 80;
const HEIGHT: usize = 32;
const MOST_LEARNERS: usize = 12;
const MOST_STEPS: usize = 6;

/// A run's main results as plain text, at most 80 columns by 32 lines whatever the matrix.
///
/// It ranks the learners, and then shows as much of the curves and cells as there is room for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    lines: Vec<String>,
}

/// Lines that stand together, after an empty one.
type Block = Vec<String>;

impl Summary {
    pub(crate) fn new(report: &Report) -> Self {
        let mut lines = heading(report);
        match report.cells[..] {
            [] => lines.extend(block("No cell had enough trials to be run.".into(), &[])),
            [only] => lines.extend(cell(report, only)),
            _ => lines.extend(ranking(report)),
        }

        // Two lines are kept for the notes and the empty line before them.
        let fits = |lines: &[String], block: &Block| lines.len() + block.len() + 2 <= HEIGHT;
        let mut curves_left = report.curve_sets.iter().map(Vec::len).sum();
        for block in report.curve_sets.iter().flatten().map(curves) {
            if !fits(&lines, &block) {
                break;
            }
            lines.extend(block);
            curves_left -= 1;
        }
        if report.cells.len() > 1 {
            let few = report.cells.len() < HEIGHT;
            let choices = [
                few.then(|| {
                    report
                        .cells
                        .iter()
                        .flat_map(|&view| cell(report, view))
                        .collect()
                }),
                few.then(|| best_in_each_cell(report)),
                report.featured.map(|view| cell(report, view)),
            ];
            let fullest = choices
                .into_iter()
                .flatten()
                .find(|block| fits(&lines, block));
            lines.extend(fullest.into_iter().flatten());
        }

        lines.extend(notes(report, curves_left));
        Self {
            lines: lines.iter().map(|line| shortened(line, WIDTH)).collect(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

fn heading(report: &Report) -> Vec<String> {
    let provenance = report.provenance;
    let read = provenance.extent();
    let mut lines = vec![match provenance.invented {
        true => format!("INVENTED SAMPLE, not real trials: {read}."),
        false => format!("Old Bailey Proceedings: {read}."),
    }];
    lines.push(format!(
        "{} Seed {}.",
        names::protocol(report.matrix.protocol),
        provenance.seed
    ));
    lines.extend(report.hidden());
    if !provenance.skipped_files.is_empty() {
        let skipped = counted(provenance.skipped_files.len(), "bad file");
        lines.push(format!(
            "Skipped {skipped}: {}",
            provenance.skipped_files.join(", ")
        ));
    }
    lines
}

fn notes(report: &Report, curves_left: usize) -> Block {
    let mut notes = Vec::new();
    if report.too_small() > 0 {
        let (run, small) = (
            counted(report.cells.len(), "cell"),
            grouped(report.too_small()),
        );
        notes.push(format!("{run} run; {small} more had too few trials."));
    }
    if curves_left > 0 {
        notes.push(format!(
            "The report has {}.",
            counted(curves_left, "more plot")
        ));
    }
    if notes.is_empty() {
        notes
    } else {
        block(notes.join(" "), &[])
    }
}

fn block(title: String, rows: &[Vec<String>]) -> Block {
    [String::new(), title]
        .into_iter()
        .chain(aligned(rows, 1))
        .collect()
}

/// A block with a row for each learner, up to a limit.
fn learner_block(
    title: String,
    mut rows: Vec<Vec<String>>,
    mut learners: impl Iterator<Item = Vec<String>>,
) -> Block {
    rows.extend(learners.by_ref().take(MOST_LEARNERS));
    let mut block = block(title, &rows);
    let more = learners.count();
    block.extend((more > 0).then(|| format!("and {}", counted(more, "more learner"))));
    block
}

fn ranking(report: &Report) -> Block {
    let header = vec![
        row(&["", "", "", "", "", "Mean av.", "Top", "Top"]),
        row(&[
            "Learner", "Errors", "Prec.", "Recall", "F1", "prec.", "category", "offence",
        ]),
    ];
    let rows = report.standings.rows.iter().map(|standing| {
        let tally = standing.tally;
        let mut row = vec![name(report, standing.learner), grouped(tally.errors())];
        row.extend([tally.precision(), tally.recall(), tally.f1()].map(percent));
        let rest = [
            standing.mean_average_precision,
            standing.top_category,
            standing.top_offence,
        ];
        row.extend(rest.map(percent));
        row
    });
    learner_block(
        format!("Learners ranked by F1 over {}", report.standings.scope),
        header,
        rows,
    )
}

fn cell(report: &Report, view: CellView) -> Block {
    const MEASURES: [Measure; 4] = [ErrorRate, MissRatio, FalsePositiveRatio, F1];
    let header = row(&[
        "Learner",
        "Hits",
        "Misses",
        "False +",
        "Error",
        "Miss ratio",
        "FP ratio",
        "F1",
    ]);
    let rows = view
        .cell
        .outcomes
        .iter()
        .enumerate()
        .map(|(learner, outcome)| {
            let tally = outcome.tally;
            let mut row = vec![name(report, learner)];
            row.extend([tally.hits, tally.misses, tally.false_positives].map(grouped));
            row.extend(MEASURES.map(|measure| measure.shown(outcome)));
            row
        });
    let size = format!(
        "{} of {}",
        grouped(view.cell.positives),
        counted(view.trials, "trial")
    );
    learner_block(format!("{}: {size}", view.title()), vec![header], rows)
}

fn best_in_each_cell(report: &Report) -> Block {
    let mut rows = vec![row(&["Cell", "Trials", "Learner", "Error", "F1"])];
    for view in &report.cells {
        let outcomes = view.cell.outcomes.iter().enumerate();
        if let Some((learner, best)) = outcomes.min_by(|a, b| best_first(&a.1.tally, &b.1.tally)) {
            let title = match report.matrix.periods.len() {
                1 => names::offence(&view.cell.offence),
                _ => view.title(),
            };
            let (size, learner) = (grouped(view.cell.positives), name(report, learner));
            rows.push(vec![
                shortened(&title, 37),
                size,
                learner,
                ErrorRate.shown(best),
                F1.shown(best),
            ]);
        }
    }
    block("The best learner in each cell".into(), &rows)
}

fn curves(set: &CurveSet) -> Block {
    let mut steps = set.steps();
    if steps.len() > MOST_STEPS {
        let evenly_spaced = |nth| steps[nth * (steps.len() - 1) / (MOST_STEPS - 1)];
        steps = (0..MOST_STEPS).map(evenly_spaced).collect();
    }
    let (experiment, varies) = curve_names(set.kind);
    let header = [varies.into()]
        .into_iter()
        .chain(steps.iter().map(|&x| grouped(x)))
        .collect();
    let row = |curve: &&Curve| {
        let f1 = |&x: &usize| {
            percent(
                curve
                    .points
                    .iter()
                    .find(|p| p.x == x)
                    .and_then(|p| p.tally.f1()),
            )
        };
        [shortened(&curve.learner, 20)]
            .into_iter()
            .chain(steps.iter().map(f1))
            .collect()
    };
    let title = format!("{experiment}, F1: {}", names::cell(set.period, set.offence));
    learner_block(title, vec![header], set.curves.iter().map(row))
}

fn name(report: &Report, learner: usize) -> String {
    shortened(&report.matrix.learners[learner], 17)
}
