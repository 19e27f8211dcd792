//! A chart over time: columns for one series, a dot and its interval for an estimate, or else lines.

use maud::{Html, html};

use super::chart::{Chart, Measured, Series};
use super::figure::{MARGIN, WIDTH};
use super::geometry::{Point, Px};
use super::palette::BLUE;
use super::panels::{LEFT, Line, RIGHT, Stack};
use super::scale::{Scale, Tick};
use super::text;
use crate::words::printable;

const HEIGHT: f64 = 190.0;
const WIDEST_COLUMN: f64 = 44.0;

/// `years` has the first year of each category, rising.
pub(crate) fn timeline(chart: &Chart, years: &[f64]) -> String {
    let steps = years.windows(2).map(|pair| pair[1] - pair[0]);
    let step = steps.reduce(f64::min).unwrap_or(1.0);
    let span = years[0] - step / 2.0..years[years.len() - 1] + step / 2.0;
    let across = Scale::linear(span, LEFT..RIGHT);
    let ticks = years
        .iter()
        .zip(&chart.categories)
        .map(|(&year, name)| Tick {
            position: across.at(year),
            text: name.clone(),
        });

    let frame = chart.frame();
    let mut stack = Stack::new(frame.top(), ticks);
    let fitted = |words: &str| text::fitted(&printable(words), 13.0, WIDTH - 6.0 * MARGIN);
    if chart.series.len() > 1 {
        stack.legend(chart.series.iter().map(|series| fitted(&series.name)));
    }
    let up = stack.panel_of(&fitted(&chart.heading), HEIGHT, &chart.axis());
    if let [only] = &chart.series[..] {
        let breadth = (0.7 * (across.at(step) - across.at(0.0))).min(WIDEST_COLUMN);
        for (&year, value) in years.iter().zip(&only.values) {
            if let Some(value) = value {
                stack.draw(column(*value, across.at(year), breadth, &up));
            }
        }
    } else {
        let line = |series: &Series| line(series, years, step, &across, &up);
        stack.lines(&Vec::from_iter(chart.series.iter().map(line)));
    }
    let bottom = stack.bottom();
    chart.around(&frame, stack.into_html(), bottom)
}

fn column(measured: Measured, x: f64, breadth: f64, up: &Scale) -> Html {
    let (top, floor) = (up.at(measured.value), up.at(0.0));
    let Some([low, high]) = measured.interval.map(|ends| ends.map(|it| up.at(it))) else {
        return html! {
            rect x=(Px(x - breadth / 2.0)) y=(Px(top)) width=(Px(breadth)) height=(Px(floor - top))
                fill=(BLUE) {}
        };
    };
    let cap = breadth.min(10.0);
    html! {
        path stroke=(BLUE) stroke-width="1.5" d={
            "M" (Point::new(x, low)) "V" (Px(high))
            @for end in [low, high] { "M" (Point::new(x - cap / 2.0, end)) "h" (Px(cap)) }
        } {}
        circle cx=(Px(x)) cy=(Px(top)) r=(Px(cap.max(5.0) * 0.4)) fill=(BLUE) {}
    }
}

/// A line never bridges a period that has no value.
fn line(series: &Series, years: &[f64], step: f64, across: &Scale, up: &Scale) -> Line {
    let mut line = Line::default();
    let mut last_year = f64::NEG_INFINITY;
    for (&year, measured) in years.iter().zip(&series.values) {
        if let Some(measured) = measured {
            if year - last_year >= 2.0 * step {
                line.break_off();
            }
            line.draw_to(Point::new(across.at(year), up.at(measured.value)));
            last_year = year;
        }
    }
    line
}
