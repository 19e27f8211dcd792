//! Small jobs on text that every reader shares.

use std::borrow::Cow;
use std::hash::Hash;
use std::io::Read;
use std::str::FromStr;

use encoding_rs::UTF_8;
use quick_xml::events::Event;
use unicode_normalization::UnicodeNormalization;

use crate::error::Fault;
use crate::{Problem, UnknownName};

/// How a file's bytes stand for text. A byte-order mark overrides it. The default is what an XML
/// file declares, or else UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl FromStr for Encoding {
    type Err = UnknownName;

    fn from_str(label: &str) -> Result<Self, UnknownName> {
        const CHOICES: &str = "an encoding such as utf-8, windows-1252, macintosh or utf-16";
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(Self(Some(encoding))),
            None => Err(UnknownName::new(label, CHOICES)),
        }
    }
}

impl Encoding {
    /// The encoding, if it is one from which bytes must be converted.
    pub(crate) fn other_than_utf8(self) -> Option<&'static encoding_rs::Encoding> {
        self.0.filter(|&encoding| encoding != UTF_8)
    }

    /// This encoding if one was named, and otherwise the one that `xml` declares.
    pub(crate) fn or_declared_in(self, xml: &[u8]) -> Result<Self, Problem> {
        if self.0.is_some() || !xml.starts_with(b"<?xml") {
            return Ok(self);
        }
        let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(xml).read_event() else {
            return Ok(self);
        };
        let Some(Ok(label)) = declaration.encoding() else {
            return Ok(self);
        };
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
            Some(declared) => Ok(Self(Some(declared.output_encoding()))),
            None => Err(Problem::UnknownEncoding(opening_words(&label, 40))),
        }
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
        let (text, encoding, damaged) = self.0.unwrap_or(UTF_8).decode(bytes);
        if damaged {
            let place = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            return Err(Problem::Encoding(encoding.name()).on_line(line_at(&text, place)));
        }
        Ok(text)
    }
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> u64 {
    memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count() as u64 + 1
}

/// Replaces `buffer` with all of a file that claims `size` bytes, which a pipe or zip may belie.
pub(crate) fn read_within(
    limit: u64,
    file: impl Read,
    size: u64,
    buffer: &mut Vec<u8>,
) -> Result<(), Problem> {
    buffer.clear();
    if size <= limit {
        buffer.reserve(size as usize + 1);
        if file.take(limit + 1).read_to_end(buffer)? as u64 <= limit {
            return Ok(());
        }
    }
    Err(Problem::TooLarge {
        what: "the file",
        limit,
    })
}

/// An id or label in the form in which it is compared: trimmed, with composed accents (NFC),
/// plain spaces and no control characters.
///
/// ```
/// assert_eq!(oldbailey_corpus::normalise(" cafe\u{301} "), "café");
/// ```
pub fn normalise(name: &str) -> String {
    let name = name.trim();
    if name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return name.to_owned();
    }
    let plain = |c: char| match c {
        c if c.is_whitespace() => ' ',
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    name.nfc().map(plain).collect()
}

/// The start of `text` on one line of at most `width` characters, cut between words if it can be.
///
/// ```
/// use oldbailey_corpus::opening_words;
/// assert_eq!(opening_words("ANN REED was\nindicted for stealing", 24), "ANN REED was indicted…");
/// ```
pub fn opening_words(text: &str, width: usize) -> String {
    let spaced = text
        .split_whitespace()
        .flat_map(|word| [' '].into_iter().chain(word.chars()));
    let mut opening: Vec<char> = spaced.skip(1).take(width.saturating_add(1)).collect();
    if opening.len() > width {
        let last_space = opening[..width].iter().rposition(|&c| c == ' ');
        opening.truncate(last_space.unwrap_or(width.saturating_sub(1)));
        opening.extend((width > 0).then_some('…'));
    }
    opening.into_iter().collect()
}

/// Whether a cell holds what R, pandas, a spreadsheet or a database writes for a blank.
///
/// ```
/// use oldbailey_corpus::is_missing_value;
/// assert!(is_missing_value("NA") && is_missing_value("#N/A"));
/// assert!(!is_missing_value("None"), "people use this as a class");
/// ```
pub fn is_missing_value(cell: &str) -> bool {
    matches!(
        cell,
        "NA" | "<NA>" | "N/A" | "n/a" | "#N/A" | "NaN" | "nan" | "NaT" | "NULL" | "null" | "\\N"
    )
}

/// `1` for `1.0`, which is how pandas writes a whole number in a column that has a blank.
pub(crate) fn without_zero_fraction(cell: &str) -> &str {
    let Some((whole, fraction)) = cell.split_once('.') else {
        return cell;
    };
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
    if is_zero && whole.parse::<i64>().is_ok() {
        whole
    } else {
        cell
    }
}

/// Removes each item that has come before, keeping the order.
pub(crate) fn keep_distinct<T: Clone + Eq + Hash>(items: &mut Vec<T>) {
    if items.len() > 1 {
        let mut seen = foldhash::HashSet::default();
        items.retain(|item| seen.insert(item.clone()));
    }
}

/// A document's text without the white space around it, and with `\n` for every line ending.
pub(crate) fn tidy(text: &str) -> String {
    // Fixed-width exports pad with zeros.
    let text = text.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
        None => text.to_owned(),
    }
}
