//! What a table's label cell says.

use serde_json::Value;

use crate::text::{is_missing_value, keep_distinct, without_zero_fraction};
use crate::{Problem, normalise};

/// The meaning of one cell.
pub(super) enum LabelCell {
    Blank,
    /// A word that stands for a blank, such as `NA`.
    Missing(String),
    Class(String),
    /// Any number of labels, even none.
    Set(Vec<String>),
}

/// How label cells are to be read.
#[derive(Clone, Copy)]
pub(super) struct LabelRules {
    pub(super) separator: Option<char>,
    pub(super) as_written: bool,
}

/// How Python, NumPy and R start a collection of strings.
const LIST_STARTS: [&str; 7] = ["['", "[\"", "[{", "{'", "{\"", "('", "c(\""];

/// What a spreadsheet shows for a formula that failed. `#N/A` is a missing value instead.
const FORMULA_ERRORS: [&str; 6] = ["#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

impl LabelRules {
    /// `is_array` says that the cell has the items of a JSON array, one a line.
    pub(super) fn read(self, cell: &str, is_array: bool) -> Result<LabelCell, Problem> {
        if is_array {
            return Ok(self.set(cell.lines()));
        }
        if cell.is_empty() {
            return Ok(LabelCell::Blank);
        }
        if !self.as_written {
            if is_missing_value(cell) {
                return Ok(LabelCell::Missing(cell.to_owned()));
            }
            if FORMULA_ERRORS.contains(&cell) {
                return Err(Problem::FormulaError(cell.to_owned()));
            }
            if let Some(items) = list_items(cell) {
                return Ok(self.set(items.iter().map(String::as_str)));
            }
            if LIST_STARTS.iter().any(|start| cell.starts_with(start)) {
                return Err(Problem::LabelList(crate::opening_words(cell, 60)));
            }
        }
        Ok(match self.separator {
            Some(_) => self.set([cell]),
            None => LabelCell::Class(self.label(cell)),
        })
    }

    fn set<'a>(self, items: impl IntoIterator<Item = &'a str>) -> LabelCell {
        let mut labels = Vec::new();
        for item in items {
            for part in item.split(|c| Some(c) == self.separator) {
                let label = self.label(part.trim());
                if !label.is_empty() {
                    labels.push(label);
                }
            }
        }
        keep_distinct(&mut labels);
        LabelCell::Set(labels)
    }

    fn label(self, written: &str) -> String {
        if self.as_written {
            normalise(written)
        } else {
            normalise(without_zero_fraction(written))
        }
    }
}

/// The items of a list as JSON or Python writes it: `["a", "b"]` or `['a', 'b']`.
fn list_items(cell: &str) -> Option<Vec<String>> {
    if !cell.starts_with('[') {
        return None;
    }
    let values: Vec<Value> = serde_json::from_str(cell)
        .or_else(|_| serde_json::from_str(&cell.replace('\'', "\"")))
        .ok()?;
    let text = |value| match value {
        Value::String(text) => Some(text),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    values.into_iter().map(text).collect()
}

/// What a label says, if it is a way to say yes or no.
pub(super) fn yes_or_no(label: &str) -> Option<bool> {
    match label.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}
