//! Rows as an Excel workbook.
//!
//! The header comes first, but only the longest text says how many columns there are. So the rows
//! wait in a temporary file until the last has been seen.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use oldbailey_corpus::continuation_name;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use serde_json::Value;
use tempfile::SpooledTempFile;
use zip::result::ZipError;

use super::cell::Cell;

/// The most that Excel holds in a cell, in UTF-16 code units.
pub const CELL_UNITS: usize = 32_767;
/// The most rows that Excel holds under a header.
const MOST_ROWS: usize = 1_048_575;

/// Columns' widths, in characters.
const NARROWEST: usize = 8;
const WIDEST: usize = 80;
/// Room for the filter's button in the header.
const MARGIN: usize = 3;

const BYTES_HELD_IN_MEMORY: usize = 1 << 20;
/// With more than this to write, the sheet may pass the 4 GiB of an ordinary zip's member.
const BYTES_FOR_LARGE_ZIP: u64 = 1 << 30;

pub(super) struct WorkbookWriter<W> {
    out: W,
    columns: Vec<Column>,
    /// A JSON array on each line.
    waiting: BufWriter<SpooledTempFile>,
    row_count: usize,
}

struct Column {
    name: String,
    width: usize,
    /// How many cells its longest text takes up.
    parts: usize,
}

impl<W: Write + Send> WorkbookWriter<W> {
    pub(super) fn new(out: W, names: Vec<String>) -> Self {
        let column = |name: String| Column {
            width: name.len().max(NARROWEST),
            name,
            parts: 1,
        };
        Self {
            out,
            columns: names.into_iter().map(column).collect(),
            waiting: BufWriter::new(SpooledTempFile::new(BYTES_HELD_IN_MEMORY)),
            row_count: 0,
        }
    }

    pub(super) fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        if self.row_count == MOST_ROWS {
            return Err(io::Error::other(format!(
                "a workbook holds only {MOST_ROWS} rows under its header; write a .csv or .jsonl \
                 file, or choose fewer documents"
            )));
        }
        self.row_count += 1;
        let mut row = Vec::with_capacity(cells.len());
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            if cell.is_number() {
                row.push(serde_json::to_value(cell)?);
                continue;
            }
            let text = cell.to_text(";");
            column.width = column.width.max(text.chars().take(WIDEST).count());
            column.parts = column.parts.max(split_into_cells(&text).len());
            row.push(text.into());
        }
        let mut line = serde_json::to_vec(&row)?;
        line.push(b'\n');
        let written = self.waiting.write_all(&line);
        written.map_err(|error| {
            io::Error::other(format!("cannot write to the temporary folder: {error}"))
        })
    }

    pub(super) fn end(mut self) -> io::Result<W> {
        match self.save() {
            Ok(()) => Ok(self.out),
            // The error's own kind must come through, so that a closed pipe is known for one.
            Err(XlsxError::IoError(error) | XlsxError::ZipError(ZipError::Io(error))) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        }
    }

    fn save(&mut self) -> Result<(), XlsxError> {
        let bytes = self.waiting.stream_position()?;
        self.waiting.rewind()?;
        let mut workbook = Workbook::new();
        workbook.use_zip_large_file(bytes > BYTES_FOR_LARGE_ZIP);
        // A fixed date, so that the same rows always give the same bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));

        let sheet = workbook.add_worksheet_with_constant_memory()?;
        write_header(sheet, &self.columns, self.row_count)?;
        for (row, line) in (1..).zip(BufReader::new(self.waiting.get_mut()).lines()) {
            let values: Vec<Value> = serde_json::from_str(&line?).map_err(io::Error::from)?;
            write_row(sheet, row, &self.columns, &values)?;
        }
        workbook.save_to_writer(&mut self.out)
    }
}

fn write_header(
    sheet: &mut Worksheet,
    columns: &[Column],
    row_count: usize,
) -> Result<(), XlsxError> {
    let bold = Format::new().set_bold();
    // Without this, an id such as 007 turns into a number as soon as its cell is edited.
    let always_text = Format::new().set_num_format("@");
    let mut place = 0;
    for column in columns {
        if column.name == "id" {
            sheet.set_column_format(place, &always_text)?;
        }
        for part in 1..=column.parts {
            let name = match part {
                1 => column.name.clone(),
                _ => continuation_name(&column.name, part),
            };
            sheet.set_column_width(place, (column.width + MARGIN) as f64)?;
            sheet.write_string_with_format(0, place, name, &bold)?;
            place += 1;
        }
    }
    sheet.set_freeze_panes(1, 0)?;
    sheet.autofilter(0, 0, row_count as u32, place - 1)?;
    Ok(())
}

fn write_row(
    sheet: &mut Worksheet,
    row: u32,
    columns: &[Column],
    values: &[Value],
) -> Result<(), XlsxError> {
    let mut place = 0;
    for (column, value) in columns.iter().zip(values) {
        if let Some(number) = value.as_f64() {
            sheet.write_number(row, place, number)?;
        } else if let Some(text) = value.as_str() {
            for (place, piece) in (place..).zip(split_into_cells(text)) {
                sheet.write_string(row, place, piece)?;
            }
        }
        place += u16::try_from(column.parts).or(Err(XlsxError::RowColumnLimitError))?;
    }
    Ok(())
}

pub(super) fn fits_one_cell(text: &str) -> bool {
    text.len() <= CELL_UNITS || text.encode_utf16().count() <= CELL_UNITS
}

/// Pieces that each fit a cell, and make `text` again when they are joined.
fn split_into_cells(text: &str) -> Vec<&str> {
    if fits_one_cell(text) {
        return vec![text];
    }
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut units = 0;
    for (offset, character) in text.char_indices() {
        if units + character.len_utf16() > CELL_UNITS {
            pieces.push(&text[start..offset]);
            start = offset;
            units = 0;
        }
        units += character.len_utf16();
    }
    pieces.push(&text[start..]);
    pieces
}
