//! A document's date.

use std::fmt;

use jiff::civil::Date;

use super::range::{DateRange, decade_of};

/// A document's date, exactly as precise as its source gave it.
///
/// ```
/// use oldbailey_corpus::DocumentDate;
///
/// assert_eq!(DocumentDate::read("Nov 1846").to_string(), "1846-11");
/// assert_eq!(DocumentDate::read("Nov 1846").decade(), Some(1840));
/// assert_eq!(DocumentDate::read("c. 1850").to_string(), "c. 1850");
/// assert_eq!(DocumentDate::read("c. 1850").decade(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DocumentDate {
    /// A day, a month, a year or a decade.
    Known(DateRange),
    /// Anything else, such as `c. 1850`. It is shown as written, and counts as undated.
    AsWritten(String),
}

impl DocumentDate {
    /// The date that `text` gives, or else `text` itself.
    pub fn read(text: &str) -> Self {
        match text.parse() {
            Ok(days) => Self::Known(days),
            Err(_) => Self::AsWritten(text.to_owned()),
        }
    }

    /// The days on which the document may fall.
    pub fn days(&self) -> Option<DateRange> {
        match self {
            Self::Known(days) => Some(*days),
            Self::AsWritten(_) => None,
        }
    }

    /// The first year of the document's decade.
    pub fn decade(&self) -> Option<i16> {
        Some(decade_of(self.days()?.first))
    }
}

impl From<Date> for DocumentDate {
    fn from(day: Date) -> Self {
        Self::Known(DateRange {
            first: day,
            last: day,
        })
    }
}

impl fmt::Display for DocumentDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(days) => days.fmt(f),
            Self::AsWritten(text) => f.write_str(text),
        }
    }
}

impl serde::Serialize for DocumentDate {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for DocumentDate {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::read(&String::deserialize(deserializer)?))
    }
}
