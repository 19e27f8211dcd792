//! The CSV tables. Each hands over its header and then its rows, one at a time.

use std::fmt::Write;

use oldbailey_corpus::spreadsheet_safe;
use oldbailey_eval::{Matrix, Period, Tally};

use crate::measure::Measure;
use crate::numbers::share;
use crate::views::{self, CellView};

#[derive(Clone, Copy)]
pub(crate) enum Field<'a> {
    Text(&'a str),
    When(Period),
    Count(usize),
    /// `None` where undefined.
    Rate(Option<f64>),
}

use Field::{Count, Rate, Text, When};

/// Takes one row, as groups of fields.
type Rows<'a> = &'a mut dyn FnMut(&[&[Field]]);
pub(crate) type Sheet = fn(&Matrix, Rows);

const CELL: [Field; 3] = [Text("period"), Text("offence"), Text("learner")];
const COUNTS: [&str; 6] = [
    "trials",
    "positives",
    "hits",
    "misses",
    "false_positives",
    "correct_negatives",
];

pub(crate) fn matrix(matrix: &Matrix, row: Rows) {
    row(&[
        &CELL,
        &COUNTS.map(Text),
        &Measure::COLUMNS.map(|measure| Text(measure.column())),
    ]);
    for CellView {
        period,
        trials,
        cell,
    } in views::cells(matrix)
    {
        for (learner, outcome) in matrix.learners.iter().zip(&cell.outcomes) {
            row(&[
                &[When(period), Text(&cell.offence), Text(learner)],
                &counts(trials, cell.positives, outcome.tally),
                &Measure::COLUMNS.map(|measure| Rate(measure.of(outcome))),
            ]);
        }
    }
}

pub(crate) fn false_positives(matrix: &Matrix, row: Rows) {
    row(&[&CELL, &["true_offence", "false_positives"].map(Text)]);
    for CellView { period, cell, .. } in views::cells(matrix) {
        for (learner, outcome) in matrix.learners.iter().zip(&cell.outcomes) {
            let names = [When(period), Text(&cell.offence), Text(learner)];
            for (true_offence, count) in &outcome.false_positives_by_offence {
                row(&[&names, &[Text(true_offence), Count(*count)]]);
            }
        }
    }
}

pub(crate) fn top_label(matrix: &Matrix, row: Rows) {
    row(&[
        &["period", "learner", "trials"].map(Text),
        &[
            "right_category",
            "right_offence",
            "category_accuracy",
            "offence_accuracy",
        ]
        .map(Text),
    ]);
    for period in &matrix.periods {
        for (learner, top) in matrix.learners.iter().zip(&period.top_label) {
            let right = [top.right_category, top.right_offence];
            row(&[
                &[When(period.period), Text(learner), Count(top.trials)],
                &right.map(Count),
                &right.map(|right| Rate(share(right, top.trials))),
            ]);
        }
    }
}

pub(crate) fn curves(matrix: &Matrix, row: Rows) {
    let [measures @ .., _average_precision] = Measure::COLUMNS;
    let measure_names = measures.map(|measure| Text(measure.column()));
    row(&[
        &CELL,
        &["curve", "x"].map(Text),
        &COUNTS.map(Text),
        &measure_names,
    ]);
    for curve in &matrix.curves {
        for point in &curve.points {
            row(&[
                &[
                    When(curve.period),
                    Text(&curve.offence),
                    Text(&curve.learner),
                ],
                &[Text(views::curve_key(curve.kind)), Count(point.x)],
                &counts(point.tally.total(), point.tally.positives(), point.tally),
                &measures.map(|measure| Rate(measure.of_tally(&point.tally))),
            ]);
        }
    }
}

fn counts(trials: usize, positives: usize, tally: Tally) -> [Field<'static>; 6] {
    let Tally {
        hits,
        misses,
        false_positives,
        correct_negatives,
    } = tally;
    [
        trials,
        positives,
        hits,
        misses,
        false_positives,
        correct_negatives,
    ]
    .map(Count)
}

pub(crate) fn to_csv(sheet: Sheet, matrix: &Matrix) -> Vec<u8> {
    const IN_MEMORY: &str = "rows of one length can be written to memory";
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut text = String::new();
    sheet(matrix, &mut |groups| {
        for field in groups.iter().copied().flatten() {
            text.clear();
            let written = match field {
                Text(name) => text.write_str(&spreadsheet_safe(name)),
                When(period) => write!(text, "{period}"),
                Count(count) => write!(text, "{count}"),
                Rate(Some(rate)) => write!(text, "{rate:.6}"),
                Rate(None) => Ok(()),
            };
            written.expect(IN_MEMORY);
            writer.write_field(&text).expect(IN_MEMORY);
        }
        writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
    });
    writer.into_inner().expect(IN_MEMORY)
}
