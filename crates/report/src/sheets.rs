//! The CSV tables.

use std::borrow::Cow;

use oldbailey_eval::{Matrix, Period, Tally};

use crate::measure::Measure;
use crate::numbers::share;
use crate::views::{self, CellView};

pub(crate) enum Field<'a> {
    Text(Cow<'a, str>),
    Count(usize),
    /// `None` where undefined.
    Rate(Option<f64>),
}

use Field::{Count, Rate, Text};

/// A table whose first row is its header.
pub(crate) struct Sheet<'a> {
    pub(crate) rows: Vec<Vec<Field<'a>>>,
}

const CELL: [&str; 3] = ["period", "offence", "learner"];
const COUNTS: [&str; 6] =
    ["trials", "positives", "hits", "misses", "false_positives", "correct_negatives"];

impl<'a> Sheet<'a> {
    fn new(columns: &[&[&'static str]]) -> Self {
        Self { rows: vec![columns.concat().into_iter().map(|name| Text(name.into())).collect()] }
    }

    pub(crate) fn matrix(matrix: &'a Matrix) -> Self {
        let mut sheet = Self::new(&[&CELL, &COUNTS, &Measure::COLUMNS.map(Measure::column)]);
        for CellView { period, trials, cell } in views::cells(matrix) {
            for (learner, outcome) in matrix.learners.iter().zip(&cell.outcomes) {
                let mut row = cell_fields(period, &cell.offence, learner);
                row.extend(count_fields(trials, cell.positives, &outcome.tally));
                row.extend(Measure::COLUMNS.map(|measure| Rate(measure.of(outcome))));
                sheet.rows.push(row);
            }
        }
        sheet
    }

    pub(crate) fn false_positives(matrix: &'a Matrix) -> Self {
        let mut sheet = Self::new(&[&CELL, &["true_offence", "false_positives"]]);
        for CellView { period, cell, .. } in views::cells(matrix) {
            for (learner, outcome) in matrix.learners.iter().zip(&cell.outcomes) {
                for (true_offence, count) in &outcome.false_positives_by_offence {
                    let mut row = cell_fields(period, &cell.offence, learner);
                    row.extend([Text(true_offence.into()), Count(*count)]);
                    sheet.rows.push(row);
                }
            }
        }
        sheet
    }

    pub(crate) fn top_label(matrix: &'a Matrix) -> Self {
        let mut sheet = Self::new(&[
            &["period", "learner", "trials", "right_category", "right_offence"],
            &["category_accuracy", "offence_accuracy"],
        ]);
        for period in &matrix.periods {
            for (learner, top) in matrix.learners.iter().zip(&period.top_label) {
                let right = [top.right_category, top.right_offence];
                let mut row = vec![Text(period.period.to_string().into()), Text(learner.into())];
                row.push(Count(top.trials));
                row.extend(right.map(Count));
                row.extend(right.map(|right| Rate(share(right, top.trials))));
                sheet.rows.push(row);
            }
        }
        sheet
    }

    pub(crate) fn curves(matrix: &'a Matrix) -> Self {
        let [measures @ .., _average_precision] = Measure::COLUMNS;
        let mut sheet =
            Self::new(&[&CELL, &["curve", "x"], &COUNTS, &measures.map(Measure::column)]);
        for curve in &matrix.curves {
            for point in &curve.points {
                let tally = &point.tally;
                let mut row = cell_fields(curve.period, &curve.offence, &curve.learner);
                row.extend([Text(views::curve_key(curve.kind).into()), Count(point.x)]);
                row.extend(count_fields(tally.total(), tally.positives(), tally));
                row.extend(measures.map(|measure| Rate(measure.of_tally(tally))));
                sheet.rows.push(row);
            }
        }
        sheet
    }

    pub(crate) fn to_csv(&self) -> Vec<u8> {
        const IN_MEMORY: &str = "rows of one length can be written to memory";
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            for field in row {
                let text = match field {
                    Text(text) => spreadsheet_safe(text),
                    Count(count) => count.to_string().into(),
                    Rate(rate) => rate.map_or("".into(), |rate| format!("{rate:.6}").into()),
                };
                writer.write_field(text.as_bytes()).expect(IN_MEMORY);
            }
            writer.write_record(None::<&[u8]>).expect(IN_MEMORY);
        }
        writer.into_inner().expect(IN_MEMORY)
    }
}

fn cell_fields<'a>(period: Period, offence: &'a str, learner: &'a str) -> Vec<Field<'a>> {
    vec![Text(period.to_string().into()), Text(offence.into()), Text(learner.into())]
}

fn count_fields(trials: usize, positives: usize, tally: &Tally) -> [Field<'static>; 6] {
    let Tally { hits, misses, false_positives, correct_negatives } = *tally;
    [trials, positives, hits, misses, false_positives, correct_negatives].map(Count)
}

fn spreadsheet_safe(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text.into() }
}
