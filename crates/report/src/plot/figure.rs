//! What every plot has around it: a title, a line on the method, and its source.

use maud::{Markup, Render, html};

use super::palette::{INK, MUTED, WARNING};
use super::text::{FONT, fitted, wrapped};
use crate::{Report, names};

/// The width of an ordinary plot: a column of a journal, and still legible on a phone.
pub(super) const WIDTH: f64 = 520.0;
pub(super) const MARGIN: f64 = 12.0;
const LEADING: f64 = 16.0;

/// A finished plot.
pub(crate) struct Figure {
    /// A file name for it, without the extension.
    pub(crate) name: String,
    pub(crate) svg: Markup,
}

/// A coordinate, written to a tenth of a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Px(pub(crate) f64);

impl Render for Px {
    // Whole numbers are several times quicker to write than floats, and a page has a million.
    fn render_to(&self, out: &mut String) {
        let tenths = (self.0 * 10.0).round() as i64;
        if tenths < 0 {
            out.push('-');
        }
        (tenths.abs() / 10).render_to(out);
        if tenths % 10 != 0 {
            out.push('.');
            (tenths.abs() % 10).render_to(out);
        }
    }
}

pub(super) struct Frame {
    width: f64,
    invented: bool,
    subtitle: Vec<String>,
}

impl Frame {
    pub(super) fn new(report: &Report, width: f64, subtitle: &str) -> Self {
        let subtitle = wrapped(subtitle, 12.0, width - 2.0 * MARGIN);
        Self {
            width,
            invented: report.provenance.invented,
            subtitle,
        }
    }

    /// Where the plot itself starts.
    pub(super) fn top(&self) -> f64 {
        38.0 + LEADING * (self.subtitle.len() + usize::from(self.invented)) as f64
    }

    /// Frames a `body` that reaches down to `bottom`. The file is named after the words of `name`.
    pub(super) fn around(
        &self,
        name: &[&str],
        title: &str,
        body: Markup,
        bottom: f64,
        note: &str,
    ) -> Figure {
        let room = self.width - 2.0 * MARGIN;
        let source = match self.invented {
            true => "Data: the invented sample.",
            false => "Data: Old Bailey Proceedings Online.",
        };
        let notes = wrapped(&format!("{note} {source}"), 11.0, room);
        let (width, height) = (
            Px(self.width),
            Px(bottom + 14.0 * notes.len() as f64 + 16.0),
        );
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 " (width) " " (height)}
                width=(width) height=(height) role="img" aria-label=(title)
                font-family=(FONT) font-size="12" fill=(INK) {
                rect width=(width) height=(height) fill="#fff" {}
                // Bold letters are about a tenth wider.
                text x=(Px(MARGIN)) y="24" font-size="15" font-weight="bold" {
                    (fitted(title, 1.1 * 15.0, room))
                }
                (lines(&self.subtitle, 43.0, LEADING, 12))
                @if self.invented {
                    text x=(Px(MARGIN)) y=(Px(self.top() - 11.0)) font-weight="bold"
                        fill=(WARNING) { (names::INVENTED) }
                }
                (body)
                (lines(&notes, bottom + 18.0, 14.0, 11))
            }
        };
        Figure {
            name: file_name(name),
            svg,
        }
    }
}

fn lines(lines: &[String], first: f64, leading: f64, size: u8) -> Markup {
    html! {
        g fill=(MUTED) font-size=(size) {
            @for (nth, line) in lines.iter().enumerate() {
                text x=(Px(MARGIN)) y=(Px(first + leading * nth as f64)) { (line) }
            }
        }
    }
}

/// Lower-case letters, digits and hyphens only, whatever an offence is called.
fn file_name(parts: &[&str]) -> String {
    let words = parts
        .iter()
        .flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric()));
    let mut name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    name.truncate(100);
    name.to_ascii_lowercase()
}
