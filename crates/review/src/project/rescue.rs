//! What is left of a damaged project, and what is not.

use std::fmt;
use std::ops::RangeInclusive;

use jiff::Timestamp;

use super::export::{ExportRow, export_rows};
use super::salvage::find_rows;
use super::schema::v1::Upgrader;
use super::state::State;

/// What [`Project::rescue`](crate::Project::rescue) found.
#[derive(Clone, Debug)]
pub struct Rescue {
    /// The decisions, marks and notes that the whole entries add up to.
    pub rows: Vec<ExportRow>,
    /// How many entries were whole.
    pub entries: usize,
    /// What is or may be missing, in order. The last is whatever followed the last whole entry.
    pub losses: Vec<Loss>,
}

/// A stretch of a project's history that could not be read. It displays as a phrase for the reader.
#[derive(Clone, Debug)]
pub struct Loss {
    /// The entries' numbers, if a whole entry follows them.
    numbers: Option<RangeInclusive<u32>>,
    /// The times of the whole entries on either side.
    after: Option<Timestamp>,
    before: Option<Timestamp>,
}

pub(super) fn rescue(file: &[u8]) -> Rescue {
    let mut rows = find_rows(file);
    // An upgraded file may still have a row in both schemas; the longer is the newer.
    rows.sort_by(|a, b| {
        let in_history = (a.number, &a.time).cmp(&(b.number, &b.time));
        in_history.then(b.event.len().cmp(&a.event.len()))
    });
    rows.dedup_by(|a, b| a.number == b.number && a.time == b.time);

    let mut state = State::default();
    let mut upgrader = Upgrader::default();
    let mut entries = 0;
    let mut losses = Vec::new();
    let mut last_time = None;
    for row in rows {
        let Some(entry) = row.read_v2().or_else(|| row.read_v1(&mut upgrader)) else {
            continue;
        };
        if entry.number > state.entries + 1 {
            losses.push(Loss {
                numbers: Some(state.entries + 1..=entry.number - 1),
                after: last_time,
                before: Some(entry.time),
            });
        }
        entries += 1;
        last_time = Some(entry.time);
        state.apply(entry);
    }
    losses.push(Loss {
        numbers: None,
        after: last_time,
        before: None,
    });
    Rescue {
        rows: export_rows(&state),
        entries,
        losses,
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.numbers {
            Some(numbers) if numbers.start() == numbers.end() => {
                write!(f, "entry {},", numbers.start())?;
            }
            Some(numbers) => write!(f, "entries {} to {},", numbers.start(), numbers.end())?,
            None => f.write_str("any entries")?,
        }
        let show = |time: Timestamp| time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string();
        match (self.after.map(show), self.before.map(show)) {
            (Some(after), Some(before)) => write!(f, " made between {after} and {before}"),
            (Some(after), None) => write!(f, " made after {after}"),
            (None, Some(before)) => write!(f, " made by {before}"),
            (None, None) => Ok(()),
        }
    }
}
