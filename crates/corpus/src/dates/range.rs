//! Reads a date as people write it, and shows it no more precisely.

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

impl DateRange {
    fn day(year: i16, month: i8, day: i8) -> Option<Self> {
        let day = Date::new(year, month, day).ok()?;
        Some(Self {
            first: day,
            last: day,
        })
    }

    fn month(year: i16, month: i8) -> Option<Self> {
        let first = Date::new(year, month, 1).ok()?;
        let last = first.last_of_month();
        Some(Self { first, last })
    }

    fn years(first: i16, last: i16) -> Option<Self> {
        Some(Self {
            first: Date::new(first, 1, 1).ok()?,
            last: Date::new(last, 12, 31).ok()?,
        })
    }
}

/// The first year of a day's decade.
pub fn decade_of(day: Date) -> i16 {
    day.year().div_euclid(10) * 10
}

/// One word or number of a written date.
#[derive(Clone, Copy)]
enum Part {
    Year(i16),
    Decade(i16),
    MonthName(i8),
    Number(i8),
    /// A whole date, such as `18341124`.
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
        let digit_count = word.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, letters) = word.split_at(digit_count);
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
        let range = match *parts.unwrap_or_default() {
            [Digits(n)] => Self::day((n / 10_000) as i16, (n / 100 % 100) as i8, (n % 100) as i8),
            [Decade(year)] => Self::years(year, year + 9),
            [Year(year)] => Self::years(year, year),
            [Year(year), Number(n)] if may_not_be_a_month(text.trim(), year, n) => None,
            [Year(year), Number(month) | MonthName(month)]
            | [Number(month) | MonthName(month), Year(year)] => Self::month(year, month),
            [Year(year), Number(month) | MonthName(month), Number(day)]
            | [Number(day), MonthName(month), Year(year)]
            | [MonthName(month), Number(day), Year(year)] => Self::day(year, month, day),
            [Number(first), Number(second), Year(year)] => {
                let day_first = Self::day(year, second, first);
                let month_first = Self::day(year, first, second);
                if day_first.is_some() && month_first.is_some() && first != second {
                    return Err(DateError::Ambiguous(text.to_owned()));
                }
                day_first.or(month_first)
            }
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
