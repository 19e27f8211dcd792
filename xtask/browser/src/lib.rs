//! Drives headless Chromium for the tests of the workspace's pages.
//!
//! It needs `chromedriver` and Chromium on the `PATH`. As befits a test, whatever goes wrong is a
//! panic that names the cause. Elements are named by CSS selectors.
//!
//! ```no_run
//! use oldbailey_browser::{Browser, key};
//!
//! let browser = Browser::start();
//! browser.open("http://127.0.0.1:8080/");
//! browser.type_into("#search", &format!("watch{}", key::ENTER));
//! browser.wait_until("document.querySelector('article')");
//! assert!(browser.text("article").contains("watch"));
//! assert!(browser.console_errors().is_empty());
//! ```

mod driver;
mod pointer;
mod rhythm;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::Driver;

/// WebDriver's codes for keys that have no character.
#[expect(missing_docs, reason = "the names say it all")]
pub mod key {
    pub const TAB: &str = "\u{e004}";
    pub const ENTER: &str = "\u{e007}";
    pub const SHIFT: &str = "\u{e008}";
    pub const ESCAPE: &str = "\u{e00c}";
    pub const LEFT: &str = "\u{e012}";
    pub const UP: &str = "\u{e013}";
    pub const RIGHT: &str = "\u{e014}";
    pub const DOWN: &str = "\u{e015}";
}

const FLAGS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// One Chromium window with a fresh profile, closed when dropped.
pub struct Browser {
    driver: Driver,
    session: String,
    /// Holds the profile and the downloads. It comes last so that it outlives the browser.
    home: TempDir,
}

impl Browser {
    /// Starts Chromium, with a window of 1280 by 900 pixels.
    pub fn start() -> Self {
        let home = TempDir::new().expect("a temporary folder");
        let mut args = FLAGS.map(String::from).to_vec();
        args.push(format!(
            "--user-data-dir={}",
            home.path().join("profile").display()
        ));
        if owned_by_root(home.path()) {
            args.push("--no-sandbox".into());
        }
        let capabilities = json!({
            "goog:loggingPrefs": {"browser": "SEVERE", "performance": "ALL"},
            "goog:chromeOptions": {
                "args": args,
                "prefs": {
                    "download.default_directory": home.path(),
                    // A fresh profile would otherwise open on a search engine's page.
                    "session": {"restore_on_startup": 4, "startup_urls": ["about:blank"]},
                },
            },
        });
        let driver = Driver::start();
        let session = driver.post(
            "/session",
            &json!({"capabilities": {"alwaysMatch": capabilities}}),
        );
        let session = session["sessionId"]
            .as_str()
            .expect("a session id")
            .to_owned();
        let browser = Self {
            driver,
            session,
            home,
        };
        browser.set_viewport(1280, 900);
        browser.requests();
        browser
    }

    /// Goes to `url`, and waits for it to load.
    #[track_caller]
    pub fn open(&self, url: &str) {
        self.post("url", json!({"url": url}));
    }

    /// The value of a JavaScript expression; a promise is awaited.
    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        self.post(
            "execute/sync",
            json!({"script": format!("return ({expression})"), "args": []}),
        )
    }

    /// Waits for a JavaScript expression to be truthy.
    #[track_caller]
    pub fn wait_until(&self, expression: &str) {
        let truthy = format!("Boolean({expression})");
        wait_for(expression, || (self.eval(&truthy) == true).then_some(()));
    }

    /// The text that an element shows.
    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        let text = self.eval(&format!(
            "(e => e.innerText ?? e.textContent)(document.querySelector({}))",
            json!(selector)
        ));
        text.as_str().expect("an element has text").to_owned()
    }

    /// Clicks an element with the mouse. It must be visible.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.post(&format!("element/{}/click", self.find(selector)), json!({}));
    }

    /// Gives an element the focus and types `keys`.
    #[track_caller]
    pub fn type_into(&self, selector: &str, keys: &str) {
        self.post(
            &format!("element/{}/value", self.find(selector)),
            json!({"text": keys}),
        );
    }

    /// Presses `keys` in turn, wherever the focus is.
    #[track_caller]
    pub fn press(&self, keys: &str) {
        self.send_strokes(&strokes(keys));
    }

    /// The same, while Shift is held down.
    #[track_caller]
    pub fn press_with_shift(&self, keys: &str) {
        let mut all = strokes(key::SHIFT);
        all.splice(1..1, strokes(keys));
        self.send_strokes(&all);
    }

    #[track_caller]
    fn send_strokes(&self, strokes: &[Value]) {
        self.post(
            "actions",
            json!({"actions": [{"type": "key", "id": "keys", "actions": strokes}]}),
        );
    }

    /// Sets the size of the page, in CSS pixels.
    pub fn set_viewport(&self, width: u32, height: u32) {
        let params =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", params);
    }

    /// Waits for the page to save a file called `name`, and takes it.
    #[track_caller]
    pub fn downloaded(&self, name: &str) -> Vec<u8> {
        let path = self.home.path().join(name);
        // Chromium reserves the name with an empty file, and then moves the download onto it.
        let bytes = wait_for(name, || {
            fs::read(&path).ok().filter(|bytes| !bytes.is_empty())
        });
        fs::remove_file(path).expect("the download is ours to remove");
        bytes
    }

    /// The errors that reached the console since the last call.
    pub fn console_errors(&self) -> Vec<String> {
        self.log("browser")
    }

    /// The addresses requested since the last call, without `data:` and `blob:` ones.
    pub fn requests(&self) -> Vec<String> {
        let events = self.log("performance").into_iter();
        events
            .filter_map(|event| serde_json::from_str::<Value>(&event).ok())
            .filter(|event| event["message"]["method"] == "Network.requestWillBeSent")
            .filter_map(|event| {
                event["message"]["params"]["request"]["url"]
                    .as_str()
                    .map(String::from)
            })
            .filter(|url| !url.starts_with("data:") && !url.starts_with("blob:"))
            .collect()
    }

    fn log(&self, kind: &str) -> Vec<String> {
        let entries = self.post("se/log", json!({"type": kind}));
        let entries = entries.as_array().expect("a log is a list").iter();
        entries
            .filter_map(|entry| entry["message"].as_str().map(String::from))
            .collect()
    }

    #[track_caller]
    fn find(&self, selector: &str) -> String {
        let found = self.post(
            "element",
            json!({"using": "css selector", "value": selector}),
        );
        found["element-6066-11e4-a52e-4f735466cecf"]
            .as_str()
            .expect("an element id")
            .to_owned()
    }

    /// Sends any command of the DevTools protocol.
    #[track_caller]
    pub fn devtools(&self, command: &str, params: Value) -> Value {
        self.post(
            "goog/cdp/execute",
            json!({"cmd": command, "params": params}),
        )
    }

    /// Sends any WebDriver command to the session, such as `print`.
    #[track_caller]
    pub fn post(&self, command: &str, body: Value) -> Value {
        self.driver
            .post(&format!("/session/{}/{command}", self.session), &body)
    }
}

/// Each key going down and coming up.
fn strokes(keys: &str) -> Vec<Value> {
    keys.chars()
        .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key})))
        .collect()
}

#[track_caller]
fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Chromium refuses to run its sandbox as root. A folder that we just made shows who we are.
#[cfg(unix)]
fn owned_by_root(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    folder.metadata().is_ok_and(|metadata| metadata.uid() == 0)
}

#[cfg(not(unix))]
fn owned_by_root(_: &Path) -> bool {
    false
}
