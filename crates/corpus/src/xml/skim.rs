//! Tells, without parsing a paper, that none of its trials is wanted.

use memchr::memmem::Finder;

use crate::{DateRange, Dates};

/// Whether the paper is whole and every trial in it plainly has a date outside `dates`.
///
/// Only the file's contents count, never its name, and anything unusual gives `false`: the paper is
/// then parsed in full.
pub(crate) fn has_only_other_dates(xml: &[u8], dates: &Dates) -> bool {
    if dates.is_all() || !xml.trim_ascii_end().ends_with(b"</TEI.2>") {
        return false;
    }
    let (date, division) = (Finder::new("date"), Finder::new("div1"));
    let plain_date = |trial: &[u8]| {
        let (before, after) = trial.split_at(date.find(trial)?);
        let digits = after.strip_prefix(br#"date" value=""#)?.get(..9)?.strip_suffix(b"\"")?;
        let is_own = before.ends_with(br#" type=""#)
            && division.find(before).is_none()
            && !before.contains(&b'!');
        is_own.then(|| str::from_utf8(digits).ok()?.parse::<DateRange>().ok())?
    };
    let mut trials = memchr::memmem::find_iter(xml, "trialAccount").peekable();
    trials.peek().is_some()
        && trials
            .all(|start| plain_date(&xml[start..]).is_some_and(|day| !dates.contains(day.first)))
}
