//! Tells whether a file that is about to be replaced may hold a person's work.
//!
//! Labels can be in a column of any name, in a table saved in any way. So this does not look for
//! labels: it takes every table for work, unless the table is just as the program writes one.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;

use anyhow::Result;
use calamine::{DataRef, DataType, Reader, Xlsx};
use oldbailey_corpus::{BYTE_ORDER_MARK, is_continuation};
use serde_json::{Map, Value};

use super::layouts::{EXPLANATION_WORDS, NO_KNOWN_WORD};

const SEPARATORS: [u8; 4] = *b",\t;|";
const HEAD_BYTES: u64 = 1 << 20;

/// Says whether a header is one that the program writes.
pub(super) type IsOurs<'a> = &'a dyn Fn(&[&str]) -> bool;

/// Whether the file is anything but our own untouched output, or plain text that is no table.
pub(super) fn may_hold_work(path: &Path, is_ours: IsOurs) -> Result<bool> {
    let mut file = File::open(path)?;
    let mut head = Vec::new();
    (&file).take(HEAD_BYTES).read_to_end(&mut head)?;
    file.rewind()?;
    if head.starts_with(b"PK") {
        // A workbook that cannot be read may yet be mended.
        return Ok(workbook_holds_work(file, is_ours).unwrap_or(true));
    }

    let head = String::from_utf8_lossy(&head);
    let head = head.trim_start_matches(BYTE_ORDER_MARK).trim_start();
    let first_line = head.lines().next().unwrap_or_default();
    if first_line == "[" || first_line.starts_with("[{") || first_line.starts_with("{\"") {
        return Ok(json_holds_work(file, is_ours).unwrap_or(true));
    }
    if is_markup_or_prose_of_ours(head, first_line) {
        return Ok(false);
    }
    for separator in SEPARATORS {
        let header = Header::new(split_header(first_line, separator));
        if header.is_ours(is_ours) {
            return delimited_holds_work(file, separator, &header);
        }
    }
    // Databases, models and UTF-16 text all have zero bytes.
    Ok(head.contains('\0') || SEPARATORS.iter().any(|&byte| separates_rows(head, byte)))
}

/// The names in the first line of a delimited file.
pub(super) fn split_header(line: &str, separator: u8) -> Vec<String> {
    let names = line
        .trim_start_matches(BYTE_ORDER_MARK)
        .split(char::from(separator));
    names.map(|name| name.trim_matches('"').into()).collect()
}

/// A page, a plot, the record of a run, aligned columns or an explanation.
fn is_markup_or_prose_of_ours(head: &str, first_line: &str) -> bool {
    let words: Vec<&str> = first_line.split_whitespace().collect();
    let second_line = head.lines().nth(1).unwrap_or_default();
    ["<!DOCTYPE html", "<?xml", "<svg"]
        .iter()
        .any(|start| head.starts_with(start))
        || first_line == "{"
        || !first_line.contains('\t') && super::layouts::is_ours(&words)
        || second_line.starts_with(EXPLANATION_WORDS)
}

fn separates_rows(head: &str, separator: u8) -> bool {
    let lines = head.split(['\n', '\r']);
    let separated = lines.filter(|line| line.as_bytes().contains(&separator));
    separated.count() > 1
}

struct Header {
    names: Vec<String>,
}

impl Header {
    fn new(names: Vec<String>) -> Self {
        Self { names }
    }

    fn is_ours(&self, is_ours: IsOurs) -> bool {
        let names = self.names.iter().map(String::as_str);
        let names: Vec<&str> = names
            .filter(|name| !name.is_empty() && !is_continuation(name))
            .collect();
        names.len() > 1 && is_ours(&names)
    }

    fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }
}

/// Whether a person, and not the program, must have written this cell.
fn is_filled_in(column: &str, cell: &[u8]) -> bool {
    let is_left_blank = matches!(column, "" | "relevant" | "note" | "quote");
    is_left_blank && !cell.trim_ascii().is_empty() && cell != NO_KNOWN_WORD.as_bytes()
}

fn delimited_holds_work(file: File, separator: u8, header: &Header) -> Result<bool> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_reader(file);
    let mut row = csv::ByteRecord::new();
    while reader.read_byte_record(&mut row)? {
        for (column, cell) in row.iter().enumerate() {
            if is_filled_in(header.name(column), cell) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Our JSON has an object on each line, whether or not there is an array around them.
fn json_holds_work(file: File, is_ours: IsOurs) -> Result<bool> {
    for line in BufReader::new(file).lines() {
        let line = line?;
        let line = line.trim().trim_end_matches(',');
        if matches!(line, "" | "[" | "]") {
            continue;
        }
        let object: Map<String, Value> = serde_json::from_str(line)?;
        let header = Header::new(object.keys().cloned().collect());
        if !header.is_ours(is_ours) {
            return Ok(true);
        }
        for (name, value) in object.iter().filter(|(_, value)| !value.is_null()) {
            if is_filled_in(name, value.as_str().unwrap_or("a value").as_bytes()) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn workbook_holds_work(file: File, is_ours: IsOurs) -> Result<bool> {
    let mut workbook = Xlsx::new(BufReader::new(file))?;
    let [sheet] = &workbook.sheet_names()[..] else {
        return Ok(true);
    };
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut header = Header::new(Vec::new());
    while let Some(cell) = cells.next_cell()? {
        let (row, column) = cell.get_position();
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            value => value.get_string().unwrap_or("a value"),
        };
        if row == 0 {
            header.names.resize(column as usize, String::new());
            header.names.push(text.to_owned());
        } else if is_filled_in(header.name(column as usize), text.as_bytes()) {
            return Ok(true);
        }
    }
    Ok(!header.is_ours(is_ours))
}
