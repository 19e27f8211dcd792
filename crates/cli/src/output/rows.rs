//! Rows of results in any format, written as they come.

use std::io::{self, Write};

use anyhow::Result;
use oldbailey_corpus::spreadsheet_safe;
use serde_json::ser::Formatter;

use super::aligned::Aligned;
use super::{Cell, Destination, Format};
use crate::terminal::{may_have_controls, printable};

/// Writes rows in flat memory. A file is left as it was unless [`finish`](Self::finish) succeeds.
pub(crate) struct RowWriter {
    out: Destination,
    columns: Vec<String>,
    style: Style,
}

enum Style {
    Table(Aligned),
    Csv { has_header: bool },
    Jsonl,
}

impl RowWriter {
    pub(crate) fn new(format: Format, columns: &[&str], out: Destination) -> Self {
        let style = match format {
            Format::Table => Style::Table(Aligned::new(columns, out.terminal_width())),
            Format::Csv => Style::Csv { has_header: false },
            Format::Jsonl => Style::Jsonl,
        };
        Self {
            out,
            columns: columns.iter().map(|&name| name.to_owned()).collect(),
            style,
        }
    }

    /// Writes a row, which has a cell for each column.
    pub(crate) fn write(&mut self, cells: &[Cell]) -> Result<()> {
        assert_eq!(
            cells.len(),
            self.columns.len(),
            "a row has a cell for each column"
        );
        self.start()?;
        match &mut self.style {
            Style::Table(table) => table.write(cells, &mut self.out)?,
            Style::Csv { .. } => write_csv(cells, &mut self.out)?,
            Style::Jsonl => write_json(&self.columns, cells, &mut self.out)?,
        }
        Ok(())
    }

    /// Writes what is left, and puts a file in its place.
    pub(crate) fn finish(self) -> Result<()> {
        self.into_destination()?.finish()
    }

    /// Writes what is left, so that something else can follow.
    pub(crate) fn into_destination(mut self) -> Result<Destination> {
        self.start()?;
        if let Style::Table(table) = &mut self.style {
            table.release(&mut self.out)?;
        }
        Ok(self.out)
    }

    /// The header waits for the first row, so that a run that fails early prints nothing.
    fn start(&mut self) -> io::Result<()> {
        if let Style::Csv {
            has_header: has_header @ false,
        } = &mut self.style
        {
            *has_header = true;
            write_csv(
                &self.columns.iter().map(Cell::from).collect::<Vec<_>>(),
                &mut self.out,
            )?;
        }
        Ok(())
    }
}

fn write_csv(cells: &[Cell], out: &mut Destination) -> io::Result<()> {
    for (column, cell) in cells.iter().enumerate() {
        if column > 0 {
            out.write_all(b",")?;
        }
        let text = cell.to_text(";");
        let text = if cell.is_number() {
            text.as_ref().into()
        } else {
            spreadsheet_safe(&text)
        };
        let text = if out.is_file() {
            text.as_ref().into()
        } else {
            printable(&text)
        };
        let bytes = text.as_bytes();
        // Some spreadsheets split at semicolons and tabs too, and would find a formula after one.
        if memchr::memchr3(b',', b'"', b'\n', bytes)
            .or_else(|| memchr::memchr3(b';', b'\t', b'\r', bytes))
            .is_some()
        {
            for piece in text.split('"').enumerate() {
                out.write_all(if piece.0 == 0 { b"\"" } else { b"\"\"" })?;
                out.write_all(piece.1.as_bytes())?;
            }
            out.write_all(b"\"")?;
        } else {
            out.write_all(bytes)?;
        }
    }
    out.write_all(b"\n")
}

fn write_json(columns: &[String], cells: &[Cell], out: &mut Destination) -> io::Result<()> {
    use serde::ser::{SerializeMap, Serializer};

    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, EscapeControls);
    let mut object = serializer.serialize_map(Some(cells.len()))?;
    for (name, cell) in columns.iter().zip(cells) {
        object.serialize_entry(name, cell)?;
    }
    object.end()?;
    out.write_all(b"\n")
}

/// Also escapes the control characters that JSON allows bare, since terminals obey them.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut start = 0;
        if may_have_controls(text) {
            for (at, control) in text.char_indices().filter(|(_, c)| c.is_control()) {
                write!(out, "{}\\u{:04x}", &text[start..at], u32::from(control))?;
                start = at + control.len_utf8();
            }
        }
        out.write_all(&text.as_bytes()[start..])
    }
}
