//! Named columns from CSV, TSV, xlsx and JSON Lines.

mod continued;
mod delimited;
mod header;
mod json;
mod layout;
mod record;
mod safe;
mod workbook;

use std::fs::File;
use std::path::Path;

use self::continued::Continuations;
pub use self::continued::{continuation_name, is_continuation};
use self::delimited::Dialect;
use self::header::Wanted;
use self::json::JsonLines;
pub(crate) use self::layout::looks_like_table;
use self::record::Record;
pub use self::safe::{BYTE_ORDER_MARK, CsvWriter, spreadsheet_safe};
use self::workbook::Sheet;
use crate::error::Fault;
use crate::feed::{Feed, name_of, utf8};
use crate::{BadFile, Encoding, InputFormat, Problem, limits};

/// How to read a table, where the file itself does not say.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    /// The format, instead of the one that the file's name or start suggests.
    pub format: Option<InputFormat>,
    /// The names of the columns, for a file that has no header.
    pub columns: Vec<String>,
    /// The encoding of the bytes.
    pub encoding: Encoding,
    /// Whether quotation marks enclose cells. By default they do in CSV, and in TSV only if the
    /// whole file parses strictly that way.
    pub quoting: Option<bool>,
    /// The sheet of a workbook, if several have the wanted columns.
    pub sheet: Option<String>,
}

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
    rows: Rows,
    wanted: Wanted,
    header: Record,
    /// Where each wanted column is in a record.
    places: Vec<Option<usize>>,
    record: Record,
    continuations: Continuations,
}

enum Rows {
    Delimited(Feed, Dialect),
    Sheet(Sheet),
    Json(JsonLines),
}

impl Rows {
    /// Reads the next row that is not blank; `false` at the end.
    fn read(&mut self, record: &mut Record, wanted: &Wanted, width: usize) -> Result<bool, Fault> {
        loop {
            let found = match self {
                Self::Delimited(feed, dialect) => dialect.read(feed, record)?,
                Self::Sheet(sheet) => sheet.read(record, width),
                Self::Json(lines) => return lines.read(record, wanted),
            };
            if !found || record.width() > 0 {
                return Ok(found);
            }
        }
    }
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
            let named = options
                .format
                .map_or_else(|| InputFormat::of_name(path), |f| Ok(Some(f)))?;
            let feed = Feed::open(path, options.encoding)?;
            Self::new(name_of(path), feed, named, (required, optional), options)
        };
        open().map_err(|fault| fault.in_file(name_of(path)))
    }

    pub(crate) fn new(
        name: String,
        mut feed: Feed,
        named: Option<InputFormat>,
        (required, optional): (&[&str], &[&str]),
        options: &TableOptions,
    ) -> Result<Self, Fault> {
        let wanted = Wanted::new(required, optional);
        let columns = options.columns.len();
        let format = match InputFormat::of_start(feed.head()) {
            Some(InputFormat::Xlsx) => Some(InputFormat::Xlsx),
            announced => named.or(announced),
        };
        let mut header = Record::default();
        let mut rows = match format {
            Some(InputFormat::Jsonl) => {
                let places = (0..wanted.names.len()).map(Some).collect();
                let rows = Rows::Json(JsonLines::new(feed, &wanted));
                return Ok(Self {
                    name,
                    rows,
                    wanted,
                    header,
                    places,
                    record: Record::default(),
                    continuations: Continuations::default(),
                });
            }
            Some(InputFormat::Xlsx) => {
                let file: File = feed.into_file()?;
                let wanted = (columns == 0).then_some(&wanted);
                Rows::Sheet(Sheet::open(file, options.sheet.as_deref(), wanted)?)
            }
            None | Some(InputFormat::Csv | InputFormat::Tsv) => {
                let is_tsv = format == Some(InputFormat::Tsv);
                let dialect =
                    layout::find_dialect(&mut feed, &wanted, columns, is_tsv, options.quoting)?;
                Rows::Delimited(feed, dialect)
            }
            Some(_) => return Err(Problem::Unsupported("this is not a table").into()),
        };
        if columns == 0 {
            rows.read(&mut header, &wanted, limits::COLUMNS)?;
        }
        options
            .columns
            .iter()
            .for_each(|name| header.push(name.as_bytes()));
        let places = wanted.places(header.cells())?;
        if places[..wanted.required].contains(&None) {
            return Err(wanted.missing_from(header.names()).into());
        }
        Ok(Self {
            continuations: Continuations::in_header(&header),
            name,
            rows,
            wanted,
            header,
            places,
            record: Record::default(),
        })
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
        let Self {
            rows,
            record,
            header,
            wanted,
            places,
            ..
        } = self;
        // Tables that were joined end to end repeat their header.
        let is_header = |record: &Record| {
            let same = |(a, b): (&[u8], &[u8])| {
                let a = a.strip_prefix("\u{feff}".as_bytes()).unwrap_or(a);
                a.trim_ascii().eq_ignore_ascii_case(b.trim_ascii())
            };
            header.len() > 1
                && record.cells().zip(header.cells()).all(same)
                && record.width() == header.width()
        };
        loop {
            if !rows.read(record, wanted, header.len())? {
                return Ok(false);
            } else if !is_header(record) {
                break;
            }
        }
        if let Rows::Delimited(..) = rows {
            if record.len() > header.len() && record.width() > header.width() {
                let (cells, columns) = (record.width(), header.width());
                return Err(Problem::LongRow { cells, columns }.on_line(record.line));
            }
            if wanted.required > 0 && places[0] >= Some(record.len()) {
                return Err(Problem::ShortRow(wanted.names[0].clone()).on_line(record.line));
            }
        }
        Ok(true)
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
        let range = self.table.places[column].and_then(|place| self.table.record.range(place));
        let cell = range.map_or("", |range| self.text[range].trim_start());
        match self.table.rows {
            Rows::Json(_) => cell.trim(),
            _ => safe::unguard(cell).trim(),
        }
    }

    pub(crate) fn is_list(&self, column: usize) -> bool {
        matches!(&self.table.rows, Rows::Json(lines) if lines.lists[column])
    }

    pub(crate) fn bad(&self, problem: Problem) -> BadFile {
        problem.on_line(self.line()).in_file(&self.table.name)
    }
}
