//! A project's decisions, marks and notes as a table.

use std::{io, iter};

use oldbailey_corpus::{BYTE_ORDER_MARK, CsvWriter, on_one_line};
use oldbailey_themes::{Label, LabelTable, Quote};

use super::state::{Record, State};
use crate::verdict::Verdict;

/// One document's row in an export.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExportRow {
    id: String,
    relevant: &'static str,
    note: String,
    date: String,
    link: String,
    opening: String,
    skipped: &'static str,
    chosen: &'static str,
    time: String,
    quote: String,
    marks: Vec<Quote>,
}

impl ExportRow {
    /// The names of the [`cells`](Self::cells).
    pub const COLUMNS: [&str; 10] = [
        "id", "relevant", "note", "date", "link", "opening", "skipped", "chosen", "time", "quote",
    ];

    /// The row as text. A cell that says nothing is empty.
    pub fn cells(&self) -> [&str; 10] {
        [
            &self.id,
            self.relevant,
            &self.note,
            &self.date,
            &self.link,
            &self.opening,
            self.skipped,
            self.chosen,
            &self.time,
            &self.quote,
        ]
    }

    /// The passages that are marked in the document, if it is relevant. Unlike the cell `quote`,
    /// they have the context that tells one occurrence of their words from another.
    pub fn marks(&self) -> &[Quote] {
        &self.marks
    }

    fn new(record: &Record) -> Self {
        let mut row = Self {
            id: record.id().to_owned(),
            note: record.note.clone(),
            ..Self::default()
        };
        if let Some(citation) = &record.citation {
            row.date = citation.date.clone().unwrap_or_default();
            row.link = citation.link.clone().unwrap_or_default();
            row.opening = citation.opening.clone();
        }
        if let Some(decision) = record.decision() {
            match decision.verdict {
                Verdict::Relevant => row.relevant = "yes",
                Verdict::Irrelevant => row.relevant = "no",
                Verdict::Skipped => row.skipped = "yes",
            }
            row.chosen = decision.chosen.name();
            row.time = format!("{:.0}", decision.time);
        }
        for mark in record.marks_if_relevant() {
            row.marks.push(Quote::clone(&mark.quote));
        }
        row.quote = one_a_line(&row.marks);
        row
    }
}

/// Words that are marked in two places are given once, since a cell can't say where they are.
fn one_a_line(marks: &[Quote]) -> String {
    let mut lines = Vec::new();
    for mark in marks {
        let line = on_one_line(&mark.words);
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.join("\n")
}

/// A row for each document with a decision or a note, in the order of reading.
pub(crate) fn export_rows(state: &State) -> Vec<ExportRow> {
    let records = state.in_reading_order();
    records.into_iter().map(ExportRow::new).collect()
}

/// The same rows as a table of labels, which messages call `name`.
pub(crate) fn labels_of(state: &State, name: &str) -> LabelTable {
    let mut table = LabelTable::new(name);
    for row in export_rows(state) {
        let label = Label {
            id: row.id,
            relevant: (!row.relevant.is_empty()).then_some(row.relevant == "yes"),
            note: row.note,
        };
        table.push_marked(label, &row.opening, row.marks);
    }
    table
}

/// The same rows as a CSV file.
pub(crate) fn export_csv(state: &State) -> Vec<u8> {
    write_csv(&export_rows(state)).expect("writing to memory cannot fail")
}

fn write_csv(rows: &[ExportRow]) -> io::Result<Vec<u8>> {
    let mut csv = CsvWriter::quoting_all(Vec::from(BYTE_ORDER_MARK));
    for cells in iter::once(ExportRow::COLUMNS).chain(rows.iter().map(ExportRow::cells)) {
        for cell in cells {
            csv.text(cell);
        }
        csv.end_row()?;
    }
    csv.finish()
}
