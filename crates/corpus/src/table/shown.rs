//! A workbook's cell as the sheet shows it, but with dates year first.

use calamine::{DataRef, ExcelDateTime, Style};
use jiff::Span;
use jiff::civil::date;
use ssfmt::ast::{DatePart, FormatPart};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// The number formats of a workbook's styles.
pub(super) struct Formats {
    /// `None` for a style that shows a number as it is.
    by_style: Vec<Option<NumberFormat>>,
    options: FormatOptions,
}

/// How much of a date a format shows.
enum Precision {
    Year,
    Month,
    Day,
}

impl Formats {
    pub(super) fn new(styles: &[Style], counts_from_1904: bool) -> Self {
        let mut options = FormatOptions::default();
        if counts_from_1904 {
            options.date_system = DateSystem::Date1904;
        }
        Self {
            by_style: styles.iter().map(number_format).collect(),
            options,
        }
    }

    pub(super) fn show(&self, value: &DataRef, style: usize) -> String {
        let format = self.by_style.get(style).and_then(Option::as_ref);
        match value {
            DataRef::Empty => String::new(),
            DataRef::SharedString(text) => (*text).to_owned(),
            DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                text.clone()
            }
            DataRef::Int(number) => self.number(*number as f64, format),
            DataRef::Float(number) => self.number(*number, format),
            DataRef::Bool(truth) => truth.to_string().to_uppercase(),
            DataRef::Error(error) => error.to_string(),
            DataRef::DateTime(time) => self.date(time, format),
        }
    }

    fn number(&self, number: f64, format: Option<&NumberFormat>) -> String {
        match format {
            Some(format) => format.format(number, &self.options),
            None => number.to_string(),
        }
    }

    fn date(&self, time: &ExcelDateTime, format: Option<&NumberFormat>) -> String {
        /// The serial number of 31 December 9999, past which a sheet shows no date.
        const LAST_DAY: f64 = 2_958_465.0;
        let serial = time.as_f64();
        if !(-LAST_DAY..=LAST_DAY).contains(&serial) {
            return serial.to_string();
        }
        let Some(precision) = format.map_or(Some(Precision::Day), precision) else {
            return self.number(serial, format);
        };
        let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
        let (year, month, day) = if serial >= 1.0 {
            (year as i16, month as i8, day as i8)
        } else {
            // Excel has no earlier dates, but other spreadsheets count back from its day zero.
            let day_zero = match self.options.date_system {
                DateSystem::Date1900 => date(1899, 12, 30),
                DateSystem::Date1904 => date(1904, 1, 1),
            };
            let day = day_zero.saturating_add(Span::new().days(serial.floor() as i64));
            (day.year(), day.month(), day.day())
        };
        let has_time = serial >= 1.0 && (hour, minute, second) != (0, 0, 0);
        match precision {
            Precision::Year => format!("{year:04}"),
            Precision::Month => format!("{year:04}-{month:02}"),
            Precision::Day if has_time => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
            Precision::Day => format!("{year:04}-{month:02}-{day:02}"),
        }
    }
}

fn number_format(style: &Style) -> Option<NumberFormat> {
    let code = &style.number_format.as_ref()?.format_code;
    // Excel's general format rounds a long number to fit its column, which would merge ids.
    if code.eq_ignore_ascii_case("general") || code == "@" {
        return None;
    }
    NumberFormat::parse(code).ok()
}

/// `None` for a format with no year, such as a time of day or `12-Mar`.
fn precision(format: &NumberFormat) -> Option<Precision> {
    let (mut has_year, mut has_month, mut has_day) = (false, false, false);
    for part in &format.sections().first()?.parts {
        use DatePart::*;
        match part {
            FormatPart::DatePart(Year2 | Year3 | Year4) => has_year = true,
            FormatPart::DatePart(Month | Month2 | MonthAbbr | MonthFull) => has_month = true,
            FormatPart::DatePart(Day | Day2) => has_day = true,
            _ => {}
        }
    }
    match (has_year, has_month, has_day) {
        (false, ..) => None,
        (true, false, _) => Some(Precision::Year),
        (true, true, false) => Some(Precision::Month),
        (true, true, true) => Some(Precision::Day),
    }
}
