//! Reads a start tag's attributes, and what they mean within a trial.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesRef, BytesStart};

use super::draft::Draft;
use super::element::{Element, Fact, JoinKind, Role, Topic};
use super::parsed::Options;
use crate::{Problem, normalise};

/// Tells `draft` of an element that opens within it.
pub(super) fn open_in_trial(draft: &mut Draft, tag: &BytesStart) -> Result<Element, Problem> {
    let Options {
        details,
        offences_only,
        ..
    } = draft.options();
    let element = match tag.name().0 {
        "interp" => {
            if let Some((fact, value)) = fact(tag)? {
                draft.record(fact, value)?;
            }
            return Ok(Element::Other);
        }
        "join" if details => {
            if let Some(kind) = JoinKind::named(&raw(tag, "result")?) {
                draft.join(kind, value(tag, "targets")?);
            }
            return Ok(Element::Other);
        }
        "p" => Element::Paragraph,
        "note" => Element::Note,
        "persName" if !offences_only && has_type(tag, "defendantName")? => {
            Element::Person(Role::Defendant)
        }
        "persName" if details && has_type(tag, "victimName")? => Element::Person(Role::Victim),
        "persName" => Element::Person(Role::Other),
        "rs" => match &*raw(tag, "type")? {
            "offenceDescription" => Element::Description(Topic::Offence),
            "verdictDescription" | "punishmentDescription" if offences_only => Element::Unwanted,
            "verdictDescription" => Element::Description(Topic::Verdict),
            "punishmentDescription" => Element::Description(Topic::Sentence),
            "occupation" if details => Element::Occupation,
            "alias" => Element::Person(Role::Other),
            _ => return Ok(Element::Other),
        },
        _ => return Ok(Element::Other),
    };
    let id = match element {
        Element::Paragraph | Element::Note | Element::Person(Role::Other) => String::new(),
        _ if details => value(tag, "id")?,
        _ => String::new(),
    };
    draft.open(element, id);
    Ok(element)
}

/// What an `interp` element records, if it is anything that is kept. These are the commonest tags, so
/// their attributes are gone through only once.
fn fact(tag: &BytesStart) -> Result<Option<(Fact, String)>, Problem> {
    let (mut fact, mut value) = (None, None);
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        match attribute.key.0 {
            "type" if fact.is_none() => match Fact::named(&attribute.value) {
                None => return Ok(None),
                named => fact = named,
            },
            "value" if value.is_none() => value = Some(attribute),
            _ => {}
        }
        if fact.is_some() && value.is_some() {
            break;
        }
    }
    fact.map(|fact| Ok((fact, tidy(value)?))).transpose()
}

/// A search for the word first saves parsing the attributes of most tags.
pub(super) fn has_type(tag: &BytesStart, kind: &str) -> Result<bool, Problem> {
    Ok(tag.contains(kind) && raw(tag, "type")? == kind)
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
pub(super) fn value(tag: &BytesStart, name: &str) -> Result<String, Problem> {
    tidy(tag.try_get_attribute(name).map_err(damaged)?)
}

fn tidy(attribute: Option<Attribute>) -> Result<String, Problem> {
    let Some(found) = attribute else {
        return Ok(String::new());
    };
    Ok(normalise(
        &found
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(damaged)?,
    ))
}

pub(super) fn resolve(reference: &BytesRef) -> Result<Cow<'static, str>, Problem> {
    match reference.resolve_char_ref().map_err(damaged)? {
        Some(character) => Ok(character.to_string().into()),
        None => quick_xml::escape::resolve_xml_entity(reference)
            .map(Cow::from)
            .ok_or_else(|| Problem::Entity(crate::opening_words(reference, 40))),
    }
}

pub(super) fn damaged(error: impl std::error::Error) -> Problem {
    Problem::DamagedXml(crate::opening_words(&error.to_string(), 200))
}
