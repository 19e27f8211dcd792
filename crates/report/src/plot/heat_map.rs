//! Periods by offences, coloured by one learner's score.

use maud::{Html, html};
use oldbailey_eval::Period;

use super::figure::{Figure, Frame, MARGIN, Plot, WIDTH};
use super::geometry::{Point, Px};
use super::palette::{FIRST_DARK, GREY, GRID, INK, MUTED, RAMP};
use super::shading::Shading;
use super::text::{self, FONT};
use crate::measure::Measure;
use crate::names;
use crate::numbers::UNDEFINED;
use crate::run::Run;
use crate::views::{CellView, History, Slot};

/// Where the names end and the cells begin.
const LEFT: f64 = 196.0;
const ROW: f64 = 18.0;
const LEGEND: f64 = 62.0;
/// The periods are named again above a category, once this many rows have passed.
const ROWS_BETWEEN_HEADERS: usize = 12;

/// The layout, which all learners and measures share.
pub(crate) struct HeatMap<'a> {
    run: &'a Run<'a>,
    frame: Frame,
    width: f64,
    column_width: f64,
    column_names: Vec<String>,
    rows: Vec<OffenceRow<'a>>,
    /// The baseline of each line of period names.
    headers: Vec<f64>,
    bottom: f64,
}

struct OffenceRow<'a> {
    top: f64,
    offence: &'a str,
    /// `None` for a category that was not run, and only heads those of its offences that were.
    history: Option<&'a History<'a>>,
}

/// An offence in a period.
struct Square<'a> {
    /// The top left.
    corner: Point,
    slot: Slot<'a>,
}

/// A square's figure.
#[derive(Clone)]
struct Score {
    corner: Point,
    text: String,
}

impl<'a> HeatMap<'a> {
    /// `None` unless there are cells to compare.
    pub(crate) fn new(run: &'a Run) -> Option<Self> {
        if run.cells.len() < 2 {
            return None;
        }
        let (scope, periods) = (&run.scope, &run.scope.periods);
        let mut column_names = Vec::new();
        let mut column_width = (400.0 / periods.len() as f64).min(72.0);
        for &period in periods {
            let name = match period {
                Period::Decade(_) => period.to_string(),
                Period::Range(..) => scope.period(period),
            };
            column_width = column_width.max(text::width(&name, 10.0) + 6.0).round();
            column_names.push(name);
        }
        let width = (LEFT + column_width * periods.len() as f64 + MARGIN).max(WIDTH);

        let coverage = scope.with_sessions(&scope.title(), periods);
        let frame = Frame::new(run, width, &format!("{coverage} {}", scope.method(periods)));
        let mut map = Self {
            run,
            bottom: frame.top() + LEGEND,
            frame,
            width,
            column_width,
            column_names,
            rows: Vec::new(),
            headers: Vec::new(),
        };
        map.lay_out_rows();
        Some(map)
    }

    fn lay_out_rows(&mut self) {
        let mut rows_since_header = ROWS_BETWEEN_HEADERS;
        let histories = &self.run.histories;
        for group in histories.chunk_by(|a, b| a.category() == b.category()) {
            self.bottom += 8.0;
            if rows_since_header >= ROWS_BETWEEN_HEADERS {
                self.bottom += 16.0;
                self.headers.push(self.bottom - 6.0);
                rows_since_header = 0;
            }
            // Without its own heading, an offence would seem to belong to the category above.
            if !group[0].is_category() {
                self.add_row(group[0].category(), None);
            }
            for history in group {
                self.add_row(&history.offence, Some(history));
            }
            rows_since_header += group.len();
        }
        self.bottom += 2.0;
    }

    fn add_row(&mut self, offence: &'a str, history: Option<&'a History<'a>>) {
        let top = self.bottom;
        self.rows.push(OffenceRow {
            top,
            offence,
            history,
        });
        self.bottom += ROW;
    }

    pub(crate) fn figure(&self, learner: usize, measure: Measure) -> Figure {
        let shading = Shading::of(measure);
        let mut by_colour = vec![Vec::new(); RAMP.len()];
        let mut undefined = Vec::new();
        for Square { corner, slot } in self.squares() {
            let Slot::Scored(view) = slot else { continue };
            if let Some(value) = measure.of(&view.cell.outcomes[learner]) {
                let value = shading.rounded(value);
                let text = value.to_string();
                by_colour[shading.step(value)].push(Score { corner, text });
            } else {
                let text = UNDEFINED.to_owned();
                undefined.push(Score { corner, text });
            }
        }
        let body = html! {
            (legend(&shading, self.frame.top() + 4.0))
            (self.names())
            (self.grid())
            @for (step, scores) in by_colour.iter().enumerate() {
                (self.scores(scores, RAMP[step], if step < FIRST_DARK { INK } else { "#fff" }))
            }
            (self.scores(&undefined, GRID, INK))
        };

        let learner = self.run.learner(learner);
        let axes = match (self.run.histories.len(), self.column_names.len()) {
            (_, 1) => "offence",
            (1, _) => "period",
            _ => "offence and period",
        };
        let unit = if shading.is_percentage {
            ", as a percentage"
        } else {
            ""
        };
        let mut notes = vec![format!("{}{unit}. {}", measure.name(), measure.meaning())];
        notes.extend(self.run.scope.partial_decades());
        self.frame.around(Plot {
            name: &["heat-map", &learner, measure.column()],
            title: format!("{} of {learner}, by {axes}", measure.name()),
            body,
            bottom: self.bottom + 4.0,
            notes,
        })
    }

    /// Clear links to lay over the figure, one on each cell.
    pub(crate) fn links(&self, address: impl Fn(CellView) -> String) -> Html {
        let (width, height) = (Px(self.width), Px(self.bottom));
        html! {
            svg.links viewBox={"0 0 " (width) " " (height)} width=(width) role="group"
                aria-label="The cells. Move with the arrow keys, and open one with Enter." {
                @for Square { corner, slot } in self.squares() {
                    @let area = html! {
                        rect x=(Px(corner.x - 0.5)) y=(Px(corner.y - 0.5))
                            width=(Px(self.column_width)) height=(Px(ROW)) {}
                    };
                    @match slot {
                        Slot::Scored(view) => a href=(address(view)) tabindex="-1" {
                            title { (self.run.title(view)) ": " (view.size_and_share()) }
                            (area)
                        },
                        Slot::TooSmall { positives } => g aria-hidden="true" {
                            title { "Too few trials to score: " (positives) }
                            (area)
                        },
                        Slot::Absent => {},
                    }
                }
            }
        }
    }

    /// A copy of the offences' names, for the page to hold still while the cells scroll sideways.
    pub(crate) fn fixed_names(&self) -> Html {
        let top = self.headers[0] - 12.0;
        html! {
            svg.names viewBox={"0 0 " (Px(LEFT - 2.0)) " " (Px(self.bottom))} aria-hidden="true"
                width={((LEFT - 2.0) / self.width * 100.0) "%"} font-family=(FONT) fill=(INK) {
                rect y=(Px(top)) width=(Px(LEFT)) height=(Px(self.bottom - top)) fill="#fff" {}
                (self.names())
            }
        }
    }

    fn left_of(&self, column: usize) -> f64 {
        LEFT + self.column_width * column as f64
    }

    fn squares(&self) -> Vec<Square<'a>> {
        let mut squares = Vec::new();
        for row in &self.rows {
            let Some(history) = row.history else { continue };
            for (column, &slot) in history.slots.iter().enumerate() {
                let corner = Point::new(self.left_of(column), row.top);
                squares.push(Square { corner, slot });
            }
        }
        squares
    }

    /// The squares of one colour share a path, which keeps the page small.
    fn scores(&self, scores: &[Score], fill: &str, ink: &str) -> Html {
        html! {
            path fill=(fill) d={
                @for Score { corner, .. } in scores {
                    "M" (corner) "h" (Px(self.column_width - 1.0)) "v" (Px(ROW - 1.0))
                    "H" (Px(corner.x)) "z"
                }
            } {}
            g.scores font-size="10" text-anchor="middle" fill=(ink) {
                @for Score { corner, text } in scores {
                    @let x = corner.x + self.column_width / 2.0 - 0.5;
                    text x=(Px(x)) y=(Px(corner.y + 12.0)) { (text) }
                }
            }
        }
    }

    fn names(&self) -> Html {
        html! {
            g.offences font-size="11.5" {
                @for row in &self.rows {
                    @let is_category = names::is_category(row.offence);
                    @let x = if is_category { MARGIN } else { MARGIN + 9.0 };
                    text x=(Px(x)) y=(Px(row.top + 12.5)) font-weight=[is_category.then_some("bold")]
                        fill=[row.history.is_none().then_some(MUTED)] {
                        (text::fitted(&names::offence(row.offence), 11.5, LEFT - MARGIN - 12.0))
                    }
                }
            }
        }
    }

    /// The periods' names, a rule to lead the eye along each row, and what has no score.
    fn grid(&self) -> Html {
        let right = self.left_of(self.column_names.len()) - 1.0;
        let mut too_small = Vec::new();
        for Square { corner, slot } in self.squares() {
            if let Slot::TooSmall { .. } = slot {
                too_small.push(Point::new(
                    corner.x + self.column_width / 2.0,
                    corner.y + ROW / 2.0,
                ));
            }
        }
        html! {
            g font-size="10" text-anchor="middle" fill=(MUTED) {
                @for y in &self.headers {
                    @for (column, name) in self.column_names.iter().enumerate() {
                        @let x = self.left_of(column) + self.column_width / 2.0;
                        text x=(Px(x)) y=(Px(*y)) { (name) }
                    }
                }
            }
            g font-size="10" font-style="italic" fill=(MUTED) {
                @for row in &self.rows {
                    @if let Some(reason) = row.why_empty() {
                        text x=(Px(LEFT + 4.0)) y=(Px(row.top + 12.0)) { (reason) }
                    }
                }
            }
            path stroke=(GRID) stroke-width=".5" d={
                @for row in &self.rows { "M" (Point::new(MARGIN, row.top + ROW - 0.5)) "H" (Px(right)) }
            } {}
            (dots(&too_small))
        }
    }
}

impl OffenceRow<'_> {
    fn why_empty(&self) -> Option<&'static str> {
        match self.history {
            None => Some("Not run"),
            Some(history) if !history.has_trials() => Some("No trials"),
            Some(_) => None,
        }
    }
}

fn legend(shading: &Shading, top: f64) -> Html {
    const SWATCH: f64 = 32.0;
    let left_of = |step: usize| MARGIN + 40.0 + SWATCH * step as f64;
    let keys = top + 46.0;
    html! {
        @for (step, colour) in RAMP.iter().enumerate() {
            rect x=(Px(left_of(step))) y=(Px(top)) width=(Px(SWATCH)) height="12" fill=(colour) {}
        }
        (dots(&[Point::new(MARGIN + 4.0, keys - 4.0)]))
        rect x="162" y=(Px(keys - 10.0)) width="18" height="12" fill=(GRID) {}
        g font-size="11" fill=(MUTED) {
            text x=(Px(MARGIN)) y=(Px(top + 10.0)) { "Worse" }
            text x=(Px(left_of(RAMP.len()) + 7.0)) y=(Px(top + 10.0)) { "Better" }
            @for (step, edge) in shading.edges.iter().enumerate() {
                text x=(Px(left_of(step + 1))) y=(Px(top + 25.0)) text-anchor="middle"
                    font-size="10" { (edge) @if shading.is_percentage { "%" } }
            }
            text x=(Px(MARGIN + 13.0)) y=(Px(keys)) { "Too few trials to score" }
            text x="168" y=(Px(keys - 1.0)) { (UNDEFINED) }
            text x="186" y=(Px(keys)) { "Undefined" }
            text x="266" y=(Px(keys)) { "Blank: no such trials" }
        }
    }
}

fn dots(centres: &[Point]) -> Html {
    html! {
        path.too-small stroke=(GREY) stroke-width="3.5" stroke-linecap="round"
            d={ @for centre in centres { "M" (centre) "h.01" } } {}
    }
}
