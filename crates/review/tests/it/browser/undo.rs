//! Undo takes back what it names, and nothing else.

use std::ops::Range;

use oldbailey_browser::{Browser, key};
use oldbailey_corpus::Origin;
use serde_json::json;

use super::{Sitting, click, decisions, open, press, write};
use crate::study::{Reader, Study, label, material};

/// Opens a document by searching for its number.
fn open_document(browser: &Browser, number: u32) {
    press(browser, "/");
    write(browser, &format!("{number}{}", key::ENTER));
    click(browser, "#items button");
    assert_eq!(browser.text("#id"), format!("d{number}"));
}

#[test]
#[ignore = "needs Chromium"]
fn on_an_earlier_decision_undo_is_about_that_one() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    server.mark("d7", "irrelevant");
    open_document(browser, 8);
    press(browser, "n");
    assert_eq!(browser.text("#undo-target"), "“not relevant” on d8");

    open_document(browser, 7);
    press(browser, "nu");
    assert_eq!(browser.text("#id"), "d7");
    assert_eq!(
        decisions(server),
        ["d0 yes", "d7 no", "d8 no"],
        "it was only confirmed"
    );

    assert_eq!(
        browser.text("#undo-target"),
        "this “not relevant”, leaving it unread"
    );
    click(browser, "#undo");
    assert_eq!(decisions(server), ["d0 yes", "d8 no"]);
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_corrected_import_is_undone_after_a_reload_and_can_be_withdrawn() {
    let Sitting {
        browser,
        server,
        study,
    } = &Sitting::begin();
    study.desk().unwrap().import(&[label("d7", true)]).unwrap();
    open_document(browser, 7);
    press(browser, "n");
    open(browser, server);
    assert_eq!(browser.text("#undo-target"), "“not relevant” on d7");
    press(browser, "u");
    assert_eq!(decisions(server), ["d0 yes", "d7 yes"]);

    press(browser, "s");
    open_document(browser, 7);
    click(browser, "#withdraw");
    assert_eq!(decisions(server), ["d0 yes"]);
}

#[test]
#[ignore = "needs Chromium"]
fn another_tabs_decision_is_shown_before_it_can_be_undone() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    let own = browser.text("#id");
    press(browser, "y");
    server.mark("d7", "irrelevant");
    press(browser, "u");
    assert_eq!(browser.text("#id"), own);
    assert_eq!(decisions(server), ["d0 yes", "d7 no"]);

    assert_eq!(browser.text("#undo-target"), "go back to d7");
    press(browser, "u");
    assert_eq!(browser.text("#id"), "d7");
    assert_eq!(decisions(server), ["d0 yes", "d7 no"]);

    // The other tab changes its mind first.
    server.mark("d7", "relevant");
    press(browser, "u");
    assert!(browser.text("#alert").starts_with("Not undone"));
    assert_eq!(decisions(server), ["d0 yes", "d7 yes"]);
    press(browser, "uu");
    assert_eq!(decisions(server), ["d0 yes"]);
}

#[test]
#[ignore = "needs Chromium"]
fn undo_leaves_the_decisions_of_another_period_alone() {
    let (study, browser) = (Study::new(), &Browser::start());
    let serve_trials = |range: Range<usize>, port| {
        let mut period = material();
        period.description = format!("trials {range:?}");
        period.documents = period.documents[range].to_vec();
        for document in &mut period.documents {
            document.origin = Origin::Trial;
        }
        Reader::at(study.open(period).unwrap(), port)
    };
    let server = serve_trials(0..100, 0);
    open(browser, &server);
    browser.press(key::ESCAPE);
    open_document(browser, 7);
    press(browser, "y");

    let port = server.port();
    drop(server);
    let server = serve_trials(100..200, port);
    open(browser, &server);
    browser.press(key::ESCAPE);
    open_document(browser, 107);
    assert_eq!(browser.text("#undo-target"), "nothing to undo");
    press(browser, "u");
    assert_eq!(decisions(&server), ["d7 yes"]);
}

#[test]
#[ignore = "needs Chromium"]
fn undo_stays_within_an_audit() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    press(browser, "ys");
    let before = decisions(server);
    server.ask("audit", json!({"size": 198, "number": 1}));
    press(browser, "a");
    click(browser, ".result a");
    let first = browser.text("#id");
    assert_eq!(browser.text("#undo-target"), "nothing in this sample");
    press(browser, "u");
    assert_eq!(decisions(server), before);

    press(browser, "nnuuuu");
    assert_eq!(decisions(server), before);
    assert_eq!(browser.text("#id"), first);
    open(browser, server);
    press(browser, "uu");
    assert_eq!(decisions(server), before);
}
