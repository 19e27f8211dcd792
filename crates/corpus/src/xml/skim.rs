//! Reads a paper's dates and ids without parsing it.
//!
//! Only the file's contents count, never its name, and anything unusual gives `None`.

use jiff::civil::Date;
use memchr::memmem::{self, Finder};

use crate::DateRange;

/// How much of a paper's start is searched for the date of its sessions.
pub(crate) const HEAD_BYTES: usize = 2048;

/// The date that a paper plainly gives for itself at its start.
pub(crate) fn sessions_date(xml: &[u8]) -> Option<Date> {
    let head = &xml[..xml.len().min(HEAD_BYTES)];
    // Several papers in one file can be in any order.
    if memmem::find(head, b"<teiCorpus").is_some() {
        return None;
    }
    Skimmer::new().date(after(head, b"<div0")?)
}

/// A `div1`, such as a trial, as far as it can be told without parsing.
pub(crate) struct Division<'a> {
    pub(crate) id: &'a str,
    pub(crate) date: Date,
}

/// Every `div1`, if the paper is whole and each plainly has an id and a date that `is_of_interest`.
pub(crate) fn divisions(
    xml: &[u8],
    is_of_interest: impl Fn(Date) -> bool,
) -> Option<Vec<Division<'_>>> {
    const START: &[u8] = b"<div1";
    if !xml.trim_ascii_end().ends_with(b"</TEI.2>") {
        return None;
    }
    let skimmer = Skimmer::new();
    let mut divisions = Vec::new();
    for start in memmem::find_iter(xml, START) {
        let inside = &xml[start + START.len()..];
        divisions.push(Division {
            date: skimmer.date(inside).filter(|&date| is_of_interest(date))?,
            id: plain_id(inside)?,
        });
    }
    (!divisions.is_empty()).then_some(divisions)
}

/// Searchers that are worth building only once for a paper.
struct Skimmer {
    date: Finder<'static>,
    division: Finder<'static>,
}

impl Skimmer {
    fn new() -> Self {
        Self {
            date: Finder::new("date"),
            division: Finder::new("div1"),
        }
    }

    /// The date of the element that `inside` is the rest of, unless a division or a comment comes
    /// before it.
    fn date(&self, inside: &[u8]) -> Option<Date> {
        let (before, after) = inside.split_at(self.date.find(inside)?);
        let is_own = before.ends_with(br#" type=""#)
            && self.division.find(before).is_none()
            && !before.contains(&b'!');
        if !is_own {
            return None;
        }
        let value = after.strip_prefix(br#"date" value=""#)?;
        let digits = value.get(..9)?.strip_suffix(b"\"")?;
        let days: DateRange = str::from_utf8(digits).ok()?.parse().ok()?;
        Some(days.first)
    }
}

/// The id in the rest of a start tag, if parsing would leave it as it is written.
fn plain_id(tag: &[u8]) -> Option<&str> {
    let tag = &tag[..memchr::memchr(b'>', tag)?];
    let value = after(tag, br#" id=""#)?;
    let id = &value[..memchr::memchr(b'"', value)?];
    let is_plain = |&byte: &u8| byte.is_ascii_graphic() && byte != b'&';
    str::from_utf8(id).ok().filter(|_| id.iter().all(is_plain))
}

fn after<'a>(bytes: &'a [u8], mark: &[u8]) -> Option<&'a [u8]> {
    Some(&bytes[memmem::find(bytes, mark)? + mark.len()..])
}
