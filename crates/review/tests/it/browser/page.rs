//! The main paths through the page, and what it says when the server fails it.

use oldbailey_browser::{Browser, key};
use oldbailey_corpus::DocumentDate;
use oldbailey_review::Port;

use super::{Sitting, click, is_shown, open, press, wait_for_text, write};
use crate::study::{Reader, Study, material, rows};

fn export_decisions(browser: &Browser) {
    click(browser, "#to-export");
    click(browser, "#export");
}

#[test]
#[ignore = "needs Chromium"]
fn search_label_undo_restart_resume_export() {
    let (study, browser) = (Study::new(), Browser::start());
    let server = study.serve();
    open(&browser, &server);
    write(&browser, &format!("drunk{}", key::ENTER));
    assert_eq!(browser.text("#list-title"), "10 documents with “drunk”");
    press(&browser, key::ENTER);
    assert_eq!(browser.text("#text mark"), "drunk");
    assert_eq!(browser.text("#credit"), "Free to all");

    // The note has a y, an n and an s in it, which must not be taken for decisions.
    let first = browser.text("#id");
    write(&browser, &format!("tsays gin{}", key::ESCAPE));
    press(&browser, "yy");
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
    assert!(!is_shown(&browser, "alert"));

    open(&browser, &server);
    wait_for_text(&browser, "found", "5");
    assert_eq!(browser.text("#source"), "The likeliest unread document");
    press(&browser, "d");
    click(&browser, "#items li:last-child button");
    assert_eq!(
        [browser.text("#id"), browser.text("#verdict")],
        [&first, "Relevant"]
    );
    press(&browser, "n");

    export_decisions(&browser);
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

    click(&browser, "#to-audit");
    browser.eval("document.getElementById('size').select()");
    write(&browser, &format!("3{}", key::ENTER));
    assert!(
        browser
            .text("#outcomes-title")
            .starts_with("What 3 reads can prove")
    );
    assert!(fits());
    click(&browser, "#draw");
    wait_for_text(&browser, "left", "3 of 3 to go");
    for button in ["#irrelevant", "#skipped", "#irrelevant"] {
        assert_eq!(
            browser.eval("document.querySelectorAll('#text mark').length"),
            0
        );
        click(&browser, button);
    }
    assert!(browser.text("#finished").contains("whole sample"));
    assert!(browser.text("#result").contains("With 95% confidence"));
    press(&browser, "a");
    let (result, audit) = (browser.text(".result"), &server.audits()[0]);
    assert!(
        result.contains(&format!("missed at most {},", audit["missed"])),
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
fn an_export_that_fails_gives_an_error_that_stays() {
    let Sitting {
        browser,
        server,
        study,
    } = Sitting::begin();
    let port = server.port();
    drop(server);
    export_decisions(&browser);
    assert!(
        browser
            .text("#alert")
            .starts_with("Not exported: The server doesn’t answer")
    );

    let other = Study::new();
    let server = Reader::at(other.desk().unwrap(), port);
    export_decisions(&browser);
    let alert = browser.text("#alert");
    assert!(
        alert.starts_with("Not exported") && alert.contains("another project"),
        "{alert}"
    );
    drop(server);

    let _server = Reader::at(study.desk().unwrap(), port);
    press(&browser, "ryd");
    assert!(is_shown(&browser, "alert"), "there is still no export");
    export_decisions(&browser);
    assert_eq!(rows(&browser.downloaded("drink.csv")).len(), 2);
    assert!(!is_shown(&browser, "alert"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_replaced_project_can_still_be_exported() {
    let Sitting { browser, study, .. } = &Sitting::begin();
    let older = std::fs::read(study.project()).unwrap();
    press(browser, "y");
    std::fs::write(study.project(), older).unwrap();
    press(browser, "y");
    let alert = browser.text("#alert");
    assert!(
        alert.starts_with("Not saved") && alert.contains("older"),
        "{alert}"
    );
    export_decisions(browser);
    assert_eq!(rows(&browser.downloaded("drink.csv")).len(), 2);
    assert!(is_shown(browser, "alert"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_server_that_hangs_gets_a_message() {
    let Sitting {
        browser,
        server,
        study,
    } = Sitting::begin();
    let port = server.port();
    drop(server);
    // Connections wait at this port, but nothing answers them yet.
    let silent = Port::bind(port).unwrap();
    std::thread::sleep(super::GLANCE);
    browser.press("y");
    browser.wait_until("document.getElementById('alert').innerText.includes('not answering')");

    let _server = oldbailey_review::Server::start_with_key(
        study.desk().unwrap(),
        silent,
        crate::study::KEY.clone(),
    )
    .unwrap();
    wait_for_text(&browser, "found", "2");
    browser.wait_until("document.getElementById('alert').hidden");
}

#[test]
#[ignore = "needs Chromium"]
fn vague_dates_stay_vague_and_the_undated_are_counted() {
    let (study, browser, mut material) = (Study::new(), Browser::start(), material());
    for (document, date) in material
        .documents
        .iter_mut()
        .zip(["1847", "1846-11", "c. 1850"])
    {
        document.date = Some(DocumentDate::read(date));
    }
    material.documents[3].date = None;
    let server = study.serve_on(material);
    for id in ["d0", "d1", "d2"] {
        server.mark(id, "relevant");
    }
    open(&browser, &server);
    press(&browser, "d");
    let list = browser.text("#items");
    for heading in ["1847 · d0", "November 1846 · d1", "c. 1850 · d2"] {
        assert!(list.lines().any(|line| line.starts_with(heading)), "{list}");
    }
    click(&browser, "#items li:last-child button");
    assert_eq!(browser.text("#title"), "1847");
    browser.wait_until("document.querySelector('#decades tr')");
    assert_eq!(browser.text("#decades tr:last-child"), "Undated\t1\t1\t1");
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
    let server = study.serve_on(material);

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
    assert_eq!(
        browser.eval("document.querySelectorAll('img:not(figure > *)').length"),
        0
    );
    assert_eq!(browser.console_errors(), [""; 0]);

    let exported = server.exported();
    let row = exported.values().next().unwrap();
    assert!(row["note"].ends_with("@SUM(1) <img src=x>"));
    assert!(
        row.values().all(|cell| !cell.starts_with(['=', '@'])),
        "{row:?}"
    );
}
