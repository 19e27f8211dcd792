//! Turkel's plot: misses against false positives on logarithmic axes, a point for each learner.

use std::ops::RangeInclusive;

use maud::{Markup, html};

use super::figure::{Figure, Frame, Px, WIDTH};
use super::labels::{self, LINE, Label, Point, Rect};
use super::palette::{BLUE, GREY, GRID, MUTED, WASH};
use super::scale::Scale;
use super::text;
use crate::numbers::{counted, grouped};
use crate::views::CellView;
use crate::{Report, names};

const HEIGHT: f64 = 350.0;
/// The breadth of the strip along each axis where zeros are drawn.
const STRIP: f64 = 24.0;
const LABEL_SIZE: f64 = 12.5;

pub(crate) fn turkel(report: &Report, view: CellView) -> Figure {
    let frame = Frame::new(
        report,
        WIDTH,
        &format!("{}. {}", view.size(), report.method()),
    );
    let top = frame.top() + 4.0;
    let area = Rect {
        left: 70.0,
        top,
        right: WIDTH - 14.0,
        bottom: top + HEIGHT,
    };

    let tallies = view.cell.outcomes.iter().map(|outcome| outcome.tally);
    let ratios: Vec<_> = tallies
        .map(|t| (t.miss_ratio(), t.false_positive_ratio()))
        .collect();
    let across = Axis::new(ratios.iter().map(|ratio| ratio.0), area.left, area.right);
    let up = Axis::new(ratios.iter().map(|ratio| ratio.1), area.bottom, area.top);
    let points: Vec<_> = ratios
        .iter()
        .map(|&(x, y)| (across.at(x), up.at(y)))
        .collect();

    let learners: Vec<_> = (0..points.len())
        .map(|learner| report.learner(learner))
        .collect();
    let widths: Vec<_> = learners
        .iter()
        .map(|name| text::width(name, LABEL_SIZE) + 2.0)
        .collect();
    let labels = labels::place(&points, &widths, area);

    let body = html! {
        (axes(area, &across, &up))
        path stroke=(GREY) fill="none" d={
            @for Label { point, leader, .. } in &labels {
                @if let Some(end) = leader {
                    "M" (Px(point.0)) " " (Px(point.1)) "L" (Px(end.0)) " " (Px(end.1))
                }
            }
        } {}
        @for (learner, &point) in learners.iter().zip(&points) { (dot(learner, point)) }
        g.labels font-size=(Px(LABEL_SIZE)) { @for label in &labels { (lines(label, &learners)) } }
    };

    let mut note =
        "Best at the lower left. The scales are logarithmic, so zeros lie on the shaded edges."
            .to_owned();
    if learners.iter().any(|learner| names::is_yardstick(learner)) {
        note += " Hollow points never read the text.";
    }
    if labels.iter().any(|label| label.names.len() > 1) {
        note += " Stacked names share a point.";
    }
    let unlabelled = points.len() - labels.iter().map(|label| label.names.len()).sum::<usize>();
    if unlabelled > 0 {
        note += &format!(
            " There is no room to label {}.",
            counted(unlabelled, "learner")
        );
    }
    let name = ["turkel", &view.period.to_string(), &view.cell.offence];
    frame.around(&name, &view.title(), body, area.bottom + 44.0, &note)
}

/// A logarithmic axis that covers the values, and at least 0.1 to 10, after a strip for zero.
struct Axis {
    scale: Scale,
    zero: f64,
    powers: RangeInclusive<i32>,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, start: f64, end: f64) -> Self {
        let positive = values.filter(|&value| value > 0.0);
        let (low, high) = positive.fold((0.1, 10.0), |(low, high), v| (v.min(low), v.max(high)));
        let inwards = (end - start).signum();
        let pixels = (start + inwards * (STRIP + 22.0), end - inwards * 20.0);
        Self {
            scale: Scale::logarithmic((low, high), pixels),
            zero: start + inwards * STRIP / 2.0,
            powers: low.log10().ceil() as i32..=high.log10().floor() as i32,
        }
    }

    fn at(&self, value: f64) -> f64 {
        if value > 0.0 {
            self.scale.at(value)
        } else {
            self.zero
        }
    }

    /// The position and text of zero, and then of each power of ten.
    fn ticks(&self) -> Vec<(f64, String)> {
        let powers = self.powers.clone().map(|power| {
            let value = 10_f64.powi(power);
            let text = match power {
                0.. => grouped(value as usize),
                _ => format!("{value:.*}", -power as usize),
            };
            (self.at(value), text)
        });
        [(self.zero, "0".into())]
            .into_iter()
            .chain(powers)
            .collect()
    }
}

fn axes(area: Rect, across: &Axis, up: &Axis) -> Markup {
    let Rect {
        left,
        top,
        right,
        bottom,
    } = area;
    let (columns, rows) = (across.ticks(), up.ticks());
    html! {
        path fill=(WASH) d={
            "M" (Px(left)) " " (Px(top)) "h" (Px(STRIP)) "V" (Px(bottom - STRIP))
            "H" (Px(right)) "V" (Px(bottom)) "H" (Px(left)) "z"
        } {}
        path stroke=(GRID) d={
            @for (x, _) in &columns[1..] { "M" (Px(*x)) " " (Px(top)) "V" (Px(bottom)) }
            @for (y, _) in &rows[1..] { "M" (Px(left)) " " (Px(*y)) "H" (Px(right)) }
        } {}
        path stroke=(GREY) fill="none" stroke-dasharray="2 3" d={
            "M" (Px(left + STRIP)) " " (Px(top)) "V" (Px(bottom))
            "M" (Px(left)) " " (Px(bottom - STRIP)) "H" (Px(right))
        } {}
        g fill=(MUTED) text-anchor="middle" {
            @for (x, text) in &columns { text x=(Px(*x)) y=(Px(bottom + 16.0)) { (text) } }
        }
        g fill=(MUTED) text-anchor="end" {
            @for (y, text) in &rows { text x=(Px(left - 6.0)) y=(Px(y + 4.0)) { (text) } }
        }
        g text-anchor="middle" {
            text x=(Px(left.midpoint(right))) y=(Px(bottom + 36.0)) {
                "Miss ratio: misses ÷ (hits + 1)"
            }
            text transform="rotate(-90)" x=(Px(-top.midpoint(bottom))) y="21" {
                "False-positive ratio: false positives ÷ (hits + 1)"
            }
        }
    }
}

/// A label's lines, aligned towards its point.
fn lines(label: &Label, learners: &[String]) -> Markup {
    let Rect {
        left, top, right, ..
    } = label.place;
    let (x, anchor) = match label.point.0 {
        x if x < left => (left + 1.0, "start"),
        x if x > right => (right - 1.0, "end"),
        _ => (left.midpoint(right), "middle"),
    };
    html! {
        @for (line, &learner) in label.names.iter().enumerate() {
            @let name = &learners[learner];
            text x=(Px(x)) y=(Px(top + LINE * (line + 1) as f64 - 3.5)) text-anchor=(anchor)
                fill=[names::is_yardstick(name).then_some(MUTED)] { (name) }
        }
    }
}

fn dot(learner: &str, (x, y): Point) -> Markup {
    let (fill, stroke) = if names::is_yardstick(learner) {
        ("#fff", MUTED)
    } else {
        (BLUE, "#fff")
    };
    html! { circle cx=(Px(x)) cy=(Px(y)) r="4.5" fill=(fill) stroke=(stroke) {} }
}
