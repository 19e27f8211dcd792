//! The units in which conditions on a trial's people, offence and verdict hold together.

use oldbailey_corpus::{Case, Document, Person, Term};

/// One charge against one victim. Whatever a trial has that no charge names is a row of its own, and
/// so is a document that is no trial.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChargeRow<'a> {
    /// Its place among the trial's charges, if it is one of them.
    pub charge: Option<usize>,
    pub defendant: Option<&'a Person>,
    pub offence: Option<&'a Term>,
    pub verdict: Option<&'a Term>,
    pub sentences: &'a [Term],
    pub victim: Option<&'a Person>,
}

/// Adds the document's rows, of which there is at least one.
pub(super) fn add_rows<'a>(document: &'a Document, rows: &mut Vec<ChargeRow<'a>>) {
    let first = rows.len();
    if let Some(case) = &document.case {
        let mut loose_victims = loose_victims(case);
        // With only one offence, there is no doubt what they were victims of.
        let shared_victims = if case.offences.len() == 1 && !case.charges.is_empty() {
            std::mem::take(&mut loose_victims)
        } else {
            Vec::new()
        };
        add_charges(case, &shared_victims, rows);
        add_loose_parts(case, &loose_victims, rows);
    }
    if rows.len() == first {
        rows.push(ChargeRow::default());
    }
}

/// The places of the victims whom no charge names.
fn loose_victims(case: &Case) -> Vec<usize> {
    let is_named = |place: &usize| case.charges.iter().any(|it| it.victims.contains(place));
    (0..case.victims.len()).filter(|it| !is_named(it)).collect()
}

fn add_charges<'a>(case: &'a Case, shared_victims: &[usize], rows: &mut Vec<ChargeRow<'a>>) {
    for (place, charge) in case.charges.iter().enumerate() {
        let row = ChargeRow {
            charge: Some(place),
            defendant: charge.defendant.and_then(|it| case.defendants.get(it)),
            offence: charge.offence.as_ref(),
            verdict: charge.verdict.as_ref(),
            sentences: &charge.sentences,
            victim: None,
        };
        if charge.victims.is_empty() && shared_victims.is_empty() {
            rows.push(row);
        }
        for &victim in charge.victims.iter().chain(shared_victims) {
            let victim = case.victims.get(victim);
            rows.push(ChargeRow { victim, ..row });
        }
    }
}

fn add_loose_parts<'a>(case: &'a Case, victims: &[usize], rows: &mut Vec<ChargeRow<'a>>) {
    let charges = || case.charges.iter();
    let blank = if case.charges.is_empty() {
        sole_parts(case)
    } else {
        ChargeRow::default()
    };
    for (place, person) in case.defendants.iter().enumerate() {
        if !charges().any(|charge| charge.defendant == Some(place)) {
            let defendant = Some(person);
            rows.push(ChargeRow { defendant, ..blank });
        }
    }
    for &place in victims {
        let victim = case.victims.get(place);
        rows.push(ChargeRow { victim, ..blank });
    }
    for offence in case.offences.iter().map(Some) {
        if !charges().any(|charge| charge.offence.as_ref() == offence) {
            rows.push(ChargeRow { offence, ..blank });
        }
    }
    for verdict in case.verdicts.iter().map(Some) {
        if !charges().any(|charge| charge.verdict.as_ref() == verdict) {
            rows.push(ChargeRow { verdict, ..blank });
        }
    }
    for sentence in &case.sentences {
        if !charges().any(|charge| charge.sentences.contains(sentence)) {
            let sentences = std::slice::from_ref(sentence);
            rows.push(ChargeRow { sentences, ..blank });
        }
    }
}

/// A file may not join a trial's parts at all. A part that is the only one of its kind must then
/// belong to every charge.
fn sole_parts(case: &Case) -> ChargeRow<'_> {
    fn sole<T>(parts: &[T]) -> Option<&T> {
        parts.first().filter(|_| parts.len() == 1)
    }
    let defendant = sole(&case.defendants);
    ChargeRow {
        charge: None,
        defendant,
        offence: sole(&case.offences),
        verdict: sole(&case.verdicts),
        sentences: defendant.map_or(&[], |_| &case.sentences),
        victim: sole(&case.victims),
    }
}
