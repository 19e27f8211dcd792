//! Finds the header among a table's first rows, and the wanted columns in it.

use super::record::Record;
use crate::{Problem, limits, normalise};

/// The columns that a caller asked for: the required ones, then the optional.
pub(super) struct Wanted {
    pub(super) names: Vec<String>,
    keys: Vec<String>,
    pub(super) required: usize,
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
    pub(super) fn new(required: &[&str], optional: &[&str]) -> Self {
        let names: Vec<String> = required
            .iter()
            .chain(optional)
            .map(|&name| name.into())
            .collect();
        Self {
            keys: names.iter().map(|name| key(name)).collect(),
            names,
            required: required.len(),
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

/// The row most likely to be the header of a table whose columns are not the wanted ones.
pub(super) fn likely_header<'a>(rows: impl Iterator<Item = &'a Record>) -> Option<&'a Record> {
    rows.take(limits::TITLE_ROWS + 1)
        .min_by_key(|row| std::cmp::Reverse(row.names().len()))
}
