//! The page, in Chromium.

mod addresses;
mod haste;
mod marking;
mod page;
mod undo;
mod views;

use std::thread;
use std::time::Duration;

use oldbailey_browser::Browser;

use crate::study::{Reader, Study};

/// As little as a quick reader spends on a document.
const GLANCE: Duration = Duration::from_millis(350);

fn settle(browser: &Browser) {
    browser.wait_until("document.body.ariaBusy === 'false'");
}

fn open(browser: &Browser, server: &Reader) {
    browser.open(&server.url());
    settle(browser);
}

/// Presses each key a glance after the one before has had its effect, as a reader would.
fn press(browser: &Browser, keys: &str) {
    for key in keys.chars() {
        thread::sleep(GLANCE);
        browser.press(&key.to_string());
        settle(browser);
    }
}

fn click(browser: &Browser, selector: &str) {
    thread::sleep(GLANCE);
    browser.click(selector);
    settle(browser);
}

/// Types into the box that has the focus.
fn write(browser: &Browser, text: &str) {
    browser.press(text);
    settle(browser);
}

/// Chooses an option of a list, as a reader would with the mouse.
fn choose(browser: &Browser, select: &str, value: &str) {
    click(browser, &format!("{select} option[value='{value}']"));
}

fn wait_for_text(browser: &Browser, id: &str, text: &str) {
    browser.wait_until(&format!(
        "document.getElementById('{id}').textContent === '{text}'"
    ));
}

fn is_shown(browser: &Browser, id: &str) -> bool {
    browser.eval(&format!(
        "document.getElementById('{id}').checkVisibility()"
    )) == true
}

/// A project with one find, `d0`, whose suggestions are on the screen.
struct Sitting {
    browser: Browser,
    server: Reader,
    study: Study,
}

impl Sitting {
    fn begin() -> Self {
        let (study, browser) = (Study::new(), Browser::start());
        let server = study.serve();
        server.mark("d0", "relevant");
        open(&browser, &server);
        Self {
            browser,
            server,
            study,
        }
    }
}

/// Each decided document's id and verdict, such as `d0 yes`.
fn decisions(server: &Reader) -> Vec<String> {
    let mut decisions = Vec::new();
    for (id, row) in server.exported() {
        if row["skipped"] == "yes" {
            decisions.push(format!("{id} skipped"));
        } else if !row["relevant"].is_empty() {
            decisions.push(format!("{id} {}", row["relevant"]));
        }
    }
    decisions
}
