//! The page, in real Chromium.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;
use oldbailey_browser::{Browser, key};
use oldbailey_eval::{CurveKind, Matrix};
use oldbailey_report::{Provenance, Report};
use tempfile::TempDir;

use crate::made_up::{self, HOSTILE, LEARNERS, provenance};

struct Page {
    browser: Browser,
    url: String,
    files: BTreeMap<String, String>,
    _folder: TempDir,
}

impl Page {
    fn open(matrix: &Matrix, provenance: &Provenance, address: &str) -> Self {
        let files = made_up::files(&Report::new(matrix, provenance));
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("report.html");
        fs::write(&path, &files["report.html"]).unwrap();
        let (browser, url) = (Browser::start(), format!("file://{}", path.display()));
        browser.open(&format!("{url}{address}"));
        Self {
            browser,
            url,
            files,
            _folder: folder,
        }
    }

    fn wait_for_text(&self, selector: &str, text: &str) {
        self.browser.wait_until(&format!(
            "document.querySelector({selector:?})?.textContent.includes({text:?})"
        ));
    }

    fn wait_for_cell(&self, title: &str) {
        self.wait_for_text("dialog[open] h3", title);
    }

    fn wait_for_close(&self) {
        self.browser
            .wait_until("!document.querySelector('dialog').open");
    }

    fn texts(&self, selector: &str) -> Vec<String> {
        let script =
            format!("[...document.querySelectorAll({selector:?})].map(e => e.textContent)");
        serde_json::from_value(self.browser.eval(&script)).unwrap()
    }

    fn matrix_csv(&self) -> Vec<BTreeMap<String, String>> {
        let reader = csv::Reader::from_reader(self.files["matrix.csv"].as_bytes());
        reader.into_deserialize().map(Result::unwrap).collect()
    }

    fn assert_quiet(&self) {
        assert_eq!(self.browser.console_errors(), [""; 0]);
        let requests = self.browser.requests();
        assert!(
            matches!(&requests[..], [only] if *only == self.url),
            "{requests:?}"
        );
    }
}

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
                .eval("document.activeElement.matches('dialog *, body')"),
            true
        );
    }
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
