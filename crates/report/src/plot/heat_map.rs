//! Periods by offences, coloured by one learner's score.

use maud::{Markup, html};

use super::figure::{Figure, Frame, MARGIN, Px, WIDTH};
use super::palette::{FIRST_DARK, GREY, GRID, INK, MUTED, RAMP};
use super::text::{self, FONT};
use crate::measure::Measure;
use crate::numbers::UNDEFINED;
use crate::views::{CellView, Slot};
use crate::{Report, names};

/// Where the names end and the cells begin.
const LEFT: f64 = 196.0;
const ROW: f64 = 18.0;
/// The periods are named again above a category, once this many rows have passed.
const ROWS_BETWEEN_HEADERS: usize = 12;

/// The layout, which all learners and measures share.
pub(crate) struct HeatMap<'a> {
    report: &'a Report<'a>,
    frame: Frame,
    width: f64,
    column: f64,
    /// The top of each offence's row.
    rows: Vec<f64>,
    /// The baseline of each line of period names.
    headers: Vec<f64>,
}

impl<'a> HeatMap<'a> {
    /// `None` unless there are cells to compare.
    pub(crate) fn new(report: &'a Report) -> Option<Self> {
        if report.cells.len() < 2 {
            return None;
        }
        let periods = &report.matrix.periods;
        let titles = periods
            .iter()
            .map(|period| text::width(&names::period(period.period), 10.0));
        let column = titles
            .fold((400.0 / periods.len() as f64).min(72.0), |a, b| {
                a.max(b + 6.0)
            })
            .round();
        let width = (LEFT + column * periods.len() as f64 + MARGIN).max(WIDTH);
        let frame = Frame::new(report, width, &report.method());

        let (mut rows, mut headers) = (Vec::new(), Vec::new());
        let (mut y, mut since_header) = (frame.top() + 62.0, ROWS_BETWEEN_HEADERS);
        for group in report
            .histories
            .chunk_by(|a, b| a.category() == b.category())
        {
            y += 8.0;
            if since_header >= ROWS_BETWEEN_HEADERS {
                y += 16.0;
                headers.push(y - 6.0);
                since_header = 0;
            }
            for _ in group {
                rows.push(y);
                y += ROW;
            }
            since_header += group.len();
        }
        Some(Self {
            report,
            frame,
            width,
            column,
            rows,
            headers,
        })
    }

    pub(crate) fn figure(&self, learner: usize, measure: Measure) -> Figure {
        let shading = Shading::of(measure);
        // The cells of one colour share a path, and the last list has the undefined ones.
        let mut steps = vec![Vec::new(); RAMP.len() + 1];
        for (x, y, slot) in self.slots() {
            if let Slot::Run(view) = slot {
                let value = measure.of(&view.cell.outcomes[learner]);
                let (step, text) =
                    value.map_or((RAMP.len(), UNDEFINED.into()), |v| shading.paint(v));
                steps[step].push((x, y, text));
            }
        }
        let body = html! {
            (self.legend(&shading))
            (self.names())
            (self.grid())
            @for (step, cells) in steps.iter().enumerate() {
                path fill=(RAMP.get(step).unwrap_or(&GRID)) d={
                    @for (x, y, _) in cells {
                        "M" (Px(*x)) " " (Px(*y)) "h" (Px(self.column - 1.0)) "v" (Px(ROW - 1.0))
                        "H" (Px(*x)) "z"
                    }
                } {}
                g.scores font-size="10" text-anchor="middle"
                    fill=(if (FIRST_DARK..RAMP.len()).contains(&step) { "#fff" } else { INK }) {
                    @for (x, y, text) in cells {
                        text x=(Px(x + self.column / 2.0 - 0.5)) y=(Px(y + 12.0)) { (text) }
                    }
                }
            }
        };
        let learner = self.report.learner(learner);
        let title = format!("{} of {learner}, by offence and period", measure.name());
        let name = ["heat-map", &learner, measure.column()];
        let unit = if shading.unit == "%" {
            ", as a percentage"
        } else {
            ""
        };
        let note = format!("{}{unit}. {}", measure.name(), measure.meaning());
        self.frame
            .around(&name, &title, body, self.bottom() + 4.0, &note)
    }

    /// Clear links to lay over the figure, one on each cell.
    pub(crate) fn links(&self, address: impl Fn(CellView) -> String) -> Markup {
        let (width, height) = (Px(self.width), Px(self.bottom()));
        html! {
            svg.links viewBox={"0 0 " (width) " " (height)} width=(width) role="group"
                aria-label="The cells. Move with the arrow keys, and open one with Enter." {
                @for (x, y, slot) in self.slots() {
                    @let area = html! {
                        rect x=(Px(x - 0.5)) y=(Px(y - 0.5))
                            width=(Px(self.column)) height=(Px(ROW)) {}
                    };
                    @match slot {
                        Slot::Run(view) => a href=(address(view)) tabindex="-1" {
                            title { (view.title()) ": " (view.size()) }
                            (area)
                        },
                        Slot::TooSmall(trials) => g aria-hidden="true" {
                            title { "Too few trials to score: " (trials) }
                            (area)
                        },
                        Slot::Absent => {},
                    }
                }
            }
        }
    }

    /// A copy of the offences' names, for the page to hold still while the cells scroll sideways.
    pub(crate) fn fixed_names(&self) -> Markup {
        let top = self.headers[0] - 12.0;
        html! {
            svg.names viewBox={"0 0 " (Px(LEFT - 2.0)) " " (Px(self.bottom()))} aria-hidden="true"
                width={((LEFT - 2.0) / self.width * 100.0) "%"} font-family=(FONT) fill=(INK) {
                rect y=(Px(top)) width=(Px(LEFT)) height=(Px(self.bottom() - top)) fill="#fff" {}
                (self.names())
            }
        }
    }

    fn bottom(&self) -> f64 {
        self.rows[self.rows.len() - 1] + ROW + 2.0
    }

    fn left_of(&self, column: usize) -> f64 {
        LEFT + self.column * column as f64
    }

    /// Every slot, with its top left corner.
    fn slots(&self) -> impl Iterator<Item = (f64, f64, Slot<'a>)> {
        self.report
            .histories
            .iter()
            .zip(&self.rows)
            .flat_map(move |(history, &y)| {
                history
                    .slots
                    .iter()
                    .enumerate()
                    .map(move |(nth, &slot)| (self.left_of(nth), y, slot))
            })
    }

    fn names(&self) -> Markup {
        html! {
            g.offences font-size="11.5" {
                @for (history, y) in self.report.histories.iter().zip(&self.rows) {
                    @let category = history.is_category();
                    text x=(Px(if category { MARGIN } else { MARGIN + 9.0 })) y=(Px(y + 12.5))
                        font-weight=[category.then_some("bold")] {
                        (text::fitted(&names::offence(history.offence), 11.5, LEFT - MARGIN - 12.0))
                    }
                }
            }
        }
    }

    /// The periods' names, a rule to lead the eye along each row, and the too-small cells.
    fn grid(&self) -> Markup {
        let periods = &self.report.matrix.periods;
        html! {
            g font-size="10" text-anchor="middle" fill=(MUTED) {
                @for y in &self.headers {
                    @for (nth, period) in periods.iter().enumerate() {
                        @let x = self.left_of(nth) + self.column / 2.0;
                        text x=(Px(x)) y=(Px(*y)) { (names::period(period.period)) }
                    }
                }
            }
            path stroke=(GRID) stroke-width=".5" d={
                @for y in &self.rows {
                    "M" (Px(MARGIN)) " " (Px(y + ROW - 0.5))
                    "H" (Px(self.left_of(periods.len()) - 1.0))
                }
            } {}
            (dots(self.slots().filter(|slot| matches!(slot.2, Slot::TooSmall(_))).map(|(x, y, _)| {
                (x + self.column / 2.0, y + ROW / 2.0)
            })))
        }
    }

    fn legend(&self, shading: &Shading) -> Markup {
        const SWATCH: f64 = 32.0;
        let (top, left) = (self.frame.top() + 4.0, MARGIN + 40.0);
        let edge = |step: usize| left + SWATCH * step as f64;
        let keys = top + 46.0;
        html! {
            @for (step, colour) in RAMP.iter().enumerate() {
                rect x=(Px(edge(step))) y=(Px(top)) width=(Px(SWATCH)) height="12" fill=(colour) {}
            }
            (dots([(MARGIN + 4.0, keys - 4.0)].into_iter()))
            rect x="162" y=(Px(keys - 10.0)) width="18" height="12" fill=(GRID) {}
            g font-size="11" fill=(MUTED) {
                text x=(Px(MARGIN)) y=(Px(top + 10.0)) { "Worse" }
                text x=(Px(edge(RAMP.len()) + 7.0)) y=(Px(top + 10.0)) { "Better" }
                @for (step, value) in shading.edges.iter().enumerate() {
                    text x=(Px(edge(step + 1))) y=(Px(top + 25.0))
                        text-anchor="middle" font-size="10" {
                        (value) (shading.unit)
                    }
                }
                text x=(Px(MARGIN + 13.0)) y=(Px(keys)) { "Too few trials to score" }
                text x="168" y=(Px(keys - 1.0)) { (UNDEFINED) }
                text x="186" y=(Px(keys)) { "Undefined" }
                text x="266" y=(Px(keys)) { "Blank: no such trials" }
            }
        }
    }
}

fn dots(centres: impl Iterator<Item = (f64, f64)>) -> Markup {
    html! {
        path.too-small stroke=(GREY) stroke-width="3.5" stroke-linecap="round"
            d={ @for (x, y) in centres { "M" (Px(x)) " " (Px(y)) "h.01" } } {}
    }
}

/// How a measure's values become colours. Darker is always better.
struct Shading {
    /// Where one colour gives way to the next, from worst to best.
    edges: [f64; RAMP.len() - 1],
    unit: &'static str,
}

impl Shading {
    fn of(measure: Measure) -> Self {
        match measure {
            Measure::ErrorRate => Self {
                edges: [40.0, 20.0, 10.0, 5.0, 2.0, 1.0, 0.5, 0.2, 0.1],
                unit: "%",
            },
            Measure::MissRatio | Measure::FalsePositiveRatio => Self {
                edges: [100.0, 10.0, 5.0, 2.0, 1.0, 0.5, 0.2, 0.1, 0.05],
                unit: "",
            },
            _ => Self {
                edges: [10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0, 90.0],
                unit: "%",
            },
        }
    }

    /// A value's step of the ramp and its text. It is rounded first, so that the two agree.
    fn paint(&self, value: f64) -> (usize, String) {
        let value = if self.unit == "%" {
            value * 100.0
        } else {
            value
        };
        let higher_is_better = self.edges[0] < self.edges[1];
        let per_unit = match value {
            _ if higher_is_better => 1.0,
            ..1.0 => 100.0,
            ..10.0 => 10.0,
            _ => 1.0,
        };
        let value = (value * per_unit).round() / per_unit;
        let passed = |&&edge: &&f64| {
            if higher_is_better {
                value >= edge
            } else {
                value <= edge
            }
        };
        (self.edges.iter().filter(passed).count(), value.to_string())
    }
}
