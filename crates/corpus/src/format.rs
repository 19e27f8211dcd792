//! The kinds of input, and telling them by name.

use std::path::Path;
use std::str::FromStr;

use crate::{Problem, UnknownName};

/// A kind of input. It need only be named when neither a file's name nor its start tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// Sessions papers.
    Xml,
    /// A table separated by commas, or by semicolons, tabs or bars if its header is.
    Csv,
    /// A table separated by tabs.
    Tsv,
    /// An Excel workbook.
    Xlsx,
    /// JSON objects: one on each line, or an array of them.
    Jsonl,
    /// Plain text with one document a line.
    Lines,
    /// Plain text with one document a file.
    Text,
}

impl FromStr for InputFormat {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Ok(match name.trim().to_ascii_lowercase().as_str() {
            "xml" => Self::Xml,
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "xlsx" => Self::Xlsx,
            "jsonl" | "json" => Self::Jsonl,
            "lines" => Self::Lines,
            "text" => Self::Text,
            _ => {
                return Err(UnknownName::new(
                    name,
                    "xml, csv, tsv, xlsx, jsonl, lines or text",
                ));
            }
        })
    }
}

impl InputFormat {
    /// What a file's extension says. `.txt` says nothing, since Excel saves tables under it.
    pub(crate) fn of_name(path: &Path) -> Result<Option<Self>, Problem> {
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let unsupported = |advice| Err(Problem::Unsupported(advice));
        Ok(Some(match extension.as_str() {
            "xml" | "zip" => Self::Xml,
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "xlsx" | "xlsm" => Self::Xlsx,
            "jsonl" | "ndjson" | "json" => Self::Jsonl,
            "xls" | "xlsb" | "ods" | "numbers" => {
                return unsupported("this kind of spreadsheet is not read; save it as xlsx or CSV");
            }
            "doc" | "docx" | "odt" | "pdf" | "rtf" => {
                return unsupported("this kind of document is not read; save it as plain text");
            }
            "7z" | "bz2" | "gz" | "rar" | "tar" | "tgz" | "xz" | "zst" => {
                return unsupported("this kind of archive is not read; unpack it first");
            }
            _ => return Ok(None),
        }))
    }

    /// What a file's first bytes say, for the kinds that announce themselves.
    pub(crate) fn of_start(head: &[u8]) -> Option<Self> {
        const XML_STARTS: [&[u8]; 5] = [b"<?xml", b"<!DOCTYPE TEI", b"<TEI", b"<div0", b"<div1"];
        if head.starts_with(b"PK\x03\x04") {
            return Some(Self::Xlsx);
        }
        let head = head.trim_ascii_start();
        if XML_STARTS.iter().any(|start| head.starts_with(start)) {
            return Some(Self::Xml);
        }
        let object = head.strip_prefix(b"[").unwrap_or(head).trim_ascii_start();
        let first_key = object.strip_prefix(b"{")?.trim_ascii_start();
        first_key.starts_with(b"\"").then_some(Self::Jsonl)
    }
}
