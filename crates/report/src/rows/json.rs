//! Rows as JSON objects, one a line, with or without an array around them.

use std::io::{self, Write};

use serde::Serializer;
use serde_json::ser::Formatter;

use super::cell::Cell;
use crate::controls::may_have_controls;

pub(super) struct JsonWriter<W> {
    out: W,
    names: Vec<String>,
    is_array: bool,
    has_rows: bool,
}

impl<W: Write> JsonWriter<W> {
    pub(super) fn new(out: W, names: Vec<String>, is_array: bool) -> Self {
        Self {
            out,
            names,
            is_array,
            has_rows: false,
        }
    }

    pub(super) fn write(&mut self, cells: &[Cell]) -> io::Result<()> {
        if self.is_array {
            let before = if self.has_rows { b",\n" } else { b"[\n" };
            self.out.write_all(before)?;
        }
        self.has_rows = true;
        serde_json::Serializer::with_formatter(&mut self.out, EscapeControls)
            .collect_map(self.names.iter().zip(cells))?;
        if !self.is_array {
            self.out.write_all(b"\n")?;
        }
        Ok(())
    }

    pub(super) fn end(mut self) -> io::Result<W> {
        if self.is_array {
            let end = if self.has_rows { "\n]\n" } else { "[]\n" };
            self.out.write_all(end.as_bytes())?;
        }
        Ok(self.out)
    }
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
