//! The K sweep, online learning and the learning curve: a line for each learner.

use oldbailey_eval::{Curve, CurveKind};

use super::figure::{Figure, Frame, WIDTH};
use super::panels::{LEFT, RIGHT, Run, Stack};
use super::scale::{Scale, round_ticks};
use crate::measure::Measure::{self, *};
use crate::numbers::grouped;
use crate::views::{CurveSet, curve_key, curve_names};
use crate::{Report, names};

/// Longer curves are thinned to about this many points, which keeps the page small.
const MOST_POINTS: usize = 34;

pub(crate) fn curves(report: &Report, set: &CurveSet) -> Figure {
    let (measures, method): (&[Measure], _) = match set.kind {
        CurveKind::Sweep => (
            &[Precision, Recall, ErrorRate],
            "the learner keeps only the K most distinctive words of each trial",
        ),
        CurveKind::Online => (
            &[F1, ErrorRate],
            "in date order, each trial is classified and then learned from; scores count every \
             trial so far",
        ),
        CurveKind::Learning => (
            &[Precision, Recall],
            "the learner trains on the period’s first trials and searches the rest",
        ),
    };
    let (experiment, varies) = curve_names(set.kind);
    let subtitle = format!(
        "{experiment}: {method}. {}",
        report.hidden().unwrap_or_default()
    );
    let frame = Frame::new(report, WIDTH, &subtitle);

    let steps: Vec<_> = set.steps().into_iter().map(|x| x as f64).collect();
    let (first, last) = (steps[0], steps[steps.len() - 1]);
    // Sweeps and learning curves take ever longer steps.
    let logarithmic = set.kind != CurveKind::Online && first > 0.0;
    let (across, ticks) = if logarithmic {
        (
            Scale::logarithmic((first, last), (LEFT + 12.0, RIGHT - 12.0)),
            steps,
        )
    } else {
        let ticks = round_ticks(last, 1.0)
            .into_iter()
            .filter(|&tick| tick <= last);
        (Scale::linear((0.0, last), (LEFT, RIGHT)), ticks.collect())
    };
    let ticks = ticks
        .into_iter()
        .map(|x| (across.at(x), grouped(x as usize)));

    let mut stack = Stack::new(frame.top(), ticks.collect());
    stack.legend(
        set.curves
            .iter()
            .map(|curve| names::shortened(&curve.learner, 20)),
    );
    for &measure in measures {
        let lines: Vec<_> = set
            .curves
            .iter()
            .map(|curve| line(curve, measure, across))
            .collect();
        let highest = lines
            .iter()
            .flatten()
            .flatten()
            .map(|point| point.1)
            .fold(0.0, f64::max);
        let largest = if measure == ErrorRate { highest } else { 1.0 };
        let up = stack.panel(measure.name(), 280.0 / measures.len() as f64, largest);
        stack.lines(up, &lines);
    }
    stack.caption(&format!(
        "{varies}{}",
        if logarithmic {
            ", on a logarithmic scale"
        } else {
            ""
        }
    ));

    let (body, bottom) = stack.finish();
    let name = [curve_key(set.kind), &set.period.to_string(), set.offence];
    frame.around(
        &name,
        &names::cell(set.period, set.offence),
        body,
        bottom,
        "",
    )
}

/// The line breaks wherever the measure is undefined.
fn line(curve: &Curve, measure: Measure, across: Scale) -> Vec<Run> {
    let (count, stride) = (curve.points.len(), curve.points.len().div_ceil(MOST_POINTS));
    let kept = curve
        .points
        .iter()
        .enumerate()
        .filter(|(nth, _)| nth % stride == 0 || nth + 1 == count);
    let points: Vec<_> = kept
        .map(|(_, point)| Some((across.at(point.x as f64), measure.of_tally(&point.tally)?)))
        .collect();
    points
        .split(Option::is_none)
        .map(|run| run.iter().flatten().copied().collect())
        .collect()
}
