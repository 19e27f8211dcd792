//! One sessions paper's XML to its trials.

mod draft;
mod element;
mod joins;
mod labels;
mod paper;
mod parsed;
mod skim;
mod tag;

use std::io::BufRead;

use quick_xml::errors::Error as XmlError;
use quick_xml::events::Event;

use self::paper::Paper;
pub(crate) use self::parsed::{Options, Parsed};
pub(crate) use self::skim::{HEAD_BYTES, divisions, sessions_date};
use self::tag::{damaged, resolve};
use crate::bytes::line_at;
use crate::problem::Fault;
use crate::{Encoding, Problem};

/// The trials of a paper, or of a release 9 file, in the order in which they start.
pub(crate) fn parse(
    bytes: &[u8],
    encoding: Encoding,
    options: Options,
) -> Result<Vec<Parsed>, Fault> {
    let xml = &*encoding.or_declared_in(bytes)?.decode(bytes)?;
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut paper = Paper::new(options);
    loop {
        if !paper.is_closed() {
            paper.text_within(take_text(&mut reader, xml));
            if paper.is_needless(reader.get_ref()) && pass_over_tag(&mut reader) {
                continue;
            }
        }
        let step = match reader.read_event() {
            Ok(Event::Start(tag)) => paper.open(&tag),
            Ok(Event::Empty(tag)) => paper.open(&tag).and_then(|()| paper.close()),
            Ok(Event::End(_)) => paper.close(),
            Ok(Event::Text(text)) => paper.text(&text),
            Ok(Event::CData(text)) => paper.text(&text),
            Ok(Event::GeneralRef(name)) => resolve(&name).and_then(|text| paper.text(&text)),
            Ok(Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_)) => Ok(()),
            Ok(Event::Eof) if !paper.has_root() => Err(Problem::NotXml),
            Ok(Event::Eof) if !paper.is_closed() => Err(Problem::CutOff),
            Ok(Event::Eof) => return Ok(paper.into_trials()),
            Err(error) => return Err(explain(error, xml, reader.error_position() as usize)),
        };
        if let Err(problem) = step {
            // A file that is not XML from its start has no one line at fault.
            let end = if paper.has_root() {
                reader.buffer_position() as usize
            } else {
                0
            };
            return Err(problem.on_line(line_at(xml, end.saturating_sub(1))));
        }
    }
}

/// The text up to the next tag or entity. Half of all events would otherwise be such text, mostly
/// indentation, and the reader would check the encoding of each again.
fn take_text<'a>(reader: &mut quick_xml::Reader<&'a [u8]>, xml: &'a str) -> &'a str {
    let rest = &xml[xml.len() - reader.get_ref().len()..];
    let length = memchr::memchr2(b'<', b'&', rest.as_bytes()).unwrap_or(rest.len());
    reader.stream().consume(length);
    &rest[..length]
}

/// Steps over the next tag, if it is an empty element. A third of all tags say
/// nothing that is kept, and parsing them would take a tenth of the reading.
fn pass_over_tag(reader: &mut quick_xml::Reader<&[u8]>) -> bool {
    let rest = *reader.get_ref();
    match memchr::memchr2(b'<', b'>', &rest[1..]).map(|last| &rest[..last + 2]) {
        Some(tag) if tag.ends_with(b"\"/>") => {
            reader.stream().consume(tag.len());
            true
        }
        _ => false,
    }
}

fn explain(error: XmlError, xml: &str, place: usize) -> Fault {
    let is_last_tag = xml.get(place..).is_some_and(|rest| !rest.contains('>'));
    let problem = match error {
        XmlError::Syntax(_) if is_last_tag => Problem::CutOff,
        XmlError::Syntax(cause) => damaged(cause),
        XmlError::IllFormed(cause) => damaged(cause),
        error => damaged(error),
    };
    problem.on_line(line_at(xml, place))
}
