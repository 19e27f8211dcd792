//! A table of counts: its rows, and what a reader must be told about it.

use oldbailey_index::Variable;
use oldbailey_themes::{Counted, ThemeCounts};

use super::subject::Subject;
use super::table_chart::{fill_chart, quantity_of};
use crate::numbers::{counted, grouped};
use crate::rows::Sheet;
use crate::words::{capitalised, listed};

/// A table of counts, to be shown.
#[derive(Clone, Copy, Debug)]
pub struct TableReport<'a> {
    /// The counts.
    pub table: &'a ThemeCounts,
    /// The documents.
    pub subject: &'a Subject,
}

impl<'a> TableReport<'a> {
    /// The columns after those of the fields. Only a comparison has the third.
    pub const COLUMNS: [&'static str; 4] = ["count", "share", "matched_share", "unit"];

    /// What the column of a field is called, so that it is not taken for one of ours.
    pub fn column_of(field: &str) -> String {
        if Self::COLUMNS
            .iter()
            .any(|it| it.eq_ignore_ascii_case(field))
        {
            return format!("{field} (field)");
        }
        field.to_owned()
    }

    /// A row for each cell, with the editors' own names for its values.
    pub fn sheet(self) -> Sheet<'a> {
        let is_comparison = self.table.counted == Counted::Compared;
        let mut sheet = Sheet::new(&Self::COLUMNS);
        sheet
            .columns
            .retain(|name| is_comparison || name != "matched_share");
        let fields = self
            .table
            .variables
            .iter()
            .map(|it| Self::column_of(it.name()));
        sheet.columns.splice(0..0, fields);

        let unit = self.unit();
        for cell in &self.table.counts.cells {
            let mut row: Vec<_> = cell.values.iter().map(Into::into).collect();
            row.extend([cell.count.into(), cell.share().into()]);
            row.extend(is_comparison.then(|| cell.weighted_share.into()));
            row.push(unit.clone().into());
            sheet.rows.push(row);
        }
        sheet
    }

    /// What is counted, such as `charges` or `defendants in the finds`.
    fn unit(self) -> String {
        match (self.table.counts.unit, self.table.counted) {
            (unit @ ("trial" | "document"), Counted::Finds) => format!("{unit}s found"),
            (unit, Counted::Finds) => format!("{unit}s in the finds"),
            (unit, _) => format!("{unit}s"),
        }
    }

    /// Such as `Charges by decade and verdict`.
    pub fn title(self) -> String {
        let names = self.table.variables.iter().map(|it| match it {
            Variable::Column(name) => name.clone(),
            other => other.name().replace('-', " "),
        });
        format!(
            "{} by {}",
            capitalised(&self.unit()),
            listed(&Vec::from_iter(names))
        )
    }

    /// How many were counted, and of which documents.
    pub fn caption(self) -> String {
        let counts = &self.table.counts;
        format!(
            "{}{}.",
            counted(counts.total, counts.unit),
            self.subject.aside()
        )
    }

    /// Whatever would mislead if it were left unsaid.
    pub fn notes(self) -> Vec<String> {
        let ThemeCounts {
            variables, counts, ..
        } = self.table;
        let unit = counts.unit;
        let has = |any: &[Variable]| variables.iter().any(|it| any.contains(it));
        let mut notes = Vec::new();
        if self.table.depends_on_reading() {
            notes.push(
                "This counts what was found, which depends on what was read. It does not say how common \
                 the theme was."
                    .to_owned(),
            );
        }
        if self.table.counted == Counted::Compared {
            notes.push(
                "For the matched shares, the other trials are weighted to have the finds’ own mix of \
                 offences. Most of them are unread, and some may have the theme."
                    .to_owned(),
            );
        }
        if counts.has_overlaps() {
            notes.push(format!(
                "A {unit} that has several values is counted under each."
            ));
        }
        if counts.incomplete_charges > 0 {
            notes.push(format!(
                "It leaves out {} for which the files give no defendant, offence or verdict.",
                grouped(counts.incomplete_charges)
            ));
        }
        if has(&[Variable::Verdict]) {
            notes.push(
                "Guilty includes convictions for a lesser offence; the field “outcome” tells them apart."
                    .to_owned(),
            );
        }
        if has(&[Variable::Age]) {
            notes.push("Ages are recorded almost only for the convicted.".to_owned());
        }
        notes
    }

    /// A chart of the table, as SVG.
    pub fn figure(self) -> String {
        let mut chart = self
            .subject
            .chart(self.title(), self.caption(), quantity_of(self.table));
        chart.notes = self.notes();
        fill_chart(chart, self.table, &self.unit())
    }
}
