//! The choice of which dates to read.

use std::fmt;

use jiff::civil::Date;

use super::range::{DateRange, decade_of};

/// Which dates to read. The default is all of them; each field that is set narrows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dates {
    /// First years of decades, such as 1830.
    pub decades: Vec<i16>,
    /// The first day wanted.
    pub from: Option<Date>,
    /// The last day wanted.
    pub to: Option<Date>,
}

impl Dates {
    /// Whether every date is wanted.
    pub fn is_all(&self) -> bool {
        *self == Self::default()
    }

    /// Whether `day` is wanted.
    pub fn contains(&self, day: Date) -> bool {
        (self.decades.is_empty() || self.decades.contains(&decade_of(day)))
            && self.from.is_none_or(|from| from <= day)
            && self.to.is_none_or(|to| day <= to)
    }

    /// Whether something that happened on one of `days` is wanted, unless that depends on which.
    pub(crate) fn covers(&self, days: DateRange) -> Option<bool> {
        // A written date never spans two decades, so one day within both spans speaks for the rest.
        let first_shared = self.from.map_or(days.first, |from| from.max(days.first));
        if first_shared > days.last || !self.contains(first_shared) {
            return Some(false);
        }
        (self.contains(days.first) && self.contains(days.last)).then_some(true)
    }
}

/// Reads on from a noun: "no trials *in the 1830s from 1834-11-24*".
impl fmt::Display for Dates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_all() {
            return f.write_str("of any date");
        }
        let mut phrases = Vec::new();
        if !self.decades.is_empty() {
            let decades: Vec<String> = self.decades.iter().map(|year| format!("{year}s")).collect();
            phrases.push(format!("in the {}", decades.join(", ")));
        }
        if let Some(day) = self.from {
            phrases.push(format!("from {day}"));
        }
        if let Some(day) = self.to {
            phrases.push(format!("up to {day}"));
        }
        f.write_str(&phrases.join(" "))
    }
}
