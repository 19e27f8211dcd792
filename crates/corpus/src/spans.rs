//! The tagged parts of a trial's text, and leaving them out.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::UnknownName;
use crate::prose::{Gap, Prose};

/// A part of a text that the editors tagged, by its byte offsets. Spans may nest, or be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// What the words are.
    pub kind: SpanKind,
    /// Where they start.
    pub start: u32,
    /// Where they end.
    pub end: u32,
}

impl Span {
    /// Its place, for slicing the text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What a [`Span`] marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpanKind {
    /// The description of an offence.
    Charge,
    /// A person's name or alias.
    Name,
}

/// Tagged spans to leave out of a trial's text. Each leaves a word break and no marker.
///
/// Written `charge`, `names`, `charge,names` or `none`.
///
/// ```
/// use oldbailey_corpus::{Hide, Span, SpanKind};
///
/// let name = Span { kind: SpanKind::Name, start: 6, end: 14 };
/// let hide: Hide = "names".parse()?;
/// assert_eq!(hide.apply("I saw Ann Reed run.", &[name]), "I saw run.");
/// # Ok::<(), oldbailey_corpus::UnknownName>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hide {
    /// The descriptions of offences, which often name the offence outright.
    pub charge: bool,
    /// Personal names.
    pub names: bool,
}

/// What is left of a text once some of its spans are hidden.
pub(crate) struct VisibleText {
    pub(crate) text: String,
    pub(crate) gaps: Vec<usize>,
}

impl Hide {
    /// Whether nothing is left out.
    pub fn is_nothing(self) -> bool {
        self == Self::default()
    }

    /// Whether spans of this kind are left out.
    pub fn covers(self, kind: SpanKind) -> bool {
        match kind {
            SpanKind::Charge => self.charge,
            SpanKind::Name => self.names,
        }
    }

    /// The parts of the full text that are left out, in order and with no overlaps. Even an empty
    /// one ends a word. `spans` must be in order of their starts, as a trial's are.
    pub fn ranges(self, spans: &[Span]) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for span in spans.iter().filter(|span| self.covers(span.kind)) {
            let range = span.range();
            match ranges.last_mut() {
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => ranges.push(range),
            }
        }
        ranges
    }

    /// A trial's full `text` without the hidden ones among its `spans`.
    ///
    /// # Panics
    ///
    /// If the spans are not those of this text.
    pub fn apply(self, text: &str, spans: &[Span]) -> String {
        self.visible(text, spans).text
    }

    /// The byte offsets, rising, at which [`apply`](Self::apply)'s text has words left out.
    ///
    /// # Panics
    ///
    /// If the spans are not those of this text.
    pub fn gaps(self, text: &str, spans: &[Span]) -> Vec<usize> {
        self.visible(text, spans).gaps
    }

    pub(crate) fn visible(self, text: &str, spans: &[Span]) -> VisibleText {
        let ranges = self.ranges(spans);
        let hidden_bytes: usize = ranges.iter().map(Range::len).sum();
        // Each hidden range may leave a space behind.
        let mut visible = Prose::with_capacity(text.len() - hidden_bytes + ranges.len());
        let mut gaps = Vec::new();
        let mut position = 0;
        for range in ranges {
            visible.push_collapsed(&text[position..range.start]);
            position = range.end;

            let hidden = &text[range];
            if !hidden.is_empty() && gaps.last() != Some(&visible.len()) {
                gaps.push(visible.len());
            }
            if hidden.contains('\n') {
                visible.separate(Gap::Paragraph);
            } else {
                visible.separate(Gap::Word);
            }
        }
        visible.push_collapsed(&text[position..]);
        VisibleText {
            text: visible.into_string(),
            gaps,
        }
    }
}

impl FromStr for Hide {
    type Err = UnknownName;

    fn from_str(list: &str) -> Result<Self, UnknownName> {
        let mut hide = Self::default();
        for part in list.split(',') {
            match part.trim().to_ascii_lowercase().as_str() {
                "charge" | "charges" => hide.charge = true,
                "name" | "names" => hide.names = true,
                "" | "none" => {}
                _ => return Err(UnknownName::new(part, "charge, names or charge,names")),
            }
        }
        Ok(hide)
    }
}

impl fmt::Display for Hide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.charge, self.names) {
            (true, true) => "charge,names",
            (true, false) => "charge",
            (false, true) => "names",
            (false, false) => "none",
        })
    }
}
