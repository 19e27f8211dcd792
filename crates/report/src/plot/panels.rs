//! Panels, stacked over one shared horizontal axis.

use maud::{Html, html};

use super::figure::{MARGIN, WIDTH};
use super::geometry::{Point, Px};
use super::palette::{GREY, GRID, MUTED, line_style};
use super::scale::{Axis, Scale, Tick};
use super::text;

pub(super) const LEFT: f64 = 54.0;
pub(super) const RIGHT: f64 = WIDTH - 22.0;
/// A stretch of line with more points than this is drawn without dots.
const MOST_DOTS: usize = 25;

/// A line through a panel, which may have breaks in it.
#[derive(Default)]
pub(super) struct Line {
    stretches: Vec<Vec<Point>>,
    is_joined: bool,
}

impl Line {
    pub(super) fn draw_to(&mut self, point: Point) {
        match self.stretches.last_mut() {
            Some(stretch) if self.is_joined => stretch.push(point),
            _ => self.stretches.push(vec![point]),
        }
        self.is_joined = true;
    }

    /// The next point will not be joined to the last.
    pub(super) fn break_off(&mut self) {
        self.is_joined = false;
    }
}

/// Draws downwards, one part after another.
pub(super) struct Stack {
    svg: String,
    bottom: f64,
    /// The marks on the horizontal axis.
    ticks: Vec<Tick>,
}

impl Stack {
    /// Leaves out the ticks whose text would touch the one before.
    pub(super) fn new(top: f64, ticks: impl IntoIterator<Item = Tick>) -> Self {
        let mut spaced = Vec::new();
        let mut free_from = 0.0;
        for tick in ticks {
            let half_width = text::width(&tick.text, 12.0) / 2.0 + 3.0;
            if tick.position - half_width >= free_from {
                free_from = tick.position + half_width;
                spaced.push(tick);
            }
        }
        Self {
            svg: String::new(),
            bottom: top,
            ticks: spaced,
        }
    }

    /// Names the lines, in the order in which [`lines`](Self::lines) will get them.
    pub(super) fn legend(&mut self, names: impl IntoIterator<Item = String>) {
        let mut next = Point::new(MARGIN, self.bottom + 8.0);
        for (nth, name) in names.into_iter().enumerate() {
            let width = 28.0 + text::width(&name, 12.0);
            if next.x + width > WIDTH - MARGIN {
                next = Point::new(MARGIN, next.y + 17.0);
            }
            self.draw(html! {
                (stroke(nth, html! { "M" (next) "h23" }))
                text x=(Px(next.x + 28.0)) y=(Px(next.y + 4.0)) { (name) }
            });
            next.x += width + 16.0;
        }
        self.bottom = next.y + 8.0;
    }

    /// Adds an empty panel that reaches at least the share `largest`, and returns its scale.
    pub(super) fn panel(&mut self, title: &str, height: f64, largest: f64) -> Scale {
        self.panel_of(title, height, &Axis::of_shares(largest))
    }

    /// The same, with any vertical axis.
    pub(super) fn panel_of(&mut self, title: &str, height: f64, axis: &Axis) -> Scale {
        let top = self.bottom + 32.0;
        let bottom = top + height;
        let scale = axis.scale(bottom..top);
        let levels = axis.ticks(&scale);
        self.draw(html! {
            text x=(Px(MARGIN)) y=(Px(top - 13.0)) font-weight="bold" { (title) }
            path stroke=(GRID) d={
                @for level in &levels { "M" (Point::new(LEFT, level.position)) "H" (Px(RIGHT)) }
            } {}
            path stroke=(GREY) d={
                "M" (Point::new(LEFT, bottom)) "H" (Px(RIGHT))
                @for tick in &self.ticks { "M" (Point::new(tick.position, bottom)) "v4" }
            } {}
            g fill=(MUTED) text-anchor="end" {
                @for level in &levels {
                    text x=(Px(LEFT - 6.0)) y=(Px(level.position + 4.0)) { (level.text) }
                }
            }
            g fill=(MUTED) text-anchor="middle" {
                @for tick in &self.ticks {
                    text x=(Px(tick.position)) y=(Px(bottom + 17.0)) { (tick.text) }
                }
            }
        });
        self.bottom = bottom + 22.0;
        scale
    }

    /// Draws lines, with the first on top.
    pub(super) fn lines(&mut self, lines: &[Line]) {
        for (nth, line) in lines.iter().enumerate().rev() {
            let path = html! {
                @for stretch in &line.stretches {
                    @for (step, point) in stretch.iter().enumerate() {
                        (if step == 0 { "M" } else { " " }) (point)
                    }
                }
            };
            let dotted = line.stretches.iter().filter(|it| it.len() <= MOST_DOTS);
            self.draw(html! {
                (stroke(nth, path))
                // A very short line with round ends is a dot, in far fewer bytes than a circle.
                path stroke=(line_style(nth).colour) stroke-width="5" stroke-linecap="round"
                    d={ @for point in dotted.flatten() { "M" (point) "h.01" } } {}
            });
        }
    }

    /// Names the horizontal axis.
    pub(super) fn axis_title(&mut self, title: &str) {
        self.bottom += 20.0;
        let (x, y) = (Px(LEFT.midpoint(RIGHT)), Px(self.bottom - 6.0));
        self.draw(html! { text x=(x) y=(y) text-anchor="middle" { (title) } });
    }

    pub(super) fn draw(&mut self, html: Html) {
        self.svg += &html.into_string();
    }

    /// How far down the drawing reaches.
    pub(super) fn bottom(&self) -> f64 {
        self.bottom
    }

    pub(super) fn into_html(self) -> Html {
        Html::from_already_escaped(self.svg)
    }
}

fn stroke(nth: usize, path: Html) -> Html {
    let style = line_style(nth);
    html! {
        path d=(path) fill="none" stroke=(style.colour) stroke-dasharray=[style.dashes]
            stroke-width="1.8" stroke-linejoin="round" {}
    }
}
