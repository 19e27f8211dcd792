//! One offence through the decades: how well it is found, above how common it is.

use maud::{Html, html};
use oldbailey_eval::{Period, Protocol};

use super::figure::{Figure, Frame, Plot, WIDTH};
use super::geometry::{Point, Px};
use super::palette::{GREY, MUTED};
use super::panels::{LEFT, Line, RIGHT, Stack};
use super::scale::{Scale, Tick};
use crate::measure::Measure;
use crate::names;
use crate::numbers::share;
use crate::run::Run;
use crate::views::{History, Slot};

const MEASURES: [Measure; 3] = [Measure::F1, Measure::Precision, Measure::Recall];

/// Draws any offence and learner of a run that has two periods or more.
pub(crate) struct OverTime<'a> {
    run: &'a Run<'a>,
    frame: Frame,
    across: Scale,
    partial_decades: Option<String>,
}

/// An offence's share of a period's trials.
struct Bar {
    x: f64,
    share: f64,
    is_scored: bool,
}

impl<'a> OverTime<'a> {
    pub(crate) fn new(run: &'a Run) -> Self {
        let (scope, periods) = (&run.scope, &run.scope.periods);
        let coverage = scope.with_sessions(&scope.periods(periods), periods);
        let first = f64::from(names::first_year(periods[0]));
        let last = f64::from(names::first_year(periods[periods.len() - 1]));
        Self {
            run,
            frame: Frame::new(run, WIDTH, &format!("{coverage} {}", scope.method(periods))),
            across: Scale::linear(first - 5.0..last + 5.0, LEFT..RIGHT),
            partial_decades: scope.partial_decades(),
        }
    }

    pub(crate) fn figure(&self, history: &History, learner: usize) -> Figure {
        let name = self.run.learner(learner);
        let offence = names::offence(&history.offence);
        let is_transfer = self.run.matrix.protocol == Protocol::Transfer;

        let ticks = self.run.scope.periods.iter().map(|&period| Tick {
            position: self.x(period),
            text: format!("{}s", names::first_year(period)),
        });
        let mut stack = Stack::new(self.frame.top(), ticks);
        stack.legend(MEASURES.map(|measure| measure.name().to_owned()));
        let heading = if is_transfer {
            format!("How well {name}, trained a decade earlier, finds it")
        } else {
            format!("How well {name} finds it")
        };
        let up = stack.panel(&heading, 170.0, 1.0);
        stack.lines(&MEASURES.map(|measure| self.line(history, learner, measure, &up)));

        let bars = self.bars(history);
        let largest = bars.iter().map(|bar| bar.share).fold(0.0, f64::max);
        let up = stack.panel("Its share of all trials", 90.0, largest);
        let solid = bars.iter().filter(|bar| bar.is_scored);
        let hollow = bars.iter().filter(|bar| !bar.is_scored);
        stack.draw(html! {
            path fill=(GREY) stroke=(GREY) d=(self.outline(solid, &up)) {}
            path fill="#fff" stroke=(MUTED) stroke-width=".7" d=(self.outline(hollow, &up)) {}
        });

        let mut notes = Vec::from_iter(self.partial_decades.clone());
        if bars.iter().any(|bar| !bar.is_scored) {
            notes.push("Hollow bars have too few trials to be scored.".into());
        }
        let (kind, title) = if is_transfer {
            ("transfer", format!("{offence}: transfer between decades"))
        } else {
            ("over-time", format!("{offence} over time"))
        };
        self.frame.around(Plot {
            name: &[kind, &history.offence, &name],
            title,
            bottom: stack.bottom(),
            body: stack.into_html(),
            notes,
        })
    }

    fn x(&self, period: Period) -> f64 {
        self.across.at(names::first_year(period).into())
    }

    /// A line never bridges a decade that has no score.
    fn line(&self, history: &History, learner: usize, measure: Measure, up: &Scale) -> Line {
        let mut line = Line::default();
        let mut last_year = None;
        for view in history.cells() {
            let Some(score) = measure.of(&view.cell.outcomes[learner]) else {
                continue;
            };
            let year = names::first_year(view.period);
            if last_year.is_some_and(|last| year - last > 10) {
                line.break_off();
            }
            line.draw_to(Point::new(self.x(view.period), up.at(score)));
            last_year = Some(year);
        }
        line
    }

    fn bars(&self, history: &History) -> Vec<Bar> {
        let mut bars = Vec::new();
        for (slot, row) in history.slots.iter().zip(&self.run.matrix.periods) {
            let positives = match slot {
                Slot::Absent => continue,
                Slot::TooSmall { positives } => *positives,
                Slot::Scored(view) => view.cell.positives,
            };
            bars.push(Bar {
                x: self.x(row.period),
                share: share(positives, row.trials).unwrap_or(0.0),
                is_scored: matches!(slot, Slot::Scored(_)),
            });
        }
        bars
    }

    fn outline<'b>(&self, bars: impl Iterator<Item = &'b Bar>, up: &Scale) -> Html {
        let seven_years = self.across.at(7.0) - self.across.at(0.0);
        let breadth = seven_years.min(44.0);
        let floor = up.at(0.0);
        html! {
            @for bar in bars {
                "M" (Point::new(bar.x - breadth / 2.0, floor)) "V" (Px(up.at(bar.share)))
                "h" (Px(breadth)) "V" (Px(floor)) "z"
            }
        }
    }
}
