//! Each view of the workbench, on the invented trials, at the widths of a desk and a phone.

use std::path::Path;

use oldbailey_browser::{Browser, key};
use oldbailey_corpus::DocumentReader;

use super::{choose, click, is_shown, open, press, wait_for_text, write};
use crate::study::{Material, Study, rows};

fn invented_trials() -> Material {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/sample");
    let reader = DocumentReader {
        keep_fields: true,
        ..DocumentReader::default()
    };
    let mut documents = reader.read(&[sample]).unwrap().documents;
    for document in &mut documents {
        // As the Proceedings' markup leaves it. Offsets come before it, so the spans still hold.
        document.text += "\nANN REED . I am sure";
    }
    Material {
        documents,
        invented: true,
        ..Material::default()
    }
}

/// Checks that the view on the screen says this, fits the window, and has had no error.
#[track_caller]
fn shows(browser: &Browser, words: &str) {
    browser.wait_until(&format!(
        "document.querySelector('main').innerText.includes({words:?})"
    ));
    assert_eq!(
        browser.eval("document.documentElement.scrollWidth <= innerWidth"),
        true,
        "{words}"
    );
    assert!(!is_shown(browser, "alert"), "{}", browser.text("#alert"));
}

fn saved(browser: &Browser, button: &str, name: &str) -> String {
    click(browser, button);
    String::from_utf8_lossy(&browser.downloaded(name)).into_owned()
}

fn search_and_read(browser: &Browser) {
    shows(browser, "What are you looking for?");
    assert_eq!(
        browser.eval(
            "[...document.querySelectorAll('button')].filter(it => it.checkVisibility()).length"
        ),
        1
    );
    write(browser, &format!("drunk* OR tipsy{}", key::ENTER));
    shows(browser, "48 documents");
    assert!(browser.text("#forms").contains("tipsy"));
    click(browser, "#over-time summary");
    assert!(saved(browser, "#over-time figure button", "drink-hits.svg").starts_with("<svg"));
    choose(browser, "#sort", "left");
    shows(browser, "he was very");

    click(browser, "#read-hits");
    shows(browser, "tried for");
    assert!(browser.text("#outcome").to_lowercase().contains("guilty"));
    assert_eq!(
        browser.eval("document.querySelector('#text .stray').getBoundingClientRect().width"),
        0
    );
    assert_eq!(
        browser
            .eval("document.getElementById('jump').getBoundingClientRect().bottom <= innerHeight"),
        true
    );
    press(browser, "mmmm");
    wait_for_text(browser, "tally", "4 found · 4 read");
    assert!(is_shown(browser, "tally") || is_shown(browser, "found"));
}

fn count_and_describe(browser: &Browser) {
    click(browser, "#to-tables");
    shows(browser, "It does not say how common the theme was");
    choose(browser, "[name=of]", "all");
    choose(browser, "[name=unit]", "charges");
    choose(browser, "[name=and]", "outcome");
    shows(browser, "Charges by decade and outcome");
    browser.wait_until("document.querySelector('#table img').naturalWidth > 0");
    assert!(
        saved(browser, "#table > .save", "drink-table.csv")
            .contains("decade,outcome,count,share,unit")
    );
    choose(browser, "[name=unit]", "trials");
    let count = browser.text("#table td a");
    click(browser, "#table td a");
    shows(browser, &format!("1820s, Guilty: {count} documents"));

    click(browser, "#to-words");
    choose(browser, "#words-of", "passages");
    shows(browser, "the marked passages of 4 finds");
    let keyword = browser.text("#keyword-list td a");
    click(browser, "#keyword-list td a");
    shows(browser, &format!("with \"{keyword}\""));
}

fn estimate(browser: &Browser) {
    click(browser, "#to-estimate");
    shows(browser, "After 300 reads, the interval");
    choose(browser, "#periods", "none");
    browser.eval("document.getElementById('reads').select()");
    write(browser, "4");
    shows(browser, "After 4 reads");
    click(browser, "#draw-sample");
    wait_for_text(browser, "left", "4 of 4 to go");
    assert_eq!(
        browser.eval("document.querySelectorAll('#text mark, #text .outlined').length"),
        0
    );
    press(browser, "nnnn");
    shows(browser, "this was the only sample drawn in the project");
    assert!(saved(browser, "#result figure button", "drink-estimate.svg").contains("How common"));
}

fn export_and_compare(browser: &Browser, study: &Study) {
    click(browser, "#to-export");
    shows(browser, "a ready footnote");
    let file = |format: &str| {
        saved(
            browser,
            &format!("[data-format={format}]"),
            &format!("drink-finds.{format}"),
        )
    };
    assert_eq!(file("ris").matches("TY  - CASE").count(), 4);
    assert_eq!(file("jsonl").lines().count(), 4);
    assert!(file("xlsx").starts_with("PK") && file("zip").contains("texts/i18"));
    let finds = file("csv");
    assert_eq!(rows(finds.as_bytes()).len(), 4);

    let theirs = study.folder().join("second.csv");
    std::fs::write(&theirs, finds.replacen(",yes,", ",no,", 1)).unwrap();
    click(browser, "#to-history");
    click(browser, "#to-compare");
    browser.type_into("#their-file", theirs.to_str().unwrap());
    shows(browser, "agree on 3 of the 4");
    assert_eq!(browser.text("#settle"), "1 disagreement to settle");
    click(browser, "#disagreements [value=theirs]");
    click(browser, "#settle");
    wait_for_text(browser, "found", "3");
}

fn from_a_search_to_an_article(width: u32, height: u32) {
    let (study, browser) = (Study::new(), Browser::start());
    let server = study.serve_on(invented_trials());
    browser.set_viewport(width, height);
    open(&browser, &server);
    search_and_read(&browser);
    count_and_describe(&browser);
    estimate(&browser);
    export_and_compare(&browser, &study);
    assert_eq!(browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium"]
fn at_a_desk() {
    from_a_search_to_an_article(1280, 900);
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone() {
    from_a_search_to_an_article(360, 740);
}
