//! One test for each trap in the real files.

use oldbailey_corpus::{Gender, Person, Trial};

use crate::support::{fixture, ids, trials};

fn all(trap: &str) -> Vec<Trial> {
    trials(&[fixture(&format!("traps/{trap}.xml"))])
}

fn only(trap: &str) -> Trial {
    let [trial] = all(trap).try_into().unwrap();
    trial
}

#[test]
fn text_is_the_printed_words() {
    for (trap, text) in [
        ("line-break", "I gave the hatter into custody."),
        ("paragraphs", "The cooper was sworn.\nI was asleep."),
        ("inline-markup", "The bellows cost 5s. new."),
        ("em-dash", "I hailed the prisoner—he bowed."),
        ("entities", "I weigh tallow for Dodd & Son at £2 a month."),
        ("nested-matter", "The goose was mine.\nIt knew me."),
        ("trial-in-summary", "A tinker was tried for taking a ladle."),
        ("editorial-note", "Guilty.\nHe climbed the wall [and fell]."),
        ("no-text", ""),
    ] {
        assert_eq!(only(trap).text, text, "{trap}");
    }
}

#[test]
fn offences_are_the_trials_own() {
    for (trap, offences) in [
        (
            "two-offences",
            &["deception/fraud", "theft/embezzlement"][..],
        ),
        ("dangling-join", &["theft/simpleLarceny"]),
        ("editorial-note", &["theft/burglary"]),
        ("trial-in-summary", &["theft/simpleLarceny"]),
        ("no-text", &["theft/simpleLarceny"]),
        ("nested-matter", &[]),
    ] {
        assert_eq!(only(trap).offences, offences, "{trap}");
    }
    assert_eq!(only("two-offences").categories(), ["deception", "theft"]);
}

#[test]
fn a_shared_id_gets_a_suffix_and_keeps_its_link() {
    let trials = all("shared-id");
    assert_eq!(ids(&trials), ["s18350105-2", "s18350105-2~2"]);
    assert_eq!(
        trials[1].link(),
        "https://www.oldbaileyonline.org/record/s18350105-2"
    );
}

#[test]
fn file_order_is_trial_order() {
    assert_eq!(
        ids(&all("odd-ids")),
        ["t18350105-127a", "t18350105-", "t18350105-9"]
    );
}

#[test]
fn every_way_of_having_no_subcategory_is_the_same() {
    assert_eq!(
        only("verdict-subcategory").verdicts,
        ["guilty", "guilty/pleadedGuilty"]
    );
}

#[test]
fn an_age_that_is_no_number_is_no_age() {
    let person = |name: &str, gender, age| Person {
        name: name.into(),
        gender,
        age,
        occupations: Vec::new(),
    };
    let expected = [
        person("Ann Oakcott", Gender::Female, None),
        person("Job Penlow", Gender::Male, Some(31)),
    ];
    assert_eq!(only("age").defendants, expected);
}

#[test]
fn clutter_is_passed_over() {
    assert_eq!(ids(&trials(&[fixture("traps/clutter")])), ["clutter"]);
}

#[test]
fn both_releases_give_one_trial() {
    let new = only("release-9");
    assert_eq!(new.offences, ["theft/other"]);
    assert_eq!(
        Trial {
            invented: true,
            file: "release-7.xml".into(),
            ..new
        },
        only("release-7")
    );
    assert_eq!(
        trials(&[
            fixture("traps/release-7.xml"),
            fixture("traps/release-9.xml")
        ])
        .len(),
        1
    );
}
