//! A mouse that selects words, and a finger that taps.

use serde_json::{Value, json};

use crate::Browser;

impl Browser {
    /// Drags the mouse from the start of the words `from` to the end of the words `to`. Each must
    /// be on the screen, within one text node of an element.
    #[track_caller]
    pub fn drag_over(&self, selector: &str, from: &str, to: &str) {
        let start = self.ends_of(selector, from)["start"].take();
        let end = self.ends_of(selector, to)["end"].take();
        for (kind, place) in [
            ("mousePressed", &start),
            ("mouseMoved", &end),
            ("mouseReleased", &end),
        ] {
            let event = json!({
                "type": kind,
                "x": place["x"],
                "y": place["y"],
                "button": "left",
                "buttons": 1,
                "clickCount": 1,
            });
            self.devtools("Input.dispatchMouseEvent", event);
        }
    }

    /// Touches the middle of an element with a finger.
    #[track_caller]
    pub fn tap(&self, selector: &str) {
        self.tap_at(&self.middle_of(selector));
    }

    /// Touches the start of some words within an element.
    #[track_caller]
    pub fn tap_words(&self, selector: &str, words: &str) {
        self.tap_at(&self.ends_of(selector, words)["start"]);
    }

    fn tap_at(&self, place: &Value) {
        for (kind, points) in [("touchStart", json!([place])), ("touchEnd", json!([]))] {
            let event = json!({"type": kind, "touchPoints": points});
            self.devtools("Input.dispatchTouchEvent", event);
        }
    }

    #[track_caller]
    pub(crate) fn middle_of(&self, selector: &str) -> Value {
        self.eval(&format!(
            "(r => ({{x: r.x + r.width / 2, y: r.y + r.height / 2}}))(
                document.querySelector({}).getBoundingClientRect())",
            json!(selector)
        ))
    }

    /// The points just inside the `start` and the `end` of the first such words in an element.
    #[track_caller]
    fn ends_of(&self, selector: &str, words: &str) -> Value {
        self.eval(&format!(
            "((within, words) => {{
                const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
                while (walker.nextNode()) {{
                    const node = walker.currentNode;
                    const at = node.data.indexOf(words);
                    if (at < 0) continue;
                    const range = new Range();
                    range.setStart(node, at);
                    range.setEnd(node, at + words.length);
                    const lines = [...range.getClientRects()];
                    const [first, last] = [lines[0], lines.at(-1)];
                    return {{
                        start: {{x: first.left + 1, y: first.top + first.height / 2}},
                        end: {{x: last.right - 1, y: last.top + last.height / 2}},
                    }};
                }}
                throw new Error(`no text node has ${{words}}`);
            }})(document.querySelector({}), {})",
            json!(selector),
            json!(words)
        ))
    }
}
