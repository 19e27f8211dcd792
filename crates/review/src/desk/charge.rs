//! Who was tried, and for what: the context of a passage from deep in a trial.

use oldbailey_corpus::{Document, Hide, Span, SpanKind, opening_words};
use oldbailey_index::{Collection, Error};
use serde::Serialize;

const WORDING_CHARACTERS: usize = 300;

/// It has nothing that the collection hides.
#[derive(Default, Serialize)]
pub(super) struct ShownCharge {
    defendants: Vec<String>,
    offences: Vec<String>,
    /// The start of the first charge, as it was printed.
    wording: Option<String>,
}

impl ShownCharge {
    /// `None` unless the document is a trial.
    pub(super) fn of(collection: &Collection, position: usize) -> Result<Option<Self>, Error> {
        let Some(case) = collection.details(position)?.case else {
            return Ok(None);
        };
        let hide = collection.hidden();
        let mut charge = Self::default();
        if !hide.names {
            let names = case.defendants.into_iter().map(|person| person.name);
            charge.defendants = names.filter(|name| !name.is_empty()).collect();
        }
        if !hide.charge {
            let offences = case.offences.iter();
            charge.offences = offences.map(|it| offence_in_words(it.as_str())).collect();
            // Only the whole text has spans.
            let trial = collection.hiding(Hide::default()).document(position)?;
            charge.wording = wording(&trial, hide);
        }
        Ok(Some(charge))
    }
}

fn wording(trial: &Document, hide: Hide) -> Option<String> {
    let charge = trial.spans.iter().find(|it| it.kind == SpanKind::Charge)?;
    let mut within = Vec::new();
    for span in &trial.spans {
        if span.start < charge.end && span.end > charge.start {
            within.push(Span {
                kind: span.kind,
                start: span.start.max(charge.start) - charge.start,
                end: span.end.min(charge.end) - charge.start,
            });
        }
    }
    let visible = hide.apply(&trial.text[charge.range()], &within);
    Some(opening_words(&visible, WORDING_CHARACTERS))
}

/// `theft/grandLarceny` is "grand larceny", and `theft/other` is "theft".
pub(super) fn offence_in_words(name: &str) -> String {
    let narrowest = name.rsplit('/').find(|&part| part != "other");
    let mut words = String::new();
    for letter in narrowest.unwrap_or(name).chars() {
        if letter.is_uppercase() {
            words.push(' ');
        }
        words.extend(letter.to_lowercase());
    }
    words
}
