//! Back, a reload and a restart return to where the reader was, and lists keep her place.

use oldbailey_browser::{Browser, key};
use serde_json::json;

use super::{Sitting, choose, click, is_shown, open, press, settle, wait_for_text, write};
use crate::study::{Reader, Study, label};

fn reload(browser: &Browser) {
    browser.post("refresh", json!({}));
    settle(browser);
}

fn search(browser: &Browser, query: &str) {
    press(browser, "/");
    write(browser, &format!("{query}{}", key::ENTER));
}

#[test]
#[ignore = "needs Chromium"]
fn back_a_reload_and_a_restart_show_the_same_document() {
    let Sitting {
        browser,
        server,
        study,
    } = Sitting::begin();
    let first = browser.text("#id");
    press(&browser, "n");
    let second = browser.text("#id");
    // Another tab's work would change the next suggestion.
    server.mark("d7", "relevant");
    reload(&browser);
    assert_eq!(browser.text("#id"), second);

    search(&browser, "kettle");
    reload(&browser);
    assert_eq!(browser.text("#list-title"), "28 documents with “kettle”");
    for id in [&second, &first] {
        browser.post("back", json!({}));
        browser.wait_until("document.body.dataset.view === 'reader'");
        wait_for_text(&browser, "id", id);
    }

    let port = server.port();
    drop(server);
    open(&browser, &Reader::at(study.desk().unwrap(), port));
    assert_eq!(
        [browser.text("#id"), browser.text("#verdict")],
        [&first, "Not relevant"]
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_search_goes_on_from_the_hit_that_was_read_and_finds_an_id() {
    let Sitting { browser, .. } = &Sitting::begin();
    search(browser, "work");
    choose(browser, "#sort", "date");
    click(browser, "#more");
    click(browser, "#items li:nth-child(41) .snippet");
    assert_eq!(browser.text("#id"), "d45");
    press(browser, "n");
    assert_eq!(browser.text("#id"), "d46");
    click(browser, "#back");
    assert!(browser.text("#items li:has(:focus)").contains("d45"));

    search(browser, "d77");
    press(browser, key::ENTER);
    assert_eq!(browser.text("#id"), "d77");
}

#[test]
#[ignore = "needs Chromium"]
fn changing_a_decision_returns_to_its_place_and_notes_can_be_searched() {
    let (study, browser) = (Study::new(), Browser::start());
    let labels: Vec<_> = (0..60)
        .map(|number| label(&format!("d{number}"), number == 0))
        .collect();
    study.desk().unwrap().import(&labels).unwrap();
    let server = study.serve();
    server.write_note("d5", "Ask the Archivist");
    open(&browser, &server);
    press(&browser, "d");
    click(&browser, "#more");
    click(&browser, "#items li:nth-child(40) button");
    press(&browser, "y");
    let item = browser.text("#items li:has(:focus)");
    assert!(item.contains("d20") && item.contains("Relevant"), "{item}");
    assert_eq!(browser.eval("scrollY > 1000"), true);

    browser.type_into("#words", &format!("archivist{}", key::ENTER));
    wait_for_text(&browser, "list-title", "1 decision");
}

#[test]
#[ignore = "needs Chromium"]
fn an_unfinished_audit_is_named_on_every_view_and_filters_survive_a_reload() {
    let Sitting {
        browser, server, ..
    } = &Sitting::begin();
    server.ask("audit", json!({"size": 3, "number": 1}));
    press(browser, "d");
    wait_for_text(browser, "unfinished", "Finish your audit: 3 to go");
    click(browser, "#unfinished");
    wait_for_text(browser, "left", "3 of 3 to go");

    press(browser, "r");
    click(browser, "#narrow");
    write(browser, &format!("1950{}", key::ENTER));
    assert!(browser.text("#alert").contains("No document meets"));
    browser.eval("document.activeElement.select()");
    write(browser, &format!("1839{}", key::ENTER));
    reload(browser);
    wait_for_text(browser, "scope", "10 documents: from 1839");
    assert!(browser.text("#title").contains("1839") && !is_shown(browser, "alert"));
}
