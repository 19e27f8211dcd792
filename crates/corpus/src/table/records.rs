//! A table's rows in any format, before its columns are known.

use super::delimited::Dialect;
use super::header::{Wanted, check_column_count};
use super::json::JsonRows;
use super::layout;
use super::options::TableOptions;
use super::record::Record;
use super::workbook::{Sheet, check_start};
use crate::feed::Feed;
use crate::problem::Fault;
use crate::{InputFormat, Problem};

pub(super) enum Records {
    Delimited(Feed, Dialect),
    Sheet(Sheet),
    Json(JsonRows),
}

impl Records {
    /// Opens a table at its header, or at its first row if it has none.
    pub(super) fn open(
        mut feed: Feed,
        named: Option<InputFormat>,
        wanted: &Wanted,
        options: &TableOptions,
    ) -> Result<Self, Fault> {
        let format = match InputFormat::of_start(feed.head()) {
            Some(InputFormat::Xlsx) => Some(InputFormat::Xlsx),
            announced => named.or(announced),
        };
        match format {
            Some(InputFormat::Jsonl) => Ok(Self::Json(JsonRows::new(feed, wanted))),
            Some(InputFormat::Xlsx) => {
                check_start(feed.head())?;
                let in_header = options.columns.is_empty().then_some(wanted);
                let sheet = Sheet::open(feed.into_file()?, options.sheet.as_deref(), in_header)?;
                if in_header.is_none() {
                    check_column_count(sheet.head().iter(), options.columns.len())?;
                }
                Ok(Self::Sheet(sheet))
            }
            None | Some(InputFormat::Csv | InputFormat::Tsv) => {
                let is_tsv = format == Some(InputFormat::Tsv);
                let dialect = layout::find_dialect(&mut feed, wanted, is_tsv, options)?;
                Ok(Self::Delimited(feed, dialect))
            }
            Some(_) => Err(Problem::Unsupported("this is not a table").into()),
        }
    }

    /// Reads the next row that is not blank; `false` at the end.
    pub(super) fn read(&mut self, record: &mut Record, wanted: &Wanted) -> Result<bool, Fault> {
        loop {
            let found = match self {
                Self::Delimited(feed, dialect) => dialect.read(feed, record)?,
                Self::Sheet(sheet) => sheet.read(record),
                Self::Json(objects) => return objects.read(record, wanted),
            };
            if !found || record.width() > 0 {
                return Ok(found);
            }
        }
    }
}
