//! The CSV tables.

use std::io;

use oldbailey_corpus::{BYTE_ORDER_MARK, CsvWriter};
use oldbailey_eval::{Curve, Period, PeriodResult, Tally};

use crate::measure::Measure;
use crate::numbers::share;
use crate::views::{self, CellView};

const NAMES: [&str; 3] = ["period", "offence", "learner"];
const COUNTS: [&str; 6] = [
    "trials",
    "positives",
    "hits",
    "misses",
    "false_positives",
    "correct_negatives",
];

#[derive(Clone, Copy)]
pub(crate) enum Field<'a> {
    Text(&'a str),
    Period(Period),
    Count(usize),
    /// `None` where undefined.
    Rate(Option<f64>),
}

pub(crate) struct Sheet<'a> {
    pub(crate) columns: Vec<&'static str>,
    /// One row after another.
    fields: Vec<Field<'a>>,
}

impl<'a> Sheet<'a> {
    fn new(groups_of_columns: &[&[&'static str]]) -> Self {
        Self {
            columns: groups_of_columns.concat(),
            fields: Vec::new(),
        }
    }

    /// Adds the next fields of a row.
    fn push(&mut self, fields: impl IntoIterator<Item = Field<'a>>) {
        self.fields.extend(fields);
    }

    fn push_names(&mut self, period: Period, offence: &'a str, learner: &'a str) {
        self.push([
            Field::Period(period),
            Field::Text(offence),
            Field::Text(learner),
        ]);
    }

    fn push_counts(&mut self, trials: usize, positives: usize, tally: Tally) {
        self.push([
            Field::Count(trials),
            Field::Count(positives),
            Field::Count(tally.hits),
            Field::Count(tally.misses),
            Field::Count(tally.false_positives),
            Field::Count(tally.correct_negatives),
        ]);
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Field<'a>]> {
        self.fields.chunks(self.columns.len())
    }

    pub(crate) fn to_csv(&self) -> Vec<u8> {
        self.write_csv()
            .expect("rows of one length can be written to memory")
    }

    fn write_csv(&self) -> io::Result<Vec<u8>> {
        let mut csv = CsvWriter::new(Vec::from(BYTE_ORDER_MARK));
        for name in &self.columns {
            csv.text(name);
        }
        csv.end_row()?;
        for row in self.rows() {
            for field in row {
                match field {
                    Field::Text(text) => csv.text(text),
                    Field::Period(period) => csv.text(&period.to_string()),
                    Field::Count(count) => csv.number(count),
                    Field::Rate(Some(rate)) => csv.number(format_args!("{rate:.6}")),
                    Field::Rate(None) => csv.text(""),
                }
            }
            csv.end_row()?;
        }
        csv.finish()
    }
}

/// Each learner's counts and measures in each cell.
pub(crate) fn outcomes<'a>(cells: &[CellView<'a>], learners: &'a [String]) -> Sheet<'a> {
    let mut sheet = Sheet::new(&[&NAMES, &COUNTS, &Measure::COLUMNS.map(Measure::column)]);
    for view in cells {
        for (learner, outcome) in learners.iter().zip(&view.cell.outcomes) {
            sheet.push_names(view.period, &view.cell.offence, learner);
            sheet.push_counts(view.trials, view.cell.positives, outcome.tally);
            sheet.push(Measure::COLUMNS.map(|measure| Field::Rate(measure.of(outcome))));
        }
    }
    sheet
}

pub(crate) fn false_positives<'a>(cells: &[CellView<'a>], learners: &'a [String]) -> Sheet<'a> {
    let mut sheet = Sheet::new(&[&NAMES, &["true_offence", "false_positives"]]);
    for view in cells {
        for (learner, outcome) in learners.iter().zip(&view.cell.outcomes) {
            for count in &outcome.false_positives_by_offence {
                sheet.push_names(view.period, &view.cell.offence, learner);
                sheet.push([Field::Text(&count.offence), Field::Count(count.trials)]);
            }
        }
    }
    sheet
}

pub(crate) fn top_label<'a>(periods: &[PeriodResult], learners: &'a [String]) -> Sheet<'a> {
    let mut sheet = Sheet::new(&[
        &["period", "learner", "trials"],
        &["right_category", "right_offence"],
        &["category_accuracy", "offence_accuracy"],
    ]);
    for row in periods {
        for (learner, top) in learners.iter().zip(&row.top_label) {
            sheet.push([
                Field::Period(row.period),
                Field::Text(learner),
                Field::Count(top.trials),
                Field::Count(top.right_category),
                Field::Count(top.right_offence),
                Field::Rate(share(top.right_category, top.trials)),
                Field::Rate(share(top.right_offence, top.trials)),
            ]);
        }
    }
    sheet
}

pub(crate) fn curves(curves: &[Curve]) -> Sheet<'_> {
    let [measures @ .., _average_precision] = Measure::COLUMNS;
    let mut sheet = Sheet::new(&[
        &NAMES,
        &["curve", "x"],
        &COUNTS,
        &measures.map(Measure::column),
    ]);
    for curve in curves {
        let kind = views::CurveNames::of(curve.kind).key;
        for point in &curve.points {
            let tally = point.tally;
            sheet.push_names(curve.period, &curve.offence, &curve.learner);
            sheet.push([Field::Text(kind), Field::Count(point.x)]);
            sheet.push_counts(tally.total(), tally.positives(), tally);
            sheet.push(measures.map(|measure| Field::Rate(measure.of_tally(&tally))));
        }
    }
    sheet
}

pub(crate) fn all_columns() -> Vec<&'static str> {
    let empty_sheets = [
        outcomes(&[], &[]),
        false_positives(&[], &[]),
        top_label(&[], &[]),
        curves(&[]),
    ];
    empty_sheets.map(|sheet| sheet.columns).concat()
}
