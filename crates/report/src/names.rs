//! Readable names for offences, days and periods.

use jiff::civil::Date;
use oldbailey_corpus::Offence;
use oldbailey_eval::Period;

use crate::words::{capitalised, listed, printable};

pub(crate) const INVENTED: &str = "Invented sample: these are not real trials.";

/// The keys that splitting into words would name badly.
const NAMES: [(&str, &str); 23] = [
    ("breakingPeace", "Breaking the peace"),
    ("breakingPeace/other", "Other breaches of the peace"),
    ("breakingPeace/vagabond", "Vagabonding"),
    ("damage", "Damage to property"),
    ("damage/other", "Other damage to property"),
    ("deception/bankrupcy", "Bankruptcy"),
    ("kill", "Killing"),
    ("kill/other", "Other killing"),
    ("miscellaneous", "Miscellaneous offences"),
    (
        "miscellaneous/habitualCriminal",
        "Being a habitual criminal",
    ),
    ("miscellaneous/other", "Other miscellaneous offences"),
    (
        "miscellaneous/returnFromTransportation",
        "Returning from transportation",
    ),
    ("royalOffences", "Offences against the Crown"),
    ("royalOffences/other", "Other Crown offences"),
    (
        "royalOffences/seducingAllegiance",
        "Seducing from allegiance",
    ),
    ("sexual", "Sexual offences"),
    ("sexual/assaultWithIntent", "Assault with intent to rape"),
    ("sexual/other", "Other sexual offences"),
    ("theft/gameLawOffence", "Game law offences"),
    ("theft/mail", "Mail theft"),
    ("theft/receiving", "Receiving stolen goods"),
    ("theft/stealingFromMaster", "Stealing from a master"),
    ("theft/theftFromPlace", "Theft from a specified place"),
];

/// `theft/simpleLarceny` as `Simple larceny`. A key of another shape stays as it is.
pub(crate) fn offence(key: &str) -> String {
    if let Some((_, name)) = NAMES.iter().find(|(known, _)| *known == key) {
        return (*name).into();
    }
    let offence = Offence::from(key);
    let camel_case = match offence.subcategory() {
        Some("other") => format!("other {}", offence.category()),
        Some(subcategory) => subcategory.into(),
        None => key.into(),
    };
    if camel_case.is_empty() || !key.chars().all(|c| c.is_ascii_alphabetic() || c == '/') {
        return printable(key);
    }
    capitalised(&split_camel_case(&camel_case))
}

/// `simpleLarceny` as `simple larceny`.
pub(crate) fn split_camel_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}

/// Offences as they stand within a sentence: `burglary, killing and piracy`.
pub(crate) fn offences(keys: &[impl AsRef<str>]) -> String {
    let mut names = Vec::new();
    for key in keys {
        let mut name = offence(key.as_ref());
        if let Some(initial) = name.get_mut(..1) {
            initial.make_ascii_lowercase();
        }
        names.push(name);
    }
    listed(&names)
}

/// As [`offences`], but `5 offences` where their names would crowd a heading.
pub(crate) fn few_offences(keys: &[impl AsRef<str>]) -> String {
    const MOST_NAMED: usize = 3;
    if keys.len() > MOST_NAMED {
        return format!("{} offences", keys.len());
    }
    offences(keys)
}

pub(crate) fn is_category(key: &str) -> bool {
    Offence::from(key).is_category()
}

/// `24 Nov 1834 to 31 Dec 1839`, or the one day.
pub(crate) fn days(first: Date, last: Date) -> String {
    const DAY: &str = "%-d %b %Y";
    if first == last {
        return first.strftime(DAY).to_string();
    }
    format!("{} to {}", first.strftime(DAY), last.strftime(DAY))
}

/// Decades, given by their first years in rising order: `1720s to 1740s, 1780s and 1790s`.
pub(crate) fn decades(years: &[i16]) -> String {
    let mut names = Vec::new();
    for in_a_row in years.chunk_by(|earlier, later| earlier + 10 == *later) {
        match in_a_row {
            [first, _, .., last] => names.push(format!("{first}s to {last}s")),
            few => names.extend(few.iter().map(|year| format!("{year}s"))),
        }
    }
    listed(&names)
}

pub(crate) fn first_year(period: Period) -> i16 {
    match period {
        Period::Decade(year) => year,
        Period::Range(first, _) => first.year(),
    }
}

pub(crate) fn last_year(period: Period) -> i16 {
    match period {
        Period::Decade(year) => year + 9,
        Period::Range(_, last) => last.year(),
    }
}
