//! Dates as people write them, and the choice of which dates to read.

use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;

/// Why a date was not understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    /// It is no date, or names a day that never was.
    #[error("`{0}` is not a date; write it like 1834-11-24, 1834-11 or 1834")]
    NotADate(String),
    /// Its day and month could be either way round.
    #[error("`{0}` could have its day or its month first; write it year first, like 1834-11-24")]
    Ambiguous(String),
}

/// The days that a written date covers, both ends included.
///
/// Parses a day (`1834-11-24`, `18341124`, `24 November 1834`, `24/11/1834`), a month (`1834-11`,
/// `Nov 1834`), a year (`1839`) or a decade (`1830s`), and refuses to guess at `01/02/1834`.
///
/// ```
/// let range: oldbailey_corpus::DateRange = "1839".parse()?;
/// assert_eq!(range.last.to_string(), "1839-12-31");
/// # Ok::<(), oldbailey_corpus::DateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DateRange {
    /// The first day.
    pub first: Date,
    /// The last day.
    pub last: Date,
}

#[derive(Clone, Copy)]
enum Part {
    Year(i16),
    Decade(i16),
    MonthName(i8),
    Number(i8),
    Digits(i32),
}

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

impl Part {
    fn parse(word: &str) -> Option<Self> {
        let (digits, letters) = word.split_at(
            word.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(word.len()),
        );
        match (digits.len(), letters) {
            (8, "") => digits.parse().ok().map(Self::Digits),
            (4, "") => digits.parse().ok().map(Self::Year),
            (4, "s" | "'s") if digits.ends_with('0') => digits.parse().ok().map(Self::Decade),
            (1 | 2, "" | "st" | "nd" | "rd" | "th") => digits.parse().ok().map(Self::Number),
            (0, _) if letters.len() >= 3 => {
                let month = MONTHS.iter().position(|month| month.starts_with(letters))?;
                Some(Self::MonthName(month as i8 + 1))
            }
            _ => None,
        }
    }
}

/// Drops the time that a spreadsheet or database puts after a date.
fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else {
        return text;
    };
    before
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .strip_suffix(['t', ' '])
        .unwrap_or(text)
}

/// `1847.5` is a number, `1847-8` two years and `1701/02` a year in both calendars. `1801-02` is
/// taken for February, as the standard has it.
fn may_not_be_a_month(text: &str, year: i16, number: i8) -> bool {
    let next_year = year + 1;
    match text.as_bytes() {
        [_, _, _, _, b'.' | b',', ..] => true,
        [_, _, _, _, b'-', _, _] => false,
        [.., b'0'..=b'9', b'0'..=b'9'] => next_year % 100 == i16::from(number),
        _ => next_year % 10 == i16::from(number),
    }
}

impl FromStr for DateRange {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        use Part::{Decade, Digits, MonthName, Number, Year};

        let lower = text.to_lowercase();
        let parts: Option<Vec<Part>> = without_time(&lower)
            .split(|c: char| c.is_whitespace() || "-–/.,".contains(c))
            .filter(|word| !matches!(*word, "" | "of"))
            .map(Part::parse)
            .collect();
        let day = |y, m, d| {
            Date::new(y, m, d).ok().map(|day| Self {
                first: day,
                last: day,
            })
        };
        let years = |first, last| {
            Some(Self {
                first: day(first, 1, 1)?.first,
                ..day(last, 12, 31)?
            })
        };
        let range = match *parts.unwrap_or_default() {
            [Digits(n)] => day((n / 10_000) as i16, (n / 100 % 100) as i8, (n % 100) as i8),
            [Decade(y)] => years(y, y + 9),
            [Year(y)] => years(y, y),
            [Year(y), Number(n)] if may_not_be_a_month(text.trim(), y, n) => None,
            [Year(y), Number(m) | MonthName(m)] | [Number(m) | MonthName(m), Year(y)] => {
                day(y, m, 1).map(|start| Self {
                    last: start.first.last_of_month(),
                    ..start
                })
            }
            [Year(y), Number(m) | MonthName(m), Number(d)]
            | [Number(d), MonthName(m), Year(y)]
            | [MonthName(m), Number(d), Year(y)] => day(y, m, d),
            [Number(a), Number(b), Year(y)] => match (day(y, b, a), day(y, a, b)) {
                (Some(_), Some(_)) if a != b => return Err(DateError::Ambiguous(text.to_owned())),
                (day_first, month_first) => day_first.or(month_first),
            },
            _ => None,
        };
        range.ok_or_else(|| DateError::NotADate(text.to_owned()))
    }
}

/// Shows the range as the day, month, year or decade that it is: `1846-11`, never `1846-11-01`.
impl fmt::Display for DateRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = *self;
        let year = first.year();
        let is_whole_years = first == first.first_of_year() && last == last.last_of_year();
        if first == last {
            write!(f, "{first}")
        } else if first == first.first_of_month() && last == first.last_of_month() {
            write!(f, "{year:04}-{:02}", first.month())
        } else if is_whole_years && last.year() == year {
            write!(f, "{year:04}")
        } else if is_whole_years && year % 10 == 0 && last.year() == year + 9 {
            write!(f, "{year:04}s")
        } else {
            write!(f, "{first}/{last}")
        }
    }
}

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
        Some(self.days()?.first.year().div_euclid(10) * 10)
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
        (self.decades.is_empty() || self.decades.contains(&(day.year().div_euclid(10) * 10)))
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
        let decades: Vec<String> = self.decades.iter().map(|year| format!("{year}s")).collect();
        let phrases = [
            self.is_all().then(|| "of any date".to_owned()),
            (!decades.is_empty()).then(|| format!("in the {}", decades.join(", "))),
            self.from.map(|day| format!("from {day}")),
            self.to.map(|day| format!("up to {day}")),
        ];
        f.write_str(&phrases.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
