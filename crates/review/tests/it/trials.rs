//! Invented trials, some of which mention a dog in passing, far below their charge.

use oldbailey_corpus::{Case, Charge, Document, Hide, Offence, Origin, Person, Span, SpanKind};
use oldbailey_review::{Collection, Desk, Material};

use crate::study::{Reader, Study};

pub(crate) const BEFORE_THE_DOG: &str = "The night was very dark.";
pub(crate) const THE_DOG: &str = "My dog barked at the garden door.";
pub(crate) const AFTER_THE_DOG: &str = "I lit a candle; nobody was there.";

/// Every fifth has a dog. Those below `t50` with one are burglaries, and no other trial is. Some
/// others have a dog in other spellings.
fn trial(number: usize) -> Document {
    const NAME: &str = "ANN REED";
    const WORDING: &str = "taking a kettle, the goods of Job Lamb";
    let has_dog = number.is_multiple_of(5);
    let offence = Offence::from(if has_dog && number < 50 {
        "theft/burglary"
    } else {
        "deception/coiningOffences"
    });
    let mut text = format!("{NAME} was indicted for {WORDING}.\n");
    for witness in 0..30 {
        let hour = (witness + number) % 12;
        text +=
            &format!("I live in the lane, and went by the shop at {hour} o'clock with a basket.\n");
        if witness == 20 && has_dog {
            text += &format!("{BEFORE_THE_DOG} {THE_DOG} {AFTER_THE_DOG}\n");
        }
    }
    if number % 10 == 9 {
        text += "Her dogg barkd by a gardin doore.";
    }
    let span = |kind, words: &str| {
        let start = text.find(words).unwrap() as u32;
        let end = start + words.len() as u32;
        Span { kind, start, end }
    };
    Document {
        id: format!("t{number}"),
        origin: Origin::Trial,
        date: Some(jiff::civil::date(1784, 1, 14).into()),
        spans: vec![
            span(SpanKind::Name, NAME),
            span(SpanKind::Charge, WORDING),
            span(SpanKind::Name, "Job Lamb"),
        ],
        case: Some(Case {
            defendants: vec![Person {
                name: NAME.into(),
                ..Person::default()
            }],
            charges: vec![Charge {
                defendant: Some(0),
                offence: Some(offence.clone()),
                ..Charge::default()
            }],
            offences: vec![offence],
            ..Case::default()
        }),
        text,
        ..Document::default()
    }
}

/// Serves a hundred trials, `t0` to `t99`. `hidden` is as `--hide` takes it.
pub(crate) fn serve_trials(study: &Study, hidden: &str) -> Reader {
    let trials = Collection::from(Vec::from_iter((0..100).map(trial)));
    let material = Material {
        documents: trials.hiding(hidden.parse::<Hide>().unwrap()),
        ..Material::default()
    };
    Reader::at(Desk::open(&study.project(), material, 0).unwrap(), 0)
}

/// Finds nine burglaries with a dog, and marks it in each.
pub(crate) fn find_burglaries(reader: &Reader) {
    for number in (0..45).step_by(5) {
        reader.quote(&format!("t{number}"), THE_DOG);
    }
    reader.mark("t1", "irrelevant");
    reader.ranked();
}
