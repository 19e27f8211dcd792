//! The page, in Chromium.

use oldbailey_browser::{Browser, key};
use oldbailey_review::Desk;

use crate::study::{Reader, Study, material, rows};

fn settle(browser: &Browser) {
    browser.wait_until("document.body.ariaBusy === 'false'");
}

fn open(browser: &Browser, server: &Reader) {
    browser.open(&server.url());
    settle(browser);
}

/// Presses each key once the one before has had its effect, as a reader would.
fn press(browser: &Browser, keys: &str) {
    for key in keys.chars() {
        browser.press(&key.to_string());
        settle(browser);
    }
}

fn wait_for_text(browser: &Browser, id: &str, text: &str) {
    browser.wait_until(&format!(
        "document.getElementById('{id}').textContent === '{text}'"
    ));
}

#[test]
#[ignore = "needs Chromium"]
fn search_label_undo_restart_resume_export() {
    let (study, browser) = (Study::new(), Browser::start());
    let server = study.serve();
    open(&browser, &server);
    press(&browser, &format!("drunk{}", key::ENTER));
    assert_eq!(browser.text("#list-title"), "10 documents with “drunk”");
    press(&browser, key::ENTER);
    assert_eq!(browser.text("#text mark"), "drunk");
    assert_eq!(browser.text("#credit"), "Free to all");

    // The note has a y, an n and an s in it, which must not be taken for decisions.
    let first = browser.text("#id");
    press(&browser, &format!("tsays gin{}yy", key::ESCAPE));
    let mistaken = browser.text("#id");
    press(&browser, "nu");
    assert_eq!(browser.text("#id"), mistaken);
    press(&browser, "yry");
    wait_for_text(&browser, "found", "4");
    assert!(browser.text("#text").contains("gin"));
    browser.wait_until("document.querySelector('#words-for button')");
    assert_eq!(browser.console_errors(), [""; 0]);
    assert!(
        browser
            .requests()
            .iter()
            .all(|url| url.starts_with(&server.url()))
    );

    let (port, unsaved) = (server.port(), browser.text("#id"));
    drop(server);
    press(&browser, "y");
    assert!(browser.text("#alert").starts_with("Not saved"));
    assert_eq!(browser.text("#id"), unsaved);
    let server = Reader::at(study.desk().unwrap(), port);
    press(&browser, "y");
    assert_eq!(
        browser.eval("document.getElementById('alert').hidden"),
        true
    );

    open(&browser, &server);
    wait_for_text(&browser, "found", "5");
    assert_eq!(browser.text("#source"), "The likeliest unread document");
    press(&browser, "d");
    browser.click("#items li:last-child button");
    settle(&browser);
    assert_eq!(
        [browser.text("#id"), browser.text("#verdict")],
        [&first, "Relevant"]
    );
    press(&browser, "n");

    browser.click("#export");
    let exported = rows(&browser.downloaded("drink.csv"));
    assert_eq!(exported.len(), 5);
    assert_eq!(
        [&exported[&first]["relevant"], &exported[&first]["note"]],
        ["no", "says gin"]
    );
    assert_eq!(
        [
            &exported[&mistaken]["relevant"],
            &exported[&unsaved]["relevant"]
        ],
        ["yes"; 2]
    );
}

#[test]
#[ignore = "needs Chromium"]
fn an_audit_on_a_phone() {
    let (study, browser) = (Study::new(), Browser::start());
    let server = study.serve();
    server.mark("d0", "relevant");
    browser.set_viewport(360, 700);
    let fits = || browser.eval("document.documentElement.scrollWidth <= innerWidth") == true;
    open(&browser, &server);
    assert!(fits());

    browser.click("#to-audit");
    settle(&browser);
    browser.eval("document.getElementById('size').select()");
    press(&browser, &format!("3{}", key::ENTER));
    assert!(
        browser
            .text("#outcomes-title")
            .starts_with("What 3 reads can prove")
    );
    assert!(fits());
    browser.click("#draw");
    settle(&browser);
    wait_for_text(&browser, "left", "3 of 3 to go");
    for button in ["#irrelevant", "#skipped", "#irrelevant"] {
        assert_eq!(
            browser.eval("document.querySelectorAll('#text mark').length"),
            0
        );
        browser.click(button);
        settle(&browser);
    }
    assert!(browser.text("#finished").contains("whole sample"));
    press(&browser, "a");
    let (result, audit) = (browser.text(".result"), &server.progress()["audits"][0]);
    assert!(
        result.contains(&format!("missed at most {}.", audit["missed"])),
        "{result}"
    );
    assert!(
        result.contains("counted as relevant: 1 skipped"),
        "{result}"
    );
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_hasty_second_key_judges_nothing_unseen() {
    let (study, browser) = (Study::new(), Browser::start());
    let server = study.serve();
    server.mark("d0", "relevant");
    open(&browser, &server);
    browser.eval(
        "[...'yn'].forEach(key => document.body.dispatchEvent(
            new KeyboardEvent('keydown', {key, bubbles: true})))",
    );
    settle(&browser);
    assert_eq!(server.progress()["curve"], "11");
}

#[test]
#[ignore = "needs Chromium"]
fn markup_and_formulas_stay_text() {
    const MARKUP: &str = "=1+1 </script><img src=x onerror=\"document.title='run'\"> 𝔄 zebra";
    let (study, browser, mut material) = (Study::new(), Browser::start(), material());
    let document = &mut material.documents[0];
    (document.id, document.text) = (MARKUP.into(), MARKUP.into());
    document.link = Some("javascript:document.title='run'".into());
    material.credit = Some(MARKUP.into());
    let server = Reader::at(Desk::open(&study.project(), material, 0).unwrap(), 0);

    open(&browser, &server);
    press(&browser, &format!("zebra{0}{0}", key::ENTER));
    assert_eq!(
        ["#id", "#text", "#credit"].map(|part| browser.text(part)),
        [MARKUP; 3]
    );
    assert_eq!(browser.text("#text mark"), "zebra");
    assert_eq!(browser.eval("document.getElementById('link').hidden"), true);
    browser.type_into("#note", &format!("@SUM(1) <img src=x>{}", key::ESCAPE));
    press(&browser, "yd");
    assert_eq!(browser.text("#items .note"), "@SUM(1) <img src=x>");
    assert_eq!(browser.eval("document.images.length"), 0);
    assert_eq!(browser.console_errors(), [""; 0]);

    let exported = server.exported();
    let row = exported.values().next().unwrap();
    assert!(row["note"].ends_with("@SUM(1) <img src=x>"));
    assert!(
        row.values().all(|cell| !cell.starts_with(['=', '@'])),
        "{row:?}"
    );
}
