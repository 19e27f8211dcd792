//! The page on paper: printed to PDF by Chromium, and read back by `pdftotext`.

use std::process::Command;

use fastrand::Rng;
use oldbailey_eval::Matrix;

use crate::made_up::{self, LEARNERS, provenance};
use crate::page::Page;

/// A4 and Letter, in centimetres.
const PAPERS: [[f64; 2]; 2] = [[21.0, 29.7], [21.59, 27.94]];

/// As large as the whole Proceedings: 25 decades, and 73 rows in the heat map.
fn large() -> Matrix {
    made_up::random(&mut Rng::with_seed(7), &LEARNERS, 25, 70)
}

/// Each sheet's lines, with single spaces between their words.
fn printed(page: &Page, [width, height]: [f64; 2]) -> Vec<String> {
    let pdf = page.print(width, height);
    let mut command = Command::new("pdftotext");
    let output = command.arg("-layout").arg(pdf).arg("-").output();
    let text = String::from_utf8(output.expect("pdftotext runs").stdout).unwrap();
    let squeezed = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    text.split_terminator('\u{c}')
        .map(|sheet| Vec::from_iter(sheet.lines().map(squeezed)).join("\n"))
        .collect()
}

/// Checks that every row of the counts table within `selector` is on paper once, to its last column.
fn assert_counts_are_whole(page: &Page, selector: &str, text: &str) {
    let cells = page.texts(&format!("{selector} .counts tbody tr > *"));
    assert_eq!(cells.len(), 9 * 12);
    for row in cells.chunks(12) {
        // The intervals go on a line of their own.
        let figures = row.iter().map(|cell| cell.split(' ').next().unwrap());
        let line = Vec::from_iter(figures).join(" ");
        assert_eq!(text.matches(&line).count(), 1, "{line} in:\n{text}");
    }
}

fn assert_no_controls(text: &str) {
    for control in [
        "Save as SVG",
        "Close",
        "Open a cell",
        "Choose a cell",
        "By keyboard",
        "scrolls sideways",
        "More on the measures",
    ] {
        assert!(!text.contains(control), "{control} in:\n{text}");
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and pdftotext"]
fn the_page_prints_whole_and_without_its_controls() {
    let page = Page::open(&large(), &provenance(), "?measure=recall");
    page.wait_for_text("#map", "Recall of");
    // The menus stick to the top of the screen while the map scrolls past.
    page.browser
        .eval("document.querySelector('#heat-map .save').scrollIntoView()");
    for paper in PAPERS {
        let sheets = printed(&page, paper);
        let text = sheets.join("\n");
        assert_counts_are_whole(&page, "#featured", &text);
        assert_no_controls(&text);
        assert!(!text.contains("Learner Measure"));
        assert_eq!(text.matches("How to read this").count(), 1);

        let map = sheets.iter().find(|it| it.contains("Recall of")).unwrap();
        assert!(
            map.contains("Every offence, 1780s to 2020s\n") && map.contains("Data: Old Bailey")
        );
        for offence in 0..70 {
            let name = format!("theft/kind{offence} ");
            let row = map.lines().find(|line| line.starts_with(&name));
            assert_eq!(
                row.map(|it| it.split(' ').count()),
                Some(1 + 25),
                "{name} in:\n{map}"
            );
        }
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and pdftotext"]
fn an_open_cell_prints_once_and_by_itself() {
    let page = Page::open(&large(), &provenance(), "#1790s:theft/kind2");
    page.wait_for_cell("theft/kind2, 1790s");
    page.browser
        .eval("document.querySelector('dialog').scrollTop = 400");
    for paper in PAPERS {
        let sheets = printed(&page, paper);
        let text = sheets.join("\n");
        assert!(
            sheets.len() <= 3 && text.starts_with("theft/kind2, 1790s"),
            "{text}"
        );
        assert_counts_are_whole(&page, "#cell", &text);
        assert_no_controls(&text);
        for once in [
            "are tagged",
            "t1 ·",
            "t2 ·",
            "CC BY-NC 4.0",
            "This offence over time",
        ] {
            assert_eq!(text.matches(once).count(), 1, "{once} in:\n{text}");
        }
        assert!(!text.contains("Finding offences"));
    }
}
