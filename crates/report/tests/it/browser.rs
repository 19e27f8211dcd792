//! The page, in real Chromium.

use fastrand::Rng;
use oldbailey_browser::key;
use oldbailey_eval::{CurveKind, Period};
use oldbailey_report::{Provenance, Report};
use serde_json::json;

use crate::made_up::{self, HOSTILE, LEARNERS, provenance};
use crate::page::Page;

/// Whether a figure on the page is a value of `matrix.csv`, rounded to the digits shown.
fn agrees(shown: &str, exact: &str) -> bool {
    let figure = shown.split(' ').next().unwrap();
    if figure == "–" {
        return exact.is_empty();
    }
    let scale = if figure.ends_with('%') { 100.0 } else { 1.0 };
    let digits = figure.replace([',', '%'], "");
    let places = digits
        .split_once('.')
        .map_or(0, |(_, decimals)| decimals.len());
    let gap = digits.parse::<f64>().unwrap() - exact.parse::<f64>().unwrap() * scale;
    gap.abs() <= 0.51 / 10_f64.powi(places as i32)
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_chosen_cell_shows_the_numbers_of_the_matrix() {
    let page = Page::open(
        &made_up::random(&mut Rng::with_seed(4), &LEARNERS, 3, 4),
        &provenance(),
        "",
    );
    page.browser.click(".links a[href='#1790s:theft/kind2']");
    page.wait_for_cell("theft/kind2, 1790s");

    let columns = page.texts("#cell .counts thead th");
    let mut rows = page.matrix_csv();
    rows.retain(|row| row["period"] == "1790s" && row["offence"] == "theft/kind2");
    let shown = page.texts("#cell .counts tbody tr > *");
    assert_eq!((rows.len(), shown.len()), (9, 9 * 12));
    for (row, shown) in rows.iter().zip(shown.chunks(12)) {
        assert_eq!(shown[0], row["learner"]);
        for (column, shown) in columns.iter().zip(shown).skip(1) {
            let exact = &row[&column.to_lowercase().replace([' ', '-'], "_")];
            assert!(agrees(shown, exact), "{column}: {shown} is not {exact}");
        }
    }
    let labels = page.texts("#cell .labels text");
    assert!(
        LEARNERS
            .iter()
            .all(|learner| labels.iter().any(|label| label == learner))
    );
    assert_eq!(page.texts("#cell .words li"), ["kettle", "by night"]);
    assert_eq!(
        page.texts("#cell .trials a[href^='https://example.org/record/']"),
        ["t1", "t2"]
    );
    assert!(page.browser.text("#cell .credit").contains("CC BY-NC 4.0"));
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_heat_map_follows_the_learner_and_the_measure() {
    let page = Page::open(&made_up::small(), &provenance(), "");
    page.wait_for_text("#map", "F1 of nbsvm");
    let rows = page.matrix_csv();
    for (learner, name, measure, title) in [
        (1, "tfidf", "f1", "F1"),
        (1, "tfidf", "error_rate", "Error rate"),
        (0, "no", "precision", "Precision"),
    ] {
        page.browser
            .click(&format!("#learner option[value='{learner}']"));
        page.browser
            .click(&format!("#measure option[value='{measure}']"));
        page.wait_for_text("#map", &format!("{title} of {name}"));
        page.wait_for_text("#history", &format!("How well {name} finds it"));
        for row in rows.iter().filter(|row| row["learner"] == name) {
            let under_the_link = format!(
                "(link => [...document.querySelectorAll('#map .scores text')].find(text => {{
                    const box = text.getBoundingClientRect();
                    return box.left > link.left && box.right < link.right
                        && box.top > link.top && box.bottom < link.bottom;
                }}).textContent)(document.querySelector(`.links a[href='#{}:{}']`).getBoundingClientRect())",
                row["period"], row["offence"]
            );
            let shown = page
                .browser
                .eval(&under_the_link)
                .as_str()
                .unwrap()
                .to_owned();
            let shown = if shown == "–" { shown } else { shown + "%" };
            assert!(
                agrees(&shown, &row[measure]),
                "{shown} for the {measure} of {row:?}"
            );
        }
    }
    page.browser.click("#offence option[value='kill/murder']");
    page.wait_for_text("#history", "Murder over time");
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_keyboard_reaches_opens_and_leaves_a_cell() {
    let page = Page::open(&made_up::small(), &provenance(), "");
    page.browser.type_into("#learner", key::DOWN);
    page.wait_for_text("#map", "F1 of tfidf");
    // Past the measure and the map's own button, to the first cell: murder in the 1780s.
    page.browser.press(
        &[
            key::TAB,
            key::TAB,
            key::TAB,
            key::DOWN,
            key::DOWN,
            key::RIGHT,
            key::ENTER,
        ]
        .concat(),
    );
    page.wait_for_cell("Burglary, 1790s");
    for _ in 0..15 {
        page.browser.press(key::TAB);
        assert_eq!(
            page.browser
                .eval("document.activeElement.matches('dialog *')"),
            true
        );
    }
    // Shift+Tab from the first control goes to the end of the page, and must come round.
    page.browser
        .eval("document.querySelector('footer a').focus()");
    assert_eq!(
        page.browser
            .eval("document.activeElement.matches('#cell-history .save')"),
        true
    );
    page.browser.type_into("#close", key::ESCAPE);
    page.wait_for_close();
    page.browser
        .press(&[key::LEFT, key::UP, key::ENTER].concat());
    page.wait_for_cell("Theft, 1780s");
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_cell_has_an_address_and_the_back_button_works() {
    let page = Page::open(&made_up::small(), &provenance(), "#1790s:theft/burglary");
    page.wait_for_cell("Burglary, 1790s");
    page.wait_for_text("#cell-history", "Burglary over time");
    page.browser.click("#cell-periods a");
    page.wait_for_cell("Burglary, 1780s");
    page.browser.click("#close");
    page.wait_for_close();
    assert_eq!(page.browser.eval("location.hash"), "");
    page.browser.eval("history.back()");
    page.wait_for_cell("Burglary, 1780s");

    page.browser.eval("location.hash = '1790s:kill/murder'");
    page.wait_for_text("#status", "was not scored");
    assert_eq!(page.browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_saved_plot_is_the_same_as_the_file() {
    let page = Page::open(&made_up::small(), &provenance(), "");
    for (button, saved, file) in [
        ("#map .save", "heat-map-nbsvm-f1.svg", "heat-map.svg"),
        (
            "#history .save",
            "over-time-theft-burglary-nbsvm.svg",
            "over-time.svg",
        ),
        (
            "#featured .save",
            "turkel-1790s-theft-burglary.svg",
            "turkel.svg",
        ),
    ] {
        page.browser.click(button);
        let saved = String::from_utf8(page.browser.downloaded(saved)).unwrap();
        let nodes = |svg| {
            let document = roxmltree::Document::parse(svg).unwrap();
            let describe = |node: roxmltree::Node| {
                let attributes = Vec::from_iter(node.attributes().map(|a| (a.name(), a.value())));
                format!("{:?} {attributes:?} {:?}", node.tag_name(), node.text())
            };
            document.descendants().map(describe).collect::<Vec<_>>()
        };
        assert_eq!(nodes(&saved), nodes(&page.files[file]));
    }
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn hostile_text_appears_as_text() {
    let (matrix, provenance) = made_up::hostile();
    let page = Page::open(&matrix, &provenance, "");
    page.browser.click(".links a:last-of-type");
    page.wait_for_cell("=</script><script>alert(\"x\")</script>'&<img src=x>");
    page.wait_for_text("#cell-history", "=</script>");
    for selector in [
        "#cell blockquote",
        "#cell .words li",
        "#cell .source",
        "#ranking b",
        "footer code",
    ] {
        assert!(page.texts(selector)[0].starts_with(HOSTILE), "{selector}");
    }
    assert_eq!(page.texts("img, a[href^=javascript]"), [""; 0]);
    assert_eq!(page.texts("script:not([type])").len(), 1);
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn one_cell_with_one_learner_and_no_hits_is_shown_outright() {
    let mut matrix = made_up::one_cell(&["no"], &[(0, 0)]);
    matrix.periods[0].cells[0].detail = None;
    let page = Page::open(
        &matrix,
        &Provenance {
            invented: true,
            ..provenance()
        },
        "",
    );
    assert!(page.browser.text("header").contains("invented sample"));
    assert_eq!(page.browser.text("#featured h3"), "Simple larceny, 1780s");
    assert_eq!(
        page.texts(".counts td")[..6],
        ["0", "400", "0", "1,600", "0.0%", "– "]
    );
    assert!(!page.browser.text("body").contains("NaN"));
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn nothing_spills_sideways_on_a_phone() {
    let mut matrix = made_up::random(&mut Rng::with_seed(5), &LEARNERS, 13, 3);
    matrix.curves = vec![made_up::curve(CurveKind::Learning, "theft/kind1", "nbsvm")];
    let page = Page::open(&matrix, &provenance(), "");
    page.browser.set_viewport(340, 700);
    let fits = |selector| {
        page.browser.eval(&format!(
            "(e => e.scrollWidth <= e.clientWidth)(document.querySelector('{selector}'))"
        ))
    };
    assert_eq!(fits("html"), true);
    page.browser.click(".links a[href='#1780s:theft/kind1']");
    page.wait_for_text("#cell", "Learning curve");
    assert_eq!(fits("dialog"), true);
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_address_keeps_the_learner_the_measure_and_the_offence() {
    let page = Page::open(&made_up::small(), &provenance(), "");
    page.browser.click("#learner option[data-name=tfidf]");
    page.browser.click("#measure option[value=recall]");
    page.browser.click("#offence option[value='kill/murder']");
    // Neither the contents nor a visit to a cell may drop them.
    page.browser.click("header nav a[href='#heat-map']");
    page.browser.click(".links a[href='#1790s:theft/burglary']");
    page.wait_for_cell("Burglary, 1790s");
    let with_cell = page.address();
    page.browser.click("#close");
    page.wait_for_close();

    page.browser.post("refresh", json!({}));
    page.wait_for_text("#map", "Recall of tfidf");
    page.wait_for_text("#history", "Murder over time");
    assert!(
        page.browser
            .text("#meaning")
            .starts_with("Of the trials that have")
    );

    page.visit(&with_cell);
    page.wait_for_cell("Burglary, 1790s");
    page.wait_for_text("#cell-history", "How well tfidf finds it");
    page.wait_for_text("#map", "Recall of tfidf");

    page.visit("?learner=words&measure=precision");
    page.wait_for_text("#status", "no learner called “words”");
    page.wait_for_text("#map", "Precision of nbsvm");
    assert_eq!(page.browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn an_address_opens_however_it_was_escaped() {
    let page = Page::open(&made_up::small(), &provenance(), "");
    for address in ["#1790s%3Atheft/burglary", "#1790s%3atheft%2Fburglary"] {
        page.visit(address);
        page.wait_for_cell("Burglary, 1790s");
        page.wait_for_text("#cell-periods [aria-current]", "1790s");
    }
    page.visit("#1790s:theft%");
    page.wait_for_text("#status", "was not scored");

    let matrix = made_up::one_cell(&["words"], &[(10, 10)]);
    let page = Page::open(&matrix, &provenance(), "#1780s%3Atheft%2FsimpleLarceny");
    page.browser.wait_until("scrollY > 0");
    page.visit("#1790s:theft/simpleLarceny");
    page.wait_for_text("#status", "was not scored");
    assert_eq!(page.browser.console_errors(), [""; 0]);
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_featured_cell_from_outside_the_matrix_opens_by_its_address() {
    let (matrix, provenance) = (made_up::small(), provenance());
    let cell = made_up::cell("theft/simpleLarceny", 400, &[(0, 0), (100, 7), (300, 50)]);
    let report = Report::new(&matrix, &provenance).with_featured(Period::TURKEL, &cell, 2000);
    let page = Page::of_report(&report, "#1834-11-24/1839-12-31:theft/simpleLarceny");
    page.wait_for_cell("Simple larceny, 24 Nov 1834 to 31 Dec 1839");
    assert!(
        page.browser
            .text("#cell .finding")
            .contains("found 300 of the 400")
    );
    assert_eq!(
        page.browser
            .eval("document.querySelector('#status').hidden"),
        true
    );
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn escape_returns_to_the_same_place_however_far_tab_has_gone() {
    let matrix = made_up::random(&mut Rng::with_seed(6), &LEARNERS, 3, 40);
    let page = Page::open(&matrix, &provenance(), "");
    let place = || {
        page.browser
            .eval("[scrollY, document.activeElement.getAttribute('href')]")
    };
    for opener in [".links a[href='#1790s:theft/kind8']", "#history-periods a"] {
        for tabs in [0, 9, 10, 11, 12, 30] {
            page.browser
                .eval(&format!("document.querySelector({opener:?}).focus()"));
            let before = place();
            assert!(before[0].as_f64().unwrap() > 0.0 && before[1].is_string());
            page.browser.press(key::ENTER);
            page.wait_for_cell("theft/kind");
            page.browser.press(&(key::TAB.repeat(tabs) + key::ESCAPE));
            page.wait_for_close();
            assert_eq!(place(), before, "after {tabs} tabs");
        }
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn on_a_phone_a_name_does_not_open_the_cell_that_has_scrolled_beneath_it() {
    let matrix = made_up::random(&mut Rng::with_seed(5), &LEARNERS, 20, 3);
    let page = Page::open(&matrix, &provenance(), "");
    page.browser.set_viewport(360, 700);
    let name = "document.querySelector('.names text:last-of-type')";
    page.browser
        .eval(&format!("{name}.scrollIntoView({{block: 'center'}})"));
    page.browser
        .eval("document.querySelector('#heat-map .scrolls').scrollLeft = 250");
    let name = page
        .browser
        .eval(&format!("{name}.getBoundingClientRect().toJSON()"));
    let y = name["y"].as_f64().unwrap() + 5.0;

    page.tap(name["x"].as_f64().unwrap() + 20.0, y);
    assert_eq!(page.address(), "");
    page.tap(300.0, y);
    page.wait_for_cell("theft/kind2");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_cell_in_which_nothing_was_found_names_no_best_learner_and_lists_no_noise() {
    let mut matrix = made_up::small();
    matrix.periods[0].cells[0] = made_up::cell("kill/murder", 20, &[(0, 0), (0, 3), (0, 1)]);
    let page = Page::open(&matrix, &provenance(), "#1780s:kill/murder");
    page.wait_for_text("#cell .finding", "No learner found any of the 20 trials");
    assert_eq!(
        page.texts("#cell :is(.words, .trials, .true-offences, .best)"),
        [""; 0]
    );
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn the_first_screen_gives_the_result_and_its_limit() {
    let page = Page::open(&made_up::small(), &provenance(), "");
    let headline = page.browser.text("#headline");
    assert!(
        headline.contains("F1 of 95.7%, but it could read the charge"),
        "{headline}"
    );
    for (width, height) in [(1280, 720), (360, 640)] {
        page.browser.set_viewport(width, height);
        let bottom = "document.querySelector('#headline').getBoundingClientRect().bottom";
        assert_eq!(page.browser.eval(&format!("{bottom} <= innerHeight")), true);
    }
}
