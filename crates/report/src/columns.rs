//! Plain text in aligned columns.

use comfy_table::{CellAlignment, Table, presets};

/// Lines up `rows`, two spaces apart: the first `names` columns to the left, the rest to the right.
pub(crate) fn aligned(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
        if column.index >= names {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt().lines().map(String::from).collect()
}
