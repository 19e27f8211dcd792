//! A chart with a row for each category: bars side by side, or the parts of one bar.

use maud::{Html, html};

use super::chart::{Chart, Measured, Quantity};
use super::figure::{MARGIN, WIDTH};
use super::geometry::{Point, Px};
use super::palette::{GRID, MUTED, line_style};
use super::scale::{Axis, Scale};
use super::text;
use crate::words::printable;

const WIDEST_NAME: f64 = 190.0;
const BAR: f64 = 15.0;
const GAP: f64 = 7.0;
/// Room for the number at the end of a bar.
const RIGHT: f64 = WIDTH - 56.0;

pub(crate) fn bars(chart: &Chart) -> String {
    let frame = chart.frame();
    let mut key = Vec::new();
    let mut top = frame.top() + 12.0;
    let heading = text::fitted(&printable(&chart.heading), 13.0, WIDTH - 2.0 * MARGIN);
    let heading = html! { text x=(Px(MARGIN)) y=(Px(top)) font-weight="bold" { (heading) } };
    if chart.series.len() > 1 {
        top = legend(chart, top + 19.0, &mut key);
    }
    top += 12.0;

    let fitted = |name: &String| text::fitted(&printable(name), 12.0, WIDEST_NAME);
    let names: Vec<String> = chart.categories.iter().map(fitted).collect();
    let widths = names.iter().map(|name| text::width(name, 12.0));
    let left = MARGIN + widths.fold(0.0, f64::max) + 8.0;
    let is_stacked = chart.quantity == Quantity::Parts;
    let (axis, bars_in_a_row) = if is_stacked {
        (Axis::of_shares(1.0), 1)
    } else {
        (chart.axis(), chart.series.len())
    };
    let across = axis.scale(left..RIGHT);
    let row_height = BAR * bars_in_a_row as f64 + GAP;
    let bottom = top + row_height * names.len() as f64;

    let ticks = axis.ticks(&across);
    let body = html! {
        (heading)
        @for entry in key { (entry) }
        path stroke=(GRID) d={
            @for tick in &ticks { "M" (Point::new(tick.position, top)) "V" (Px(bottom)) }
        } {}
        g fill=(MUTED) text-anchor="middle" font-size="11" {
            @for tick in &ticks {
                text x=(Px(tick.position)) y=(Px(bottom + 14.0)) { (tick.text) }
            }
        }
        @for (category, name) in names.iter().enumerate() {
            @let row_top = top + row_height * category as f64;
            text x=(Px(left - 8.0)) y=(Px(row_top + row_height / 2.0 + 4.0)) text-anchor="end" { (name) }
            @if is_stacked {
                (parts(chart, category, row_top + GAP / 2.0, &across))
            } @else {
                @for (nth, series) in chart.series.iter().enumerate() {
                    @if let Some(measured) = series.values[category] {
                        (bar(chart, measured, nth, row_top + GAP / 2.0 + BAR * nth as f64, &across))
                    }
                }
            }
        }
    };
    chart.around(&frame, body, bottom + 18.0)
}

/// Returns the baseline of its last line.
fn legend(chart: &Chart, baseline: f64, entries: &mut Vec<Html>) -> f64 {
    let mut next = Point::new(MARGIN, baseline);
    for (nth, series) in chart.series.iter().enumerate() {
        let name = text::fitted(&printable(&series.name), 12.0, WIDTH / 2.0 + 100.0);
        let width = 15.0 + text::width(&name, 12.0);
        if next.x + width > WIDTH - MARGIN {
            next = Point::new(MARGIN, next.y + 17.0);
        }
        let entry = html! {
            rect x=(Px(next.x)) y=(Px(next.y - 10.0)) width="11" height="11" fill=(line_style(nth).colour) {}
            text x=(Px(next.x + 15.0)) y=(Px(next.y)) { (name) }
        };
        entries.push(entry);
        next.x += width + 14.0;
    }
    next.y
}

fn bar(chart: &Chart, measured: Measured, nth: usize, top: f64, across: &Scale) -> Html {
    let colour = line_style(nth).colour;
    let (left, end, middle) = (across.at(0.0), across.at(measured.value), top + BAR / 2.0);
    html! {
        @if let Some([low, high]) = measured.interval {
            path stroke=(colour) stroke-width="1.5"
                d={ "M" (Point::new(across.at(low), middle)) "H" (Px(across.at(high))) } {}
            circle cx=(Px(end)) cy=(Px(middle)) r="4" fill=(colour) {}
        } @else {
            rect x=(Px(left)) y=(Px(top)) width=(Px(end - left)) height=(Px(BAR - 1.0)) fill=(colour) {}
        }
        text x=(Px(across.at(measured.highest()) + 5.0)) y=(Px(middle + 3.5)) font-size="11" fill=(MUTED) {
            (chart.in_figures(measured.value))
        }
    }
}

fn parts(chart: &Chart, category: usize, top: f64, across: &Scale) -> Html {
    let mut parts = Vec::new();
    let mut reached = 0.0;
    for (nth, series) in chart.series.iter().enumerate() {
        let share = series.values[category].map_or(0.0, |it| it.value);
        let (start, end) = (across.at(reached), across.at(reached + share));
        reached += share;
        let part = html! {
            rect x=(Px(start)) y=(Px(top)) width=(Px(end - start)) height=(Px(BAR))
                fill=(line_style(nth).colour) stroke="#fff" stroke-width=".6" {}
        };
        parts.push(part);
    }
    html! { @for part in parts { (part) } }
}
