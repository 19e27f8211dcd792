//! The small pieces that several sections share.

use maud::{Html, html};
use oldbailey_eval::Period;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::plot::{Figure, Px};

/// A part of the page, with its entry in the list of contents.
pub(super) struct Section {
    pub(super) id: &'static str,
    pub(super) title: String,
    pub(super) body: Html,
}

/// A cell's address within the page, as in `#1830s:theft/burglary`.
pub(super) fn address(period: Period, offence: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');
    format!("#{period}:{}", utf8_percent_encode(offence, ESCAPED))
}

/// A plot, with a button to save it.
pub(super) fn figure(Figure { name, svg }: Figure) -> Html {
    html! { figure { (svg) button.save type="button" data-file={(name) ".svg"} { "Save as SVG" } } }
}

/// A small bar, filled to a share of its length.
pub(super) fn bar(share: f64) -> Html {
    html! { svg.bar aria-hidden="true" { rect width={(Px(share * 100.0)) "%"} height="100%" {} } }
}

/// Lets a table that is wider than the screen scroll, by keyboard too.
pub(super) fn wide_table(label: &str, contents: Html) -> Html {
    html! { .scrolls tabindex="0" role="region" aria-label=(label) { table { (contents) } } }
}
