//! What a spreadsheet makes of an id that looks like a number or a date.
//!
//! It saves `1.10` as `1.1`, `007` as `7`, `3-12` as `12-Mar` and 21 digits as `1.23457E+20`.

/// The significant digits that a spreadsheet keeps.
const DIGITS_KEPT: usize = 15;
const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// Whether a spreadsheet could have saved the id `original` as `saved`.
pub(crate) fn may_have_become(original: &str, saved: &str) -> bool {
    let values = SpreadsheetValue::of(original).zip(SpreadsheetValue::of(saved));
    values.is_some_and(|(original, saved)| saved.may_come_from(&original))
}

/// An id, as a spreadsheet would understand it.
pub(super) struct SpreadsheetValue {
    meaning: Meaning,
    /// Whether it is written as a spreadsheet would save it. If not, it has never been through one.
    pub(super) is_as_saved: bool,
}

enum Meaning {
    Number {
        value: f64,
        /// How far from it the number may have been before digits were dropped.
        rounding: f64,
    },
    /// The day, month and year, in any order, each without its hundreds.
    Date(Vec<u32>),
}

impl SpreadsheetValue {
    /// `None` for an id that is plainly text.
    pub(super) fn of(id: &str) -> Option<Self> {
        Self::number(id).or_else(|| Self::date(id))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.meaning, Meaning::Number { .. })
    }

    /// Whether a spreadsheet could have turned `original` into this.
    pub(super) fn may_come_from(&self, original: &Self) -> bool {
        match (&self.meaning, &original.meaning) {
            (Meaning::Number { value, rounding }, Meaning::Number { value: before, .. }) => {
                (value - before).abs() <= *rounding
            }
            (Meaning::Date(parts), Meaning::Date(before)) => {
                let count = |parts: &[u32], part| parts.iter().filter(|&&it| it == part).count();
                let is_kept = |&part: &u32| count(parts, part) >= count(before, part);
                self.is_as_saved && before.iter().all(is_kept)
            }
            _ => false,
        }
    }

    fn number(id: &str) -> Option<Self> {
        let id = id.replace(',', ".").to_lowercase();
        let value: f64 = id.parse().ok().filter(|value: &f64| value.is_finite())?;
        let is_scientific = id.contains("e+") || id.contains("e-");
        let mantissa = id.split('e').next()?;
        let digits: String = mantissa.chars().filter(char::is_ascii_digit).collect();
        let is_long = digits.trim_start_matches('0').len() > DIGITS_KEPT;

        let unit_of_digit = |place: usize| {
            10_f64.powf(value.abs().log10().floor() + 1.0 - place.min(DIGITS_KEPT) as f64)
        };
        let rounding = if is_scientific || is_long {
            unit_of_digit(digits.trim_start_matches('0').len())
        } else {
            0.0
        };
        let is_whole = digits.trim_matches('0').len() <= DIGITS_KEPT;
        Some(Self {
            meaning: Meaning::Number { value, rounding },
            is_as_saved: is_scientific || (is_whole && value.to_string() == id),
        })
    }

    fn date(id: &str) -> Option<Self> {
        let mut parts = Vec::new();
        let mut is_as_saved = id.matches('/').count() == 2;
        let mut has_year = false;
        for word in id.split(['-', '/', '.', ':', ' ']) {
            if let Ok(number) = word.parse::<u32>() {
                has_year |= number >= 1900;
                parts.push(number % 100);
            } else if !word.is_empty() {
                parts.push(month_number(word)?);
                is_as_saved = true;
            }
        }
        is_as_saved |= has_year && parts.len() > 2;
        (parts.len() > 1).then_some(Self {
            meaning: Meaning::Date(parts),
            is_as_saved,
        })
    }
}

fn month_number(word: &str) -> Option<u32> {
    let start = word.get(..3)?;
    let month = (1..)
        .zip(MONTHS)
        .find(|(_, name)| start.eq_ignore_ascii_case(name));
    month.map(|(number, _)| number)
}
