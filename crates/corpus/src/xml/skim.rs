//! Tells, without parsing a paper, that none of its trials is wanted.

use memchr::memmem::Finder;

use crate::{DateRange, Dates};

const START: &str = "<div1";

/// Whether the paper is whole and every `div1` in it plainly has a date outside `dates`.
///
/// Only the file's contents count, never its name, and anything unusual gives `false`: the paper is
/// then parsed in full.
pub(crate) fn has_only_other_dates(xml: &[u8], dates: &Dates) -> bool {
    if dates.is_all() || !xml.trim_ascii_end().ends_with(b"</TEI.2>") {
        return false;
    }
    let (date, division) = (Finder::new("date"), Finder::new("div1"));
    let plain_date = |inside: &[u8]| {
        let (before, after) = inside.split_at(date.find(inside)?);
        let digits = after
            .strip_prefix(br#"date" value=""#)?
            .get(..9)?
            .strip_suffix(b"\"")?;
        let is_own = before.ends_with(br#" type=""#)
            && division.find(before).is_none()
            && !before.contains(&b'!');
        is_own.then(|| str::from_utf8(digits).ok()?.parse::<DateRange>().ok())?
    };
    let mut starts = memchr::memmem::find_iter(xml, START).peekable();
    let is_unwanted = |start: usize| {
        plain_date(&xml[start + START.len()..]).is_some_and(|day| !dates.contains(day.first))
    };
    starts.peek().is_some() && starts.all(is_unwanted)
}
