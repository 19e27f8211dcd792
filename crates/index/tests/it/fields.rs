//! Conditions on charges, people, dates and columns.

use oldbailey_corpus::{Case, Charge, Document, DocumentDate, Field, Gender, Origin, Person};
use oldbailey_index::{Collection, Query};

use crate::found;

fn person(name: &str, gender: Gender, age: Option<u8>) -> Person {
    Person {
        name: name.into(),
        gender,
        age,
        occupations: Vec::new(),
    }
}

fn charge(defendant: usize, offence: &str, verdict: &str) -> Charge {
    Charge {
        defendant: Some(defendant),
        offence: Some(offence.into()),
        verdict: Some(verdict.into()),
        ..Charge::default()
    }
}

fn trial(id: &str, date: &str, text: &str, mut case: Case) -> Document {
    for charge in &case.charges {
        case.offences.extend(charge.offence.clone());
        case.verdicts.extend(charge.verdict.clone());
        case.sentences.extend(charge.sentences.clone());
    }
    Document {
        id: id.into(),
        text: text.into(),
        date: Some(DocumentDate::read(date)),
        origin: Origin::Trial,
        case: Some(case),
        ..Document::default()
    }
}

pub(crate) fn trials() -> Collection {
    let couple = Case {
        defendants: vec![
            person("JOHN HALE", Gender::Male, Some(40)),
            person("MARY DUNN", Gender::Female, None),
        ],
        victims: vec![
            person("Ann Hale", Gender::Female, None),
            person("Tom Hale", Gender::Male, Some(3)),
        ],
        charges: vec![
            Charge {
                sentences: vec!["death".into()],
                victims: vec![0, 1],
                ..charge(0, "kill/murder", "guilty")
            },
            charge(1, "kill/murder", "notGuilty"),
        ],
        ..Case::default()
    };
    let servant = Case {
        defendants: vec![Person {
            occupations: vec!["a house-maid".into()],
            ..person("MARY HALE", Gender::Female, Some(13))
        }],
        charges: vec![
            charge(0, "theft/burglary", "notGuilty"),
            charge(0, "theft/receiving", "guilty/pleadedGuilty"),
        ],
        ..Case::default()
    };
    let unjoined = Case {
        offences: vec!["theft/burglary".into()],
        ..Case::default()
    };
    Collection::from([
        trial("couple", "1779-12-08", "a knife", couple),
        trial("servant", "1780-01-12", "a spoon and a knife", servant),
        trial("unjoined", "1840-01-06", "a spoon", unjoined),
    ])
}

#[test]
fn conditions_hold_for_one_charge() {
    let trials = trials();
    for (query, wanted) in [
        ("offence:murder gender:female", "couple"),
        ("offence:murder gender:female verdict:guilty", ""),
        ("offence:murder (gender:female knife) verdict:guilty", ""),
        ("gender:female (verdict:guilty OR spoon)", "servant"),
        ("gender:female sentence:death", ""),
        ("gender:male sentence:death age:40", "couple"),
        ("offence:burglary verdict:guilty", ""),
        ("offence:theft verdict:\"pleaded guilty\"", "servant"),
        ("name:mary name:hale", "servant"),
        ("victim-gender:female victim_age:3", ""),
        ("victim:tom victim-age:[* TO 5] name:john", "couple"),
        ("occupation:maid age:[10 TO 14]", "servant"),
        (
            "offence:(murder OR receiving) verdict:guilty",
            "couple servant",
        ),
        ("Offence: Burglary", "servant unjoined"),
    ] {
        assert_eq!(found(&trials, query), wanted, "{query}");
    }
}

#[test]
fn a_field_given_twice_means_two_charges() {
    let trials = trials();
    for (query, wanted) in [
        ("offence:burglary offence:receiving", "servant"),
        ("offence:burglary offence:receiving verdict:guilty", ""),
        ("gender:female gender:male", "couple"),
        ("offence:theft offence:receiving verdict:guilty", "servant"),
    ] {
        assert_eq!(found(&trials, query), wanted, "{query}");
    }
}

#[test]
fn a_negation_is_of_the_charge_beside_other_fields_and_otherwise_of_the_trial() {
    let trials = trials();
    for (query, wanted) in [
        ("offence:murder gender:female -verdict:guilty", "couple"),
        ("gender:male -verdict:guilty", ""),
        ("-verdict:guilty", "unjoined"),
        ("-offence:burglary", "couple"),
        ("sentence:death -victim-gender:female", ""),
        ("victim:hale -victim-gender:female", "couple"),
        ("knife -gender:male", "servant"),
        ("gender:female -gender:male", "servant"),
        ("offence:theft -offence:receiving", "unjoined"),
        ("-(gender:female verdict:guilty)", "couple unjoined"),
    ] {
        assert_eq!(found(&trials, query), wanted, "{query}");
    }
}

#[test]
fn dates_and_ids() {
    let trials = trials();
    for (query, wanted) in [
        ("date:[1780 TO 1839]", "servant"),
        ("date:[* TO 1780-01]", "couple servant"),
        ("date:1770s", "couple"),
        ("date:\"6 January 1840\"", "unjoined"),
        ("id:SERVANT", "servant"),
        ("id:*o*", "couple unjoined"),
    ] {
        assert_eq!(found(&trials, query), wanted, "{query}");
    }
}

fn letters() -> Collection {
    let letter = |id: &str, date: &str, cells: [&str; 3]| Document {
        id: id.into(),
        date: Some(DocumentDate::read(date)),
        fields: std::iter::zip(["Place of writing", "pages", "gender"], cells)
            .map(|(name, value)| Field {
                name: name.into(),
                value: value.into(),
                is_list: false,
            })
            .collect(),
        ..Document::default()
    };
    Collection::from([
        letter("a", "1847", ["New Ross", "2", "female"]),
        letter("b", "c. 1850", ["Ross, New Québec", "12", "not known"]),
        letter("c", "1800", ["Cork", "1,200.2", "n"]),
        letter("d", "1800", ["Cork", "4 March 1847", "n"]),
    ])
}

#[test]
fn any_column_is_a_field() {
    let letters = letters();
    for (query, wanted) in [
        ("place_of_writing:ross", "a b"),
        ("\"place of writing\":\"new ross\"", "a"),
        ("placeofwriting:queb*", "b"),
        ("pages:[3 TO 20]", "b"),
        ("pages:2", "a"),
        ("pages:[1000 TO 1500]", "c"),
        ("pages:200", ""),
        ("pages:[1847 TO 1847-06]", "d"),
        ("pages:1840s", "d"),
        ("gender:known", "b"),
        ("gender:male", ""),
        ("date:1840s", "a"),
        ("date:1847-03", ""),
        ("-date:[* TO *]", "b"),
    ] {
        assert_eq!(found(&letters, query), wanted, "{query}");
    }
}

#[test]
fn an_unknown_field_or_value_gets_the_nearest() {
    for (collection, query, complaint) in [
        (trials(), "ofence:murder", "the nearest is `offence`"),
        (trials(), "year:1780", "the nearest is `date`"),
        (
            trials(),
            "nothing offence:murdr",
            "the nearest is kill/murder",
        ),
        (trials(), "verdict:gilty", "the nearest is guilty"),
        (trials(), "sentence:transported", "the nearest is transport"),
        (trials(), "gender:woman", "female, male or unknown"),
        (trials(), "age:young", "a number"),
        (trials(), "date:soon", "not a date"),
        (trials(), "date:[1839 TO 1780]", "swap its ends"),
        (letters(), "page:2", "the nearest is `pages`"),
        (letters(), "offence:murder", "there is no field `offence`"),
    ] {
        let error = collection
            .select(&Query::parse(query).unwrap())
            .unwrap_err();
        assert!(error.to_string().contains(complaint), "{query}: {error}");
    }
}

#[test]
fn parts_that_are_not_joined_go_together_only_where_there_is_no_doubt() {
    let woman = person("ANN", Gender::Female, None);
    let man = person("JOB", Gender::Male, None);
    let alone = Case {
        defendants: vec![woman.clone()],
        offences: vec!["theft/burglary".into()],
        verdicts: vec!["guilty".into()],
        ..Case::default()
    };
    let in_doubt = Case {
        defendants: vec![woman.clone(), man.clone()],
        verdicts: vec!["guilty".into(), "notGuilty".into()],
        ..alone.clone()
    };
    let loose_victim = Case {
        defendants: vec![man],
        victims: vec![woman],
        charges: vec![charge(0, "kill/murder", "guilty")],
        ..Case::default()
    };
    let trials = Collection::from([
        trial("alone", "1800", "", alone),
        trial("in-doubt", "1800", "", in_doubt),
        trial("loose-victim", "1800", "", loose_victim),
    ]);
    assert_eq!(
        found(&trials, "offence:burglary gender:female verdict:guilty"),
        "alone"
    );
    assert_eq!(
        found(&trials, "offence:burglary gender:female"),
        "alone in-doubt"
    );
    assert_eq!(
        found(&trials, "offence:murder victim-gender:female"),
        "loose-victim"
    );
}

#[test]
fn a_part_that_a_charge_lacks_is_not_taken_for_the_opposite() {
    let case = Case {
        defendants: vec![person("JOB", Gender::Male, None)],
        verdicts: vec!["guilty".into()],
        charges: vec![Charge {
            verdict: None,
            ..charge(0, "theft/burglary", "")
        }],
        ..Case::default()
    };
    let trials = Collection::from([trial("broken", "1800", "", case)]);
    for query in [
        "verdict:guilty -gender:male",
        "verdict:guilty -offence:theft",
        "gender:male -verdict:guilty",
    ] {
        assert_eq!(found(&trials, query), "", "{query}");
    }
    assert_eq!(found(&trials, "verdict:guilty -gender:female"), "broken");
}

#[test]
fn a_comma_after_a_value_is_no_part_of_it() {
    let without = found(&trials(), "age:13 date:1780s gender:female");
    assert!(!without.is_empty());
    assert_eq!(found(&trials(), "age:13, date:1780s; sex:female"), without);
}
