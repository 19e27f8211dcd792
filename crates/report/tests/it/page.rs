//! A report's page, open in Chromium.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use oldbailey_browser::Browser;
use oldbailey_eval::Matrix;
use oldbailey_report::{Provenance, Report};
use serde_json::json;
use tempfile::TempDir;

use crate::made_up;

pub(crate) struct Page {
    pub(crate) browser: Browser,
    url: String,
    pub(crate) files: BTreeMap<String, String>,
    folder: TempDir,
}

impl Page {
    pub(crate) fn open(matrix: &Matrix, provenance: &Provenance, address: &str) -> Self {
        Self::of_report(&Report::new(matrix, provenance), address)
    }

    pub(crate) fn of_report(report: &Report, address: &str) -> Self {
        let files = made_up::files(report);
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("report.html");
        fs::write(&path, &files["report.html"]).unwrap();
        let (browser, url) = (Browser::start(), format!("file://{}", path.display()));
        browser.open(&format!("{url}{address}"));
        Self {
            browser,
            url,
            files,
            folder,
        }
    }

    /// What follows the file's name in the address.
    pub(crate) fn address(&self) -> String {
        serde_json::from_value(self.browser.eval("location.search + location.hash")).unwrap()
    }

    /// Opens an address afresh, as someone who was sent it would.
    pub(crate) fn visit(&self, address: &str) {
        self.browser.open("about:blank");
        self.browser.open(&format!("{}{address}", self.url));
    }

    pub(crate) fn tap(&self, x: f64, y: f64) {
        let finger = json!({
            "type": "pointer",
            "id": "finger",
            "parameters": {"pointerType": "touch"},
            "actions": [
                {"type": "pointerMove", "x": x as i64, "y": y as i64},
                {"type": "pointerDown", "button": 0},
                {"type": "pointerUp", "button": 0},
            ],
        });
        self.browser.post("actions", json!({"actions": [finger]}));
    }

    /// Prints to a PDF file, on paper of this many centimetres.
    pub(crate) fn print(&self, width: f64, height: f64) -> PathBuf {
        // Shrinking would hide a layout that is too wide.
        let options = json!({"page": {"width": width, "height": height}, "shrinkToFit": false});
        let pdf = self.browser.post("print", options);
        let path = self.folder.path().join("printed.pdf");
        fs::write(
            &path,
            BASE64_STANDARD.decode(pdf.as_str().unwrap()).unwrap(),
        )
        .unwrap();
        path
    }

    pub(crate) fn wait_for_text(&self, selector: &str, text: &str) {
        self.browser.wait_until(&format!(
            "document.querySelector({selector:?})?.textContent.includes({text:?})"
        ));
    }

    pub(crate) fn wait_for_cell(&self, title: &str) {
        self.wait_for_text("dialog[open] h3", title);
    }

    pub(crate) fn wait_for_close(&self) {
        self.browser
            .wait_until("!document.querySelector('dialog').open");
    }

    pub(crate) fn texts(&self, selector: &str) -> Vec<String> {
        let script =
            format!("[...document.querySelectorAll({selector:?})].map(e => e.textContent)");
        serde_json::from_value(self.browser.eval(&script)).unwrap()
    }

    pub(crate) fn matrix_csv(&self) -> Vec<BTreeMap<String, String>> {
        let reader = csv::Reader::from_reader(self.files["matrix.csv"].as_bytes());
        reader.into_deserialize().map(Result::unwrap).collect()
    }

    pub(crate) fn assert_quiet(&self) {
        assert_eq!(self.browser.console_errors(), [""; 0]);
        let requests = self.browser.requests();
        assert!(
            matches!(&requests[..], [only] if *only == self.url),
            "{requests:?}"
        );
    }
}
