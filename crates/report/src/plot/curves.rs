//! The K sweep, online learning and the learning curve: a line for each learner.

use oldbailey_eval::{Curve, CurveKind, CurvePoint};

use super::figure::{Figure, Frame, Plot, WIDTH};
use super::geometry::Point;
use super::panels::{LEFT, Line, RIGHT, Stack};
use super::scale::{Scale, Tick, round_values};
use crate::measure::Measure;
use crate::numbers::grouped;
use crate::run::Run;
use crate::views::{CurveNames, CurveSet};
use crate::words::shortened;

/// Longer curves are thinned to about this many points, which keeps the page small.
const MOST_POINTS: usize = 34;
/// The height that the panels share.
const HEIGHT: f64 = 280.0;

pub(crate) fn curves(run: &Run, set: &CurveSet) -> Figure {
    let names = CurveNames::of(set.kind);
    let frame = Frame::new(run, WIDTH, &caption(run, set));
    let axis = Axis::new(set);
    let ticks = axis.marked.iter().map(|&x| Tick {
        position: axis.scale.at(x),
        text: grouped(x as usize),
    });
    let mut stack = Stack::new(frame.top(), ticks);
    stack.legend(set.curves.iter().map(|curve| shortened(&curve.learner, 20)));

    let measures: &[Measure] = match set.kind {
        CurveKind::Sweep => &[Measure::Precision, Measure::Recall, Measure::ErrorRate],
        CurveKind::Online => &[Measure::F1, Measure::ErrorRate],
        CurveKind::Learning => &[Measure::Precision, Measure::Recall],
    };
    for &measure in measures {
        let height = HEIGHT / measures.len() as f64;
        let up = stack.panel(measure.name(), height, largest(set, measure));
        let line = |curve: &&Curve| line(curve, measure, &axis.scale, &up);
        stack.lines(&Vec::from_iter(set.curves.iter().map(line)));
    }
    if axis.is_logarithmic {
        stack.axis_title(&format!("{}, on a logarithmic scale", names.x));
    } else {
        stack.axis_title(names.x);
    }

    frame.around(Plot {
        name: &[names.key, &set.period.to_string(), set.offence],
        title: run.scope.cell(set.period, set.offence),
        bottom: stack.bottom(),
        body: stack.into_html(),
        notes: Vec::new(),
    })
}

fn caption(run: &Run, set: &CurveSet) -> String {
    let (scope, period) = (&run.scope, [set.period]);
    // Only a sweep follows the run's protocol. The others are protocols of their own.
    let method = match set.kind {
        CurveKind::Sweep => format!(
            "The learner keeps only the K most distinctive words of each trial. {}",
            scope.protocol(&period)
        ),
        CurveKind::Online => "In date order, each trial is classified and then learned from; \
            scores count every trial so far."
            .into(),
        CurveKind::Learning => {
            "The learner trains on the period’s first trials and searches the rest.".into()
        }
    };
    let experiment = scope.with_sessions(CurveNames::of(set.kind).experiment, &period);
    format!("{experiment} {method} {}", scope.conditions())
}

/// The horizontal axis.
struct Axis {
    scale: Scale,
    is_logarithmic: bool,
    marked: Vec<f64>,
}

impl Axis {
    fn new(set: &CurveSet) -> Self {
        let steps: Vec<_> = set.steps().into_iter().map(|x| x as f64).collect();
        let (first, last) = (steps[0], steps[steps.len() - 1]);
        // Sweeps and learning curves take ever longer steps.
        if set.kind != CurveKind::Online && first > 0.0 {
            return Self {
                scale: Scale::logarithmic(first..last, LEFT + 12.0..RIGHT - 12.0),
                is_logarithmic: true,
                marked: steps,
            };
        }
        let mut marked = round_values(last, 1.0);
        marked.retain(|&x| x <= last);
        Self {
            scale: Scale::linear(0.0..last, LEFT..RIGHT),
            is_logarithmic: false,
            marked,
        }
    }
}

/// How high a measure's panel must reach. Error rates are often too small to see against 100%.
fn largest(set: &CurveSet, measure: Measure) -> f64 {
    if measure != Measure::ErrorRate {
        return 1.0;
    }
    let points = set.curves.iter().flat_map(|curve| thinned(curve));
    let values = points.filter_map(|point| measure.of_tally(&point.tally));
    values.fold(0.0, f64::max)
}

/// Evenly spaced points of a curve, and its last.
fn thinned(curve: &Curve) -> Vec<&CurvePoint> {
    let stride = curve.points.len().div_ceil(MOST_POINTS);
    let mut kept = Vec::new();
    for (nth, point) in curve.points.iter().enumerate() {
        if nth % stride == 0 || nth + 1 == curve.points.len() {
            kept.push(point);
        }
    }
    kept
}

/// The line breaks wherever the measure is undefined.
fn line(curve: &Curve, measure: Measure, across: &Scale, up: &Scale) -> Line {
    let mut line = Line::default();
    for point in thinned(curve) {
        match measure.of_tally(&point.tally) {
            Some(value) => line.draw_to(Point::new(across.at(point.x as f64), up.at(value))),
            None => line.break_off(),
        }
    }
    line
}
