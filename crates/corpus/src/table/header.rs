//! Finds the header among a table's first rows, and the wanted columns in it.

use super::record::Record;
use crate::{Problem, limits, normalise};

/// The columns that a caller asked for: the required ones, then the optional.
pub(crate) struct Wanted {
    pub(super) names: Vec<String>,
    keys: Vec<String>,
    pub(super) required: usize,
    /// Whether the caller will also look at every other column.
    pub(crate) all_columns: bool,
}

/// A name as it is compared: in lower case, and with `_` and runs of spaces all alike.
pub(super) fn key(name: &str) -> String {
    let name = normalise(name.trim_start_matches('\u{feff}')).to_lowercase();
    name.split([' ', '_'])
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

impl Wanted {
    pub(crate) fn new(required: &[&str], optional: &[&str]) -> Self {
        let names: Vec<String> = required
            .iter()
            .chain(optional)
            .map(|&name| name.into())
            .collect();
        Self {
            keys: names.iter().map(|name| key(name)).collect(),
            names,
            required: required.len(),
            all_columns: false,
        }
    }

    /// For each wanted column, its place among `names`.
    pub(super) fn places(
        &self,
        names: impl Iterator<Item = impl AsRef<[u8]>>,
    ) -> Result<Vec<Option<usize>>, Problem> {
        let mut places = vec![None; self.keys.len()];
        for (place, name) in names.enumerate() {
            let name = key(&String::from_utf8_lossy(name.as_ref()));
            for column in (0..places.len()).filter(|&column| self.keys[column] == name) {
                if places[column].replace(place).is_some() {
                    return Err(Problem::RepeatedColumn(self.names[column].clone()));
                }
            }
        }
        Ok(places)
    }

    /// How many of the wanted columns `row` names, if it names every required one.
    fn named_in(&self, row: &Record) -> Option<usize> {
        let names: Vec<String> = row.names().iter().map(|name| key(name)).collect();
        let is_named = |key: &&String| names.contains(key);
        let required = self.keys[..self.required].iter().all(|key| is_named(&key));
        required.then(|| self.keys.iter().filter(is_named).count())
    }

    /// Which of a table's first rows is its header.
    pub(super) fn header_among<'a>(&self, rows: impl Iterator<Item = &'a Record>) -> Option<usize> {
        let mut widest_above = 0;
        for (index, row) in rows.take(limits::TITLE_ROWS + 1).enumerate() {
            let filled = row.names().len();
            // One cell that says `text`, under rows as wide as its own, is data and not a header.
            let is_title = widest_above < filled.max(2);
            if self
                .named_in(row)
                .is_some_and(|named| named > 1 || is_title)
            {
                return Some(index);
            }
            widest_above = widest_above.max(filled);
        }
        None
    }

    /// The complaint about a table whose columns are `found`.
    pub(super) fn missing_from(&self, found: Vec<String>) -> Problem {
        let keys: Vec<String> = found.iter().map(|name| key(name)).collect();
        let column = self
            .keys
            .iter()
            .position(|key| !keys.contains(key))
            .unwrap_or(0);
        if found.is_empty() {
            return Problem::Empty;
        }
        Problem::NoColumn {
            wanted: self.names.get(column).cloned().unwrap_or_default(),
            found,
        }
    }
}

/// The row most likely to be the header of a table whose columns are not the wanted ones: the
/// first that is as wide as most. Its first cell may be blank, as pandas and R leave it.
pub(super) fn likely_header<'a>(rows: impl Iterator<Item = &'a Record>) -> Option<&'a Record> {
    let rows: Vec<&Record> = rows.take(limits::TITLE_ROWS + 1).collect();
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width()).collect();
    widths.retain(|&width| width > 1);
    widths.sort_unstable();
    let usual_width = widths.get(widths.len() / 2).copied().unwrap_or(1);
    rows.into_iter().find(|row| row.width() >= usual_width)
}

/// Refuses a number of column names that the first `rows` of a table with no header belie.
pub(super) fn check_column_count<'a>(
    rows: impl Iterator<Item = &'a Record>,
    named: usize,
) -> Result<(), Problem> {
    let rows: Vec<&Record> = rows.collect();
    let longest = rows.iter().map(|row| row.len()).max().unwrap_or(named);
    if longest < named {
        let cells = longest;
        return Err(Problem::ColumnCount { named, cells });
    }
    let wider: Vec<&&Record> = rows.iter().filter(|row| row.width() > named).collect();
    if 2 * wider.len() > rows.len() {
        let cells = wider[0].width();
        return Err(Problem::ColumnCount { named, cells });
    }
    Ok(())
}

/// A column as a spreadsheet calls it: `A` for 0, and `AA` for 26.
pub(super) fn column_letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.to_string(),
        before => format!("{}{last}", column_letters(before - 1)),
    }
}

/// The names of a table's columns.
pub(super) struct Header {
    row: Record,
    /// One for each column, and empty where it has none.
    names: Vec<String>,
    /// The columns with no name that must stay blank. pandas and R number the rows in unnamed
    /// columns before the others, and a user who names the columns skips one by a blank name.
    unnamed: Vec<usize>,
}

impl Header {
    pub(super) fn new(row: Record, is_given: bool) -> Self {
        let names: Vec<String> = row
            .cells()
            .map(|cell| normalise(&String::from_utf8_lossy(cell)))
            .collect();
        let mut unnamed = Vec::new();
        if !is_given {
            let first_named = names.iter().position(|name| !name.is_empty()).unwrap_or(0);
            unnamed.extend((first_named..names.len()).filter(|&column| names[column].is_empty()));
        }
        Self {
            row,
            names,
            unnamed,
        }
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of columns, named or not.
    pub(super) fn len(&self) -> usize {
        self.row.len()
    }

    /// The number of columns up to the last that has a name.
    pub(super) fn width(&self) -> usize {
        self.row.width()
    }

    /// Tables that were joined end to end repeat their header.
    pub(super) fn is_repeated_by(&self, row: &Record) -> bool {
        let is_same = |(cell, name): (&[u8], &[u8])| {
            let cell = cell.strip_prefix("\u{feff}".as_bytes()).unwrap_or(cell);
            cell.trim_ascii().eq_ignore_ascii_case(name.trim_ascii())
        };
        self.len() > 1
            && row.cells().zip(self.row.cells()).all(is_same)
            && row.width() == self.width()
    }

    /// The first column with no name in which `row` has something.
    pub(super) fn unnamed_cell(&self, row: &Record) -> Option<usize> {
        let mut columns = self.unnamed.iter().copied().chain(self.len()..row.len());
        columns.find(|&column| !row.is_blank(column))
    }
}
