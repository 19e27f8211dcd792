//! The editors' names for offences, verdicts and sentences, as a historian would write them.

use oldbailey_corpus::{Case, Term};
use oldbailey_index::Variable;

use crate::names;
use crate::words::{capitalised, listed};

/// The parts of names that splitting into words would give badly.
const PARTS: [(&str, &str); 8] = [
    ("miscVerdict", "other verdict"),
    ("miscPunish", "other punishment"),
    ("noPunish", "no punishment"),
    ("imprison", "imprisonment"),
    ("transport", "transportation"),
    ("corporal", "corporal punishment"),
    ("newgate", "Newgate"),
    ("militaryNavalDuty", "military or naval duty"),
];

/// `theft/grandLarceny` as `grand larceny`.
pub fn offence_in_words(offence: &str) -> String {
    names::offences(&[offence])
}

/// A value of a table as a heading: `notGuilty` as `Not guilty`. A user's own stays as it is.
pub fn value_in_words(variable: &Variable, value: &str) -> String {
    match variable {
        Variable::Column(_) | Variable::Periods(_) => value.to_owned(),
        Variable::Offence | Variable::OffenceCategory => capitalised(&names::offence(value)),
        _ => capitalised(&term_in_words(&Term::from(value))),
    }
}

/// `guilty/theftunder1s` as `guilty (theft under 1s)`.
fn term_in_words(term: &Term) -> String {
    let category = part_in_words(term.category());
    match term.subcategory() {
        // These say nothing that their details don't.
        Some(detail)
            if ["miscPunish", "noPunish", "miscVerdict", "corporal"].contains(&term.category()) =>
        {
            part_in_words(detail)
        }
        Some(detail) => format!("{category} ({})", part_in_words(detail)),
        None => category,
    }
}

fn part_in_words(part: &str) -> String {
    if let Some((_, words)) = PARTS.iter().find(|(known, _)| *known == part) {
        return (*words).to_owned();
    }
    if let Some(value) = part.strip_prefix("theftunder") {
        return format!("theft under {value}");
    }
    names::split_camel_case(part)
}

/// What came of a trial, such as `guilty; transportation`. If its defendants fared differently, there
/// is a line for each outcome, which starts with their names.
pub fn outcomes(case: &Case) -> Vec<String> {
    let mut fates: Vec<Fate> = Vec::new();
    for (place, person) in case.defendants.iter().enumerate() {
        let charges = || {
            case.charges
                .iter()
                .filter(move |it| it.defendant == Some(place))
        };
        let verdicts = charges().flat_map(|charge| &charge.verdict);
        let outcome = outcome(verdicts, charges().flat_map(|charge| &charge.sentences));
        match fates.iter_mut().find(|fate| fate.outcome == outcome) {
            Some(fate) => fate.names.push(person.name.clone()),
            None => fates.push(Fate {
                outcome,
                names: vec![person.name.clone()],
            }),
        }
    }
    if fates.len() < 2 || fates.iter().any(|fate| fate.outcome.is_empty()) {
        let of_all = outcome(case.verdicts.iter(), case.sentences.iter());
        return Vec::from_iter((!of_all.is_empty()).then_some(of_all));
    }
    let line = |fate: &Fate| format!("{}: {}", listed(&fate.names), fate.outcome);
    fates.iter().map(line).collect()
}

struct Fate {
    outcome: String,
    names: Vec<String>,
}

fn outcome<'a>(
    verdicts: impl Iterator<Item = &'a Term>,
    sentences: impl Iterator<Item = &'a Term>,
) -> String {
    let distinct = |terms: &mut dyn Iterator<Item = &'a Term>| {
        let mut words = Vec::new();
        for term in terms.map(term_in_words) {
            if !words.contains(&term) {
                words.push(term);
            }
        }
        listed(&words)
    };
    let mut parts = vec![distinct(&mut { verdicts }), distinct(&mut { sentences })];
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}
