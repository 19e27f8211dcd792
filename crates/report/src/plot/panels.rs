//! Panels of percentages, stacked over one shared horizontal axis.

use maud::{Markup, PreEscaped, Render, html};

use super::figure::{MARGIN, Px, WIDTH};
use super::palette::{self, GREY, GRID, MUTED};
use super::scale::{Scale, round_ticks};
use super::text;

pub(super) const LEFT: f64 = 54.0;
pub(super) const RIGHT: f64 = WIDTH - 22.0;
/// A line with more points than this is drawn without dots.
const MOST_DOTS: usize = 25;

/// A stretch of a line: horizontal positions, and the shares to draw there.
pub(super) type Run = Vec<(f64, f64)>;

/// Draws downwards, one part after another.
pub(super) struct Stack {
    svg: String,
    bottom: f64,
    /// The position and text of each mark on the horizontal axis.
    ticks: Vec<(f64, String)>,
}

impl Stack {
    /// Leaves out the ticks whose text would touch the one before.
    pub(super) fn new(top: f64, mut ticks: Vec<(f64, String)>) -> Self {
        let mut free_from = 0.0;
        ticks.retain(|(x, label)| {
            let half = text::width(label, 12.0) / 2.0 + 3.0;
            let fits = x - half >= free_from;
            free_from = if fits { x + half } else { free_from };
            fits
        });
        Self {
            svg: String::new(),
            bottom: top,
            ticks,
        }
    }

    /// Names the lines, in the order in which [`lines`](Self::lines) will get them.
    pub(super) fn legend(&mut self, names: impl Iterator<Item = String>) {
        let (mut x, mut y) = (MARGIN, self.bottom + 8.0);
        for (nth, name) in names.enumerate() {
            let width = 28.0 + text::width(&name, 12.0);
            if x + width > WIDTH - MARGIN {
                (x, y) = (MARGIN, y + 17.0);
            }
            self.draw(html! {
                (stroke(nth, html! { "M" (Px(x)) " " (Px(y)) "h23" }))
                text x=(Px(x + 28.0)) y=(Px(y + 4.0)) { (name) }
            });
            x += width + 16.0;
        }
        self.bottom = y + 8.0;
    }

    /// Adds an empty panel that reaches at least the share `largest`, and returns its scale.
    pub(super) fn panel(&mut self, title: &str, height: f64, largest: f64) -> Scale {
        let (top, bottom) = (self.bottom + 32.0, self.bottom + 32.0 + height);
        let percents = round_ticks(largest * 100.0, 0.01);
        let scale = Scale::linear((0.0, percents[percents.len() - 1] / 100.0), (bottom, top));
        let level = |percent: f64| scale.at(percent / 100.0);
        self.draw(html! {
            text x=(Px(MARGIN)) y=(Px(top - 13.0)) font-weight="bold" { (title) }
            path stroke=(GRID) d={
                @for &percent in &percents {
                    "M" (Px(LEFT)) " " (Px(level(percent))) "H" (Px(RIGHT))
                }
            } {}
            path stroke=(GREY) d={
                "M" (Px(LEFT)) " " (Px(bottom)) "H" (Px(RIGHT))
                @for (x, _) in &self.ticks { "M" (Px(*x)) " " (Px(bottom)) "v4" }
            } {}
            g fill=(MUTED) text-anchor="end" {
                @for &percent in &percents {
                    text x=(Px(LEFT - 6.0)) y=(Px(level(percent) + 4.0)) { (percent as f32) "%" }
                }
            }
            g fill=(MUTED) text-anchor="middle" {
                @for (x, label) in &self.ticks { text x=(Px(*x)) y=(Px(bottom + 17.0)) { (label) } }
            }
        });
        self.bottom = bottom + 22.0;
        scale
    }

    /// Draws lines, each of which may be broken into runs, with the first on top.
    pub(super) fn lines(&mut self, scale: Scale, lines: &[Vec<Run>]) {
        let point = |&(x, share): &(f64, f64)| html! { (Px(x)) " " (Px(scale.at(share))) };
        for (nth, runs) in lines.iter().enumerate().rev() {
            let dotted = runs.iter().filter(|run| run.len() <= MOST_DOTS).flatten();
            self.draw(html! {
                (stroke(nth, html! {
                    @for run in runs {
                        @for (step, at) in run.iter().enumerate() {
                            (if step == 0 { "M" } else { " " }) (point(at))
                        }
                    }
                }))
                // A very short line with round ends is a dot, in far fewer bytes than a circle.
                path stroke=(palette::line(nth).0) stroke-width="5"
                    stroke-linecap="round" d={ @for at in dotted { "M" (point(at)) "h.01" } } {}
            });
        }
    }

    /// Names the horizontal axis.
    pub(super) fn caption(&mut self, caption: &str) {
        self.bottom += 20.0;
        let (x, y) = (Px(LEFT.midpoint(RIGHT)), Px(self.bottom - 6.0));
        self.draw(html! { text x=(x) y=(y) text-anchor="middle" { (caption) } });
    }

    pub(super) fn draw(&mut self, markup: Markup) {
        markup.render_to(&mut self.svg);
    }

    /// The drawing, and how far down it reaches.
    pub(super) fn finish(self) -> (Markup, f64) {
        (PreEscaped(self.svg), self.bottom)
    }
}

fn stroke(nth: usize, path: Markup) -> Markup {
    let (colour, dashes) = palette::line(nth);
    html! {
        path d=(path) fill="none" stroke=(colour) stroke-dasharray=[dashes]
            stroke-width="1.8" stroke-linejoin="round" {}
    }
}
