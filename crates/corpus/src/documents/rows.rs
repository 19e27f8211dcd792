//! The rows of a table as documents.

use std::collections::BTreeMap;
use std::path::Path;

use super::labels::{LabelCell, LabelRules};
use super::{Document, DocumentReader, Field, Origin};
use crate::feed::{Feed, name_of};
use crate::problem::Fault;
use crate::table::Wanted;
use crate::text::{is_missing_value, tidy, without_zero_fraction};
use crate::{BadFile, DateRange, Dates, DocumentDate, InputFormat, Problem, Row, Table, normalise};

pub(super) struct Rows {
    table: Table,
    columns: Columns,
    /// Goes before a row's number to make an id.
    prefix: String,
    rows_read: u64,
    /// Where the last row starts.
    pub(super) line: u64,
}

/// What the label cells so far have shown.
#[derive(Default)]
pub(super) struct LabelsSeen {
    pub(super) has_sets: bool,
    /// How often each word for a blank was used.
    pub(super) missing: BTreeMap<String, usize>,
}

/// The number by which a row gives each column.
struct Columns {
    texts: std::ops::Range<usize>,
    label: Option<usize>,
    id: usize,
    date: usize,
    links: [usize; 2],
}

impl Rows {
    pub(super) fn open(
        reader: &DocumentReader,
        path: &Path,
        feed: Feed,
        format: Option<InputFormat>,
        prefix: String,
    ) -> Result<Self, Fault> {
        let mut required: Vec<&str> = reader.text_columns.iter().map(String::as_str).collect();
        if required.is_empty() {
            required.push("text");
        }
        let texts = 0..required.len();
        let label = reader.label.is_some().then_some(required.len());
        required.extend(reader.label.as_deref());

        let id = required.len();
        let mut optional = Vec::new();
        match &reader.id_column {
            Some(name) => required.push(name),
            None => optional.push("id"),
        }
        optional.extend(["date", "link", "url"]);
        let columns = Columns {
            texts,
            label,
            id,
            date: id + 1,
            links: [id + 2, id + 3],
        };

        let mut wanted = Wanted::new(&required, &optional);
        wanted.all_columns = reader.keep_fields;
        Ok(Self {
            table: Table::new(name_of(path), feed, format, wanted, &reader.table)?,
            columns,
            prefix,
            rows_read: 0,
            line: 0,
        })
    }

    pub(super) fn next(
        &mut self,
        reader: &DocumentReader,
        seen: &mut LabelsSeen,
    ) -> Result<Option<Document>, BadFile> {
        let columns = &self.columns;
        while let Some(row) = self.table.next_row()? {
            self.rows_read += 1;
            self.line = row.line();
            let date = columns.date(&row);
            if !is_wanted(date, &reader.dates).map_err(|problem| row.bad(problem))?
                && !reader.keep_other_dates
            {
                continue;
            }
            let mut document = Document {
                id: normalise(row.get(columns.id)),
                text: columns.text(&row),
                date: date.map(DocumentDate::read),
                link: columns.link(&row),
                ..Document::default()
            };
            if document.id.is_empty() {
                document.id = format!("{}{}", self.prefix, self.rows_read);
                document.origin = Origin::Numbered;
            }
            if let Some(labels) = columns.labels(&row, reader, seen)? {
                document.labels = labels;
                document.is_labelled = true;
            }
            if reader.keep_fields {
                document.fields = fields(&row);
            }
            return Ok(Some(document));
        }
        Ok(None)
    }
}

impl Columns {
    fn text(&self, row: &Row) -> String {
        if self.texts.len() == 1 {
            return tidy(row.get(self.texts.start));
        }
        let cells = self.texts.clone().map(|column| row.get(column));
        let parts: Vec<String> = cells.filter(|cell| has_value(cell)).map(tidy).collect();
        parts.join("\n")
    }

    fn date<'a>(&self, row: &Row<'a>) -> Option<&'a str> {
        let cell = row.get(self.date);
        has_value(cell).then(|| without_zero_fraction(cell))
    }

    fn link(&self, row: &Row) -> Option<String> {
        let mut cells = self.links.iter().map(|&column| row.get(column));
        cells.find(|cell| is_web_address(cell)).map(normalise)
    }

    /// The row's labels, if it says what they are.
    fn labels(
        &self,
        row: &Row,
        reader: &DocumentReader,
        seen: &mut LabelsSeen,
    ) -> Result<Option<Vec<String>>, BadFile> {
        let Some(column) = self.label else {
            return Ok(None);
        };
        let rules = LabelRules {
            separator: reader.label_separator,
            as_written: reader.labels_as_written,
        };
        let cell = rules.read(row.get(column), row.is_list(column));
        Ok(match cell.map_err(|problem| row.bad(problem))? {
            LabelCell::Blank => None,
            LabelCell::Missing(word) => {
                *seen.missing.entry(word).or_default() += 1;
                None
            }
            LabelCell::Class(label) => Some(vec![label]),
            LabelCell::Set(labels) => {
                seen.has_sets = true;
                Some(labels)
            }
        })
    }
}

fn fields(row: &Row) -> Vec<Field> {
    let mut fields = Vec::new();
    for (name, cell, is_list) in row.named_cells() {
        if !cell.is_empty() {
            fields.push(Field {
                name: normalise(name),
                value: tidy(cell),
                is_list,
            });
        }
    }
    fields
}

fn has_value(cell: &str) -> bool {
    !cell.is_empty() && !is_missing_value(cell)
}

fn is_wanted(date: Option<&str>, dates: &Dates) -> Result<bool, Problem> {
    if dates.is_all() {
        return Ok(true);
    }
    let days: DateRange = date.ok_or(Problem::CannotChoose("date"))?.parse()?;
    dates.covers(days).ok_or_else(|| Problem::DateTooVague {
        date: days,
        wanted: dates.to_string(),
    })
}

/// Anything else, such as `javascript:`, must never become a link on a page.
fn is_web_address(cell: &str) -> bool {
    let Some((scheme, _)) = cell.split_once("://") else {
        return false;
    };
    scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http")
}
