//! Plain text in aligned columns.

/// Lines up `rows`, two spaces apart: the first `names` columns to the left, the rest to the right.
pub(crate) fn aligned(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let mut widths = vec![0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        for (width, text) in widths.iter_mut().zip(row) {
            *width = text.chars().count().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (text, &width))| {
                if column < names {
                    format!("{text:<width$}")
                } else {
                    format!("{text:>width$}")
                }
            });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

pub(crate) fn row(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}
