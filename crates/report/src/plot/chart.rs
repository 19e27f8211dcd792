//! What a chart of a theme shows, whether it is drawn as bars or over time.

use maud::Html;

use super::figure::{Frame, Plot, WIDTH, source_of_trials};
use super::scale::Axis;
use crate::numbers::{grouped, percent};
use crate::words::printable;

pub(crate) struct Chart {
    pub title: String,
    pub caption: String,
    /// What the numbers are.
    pub heading: String,
    pub notes: Vec<String>,
    /// Whether the documents are the Old Bailey's, and whether they are invented.
    pub is_old_bailey: bool,
    pub is_invented: bool,
    pub quantity: Quantity,
    pub categories: Vec<String>,
    pub series: Vec<Series>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantity {
    Counts,
    Shares,
    /// Shares that make up a whole.
    Parts,
}

pub(crate) struct Series {
    pub name: String,
    /// By category.
    pub values: Vec<Option<Measured>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Measured {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

impl Measured {
    pub(crate) fn exactly(value: f64) -> Self {
        Self {
            value,
            interval: None,
        }
    }

    pub(super) fn highest(self) -> f64 {
        self.interval.map_or(self.value, |[_, high]| high)
    }
}

impl Chart {
    pub(super) fn frame(&self) -> Frame {
        let source = source_of_trials(self.is_invented).to_owned();
        let source = self.is_old_bailey.then_some(source);
        Frame::crediting(source, self.is_invented, WIDTH, &printable(&self.caption))
    }

    pub(super) fn axis(&self) -> Axis {
        let values = self
            .series
            .iter()
            .flat_map(|series| &series.values)
            .flatten();
        let largest = values.map(|it| it.highest()).fold(0.0, f64::max);
        match self.quantity {
            Quantity::Counts => Axis::of_counts(largest),
            Quantity::Shares | Quantity::Parts => Axis::of_shares(largest),
        }
    }

    pub(super) fn in_figures(&self, value: f64) -> String {
        match self.quantity {
            Quantity::Counts => grouped(value as usize),
            Quantity::Shares | Quantity::Parts => percent(Some(value)),
        }
    }

    /// The whole SVG file.
    pub(super) fn around(&self, frame: &Frame, body: Html, bottom: f64) -> String {
        let plot = Plot {
            name: &[],
            title: printable(&self.title),
            body,
            bottom,
            notes: self.notes.iter().map(|note| printable(note)).collect(),
        };
        frame.around(plot).svg.into_string()
    }
}
