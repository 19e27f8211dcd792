//! The rows of a table as documents.

use std::path::Path;

use super::{Document, DocumentReader, Origin};
use crate::error::Fault;
use crate::feed::{Feed, name_of};
use crate::text::{keep_distinct, tidy};
use crate::{BadFile, DateRange, DocumentDate, InputFormat, Problem, Table, normalise};

pub(super) struct Rows {
    table: Table,
    /// The text columns come first; these are the numbers of the rest.
    texts: usize,
    label: Option<usize>,
    id: usize,
    date: usize,
    links: [usize; 2],
    /// Goes before a row's number to make an id.
    prefix: String,
    count: u64,
    pub(super) line: u64,
    pub(super) has_lists: bool,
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
        let texts = required.len();
        required.extend(reader.label.as_deref());
        let id = required.len();
        required.extend(reader.id_column.as_deref());
        let optional = &["id", "date", "link", "url"][required.len() - id..];
        Ok(Self {
            table: Table::new(
                name_of(path),
                feed,
                format,
                (&required, optional),
                &reader.table,
            )?,
            texts,
            label: (id > texts).then_some(texts),
            id,
            date: id + 1,
            links: [id + 2, id + 3],
            prefix,
            count: 0,
            line: 0,
            has_lists: false,
        })
    }

    pub(super) fn next(&mut self, reader: &DocumentReader) -> Result<Option<Document>, BadFile> {
        while let Some(row) = self.table.next_row()? {
            self.count += 1;
            self.line = row.line();
            let written = Some(row.get(self.date)).filter(|cell| !cell.is_empty());
            if !reader.dates.is_all() {
                let written = written.ok_or_else(|| row.bad(Problem::CannotChoose("date")))?;
                let days = written
                    .parse::<DateRange>()
                    .map_err(|error| row.bad(error.into()))?;
                if !reader.dates.contains(days.first) {
                    continue;
                }
            }
            let date = written.map(DocumentDate::read);

            let mut text = tidy(row.get(0));
            for part in (1..self.texts)
                .map(|column| row.get(column))
                .filter(|part| !part.is_empty())
            {
                text.extend((!text.is_empty()).then_some('\n'));
                text += &tidy(part);
            }
            let (mut labels, mut is_labelled) = (Vec::new(), false);
            if let Some(column) = self.label {
                let is_list = row.is_list(column);
                self.has_lists |= is_list || reader.label_separator.is_some();
                let parts = row
                    .get(column)
                    .split(|c| is_list && c == '\n' || Some(c) == reader.label_separator);
                labels.extend(parts.map(normalise).filter(|label| !label.is_empty()));
                keep_distinct(&mut labels);
                let has_separator = row
                    .get(column)
                    .contains(|c| Some(c) == reader.label_separator);
                is_labelled = is_list || has_separator || !labels.is_empty();
            }
            let (id, origin) = match row.get(self.id) {
                "" => (format!("{}{}", self.prefix, self.count), Origin::Numbered),
                id => (normalise(id), Origin::Named),
            };
            let link = self
                .links
                .iter()
                .map(|&column| row.get(column))
                .find(|cell| is_web_address(cell));
            return Ok(Some(Document {
                id,
                text,
                labels,
                is_labelled,
                date,
                link: link.map(normalise),
                origin,
            }));
        }
        Ok(None)
    }
}

/// Anything else, such as `javascript:`, must never become a link on a page.
fn is_web_address(cell: &str) -> bool {
    let is_web =
        |scheme: &str| scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http");
    cell.split_once("://")
        .is_some_and(|(scheme, _)| is_web(scheme))
}
