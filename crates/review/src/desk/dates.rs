//! Dates in words, no more precise than they were given.

use jiff::Timestamp;
use jiff::tz::Offset;
use oldbailey_corpus::DocumentDate;

pub(super) fn day_in_words(time: Timestamp) -> String {
    in_words(&Offset::UTC.to_datetime(time).date().into())
}

/// `24 November 1834`, `November 1846`, `1847`, `1850s` or `c. 1850`.
pub(super) fn in_words(date: &DocumentDate) -> String {
    let Some(days) = date.days() else {
        return date.to_string();
    };
    if days.first == days.last {
        days.first.strftime("%-d %B %Y").to_string()
    } else if days.first.last_of_month() == days.last {
        days.first.strftime("%B %Y").to_string()
    } else {
        date.to_string()
    }
}
