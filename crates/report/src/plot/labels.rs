//! Finds each point's label a place where it covers no point and no other label.

/// The radius kept clear around a point.
const CLEARANCE: f64 = 6.0;
pub(super) const LABEL_HEIGHT: f64 = 15.0;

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

    fn contains(&self, other: &Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }

    fn nearest_to(&self, (x, y): Point) -> Point {
        (x.clamp(self.left, self.right), y.clamp(self.top, self.bottom))
    }
}

pub(super) struct Label {
    pub(super) place: Rect,
    /// Where a line from the point meets the label, if it takes one to show that they belong.
    pub(super) leader: Option<Point>,
}

/// Places labels of these `widths` within `bounds`; `None` for those left with no room.
pub(super) fn place(points: &[Point], widths: &[f64], bounds: Rect) -> Vec<Option<Label>> {
    let dots: Vec<_> = points.iter().map(|&dot| Rect::around(dot, CLEARANCE, CLEARANCE)).collect();
    let mut taken: Vec<Rect> = Vec::new();
    let mut leaders: Vec<(Point, Point)> = Vec::new();

    let mut place_one = |(nth, (&point, &width)): (usize, (&Point, &f64))| {
        let is_free = |place: &Rect| {
            bounds.contains(place) && !dots.iter().chain(&taken).any(|other| other.overlaps(place))
        };
        // A label right beside its point needs no line, provided that it is beside no other.
        let is_plain = |place: &Rect| {
            let others = points.iter().enumerate().filter(|&(other, _)| other != nth);
            others.into_iter().all(|(_, &other)| distance(place.nearest_to(other), other) > 13.0)
        };
        let is_uncrossed = |place: &Rect| !leaders.iter().any(|&line| crosses(line, place));
        let has_clear_line = |place: &Rect| {
            let line = (point, place.nearest_to(point));
            let far_dots = dots.iter().filter(|dot| !dot.overlaps(&dots[nth]));
            !far_dots.chain(&taken).any(|other| crosses(line, other))
        };

        let beside = ring(point, width, CLEARANCE + 2.0)
            .find(|place| is_free(place) && is_plain(place) && is_uncrossed(place));
        let away = |rings: u8| {
            (0..rings)
                .flat_map(|nth| ring(point, width, 20.0 + 8.0 * f64::from(nth)))
                .filter(is_free)
        };
        let place = beside
            .or_else(|| away(12).find(|place| is_uncrossed(place) && has_clear_line(place)))
            .or_else(|| away(60).next())?;
        let leader = beside.is_none().then(|| place.nearest_to(point));
        taken.push(place);
        leaders.extend(leader.map(|end| (point, end)));
        Some(Label { place, leader })
    };
    points.iter().zip(widths).enumerate().map(&mut place_one).collect()
}

/// The places whose near edge is `gap` from the point.
fn ring((x, y): Point, width: f64, gap: f64) -> impl Iterator<Item = Rect> {
    let (half_width, half_height) = (width / 2.0, LABEL_HEIGHT / 2.0);
    let side = |along: f64| if along == 0.0 { 0.0 } else { along.signum() };
    DIRECTIONS.into_iter().map(move |(dx, dy)| {
        let centre = (x + dx * gap + side(dx) * half_width, y + dy * (gap + half_height));
        Rect::around(centre, half_width, half_height)
    })
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

/// Whether a line passes through a rectangle, tested every few pixels.
fn crosses((from, to): (Point, Point), rect: &Rect) -> bool {
    let steps = (distance(from, to) / 4.0).ceil();
    (1..=steps as u32).map(|step| f64::from(step) / steps).any(|along| {
        let point = (from.0 + along * (to.0 - from.0), from.1 + along * (to.1 - from.1));
        rect.nearest_to(point) == point
    })
}
