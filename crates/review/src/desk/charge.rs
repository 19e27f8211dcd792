//! Who was tried, for what, and what came of it: the context of a passage from deep in a trial.

use oldbailey_corpus::{Document, Hide, Span, SpanKind, opening_words, without_stray_spaces};
use oldbailey_index::{Collection, Error};
use oldbailey_report::theme::{offence_in_words, outcomes};
use serde::Serialize;

const WORDING_CHARACTERS: usize = 300;

/// It has nothing that the collection hides.
#[derive(Default, Serialize)]
pub(super) struct ShownCharge {
    defendants: Vec<String>,
    offences: Vec<String>,
    outcomes: Vec<String>,
    /// The start of the first charge, as it was printed.
    wording: Option<String>,
}

impl ShownCharge {
    /// `None` unless the document is a trial.
    pub(super) fn of(collection: &Collection, position: usize) -> Result<Option<Self>, Error> {
        let Some(mut case) = collection.details(position)?.case else {
            return Ok(None);
        };
        let hide = collection.hidden();
        let mut charge = Self::default();
        if hide.names {
            case.defendants.clear();
        }
        let names = case.defendants.iter().map(|person| person.name.clone());
        charge.defendants = names.filter(|name| !name.is_empty()).collect();
        // A verdict or a sentence can give the offence away.
        if !hide.charge {
            charge.outcomes = outcomes(&case);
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
    Some(without_stray_spaces(&opening_words(
        &visible,
        WORDING_CHARACTERS,
    )))
}
