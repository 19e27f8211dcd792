//! One offence through the decades: how well it is found, above how common it is.

use maud::html;
use oldbailey_eval::{Period, Protocol};

use super::figure::{Figure, Frame, Px, WIDTH};
use super::palette::{GREY, MUTED};
use super::panels::{LEFT, RIGHT, Run, Stack};
use super::scale::Scale;
use crate::measure::Measure;
use crate::numbers::share;
use crate::views::{History, Slot};
use crate::{Report, names};

const MEASURES: [Measure; 3] = [Measure::F1, Measure::Precision, Measure::Recall];

pub(crate) fn over_time(report: &Report, history: &History, learner: usize) -> Figure {
    let periods = &report.matrix.periods;
    let years: Vec<_> = periods
        .iter()
        .map(|period| first_year(period.period))
        .collect();
    let span = (
        f64::from(years[0] - 5),
        f64::from(years[years.len() - 1] + 5),
    );
    let across = Scale::linear(span, (LEFT, RIGHT));
    let x = |column: usize| across.at(years[column].into());

    let name = report.learner(learner);
    let frame = Frame::new(report, WIDTH, &report.method());
    let ticks = (0..years.len()).map(|column| (x(column), format!("{}s", years[column])));
    let mut stack = Stack::new(frame.top(), ticks.collect());
    stack.legend(MEASURES.iter().map(|measure| measure.name().into()));

    // A line never bridges a decade that has no score.
    let line = |measure: Measure| -> Vec<Run> {
        let scores = history
            .slots
            .iter()
            .enumerate()
            .filter_map(|(column, slot)| match slot {
                Slot::Run(view) => Some((column, measure.of(&view.cell.outcomes[learner])?)),
                _ => None,
            });
        let scores: Vec<_> = scores.collect();
        let runs = scores.chunk_by(|a, b| years[b.0] - years[a.0] <= 10);
        runs.map(|run| {
            run.iter()
                .map(|&(column, score)| (x(column), score))
                .collect()
        })
        .collect()
    };
    let transfer = report.matrix.protocol == Protocol::Transfer;
    let trained = if transfer {
        ", trained a decade earlier,"
    } else {
        ""
    };
    let up = stack.panel(&format!("How well {name}{trained} finds it"), 170.0, 1.0);
    stack.lines(up, &MEASURES.map(line));

    let shares =
        history
            .slots
            .iter()
            .zip(periods)
            .enumerate()
            .filter_map(|(column, (slot, period))| {
                let (positives, run) = match slot {
                    Slot::Absent => return None,
                    Slot::TooSmall(positives) => (*positives, false),
                    Slot::Run(view) => (view.cell.positives, true),
                };
                Some((x(column), share(positives, period.trials)?, run))
            });
    let largest = shares
        .clone()
        .map(|(_, share, _)| share)
        .fold(0.0, f64::max);
    let up = stack.panel("Its share of all trials", 90.0, largest);
    let breadth = (across.at(7.0) - across.at(0.0)).min(44.0);
    let bars = |wanted: bool| {
        html! {
            @for (x, share, _) in shares.clone().filter(|bar| bar.2 == wanted) {
                "M" (Px(x - breadth / 2.0)) " " (Px(up.at(0.0))) "V" (Px(up.at(share)))
                "h" (Px(breadth)) "V" (Px(up.at(0.0))) "z"
            }
        }
    };
    stack.draw(html! {
        path fill=(GREY) stroke=(GREY) d=(bars(true)) {}
        path fill="#fff" stroke=(MUTED) stroke-width=".7" d=(bars(false)) {}
    });

    let hollow = shares.clone().any(|(.., run)| !run);
    let note = if hollow {
        "Hollow bars have too few trials to be scored."
    } else {
        ""
    };
    let (kind, title) = match transfer {
        true => ("transfer", ": transfer between decades"),
        false => ("over-time", " over time"),
    };
    let (body, bottom) = stack.finish();
    let title = names::offence(history.offence) + title;
    frame.around(&[kind, history.offence, &name], &title, body, bottom, note)
}

fn first_year(period: Period) -> i16 {
    match period {
        Period::Decade(year) => year,
        Period::Range(first, _) => first.year(),
    }
}
