//! The sizes past which input is refused. Each is far above anything in the real corpus.

/// Bytes in one sessions paper, on disk or unpacked from a zip. The largest real one has 3.6 MB.
pub const PAPER_BYTES: u64 = 256 << 20;

/// XML elements open at once. The real papers reach about a dozen.
pub const NESTING: usize = 256;

/// Bytes in one row of a table, one line of JSON or one text file. The longest trial has under 1 MB.
pub const DOCUMENT_BYTES: u64 = 64 << 20;

/// Bytes in a workbook once it is unpacked. Unlike other tables, a workbook is held in memory.
pub const WORKBOOK_BYTES: u64 = 2 << 30;

/// Columns in a table: four times what Excel allows.
pub const COLUMNS: usize = 65_536;

/// Rows that are not empty, such as a title, above a table's header.
pub const TITLE_ROWS: usize = 20;

/// Bytes in a download. The official zip has about 320 MB.
pub const DOWNLOAD_BYTES: u64 = 4 << 30;
