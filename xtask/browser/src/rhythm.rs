//! Keys and clicks with a person's timing.
//!
//! Each event is stamped with the moment at which it is due, so the page sees the same rhythm
//! however busy the machine is.

use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::json;

use crate::Browser;

/// Typical of a keyboard: the wait before a held key repeats, and then the time between repeats.
const REPEAT_DELAY: Duration = Duration::from_millis(500);
const REPEAT_INTERVAL: Duration = Duration::from_millis(33);

impl Browser {
    /// Types `text` wherever the focus is, with `interval` from one key to the next.
    pub fn type_at(&self, text: &str, interval: Duration) {
        let mut due = SystemTime::now();
        for character in text.chars() {
            self.key_event("keyDown", character, false, due);
            self.key_event("keyUp", character, false, due);
            due += interval;
        }
    }

    /// Holds a character's key down until it has repeated `repeats` times.
    pub fn hold(&self, character: char, repeats: u32) {
        let mut due = SystemTime::now();
        self.key_event("keyDown", character, false, due);
        due += REPEAT_DELAY;
        for _ in 0..repeats {
            self.key_event("keyDown", character, true, due);
            due += REPEAT_INTERVAL;
        }
        self.key_event("keyUp", character, false, due);
    }

    /// Clicks twice, `interval` apart, where the middle of an element is at first.
    #[track_caller]
    pub fn double_click(&self, selector: &str, interval: Duration) {
        let place = self.middle_of(selector);
        let mut due = SystemTime::now();
        for count in [1, 2] {
            for kind in ["mousePressed", "mouseReleased"] {
                let event = json!({
                    "type": kind,
                    "x": place["x"],
                    "y": place["y"],
                    "button": "left",
                    "clickCount": count,
                    "timestamp": wait_for_moment(due),
                });
                self.devtools("Input.dispatchMouseEvent", event);
            }
            due += interval;
        }
    }

    fn key_event(&self, kind: &str, character: char, is_repeat: bool, due: SystemTime) {
        let event = json!({
            "type": kind,
            "key": character,
            "text": character,
            "autoRepeat": is_repeat,
            "timestamp": wait_for_moment(due),
        });
        self.devtools("Input.dispatchKeyEvent", event);
    }
}

/// Sleeps until `moment`, and returns it in seconds since 1970.
fn wait_for_moment(moment: SystemTime) -> f64 {
    thread::sleep(moment.duration_since(SystemTime::now()).unwrap_or_default());
    let since_1970 = moment.duration_since(UNIX_EPOCH);
    since_1970.expect("the clock is set").as_secs_f64()
}
