//! Finds the wanted columns in a table, and checks and hands over its rows.

use std::path::Path;

use super::continued::{Continuations, is_continuation};
use super::header::{self, Header, Wanted};
use super::options::TableOptions;
use super::record::Record;
use super::records::Records;
use super::safe;
use crate::bytes::utf8;
use crate::feed::{Feed, name_of};
use crate::problem::Fault;
use crate::{BadFile, InputFormat, Problem};

/// Some columns of a table, a row at a time.
///
/// Columns are matched whatever their letter case and the spaces around them. The separator is found
/// from the header; a title above it and empty rows are passed over.
///
/// ```
/// use oldbailey_corpus::{Table, TableOptions};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("labels.csv");
/// std::fs::write(&path, "My reading\n\nRelevant;ID\nyes;t1\n")?;
/// let mut table = Table::open(&path, &["id", "relevant"], &["note"], &TableOptions::default())?;
/// let row = table.next_row()?.unwrap();
/// assert_eq!((row.line(), row.get(0), row.get(1), row.get(2)), (4, "t1", "yes", ""));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table {
    name: String,
    records: Records,
    wanted: Wanted,
    /// JSON has none.
    header: Option<Header>,
    /// Where each wanted column is in a record.
    places: Vec<Option<usize>>,
    record: Record,
    continuations: Continuations,
}

impl Table {
    /// Opens `path`, or standard input for `-`. The columns are numbered from 0 for [`Row::get`]:
    /// the `required` ones, then the `optional`. Every row must reach the first of them.
    pub fn open(
        path: &Path,
        required: &[&str],
        optional: &[&str],
        options: &TableOptions,
    ) -> Result<Self, BadFile> {
        let open = || {
            let named = match options.format {
                None => InputFormat::of_name(path)?,
                stated => stated,
            };
            let feed = Feed::open(path, options.encoding)?;
            let wanted = Wanted::new(required, optional);
            Self::new(name_of(path), feed, named, wanted, options)
        };
        open().map_err(|fault| fault.in_file(name_of(path)))
    }

    pub(crate) fn new(
        name: String,
        feed: Feed,
        named: Option<InputFormat>,
        wanted: Wanted,
        options: &TableOptions,
    ) -> Result<Self, Fault> {
        let mut table = Self {
            name,
            records: Records::open(feed, named, &wanted, options)?,
            header: None,
            places: (0..wanted.names.len()).map(Some).collect(),
            wanted,
            record: Record::default(),
            continuations: Continuations::default(),
        };
        if !matches!(table.records, Records::Json(_)) {
            table.read_header(&options.columns)?;
        }
        Ok(table)
    }

    /// Finds the wanted columns among the `given` names, or else in the next row.
    fn read_header(&mut self, given: &[String]) -> Result<(), Fault> {
        let mut header = Record::default();
        if given.is_empty() {
            self.records.read(&mut header, &self.wanted)?;
        }
        for name in given {
            header.push(name.as_bytes());
        }
        self.places = self.wanted.places(header.cells())?;
        if self.places[..self.wanted.required].contains(&None) {
            return Err(self.wanted.missing_from(header.names()).into());
        }
        if let Records::Sheet(sheet) = &self.records {
            sheet.check_formulas(&self.places, header.line)?;
        }
        self.continuations = Continuations::in_header(&header);
        self.header = Some(Header::new(header, !given.is_empty()));
        Ok(())
    }

    /// The next row that is not blank.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, BadFile> {
        if !self.advance().map_err(|fault| fault.in_file(&self.name))? {
            return Ok(None);
        }
        self.continuations.join(&mut self.record);
        let text = utf8(&self.record.bytes, self.record.line)
            .map_err(|fault| fault.in_file(&self.name))?;
        Ok(Some(Row { table: self, text }))
    }

    fn advance(&mut self) -> Result<bool, Fault> {
        while self.records.read(&mut self.record, &self.wanted)? {
            let Some(header) = &self.header else {
                return Ok(true);
            };
            if header.is_repeated_by(&self.record) {
                continue;
            }
            if let Records::Delimited(..) = self.records {
                self.check_length(header)
                    .map_err(|problem| problem.on_line(self.record.line))?;
            }
            return match header.unnamed_cell(&self.record) {
                Some(column) => Err(self.unnamed_cells(column)),
                None => Ok(true),
            };
        }
        Ok(false)
    }

    /// Refuses a row that was probably split at a separator or a line break within a cell.
    fn check_length(&self, header: &Header) -> Result<(), Problem> {
        let row = &self.record;
        if row.len() > header.len() && row.width() > header.width() {
            return Err(Problem::LongRow {
                cells: row.width(),
                columns: header.width(),
            });
        }
        if self.wanted.required > 0 && self.places[0] >= Some(row.len()) {
            return Err(Problem::ShortRow {
                column: self.wanted.names[0].clone(),
                opening: crate::opening_words(&row.names().join(", "), 40),
            });
        }
        Ok(())
    }

    /// Reads on from a row with a cell in an unnamed `column`, to list the other such rows.
    fn unnamed_cells(&mut self, column: usize) -> Fault {
        let first = self.record.line;
        let mut lines = vec![first];
        while let Ok(true) = self.records.read(&mut self.record, &self.wanted) {
            if let Some(header) = &self.header
                && header.unnamed_cell(&self.record).is_some()
            {
                lines.push(self.record.line);
            }
        }
        let column = header::column_letters(column);
        Problem::UnnamedCells { column, lines }.on_line(first)
    }
}

/// One row of a [`Table`].
pub struct Row<'a> {
    table: &'a Table,
    text: &'a str,
}

impl<'a> Row<'a> {
    /// The line on which it starts, or its row in a workbook, counted from 1.
    pub fn line(&self) -> u64 {
        self.table.record.line
    }

    /// A cell without the white space around it; empty if it is blank or its column is absent.
    /// The items of a JSON array come one a line.
    ///
    /// # Panics
    ///
    /// If fewer columns were asked for.
    pub fn get(&self, column: usize) -> &'a str {
        self.table.places[column].map_or("", |place| self.cell(place))
    }

    fn cell(&self, place: usize) -> &'a str {
        let range = self.table.record.range(place);
        let cell = range.map_or("", |range| self.text[range].trim_start());
        match self.table.records {
            Records::Json(_) => cell.trim(),
            _ => safe::unguard(cell).trim(),
        }
    }

    /// Each column that has a name, with its cell and whether that is a list.
    pub(crate) fn named_cells(&self) -> impl Iterator<Item = (&'a str, &'a str, bool)> {
        let (names, first_place) = match (&self.table.records, &self.table.header) {
            (Records::Json(objects), _) => (objects.keys(), self.table.places.len()),
            (_, header) => (header.as_ref().map_or(&[][..], Header::names), 0),
        };
        names
            .iter()
            .zip(first_place..)
            .filter(|(name, _)| !name.is_empty() && !is_continuation(name))
            .map(|(name, place)| (name.as_str(), self.cell(place), self.is_list(place)))
    }

    pub(crate) fn is_list(&self, column: usize) -> bool {
        matches!(&self.table.records, Records::Json(objects) if objects.is_list(column))
    }

    pub(crate) fn bad(&self, problem: Problem) -> BadFile {
        problem.on_line(self.line()).in_file(&self.table.name)
    }
}
