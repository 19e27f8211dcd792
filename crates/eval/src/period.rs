//! The stretch of time that a row of the matrix covers.

use std::fmt;

use jiff::civil::{Date, date};
use serde::{Serialize, Serializer};

/// A decade, written `1830s`, or a range of days, written `1834-11-24/1839-12-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Period {
    /// The ten years that start with this one.
    Decade(i16),
    /// The first and the last day, both included.
    Range(Date, Date),
}

impl Period {
    /// What William Turkel calls the 1830s: the sessions from November 1834 on.
    pub const TURKEL: Self = Self::Range(date(1834, 11, 24), date(1839, 12, 31));

    /// The decade in which `day` falls.
    pub fn decade_of(day: Date) -> Self {
        Self::Decade(oldbailey_corpus::decade_of(day))
    }

    /// The decade on which a test of transfer to this one is trained; `None` for a range.
    pub fn decade_before(self) -> Option<Self> {
        match self {
            Self::Decade(year) => Some(Self::Decade(year - 10)),
            Self::Range(..) => None,
        }
    }

    /// Whether `day` falls in this period.
    pub fn contains(self, day: Date) -> bool {
        match self {
            Self::Decade(_) => Self::decade_of(day) == self,
            Self::Range(first, last) => (first..=last).contains(&day),
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Decade(year) => write!(f, "{year}s"),
            Self::Range(first, last) => write!(f, "{first}/{last}"),
        }
    }
}

impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
