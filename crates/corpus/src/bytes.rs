//! From a file's bytes to text.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use encoding_rs::UTF_8;
use quick_xml::events::Event;

use crate::problem::Fault;
use crate::{Problem, UnknownName, opening_words};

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
    let too_large = Problem::TooLarge {
        what: "the file",
        limit,
    };
    if size > limit {
        return Err(too_large);
    }
    buffer.clear();
    buffer.reserve(size as usize + 1);
    let length = file.take(limit + 1).read_to_end(buffer)?;
    if length as u64 > limit {
        return Err(too_large);
    }
    Ok(())
}

/// `bytes` as text, or the line of the first byte that is not.
pub(crate) fn utf8(bytes: &[u8], first_line: u64) -> Result<&str, Fault> {
    simdutf8::compat::from_utf8(bytes).map_err(|error| {
        let breaks = memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count();
        Problem::Encoding("UTF-8").on_line(first_line + breaks as u64)
    })
}

/// UTF-16 with no byte-order mark passes for UTF-8 with a zero in every other byte.
pub(crate) fn is_bare_utf16(head: &[u8]) -> bool {
    head.iter().take(2).any(|&byte| byte == 0)
}
