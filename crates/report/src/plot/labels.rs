//! Finds each point's label a place where it covers no point and no other label.
//!
//! Points that coincide, as learners that never say yes do, share a label with a line for each.

use std::cmp::Reverse;

/// The radius kept clear around a point.
const CLEARANCE: f64 = 6.0;
pub(super) const LINE: f64 = 15.0;
/// Points nearer than this look like one.
const COINCIDENT: f64 = 4.0;
const MOST_LINES: usize = 9;

/// Sideways first, where a label is easiest to match to its point.
const DIRECTIONS: [(f64, f64); 12] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    (0.87, -0.5),
    (0.87, 0.5),
    (-0.87, -0.5),
    (-0.87, 0.5),
    (0.5, -0.87),
    (0.5, 0.87),
    (-0.5, -0.87),
    (-0.5, 0.87),
];

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) struct Rect {
    pub(super) left: f64,
    pub(super) top: f64,
    pub(super) right: f64,
    pub(super) bottom: f64,
}

impl Rect {
    fn around((x, y): Point, half_width: f64, half_height: f64) -> Self {
        Self {
            left: x - half_width,
            top: y - half_height,
            right: x + half_width,
            bottom: y + half_height,
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn nearest_to(&self, (x, y): Point) -> Point {
        (
            x.clamp(self.left, self.right),
            y.clamp(self.top, self.bottom),
        )
    }
}

pub(super) struct Label {
    /// The indices of the points that it names, one to a line.
    pub(super) names: Vec<usize>,
    pub(super) point: Point,
    pub(super) place: Rect,
    /// Where a line from the point meets the label, if it takes one to show that they belong.
    pub(super) leader: Option<Point>,
}

/// Labels `points`, whose names have these `widths`, within `bounds` and while there is room.
pub(super) fn place(points: &[Point], widths: &[f64], bounds: Rect) -> Vec<Label> {
    let mut labels = Vec::new();
    for names in coinciding(points) {
        let width = names.iter().map(|&nth| widths[nth]).fold(0.0, f64::max);
        let size = (width, LINE * names.len() as f64);
        let point = points[names[0]];
        let search = Search {
            point,
            size,
            bounds,
            points,
            labels: &labels,
        };
        if let Some((place, leader)) = search.best() {
            labels.push(Label {
                names,
                point,
                place,
                leader,
            });
        }
    }
    labels
}

/// The points in groups, largest first because those are the hardest to place.
fn coinciding(points: &[Point]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (nth, &point) in points.iter().enumerate() {
        let joins = |group: &&mut Vec<usize>| {
            group.len() < MOST_LINES && distance(points[group[0]], point) < COINCIDENT
        };
        match groups.iter_mut().find(joins) {
            Some(group) => group.push(nth),
            None => groups.push(vec![nth]),
        }
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

/// The search for one label's place, among those already placed.
struct Search<'a> {
    point: Point,
    size: (f64, f64),
    bounds: Rect,
    points: &'a [Point],
    labels: &'a [Label],
}

impl Search<'_> {
    /// Right beside the point; or else at the end of a clear line; or else wherever it fits.
    fn best(&self) -> Option<(Rect, Option<Point>)> {
        if let Some(place) = self
            .ring(CLEARANCE + 2.0)
            .find(|place| self.needs_no_line(place))
        {
            return Some((place, None));
        }
        let away = |rings: u8| (0..rings).flat_map(|nth| self.ring(20.0 + 8.0 * f64::from(nth)));
        let place = away(12)
            .find(|place| self.has_clear_line(place))
            .or_else(|| away(60).next())?;
        Some((place, Some(place.nearest_to(self.point))))
    }

    /// The free places whose near edge is about `gap` from the point.
    fn ring(&self, gap: f64) -> impl Iterator<Item = Rect> {
        let (half_width, half_height) = (self.size.0 / 2.0, self.size.1 / 2.0);
        let side = |along: f64| if along == 0.0 { 0.0 } else { along.signum() };
        let places = DIRECTIONS.into_iter().map(move |(dx, dy)| {
            let x = self.point.0 + dx * gap + side(dx) * half_width;
            // A tall label slides up or down to stay in bounds.
            let y = (self.point.1 + dy * (gap + half_height)).clamp(
                self.bounds.top + half_height,
                self.bounds.bottom - half_height,
            );
            Rect::around((x, y), half_width, half_height)
        });
        places.filter(|place| {
            let dots = self.points.iter().map(|&point| dot(point));
            let mut taken = dots.chain(self.labels.iter().map(|label| label.place));
            (self.bounds.left <= place.left && place.right <= self.bounds.right)
                && !taken.any(|other| other.overlaps(place))
        })
    }

    /// The points that can be told apart from ours.
    fn others(&self) -> impl Iterator<Item = Point> {
        self.points
            .iter()
            .copied()
            .filter(|&other| distance(other, self.point) >= COINCIDENT)
    }

    fn is_crossed(&self, place: &Rect) -> bool {
        let mut leaders = self
            .labels
            .iter()
            .filter_map(|label| Some((label.point, label.leader?)));
        leaders.any(|leader| crosses(leader, place))
    }

    /// Whether the label could not be taken for another point's.
    fn needs_no_line(&self, place: &Rect) -> bool {
        let is_far = |other| distance(place.nearest_to(other), other) > 13.0;
        self.others().all(is_far) && !self.is_crossed(place)
    }

    fn has_clear_line(&self, place: &Rect) -> bool {
        let line = (self.point, place.nearest_to(self.point));
        let dots = self
            .others()
            .map(dot)
            .filter(|other| !other.overlaps(&dot(self.point)));
        let mut obstacles = dots.chain(self.labels.iter().map(|label| label.place));
        !self.is_crossed(place) && !obstacles.any(|other| crosses(line, &other))
    }
}

fn dot(point: Point) -> Rect {
    Rect::around(point, CLEARANCE, CLEARANCE)
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

/// Whether a line passes through a rectangle, tested every few pixels.
fn crosses((from, to): (Point, Point), rect: &Rect) -> bool {
    let steps = (distance(from, to) / 4.0).ceil();
    (1..=steps as u32)
        .map(|step| f64::from(step) / steps)
        .any(|along| {
            let point = (
                from.0 + along * (to.0 - from.0),
                from.1 + along * (to.1 - from.1),
            );
            rect.nearest_to(point) == point
        })
}
