//! Whatever a report shows says what was run, and claims no more.

use std::collections::BTreeMap;

use jiff::civil::date;
use oldbailey_classifier::Prior;
use oldbailey_eval::{CurveKind, Matrix, Period, Protocol};
use oldbailey_report::{Provenance, Report};

use crate::made_up::{self, HIDE_CHARGE, cell, provenance};
use crate::reading::{page_words, words};

/// What the summary, the record, the page and each plot say.
struct Accounts(BTreeMap<String, String>);

impl Accounts {
    fn of(matrix: &Matrix, provenance: &Provenance) -> Self {
        let report = Report::new(matrix, provenance);
        let summary = report.summary().to_string().replace('\n', " ");
        let mut accounts = BTreeMap::from([
            ("summary".to_owned(), summary),
            (
                "record".to_owned(),
                report.record()["description"].to_string(),
            ),
        ]);
        for (name, contents) in made_up::files(&report) {
            if name.ends_with(".svg") {
                accounts.insert(name, words(&contents));
            } else if name == "report.html" {
                accounts.insert("page".into(), page_words(&contents));
            }
        }
        Self(accounts)
    }

    #[track_caller]
    fn say(&self, names: &[&str], phrase: &str) {
        for &name in names {
            let account = &self.0[name];
            assert!(
                account.contains(phrase),
                "{name} lacks {phrase:?}: {account}"
            );
        }
    }

    #[track_caller]
    fn all_say(&self, phrase: &str) {
        self.say(&Vec::from_iter(self.0.keys().map(String::as_str)), phrase);
    }

    #[track_caller]
    fn none_says(&self, phrase: &str) {
        for (name, account) in &self.0 {
            assert!(
                !account.contains(phrase),
                "{name} says {phrase:?}: {account}"
            );
        }
    }
}

/// A sessions on the first of June in each of these years.
fn read_in(years: impl Iterator<Item = i16>) -> Provenance {
    Provenance {
        sessions: years.map(|year| date(year, 6, 1)).collect(),
        ..provenance()
    }
}

fn choosing(offences: &[&str]) -> Provenance {
    Provenance {
        offences: offences.iter().map(ToString::to_string).collect(),
        ..read_in(1780..=1789)
    }
}

/// One decade, in which each of these offences has the same results.
fn decade(learners: &[&str], offences: &[&str], answers: &[(usize, usize)]) -> Matrix {
    let cells = offences.iter().map(|offence| cell(offence, 100, answers));
    let mut matrix = made_up::matrix(learners, vec![cells.collect()]);
    matrix.periods[0].too_small.clear();
    matrix
}

#[test]
fn everything_states_the_settings_that_had_an_effect() {
    let mut matrix = made_up::small();
    let kinds = [CurveKind::Sweep, CurveKind::Online, CurveKind::Learning];
    matrix.curves = kinds
        .map(|kind| made_up::curve(kind, "theft/burglary", "tfidf"))
        .into();
    let mut provenance = provenance();
    provenance.hide = HIDE_CHARGE;
    provenance.settings.seed = 7;
    provenance.settings.alpha = 0.5;
    provenance.settings.prior = Prior::Uniform;

    for (learners, settings) in [
        (["no", "tfidf", "nbsvm"], ""),
        (
            ["no", "tfidf", "multinomial"],
            "Alpha 0.5 and uniform prior for multinomial. ",
        ),
        (["no", "tfidf", "complement"], "Alpha 0.5 for complement. "),
        (
            ["no", "bernoulli", "complement"],
            "Alpha 0.5 for bernoulli and complement; uniform prior for bernoulli. ",
        ),
    ] {
        matrix.learners = learners.map(String::from).into();
        let accounts = Accounts::of(&matrix, &provenance);
        accounts.all_say(&format!(
            "Seed 7. {settings}Hidden from the learners: charge."
        ));
        accounts.say(
            &["sweep-1780s-theft-burglary.svg", "heat-map.svg"],
            "in 10 folds",
        );
    }
}

#[test]
fn chosen_offences_are_named_and_not_set_beside_figures_for_all() {
    let matrix = decade(&["words", "nbsvm"], &["theft/burglary"], &[(5, 5), (90, 5)]);
    let accounts = Accounts::of(&matrix, &choosing(&["theft/burglary"]));
    accounts.all_say("Burglary, 1780s");
    accounts.all_say("10 sessions, 1 Jun 1780 to 1 Jun 1789");
    accounts.say(
        &["page"],
        "Finding burglary in the Old Bailey Proceedings, 1780s",
    );
    accounts.none_says("Every offence");
    accounts.none_says("Top");

    let accounts = Accounts::of(&made_up::small(), &provenance());
    accounts.say(&["summary", "page"], "Top");
    accounts.say(
        &["summary", "page", "heat-map.svg"],
        "Every offence, 1780s and 1790s",
    );
}

#[test]
fn an_offence_stands_under_its_own_category_and_one_without_trials_is_listed() {
    let matrix = decade(&["nbsvm"], &["kill", "theft/burglary"], &[(90, 5)]);
    let provenance = choosing(&["theft/burglary", "kill", "miscellaneous/piracy"]);
    let accounts = Accounts::of(&matrix, &provenance);
    accounts.say(
        &["heat-map.svg"],
        "Killing Miscellaneous offences Piracy Theft Burglary",
    );
    accounts.say(&["heat-map.svg"], "Not run No trials Not run");
    accounts.say(&["summary", "record", "page"], "No trials to test: piracy.");
    accounts.say(
        &["page"],
        "Over 1 offence cell (Burglary, 1780s), leaving out 1 category cell",
    );
    accounts.none_says("Best first");
    accounts.none_says("ranked");
    let record = Report::new(&matrix, &provenance).record();
    assert_eq!(record["offences_without_trials"][0], "miscellaneous/piracy");

    let accounts = Accounts::of(
        &made_up::small(),
        &choosing(&["theft", "kill/pettyTreason"]),
    );
    accounts.say(
        &["summary", "page"],
        "Too few trials to score: petty treason.",
    );
}

#[test]
fn transfer_names_the_decades_that_it_trained_on_and_those_that_it_could_not_use() {
    let mut matrix = decade(&["nbsvm"], &["kill", "theft"], &[(90, 5)]);
    matrix.protocol = Protocol::Transfer;
    let mut provenance = read_in((1770..=1789).chain(1830..=1839));
    provenance.dates.decades = vec![1600, 1770, 1780, 1830];
    let accounts = Accounts::of(&matrix, &provenance);
    accounts.all_say("trained on the 1770s, and tested on the 1780s");
    accounts.say(
        &["summary", "page"],
        "Not used, for want of a neighbour: the 1830s.",
    );
    accounts.say(&["summary", "page"], "No trials were read from the 1600s.");
    assert_eq!(
        Report::new(&matrix, &provenance).record()["periods"][0]["trained_on"],
        "1770s"
    );
}

#[test]
fn a_period_is_named_for_the_part_that_has_trials() {
    let mut matrix = decade(&["nbsvm"], &["theft/simpleLarceny"], &[(90, 5)]);
    Accounts::of(&matrix, &read_in(1785..=1785)).all_say("1780s (1785)");
    Accounts::of(&matrix, &read_in(1780..=1783)).all_say("1780s (1780 to 1783)");
    Accounts::of(&matrix, &read_in(1780..=1789)).none_says("1780s (");

    matrix.periods[0].period = Period::TURKEL;
    let accounts = Accounts::of(&matrix, &read_in(1835..=1836));
    accounts.all_say("1 Jun 1835 to 1 Jun 1836");
    accounts.none_says("1834");
    accounts.none_says("Turkel first tried");

    matrix.periods[0].period = Period::Range(date(1780, 1, 1), date(1839, 12, 31));
    let accounts = Accounts::of(&matrix, &read_in((1780..=1789).chain(1830..=1839)));
    accounts.all_say("in the 1780s and 1830s only");

    let accounts = Accounts::of(&made_up::small(), &read_in(1780..=1792));
    let plots = ["heat-map.svg", "over-time.svg"];
    accounts.say(&plots, "Covered only in part: 1790s (1790 to 1792).");
}

#[test]
fn the_headline_is_true_of_the_run() {
    let (good, poor, nothing, all) = ((90, 10), (1, 0), (0, 0), (100, 1900));
    for (learners, answers, hides_charge, headline) in [
        (
            ["words", "nbsvm"],
            [poor, good],
            false,
            "nbsvm did best, with an F1 of 90.0%, but it could read the charge",
        ),
        (
            ["words", "nbsvm"],
            [poor, good],
            true,
            "nbsvm did best, with an F1 of 90.0%, and the charge was hidden from it",
        ),
        (
            ["words", "nbsvm"],
            [good, good],
            false,
            "words scored an F1 of 90.0%, but",
        ),
        (
            ["yes", "words"],
            [all, poor],
            true,
            "words scored an F1 of 2.0% with the charge hidden, which is less than the 9.5% that yes",
        ),
        (
            ["yes", "words"],
            [all, nothing],
            false,
            "no learner found any of the trials from their words",
        ),
        (
            ["yes", "no"],
            [all, nothing],
            false,
            "yes did best, with an F1 of 9.5%, but no learner in this run reads the text",
        ),
    ] {
        let mut provenance = provenance();
        provenance.hide.charge = hides_charge;
        let matrix = decade(&learners, &["theft/burglary"], &answers);
        Accounts::of(&matrix, &provenance)
            .say(&["page"], &format!("On burglary, 1780s, {headline}"));
    }
}
