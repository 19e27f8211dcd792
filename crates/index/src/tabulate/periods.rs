//! Ways to divide time into periods of whole years.

use std::ops::RangeInclusive;

use crate::error::TableError;
use crate::store::Days;

/// Periods of whole years.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Periods {
    /// Each has this many years, and starts with a multiple of it: 10 gives the decades.
    Every(i16),
    /// These years, in order and without overlaps.
    Spans(Vec<RangeInclusive<i16>>),
}

impl Periods {
    /// Reads `year`, `decade`, `20 years` or `1780-1799/1800-1839`. `None` if it is no such thing.
    pub(super) fn read(text: &str) -> Option<Result<Self, TableError>> {
        let lower = text.trim().to_lowercase();
        match lower.trim_end_matches('s') {
            "year" => return Some(Ok(Self::Every(1))),
            "decade" => return Some(Ok(Self::Every(10))),
            _ if !lower.starts_with(|it: char| it.is_ascii_digit()) => return None,
            _ => {}
        }
        let length = lower.trim_end_matches('s').trim_end_matches("year");
        if let Ok(years @ 1..1000) = length.trim_end_matches([' ', '-']).parse() {
            return Some(Ok(Self::Every(years)));
        }
        let spans = read_spans(&lower).map(Self::Spans);
        Some(spans.ok_or_else(|| TableError::Periods(text.to_owned())))
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Every(1) => "year",
            Self::Every(10) => "decade",
            _ => "period",
        }
    }

    /// The years of the period that has all these days, if one has.
    pub(crate) fn around(&self, days: Days) -> Option<RangeInclusive<i16>> {
        let [first, last] = [days.first, days.last].map(|day| (day / 10_000) as i16);
        let years = match self {
            Self::Every(length) => {
                let start = first - first.rem_euclid(*length);
                start..=start + length - 1
            }
            Self::Spans(spans) => spans.iter().find(|it| it.contains(&first))?.clone(),
        };
        years.contains(&last).then_some(years)
    }
}

fn read_spans(text: &str) -> Option<Vec<RangeInclusive<i16>>> {
    let year = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|it| (1000..=9990).contains(it))
    };
    let mut spans: Vec<RangeInclusive<i16>> = Vec::new();
    for span in text.split(['/', ',', ';']).map(str::trim) {
        let years = match (span.split_once(['-', '–']), span.strip_suffix('s')) {
            (Some((first, last)), _) => year(first)?..=year(last)?,
            (None, Some(decade)) => year(decade)?..=year(decade)? + 9,
            (None, None) => year(span)?..=year(span)?,
        };
        if years.is_empty() || spans.last().is_some_and(|it| it.end() >= years.start()) {
            return None;
        }
        spans.push(years);
    }
    Some(spans)
}

/// `1784`, `1780s` or `1780-1799`.
pub(super) fn name_of_years(first: i16, last: i16) -> String {
    match last - first {
        0 => first.to_string(),
        9 if first % 10 == 0 => format!("{first}s"),
        _ => format!("{first}-{last}"),
    }
}
