//! What every plot has around it: a title, a caption that says what was run, and its source.

use maud::{Html, html};

use super::geometry::Px;
use super::palette::{INK, MUTED, WARNING};
use super::text::{self, FONT};
use crate::names;
use crate::numbers::counted;
use crate::run::Run;

/// The width of an ordinary plot: a column of a journal, and still legible on a phone.
pub(super) const WIDTH: f64 = 520.0;
pub(super) const MARGIN: f64 = 12.0;
const CAPTION: Type = Type {
    size: 12.0,
    leading: 16.0,
};
const NOTE: Type = Type {
    size: 11.0,
    leading: 14.0,
};
/// Bold letters are about a tenth wider.
const BOLD: f64 = 1.1;

/// A finished plot.
pub(crate) struct Figure {
    /// A file name for it, without the extension.
    pub(crate) name: String,
    pub(crate) svg: Html,
}

impl Figure {
    pub(crate) fn named(mut self, name: &str) -> Self {
        self.name = name.to_owned();
        self
    }
}

/// A plot that has yet to be framed.
pub(super) struct Plot<'a> {
    /// The words of its file's name.
    pub(super) name: &'a [&'a str],
    pub(super) title: String,
    pub(super) body: Html,
    /// How far down the body reaches.
    pub(super) bottom: f64,
    /// Sentences to stand under it.
    pub(super) notes: Vec<String>,
}

pub(super) struct Frame {
    width: f64,
    invented: bool,
    caption: Vec<String>,
    source: Option<String>,
}

pub(super) fn source_of_trials(invented: bool) -> &'static str {
    if invented {
        "Data: the invented sample"
    } else {
        "Data: Old Bailey Proceedings Online"
    }
}

impl Frame {
    pub(super) fn new(run: &Run, width: f64, caption: &str) -> Self {
        let invented = run.provenance.invented;
        let mut source = source_of_trials(invented).to_owned();
        let skipped = run.provenance.skipped_files.len();
        if skipped > 0 {
            source += &format!(", less {}", counted(skipped, "unreadable file"));
        }
        Self::crediting(Some(source), invented, width, caption)
    }

    pub(super) fn crediting(
        source: Option<String>,
        invented: bool,
        width: f64,
        caption: &str,
    ) -> Self {
        Self {
            width,
            invented,
            caption: text::wrapped(caption, CAPTION.size, width - 2.0 * MARGIN),
            source,
        }
    }

    /// Where the plot itself starts.
    pub(super) fn top(&self) -> f64 {
        let lines = self.caption.len() + usize::from(self.invented);
        38.0 + CAPTION.leading * lines as f64
    }

    pub(super) fn around(&self, plot: Plot) -> Figure {
        let room = self.width - 2.0 * MARGIN;
        let mut notes = plot.notes;
        notes.extend(self.source.iter().map(|source| format!("{source}.")));
        let notes = text::wrapped(&notes.join(" "), NOTE.size, room);
        let width = Px(self.width);
        let height = Px(plot.bottom + NOTE.leading * notes.len() as f64 + 16.0);
        // A long title is set smaller before it is cut, since its end is the period.
        let title_size = (room / text::width(&plot.title, BOLD)).clamp(11.0, 15.0);

        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 " (width) " " (height)}
                width=(width) height=(height) role="img" aria-label=(plot.title)
                font-family=(FONT) font-size="12" fill=(INK) {
                rect width=(width) height=(height) fill="#fff" {}
                text x=(Px(MARGIN)) y="24" font-size=(Px(title_size)) font-weight="bold" {
                    (text::fitted(&plot.title, BOLD * title_size, room))
                }
                (CAPTION.lines(&self.caption, 43.0))
                @if self.invented {
                    text x=(Px(MARGIN)) y=(Px(self.top() - 11.0)) font-weight="bold"
                        fill=(WARNING) { (names::INVENTED) }
                }
                (plot.body)
                (NOTE.lines(&notes, plot.bottom + 18.0))
            }
        };
        Figure {
            name: file_name(plot.name),
            svg,
        }
    }
}

/// How a paragraph is set.
struct Type {
    size: f64,
    leading: f64,
}

impl Type {
    fn lines(&self, lines: &[String], first_baseline: f64) -> Html {
        html! {
            g fill=(MUTED) font-size=(Px(self.size)) {
                @for (nth, line) in lines.iter().enumerate() {
                    @let y = first_baseline + self.leading * nth as f64;
                    text x=(Px(MARGIN)) y=(Px(y)) { (line) }
                }
            }
        }
    }
}

/// Lower-case letters, digits and hyphens only, whatever an offence is called.
fn file_name(parts: &[&str]) -> String {
    let mut words = Vec::new();
    for part in parts {
        words.extend(part.split(|c: char| !c.is_ascii_alphanumeric()));
    }
    words.retain(|word| !word.is_empty());
    let mut name = words.join("-");
    name.truncate(100);
    name.to_ascii_lowercase()
}
