//! Finds the rows of the history in the raw bytes of a file that SQLite cannot read.
//!
//! It trusts no page header or pointer array, since any may be lost. It looks for anything that
//! might be a row, and the row's own checksum decides. The layout of a cell is that of
//! <https://sqlite.org/fileformat.html#b_tree_pages>.

use memchr::memmem;

use super::schema::HistoryRow;

/// In a row, the end of the time runs straight into the start of the event.
pub(super) const SEAM: &[u8] = br#"Z{"action":""#;

/// The length of `2027-01-02T08:09:18.037Z`.
const TIME_BYTES: usize = 24;
/// Before the time come the cell's size, the row's number and the columns' types.
const MOST_BYTES_BEFORE_TIME: usize = 20;
/// SQLite's default, with which every project is made.
const PAGE_BYTES: usize = 4096;

/// Every whole row, in the order of the file. One may come twice, because SQLite leaves copies.
pub(super) fn find_rows(file: &[u8]) -> Vec<HistoryRow> {
    let mut rows = Vec::new();
    for seam in memmem::find_iter(file, SEAM) {
        let time_start = (seam + 1).saturating_sub(TIME_BYTES);
        let mut cell_starts = time_start.saturating_sub(MOST_BYTES_BEFORE_TIME)..time_start;
        rows.extend(cell_starts.find_map(|start| read_cell(file, start)));
    }
    rows
}

fn read_cell(file: &[u8], start: usize) -> Option<HistoryRow> {
    let mut cell = &file[start..];
    let size = take_varint(&mut cell)?;
    let number = u32::try_from(take_varint(&mut cell)?).ok()?;

    // The record's header has its own size and then a type for each column. The first column is
    // the row's number, which is stored as a null.
    let mut header = cell;
    let header_size = take_varint(&mut header)?;
    let number_type = take_varint(&mut header)?;
    let time_size = text_size(take_varint(&mut header)?)?;
    let event_size = text_size(take_varint(&mut header)?)?;
    if number_type != 0 || time_size != TIME_BYTES {
        return None;
    }

    let payload = read_payload(file, cell, size)?;
    let (time, rest) = payload.get(header_size..)?.split_at_checked(time_size)?;
    let (event, checksum) = rest.split_at_checked(event_size)?;
    let row = HistoryRow {
        number,
        time: String::from_utf8(time.to_vec()).ok()?,
        event: String::from_utf8(event.to_vec()).ok()?,
        checksum: big_endian(checksum),
    };
    row.is_whole().then_some(row)
}

/// A long payload starts in its cell, and goes on through a chain of overflow pages.
fn read_payload(file: &[u8], cell: &[u8], size: usize) -> Option<Vec<u8>> {
    const MOST_IN_CELL: usize = PAGE_BYTES - 35;
    const LEAST_IN_CELL: usize = (PAGE_BYTES - 12) * 32 / 255 - 23;
    const IN_OVERFLOW_PAGE: usize = PAGE_BYTES - 4;

    if size <= MOST_IN_CELL {
        return Some(cell.get(..size)?.to_vec());
    }
    if size > file.len() {
        return None;
    }
    let mut in_cell = LEAST_IN_CELL + (size - LEAST_IN_CELL) % IN_OVERFLOW_PAGE;
    if in_cell > MOST_IN_CELL {
        in_cell = LEAST_IN_CELL;
    }
    let mut payload = cell.get(..in_cell)?.to_vec();
    let mut next_page = cell.get(in_cell..in_cell + 4)?;
    while payload.len() < size {
        let page_index = (big_endian(next_page) as usize).checked_sub(1)?;
        let page = file.get(page_index.checked_mul(PAGE_BYTES)?..)?;
        let wanted = IN_OVERFLOW_PAGE.min(size - payload.len());
        payload.extend_from_slice(page.get(4..4 + wanted)?);
        next_page = &page[..4];
    }
    Some(payload)
}

/// Seven bits to a byte, high bits first. Four bytes hold any size or number in a project.
fn take_varint(bytes: &mut &[u8]) -> Option<usize> {
    let mut value = 0;
    for _ in 0..4 {
        let byte = *bytes.split_off_first()?;
        value = value << 7 | usize::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(value);
        }
    }
    None
}

/// The length of a column that has this type, if it is text.
fn text_size(column_type: usize) -> Option<usize> {
    (column_type >= 13 && column_type % 2 == 1).then(|| (column_type - 13) / 2)
}

/// The low 32 bits of a big-endian number.
fn big_endian(bytes: &[u8]) -> u32 {
    let mut value = 0;
    for &byte in bytes {
        value = value << 8 | u32::from(byte);
    }
    value
}
