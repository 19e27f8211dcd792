//! Named columns from CSV, TSV, xlsx and JSON.

mod continued;
mod delimited;
mod header;
mod json;
mod layout;
mod options;
mod reader;
mod record;
mod records;
mod safe;
mod shown;
mod workbook;

pub use self::continued::{continuation_name, is_continuation};
pub(crate) use self::header::Wanted;
pub(crate) use self::layout::looks_like_table;
pub use self::options::TableOptions;
pub use self::reader::{Row, Table};
pub use self::safe::{BYTE_ORDER_MARK, CsvWriter, spreadsheet_safe};
