//! One sessions paper's XML to its trials.

mod draft;
mod labels;
mod prose;
mod skim;

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::errors::Error as XmlError;
use quick_xml::events::{BytesRef, BytesStart, Event};

pub(crate) use self::draft::Parsed;
use self::draft::{Draft, Element, Fact, Labelled};
use self::prose::{Gap, Prose};
pub(crate) use self::skim::has_only_other_dates;
use crate::error::Fault;
use crate::text::line_at;
use crate::{Hide, Problem, limits, normalise};

/// The trials of a paper, or of a release 9 file, in the order in which they start.
pub(crate) fn parse(xml: &str, hide: Hide) -> Result<Vec<Parsed>, Fault> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut paper = Paper {
        hide,
        ..Paper::default()
    };
    loop {
        let step = match reader.read_event() {
            Ok(Event::Start(tag)) => paper.open(&tag),
            Ok(Event::Empty(tag)) => paper.open(&tag).and_then(|()| paper.close()),
            Ok(Event::End(_)) => paper.close(),
            Ok(Event::Text(text)) => paper.text(&text),
            Ok(Event::CData(text)) => paper.text(&text),
            Ok(Event::GeneralRef(name)) => resolve(&name).and_then(|text| paper.text(&text)),
            Ok(Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_)) => Ok(()),
            Ok(Event::Eof) if !paper.has_root => Err(Problem::NotXml),
            Ok(Event::Eof) if !paper.open.is_empty() => Err(Problem::CutOff),
            Ok(Event::Eof) => break,
            Err(error) => {
                let place = reader.error_position() as usize;
                let is_last_tag = xml.get(place..).is_some_and(|rest| !rest.contains('>'));
                let problem = match error {
                    XmlError::Syntax(_) if is_last_tag => Problem::CutOff,
                    XmlError::Syntax(cause) => damaged(cause),
                    XmlError::IllFormed(cause) => damaged(cause),
                    error => damaged(error),
                };
                return Err(problem.on_line(line_at(xml, place)));
            }
        };
        if let Err(problem) = step {
            // A file that is not XML from its start has no one line at fault.
            let end = if paper.has_root {
                reader.buffer_position() as usize
            } else {
                0
            };
            return Err(problem.on_line(line_at(xml, end.saturating_sub(1))));
        }
    }
    paper.trials.sort_by_key(|parsed| parsed.place);
    Ok(paper.trials)
}

#[derive(Default)]
struct Paper {
    hide: Hide,
    has_root: bool,
    invented: bool,
    open: Vec<Element>,
    /// The open `div1` elements. Only the innermost takes text, and only if it is a trial.
    divisions: Vec<Option<Draft>>,
    started: usize,
    trials: Vec<Parsed>,
    spare: Prose,
}

impl Paper {
    fn open(&mut self, tag: &BytesStart) -> Result<(), Problem> {
        let name = tag.name().0;
        if self.open.is_empty() {
            if !matches!(
                name,
                "TEI.2" | "TEI" | "teiCorpus" | "text" | "body" | "div0" | "div1"
            ) {
                return Err(Problem::NotAPaper(name.to_owned()));
            }
            self.has_root = true;
        } else if self.open.len() == limits::NESTING {
            return Err(Problem::TooDeep);
        }
        let element = match (name, self.divisions.last_mut()) {
            ("div1", _) => self.open_division(tag)?,
            // Most of them describe witnesses and victims, and are not worth parsing.
            ("interp", _)
                if matches!(
                    self.open.last(),
                    Some(Element::Person {
                        is_defendant: false,
                        ..
                    })
                ) =>
            {
                Element::Other
            }
            (_, Some(Some(draft))) => open_in_trial(draft, name, tag, self.hide)?,
            ("interp", None) => {
                self.invented |=
                    raw(tag, "type")? == "collection" && value(tag, "value")? == "INVENTED";
                Element::Other
            }
            _ => Element::Other,
        };
        self.open.push(element);
        Ok(())
    }

    fn open_division(&mut self, tag: &BytesStart) -> Result<Element, Problem> {
        if let Some(Some(outer)) = self.divisions.last_mut() {
            outer.separate(Gap::Paragraph);
        }
        let mut draft = None;
        if value(tag, "type")?.eq_ignore_ascii_case("trialAccount") {
            let id = value(tag, "id")?;
            if id.is_empty() {
                return Err(Problem::TrialLacks("id"));
            }
            draft = Some(Draft::new(
                id,
                self.started,
                std::mem::take(&mut self.spare),
            ));
            self.started += 1;
        }
        self.divisions.push(draft);
        Ok(Element::Division)
    }

    fn close(&mut self) -> Result<(), Problem> {
        match (self.open.pop(), self.divisions.last_mut()) {
            (Some(Element::Division), _) => {
                if let Some(Some(draft)) = self.divisions.pop() {
                    let (parsed, prose) = draft.finish(self.invented)?;
                    self.trials.push(parsed);
                    self.spare = prose;
                }
            }
            (Some(element), Some(Some(draft))) => draft.close(element),
            _ => {}
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> Result<(), Problem> {
        match self.divisions.last_mut() {
            Some(Some(draft)) => draft.text(text),
            _ if self.open.is_empty() && !text.trim().is_empty() => return Err(Problem::NotXml),
            _ => {}
        }
        Ok(())
    }
}

fn open_in_trial(
    draft: &mut Draft,
    name: &str,
    tag: &BytesStart,
    hide: Hide,
) -> Result<Element, Problem> {
    let description = |kind| Element::Description {
        kind,
        hidden: hide.charge && kind == Labelled::Offence,
    };
    let person = |is_defendant| Element::Person {
        is_defendant,
        hidden: hide.names,
    };
    let element = match name {
        "interp" => {
            if let Some(fact) = Fact::named(&raw(tag, "type")?) {
                draft.record(fact, value(tag, "value")?)?;
            }
            Element::Other
        }
        "p" => Element::Paragraph,
        "note" => Element::Note,
        "persName" => person(tag.contains("defendantName") && raw(tag, "type")? == "defendantName"),
        "rs" => match &*raw(tag, "type")? {
            "offenceDescription" => description(Labelled::Offence),
            "verdictDescription" => description(Labelled::Verdict),
            "punishmentDescription" => description(Labelled::Sentence),
            "alias" => person(false),
            _ => Element::Other,
        },
        _ => Element::Other,
    };
    draft.open(element);
    Ok(element)
}

/// An attribute as it is written, or nothing.
fn raw<'a>(tag: &'a BytesStart, name: &str) -> Result<Cow<'a, str>, Problem> {
    Ok(tag
        .try_get_attribute(name)
        .map_err(damaged)?
        .map(|found| found.value)
        .unwrap_or_default())
}

/// An attribute's value, unescaped and normalised, or nothing.
fn value(tag: &BytesStart, name: &str) -> Result<String, Problem> {
    let Some(found) = tag.try_get_attribute(name).map_err(damaged)? else {
        return Ok(String::new());
    };
    Ok(normalise(
        &found
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(damaged)?,
    ))
}

fn resolve(reference: &BytesRef) -> Result<Cow<'static, str>, Problem> {
    match reference.resolve_char_ref().map_err(damaged)? {
        Some(character) => Ok(character.to_string().into()),
        None => quick_xml::escape::resolve_xml_entity(reference)
            .map(Cow::from)
            .ok_or_else(|| Problem::Entity(crate::opening_words(reference, 40))),
    }
}

fn damaged(error: impl std::error::Error) -> Problem {
    Problem::DamagedXml(crate::opening_words(&error.to_string(), 200))
}
