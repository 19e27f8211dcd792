//! Coordinates, points and rectangles, in pixels from the top left.

use maud::{Output, ToHtml};

/// A coordinate, written to a tenth of a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Px(pub(crate) f64);

impl ToHtml for Px {
    // Whole numbers are several times quicker to write than floats, and a page has a million.
    fn append_html_to(&self, out: &mut Output) {
        let tenths = (self.0 * 10.0).round() as i64;
        if tenths < 0 {
            out.push("-");
        }
        out.push(tenths.abs() / 10);
        if tenths % 10 != 0 {
            out.push(".");
            out.push(tenths.abs() % 10);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Point {
    pub(super) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub(super) fn distance_to(self, other: Self) -> f64 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }
}

/// As it stands in a path: `x y`.
impl ToHtml for Point {
    fn append_html_to(&self, out: &mut Output) {
        out.push(Px(self.x));
        out.push(" ");
        out.push(Px(self.y));
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

impl Rect {
    pub(super) fn around(centre: Point, half_width: f64, half_height: f64) -> Self {
        Self {
            left: centre.x - half_width,
            top: centre.y - half_height,
            right: centre.x + half_width,
            bottom: centre.y + half_height,
        }
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub(super) fn nearest_to(&self, point: Point) -> Point {
        Point {
            x: point.x.clamp(self.left, self.right),
            y: point.y.clamp(self.top, self.bottom),
        }
    }

    /// Whether the line between two points passes through it, tested every few pixels.
    pub(super) fn is_crossed(&self, from: Point, to: Point) -> bool {
        let steps = (from.distance_to(to) / 4.0).ceil();
        for step in 1..=steps as u32 {
            let along = f64::from(step) / steps;
            let point = Point {
                x: from.x + along * (to.x - from.x),
                y: from.y + along * (to.y - from.y),
            };
            if self.nearest_to(point) == point {
                return true;
            }
        }
        false
    }
}
