//! A table as the page gets it.

use oldbailey_report::rows::Sheet;
use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Serialize)]
pub(super) struct ShownSheet {
    /// Each by the names of its columns.
    rows: Vec<Map<String, Value>>,
    /// The very file that the command would write.
    csv: String,
}

impl ShownSheet {
    pub(super) fn of(sheet: &Sheet) -> Self {
        let mut rows = Vec::new();
        for row in &sheet.rows {
            let cells = row.iter().map(|cell| json!(cell));
            rows.push(sheet.columns.iter().cloned().zip(cells).collect());
        }
        Self {
            rows,
            csv: sheet.to_csv(),
        }
    }
}
