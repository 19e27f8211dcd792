//! Finds each point's label a place where it covers no point and no other label.
//!
//! Points that coincide, as learners that never say yes do, share a label with a line for each.

use std::cmp::Reverse;

use super::geometry::{Point, Rect};

/// The radius kept clear around a point.
const CLEARANCE: f64 = 6.0;
pub(super) const LINE: f64 = 15.0;
/// Points nearer than this look like one.
const COINCIDENT: f64 = 4.0;
/// A label nearer than this to another point could be taken for that point's.
const AMBIGUOUS: f64 = 13.0;
const MOST_LINES: usize = 9;

/// Sideways first, where a label is easiest to match to its point.
const DIRECTIONS: [Point; 12] = [
    Point::new(1.0, 0.0),
    Point::new(-1.0, 0.0),
    Point::new(0.0, -1.0),
    Point::new(0.0, 1.0),
    Point::new(0.87, -0.5),
    Point::new(0.87, 0.5),
    Point::new(-0.87, -0.5),
    Point::new(-0.87, 0.5),
    Point::new(0.5, -0.87),
    Point::new(0.5, 0.87),
    Point::new(-0.5, -0.87),
    Point::new(-0.5, 0.87),
];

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
        let point = points[names[0]];
        let search = Search {
            point,
            width: names.iter().map(|&nth| widths[nth]).fold(0.0, f64::max),
            height: LINE * names.len() as f64,
            bounds,
            points,
            labels: &labels,
        };
        let beside = search.beside();
        let Some(place) = beside.or_else(|| search.further_off()) else {
            continue;
        };
        labels.push(Label {
            names,
            point,
            place,
            leader: beside.is_none().then(|| place.nearest_to(point)),
        });
    }
    labels
}

/// The points in groups, largest first because those are the hardest to place.
fn coinciding(points: &[Point]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (nth, point) in points.iter().enumerate() {
        let near = groups.iter_mut().find(|group| {
            group.len() < MOST_LINES && point.distance_to(points[group[0]]) < COINCIDENT
        });
        match near {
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
    width: f64,
    height: f64,
    bounds: Rect,
    points: &'a [Point],
    labels: &'a [Label],
}

impl Search<'_> {
    /// A place right beside the point, where the label could not be taken for another's.
    fn beside(&self) -> Option<Rect> {
        self.ring(CLEARANCE + 2.0).find(|place| {
            let is_far = |other| place.nearest_to(other).distance_to(other) > AMBIGUOUS;
            self.other_points().all(is_far) && !self.is_crossed_by_a_leader(place)
        })
    }

    /// A place at the end of a clear line; or else wherever the label fits.
    fn further_off(&self) -> Option<Rect> {
        let rings = |count: u8| (0..count).flat_map(|nth| self.ring(20.0 + 8.0 * f64::from(nth)));
        let clear = rings(12).find(|place| self.has_clear_line(place));
        clear.or_else(|| rings(60).next())
    }

    /// The free places whose near edge is about `gap` from the point.
    fn ring(&self, gap: f64) -> impl Iterator<Item = Rect> {
        let places = DIRECTIONS.into_iter().map(move |it| self.towards(it, gap));
        places.filter(|place| self.is_free(place))
    }

    fn towards(&self, direction: Point, gap: f64) -> Rect {
        let (half_width, half_height) = (self.width / 2.0, self.height / 2.0);
        let mut x = self.point.x + direction.x * gap;
        if direction.x != 0.0 {
            x += half_width.copysign(direction.x);
        }
        // A tall label slides up or down to stay in bounds.
        let y = self.point.y + direction.y * (gap + half_height);
        let y = y.clamp(
            self.bounds.top + half_height,
            self.bounds.bottom - half_height,
        );
        Rect::around(Point::new(x, y), half_width, half_height)
    }

    fn is_free(&self, place: &Rect) -> bool {
        self.bounds.left <= place.left
            && place.right <= self.bounds.right
            && !self.points.iter().any(|&point| dot(point).overlaps(place))
            && !self.labels.iter().any(|label| label.place.overlaps(place))
    }

    /// The points that can be told apart from ours.
    fn other_points(&self) -> impl Iterator<Item = Point> {
        let points = self.points.iter().copied();
        points.filter(|other| other.distance_to(self.point) >= COINCIDENT)
    }

    fn is_crossed_by_a_leader(&self, place: &Rect) -> bool {
        self.labels.iter().any(|label| {
            label
                .leader
                .is_some_and(|end| place.is_crossed(label.point, end))
        })
    }

    fn has_clear_line(&self, place: &Rect) -> bool {
        let end = place.nearest_to(self.point);
        let is_in_the_way = |obstacle: Rect| obstacle.is_crossed(self.point, end);
        // A dot that touches ours is crossed by every line, so it can't count against one.
        let dots = self.other_points().map(dot);
        let mut dots = dots.filter(|other| !other.overlaps(&dot(self.point)));
        !self.is_crossed_by_a_leader(place)
            && !dots.any(is_in_the_way)
            && !self.labels.iter().any(|label| is_in_the_way(label.place))
    }
}

fn dot(point: Point) -> Rect {
    Rect::around(point, CLEARANCE, CLEARANCE)
}
