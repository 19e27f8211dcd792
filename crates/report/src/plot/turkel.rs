//! Turkel's plot: misses against false positives on logarithmic axes, a point for each learner.

use maud::{Html, html};

use super::figure::{Figure, Frame, Plot, WIDTH};
use super::geometry::{Point, Px, Rect};
use super::labels::{self, LINE, Label};
use super::palette::{BLUE, GREY, GRID, MUTED, WASH};
use super::scale::{Scale, Tick};
use super::text;
use crate::learners::is_yardstick;
use crate::numbers::{counted, grouped};
use crate::run::Run;
use crate::views::CellView;

const HEIGHT: f64 = 350.0;
/// The breadth of the strip along each axis where zeros are drawn.
const STRIP: f64 = 24.0;
const LABEL_SIZE: f64 = 12.5;

pub(crate) fn turkel(run: &Run, view: CellView) -> Figure {
    let size = run
        .scope
        .with_sessions(&view.size_and_share(), &[view.period]);
    let method = run.scope.method(&[view.period]);
    let frame = Frame::new(run, WIDTH, &format!("{size} {method}"));
    let area = Rect {
        left: 70.0,
        top: frame.top() + 4.0,
        right: WIDTH - 14.0,
        bottom: frame.top() + 4.0 + HEIGHT,
    };

    let tallies: Vec<_> = view.cell.outcomes.iter().map(|it| it.tally).collect();
    let across = Axis::new(
        tallies.iter().map(|it| it.miss_ratio()),
        area.left,
        area.right,
    );
    let up = Axis::new(
        tallies.iter().map(|it| it.false_positive_ratio()),
        area.bottom,
        area.top,
    );
    let mut points = Vec::new();
    let mut learners = Vec::new();
    let mut widths = Vec::new();
    for (learner, tally) in tallies.iter().enumerate() {
        let name = run.learner(learner);
        points.push(Point {
            x: across.at(tally.miss_ratio()),
            y: up.at(tally.false_positive_ratio()),
        });
        widths.push(text::width(&name, LABEL_SIZE) + 2.0);
        learners.push(name);
    }
    let labels = labels::place(&points, &widths, area);

    let body = html! {
        (axes(area, &across, &up))
        path stroke=(GREY) fill="none" d={
            @for label in &labels {
                @if let Some(end) = label.leader { "M" (label.point) "L" (end) }
            }
        } {}
        @for (learner, &point) in learners.iter().zip(&points) { (dot(learner, point)) }
        g.labels font-size=(Px(LABEL_SIZE)) { @for label in &labels { (lines(label, &learners)) } }
    };
    frame.around(Plot {
        name: &["turkel", &view.period.to_string(), &view.cell.offence],
        title: run.title(view),
        body,
        bottom: area.bottom + 44.0,
        notes: notes(&labels, &learners),
    })
}

fn notes(labels: &[Label], learners: &[String]) -> Vec<String> {
    let mut notes = vec![
        "Best at the lower left.".to_owned(),
        "The scales are logarithmic, so zeros lie on the shaded edges.".to_owned(),
    ];
    if learners.iter().any(|learner| is_yardstick(learner)) {
        notes.push("Hollow points never read the text.".into());
    }
    if labels.iter().any(|label| label.names.len() > 1) {
        notes.push("Stacked names share a point.".into());
    }
    let labelled: usize = labels.iter().map(|label| label.names.len()).sum();
    if labelled < learners.len() {
        let unlabelled = counted(learners.len() - labelled, "learner");
        notes.push(format!("There is no room to label {unlabelled}."));
    }
    notes
}

/// A logarithmic axis that covers the values, and at least 0.1 to 10, after a strip for zero.
struct Axis {
    scale: Scale,
    zero: f64,
    /// Zero, and then each power of ten.
    ticks: Vec<Tick>,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, start: f64, end: f64) -> Self {
        let (mut low, mut high) = (0.1, 10.0);
        for value in values.filter(|&value| value > 0.0) {
            low = value.min(low);
            high = value.max(high);
        }
        let inwards = (end - start).signum();
        let pixels = start + inwards * (STRIP + 22.0)..end - inwards * 20.0;
        let scale = Scale::logarithmic(low..high, pixels);
        let zero = start + inwards * STRIP / 2.0;

        let mut ticks = vec![Tick {
            position: zero,
            text: "0".into(),
        }];
        for power in low.log10().ceil() as i32..=high.log10().floor() as i32 {
            let value = 10_f64.powi(power);
            let text = match power {
                0.. => grouped(value as usize),
                _ => format!("{value:.*}", -power as usize),
            };
            let position = scale.at(value);
            ticks.push(Tick { position, text });
        }
        Self { scale, zero, ticks }
    }

    fn at(&self, value: f64) -> f64 {
        if value > 0.0 {
            self.scale.at(value)
        } else {
            self.zero
        }
    }
}

fn axes(area: Rect, across: &Axis, up: &Axis) -> Html {
    let Rect {
        left,
        top,
        right,
        bottom,
    } = area;
    html! {
        path fill=(WASH) d={
            "M" (Point::new(left, top)) "h" (Px(STRIP)) "V" (Px(bottom - STRIP))
            "H" (Px(right)) "V" (Px(bottom)) "H" (Px(left)) "z"
        } {}
        path stroke=(GRID) d={
            @for tick in &across.ticks[1..] { "M" (Point::new(tick.position, top)) "V" (Px(bottom)) }
            @for tick in &up.ticks[1..] { "M" (Point::new(left, tick.position)) "H" (Px(right)) }
        } {}
        path stroke=(GREY) fill="none" stroke-dasharray="2 3" d={
            "M" (Point::new(left + STRIP, top)) "V" (Px(bottom))
            "M" (Point::new(left, bottom - STRIP)) "H" (Px(right))
        } {}
        g fill=(MUTED) text-anchor="middle" {
            @for tick in &across.ticks {
                text x=(Px(tick.position)) y=(Px(bottom + 16.0)) { (tick.text) }
            }
        }
        g fill=(MUTED) text-anchor="end" {
            @for tick in &up.ticks {
                text x=(Px(left - 6.0)) y=(Px(tick.position + 4.0)) { (tick.text) }
            }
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
fn lines(label: &Label, learners: &[String]) -> Html {
    let place = label.place;
    let (x, anchor) = if label.point.x < place.left {
        (place.left + 1.0, "start")
    } else if label.point.x > place.right {
        (place.right - 1.0, "end")
    } else {
        (place.left.midpoint(place.right), "middle")
    };
    html! {
        @for (line, &learner) in label.names.iter().enumerate() {
            @let name = &learners[learner];
            text x=(Px(x)) y=(Px(place.top + LINE * (line + 1) as f64 - 3.5)) text-anchor=(anchor)
                fill=[is_yardstick(name).then_some(MUTED)] { (name) }
        }
    }
}

fn dot(learner: &str, point: Point) -> Html {
    let (fill, stroke) = if is_yardstick(learner) {
        ("#fff", MUTED)
    } else {
        (BLUE, "#fff")
    };
    html! { circle cx=(Px(point.x)) cy=(Px(point.y)) r="4.5" fill=(fill) stroke=(stroke) {} }
}
