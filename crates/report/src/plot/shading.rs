//! How a measure's values become the heat map's colours. Darker is always better.

use super::palette::RAMP;
use crate::measure::Measure;

pub(super) struct Shading {
    /// Where one colour gives way to the next, from worst to best.
    pub(super) edges: [f64; RAMP.len() - 1],
    pub(super) is_percentage: bool,
}

impl Shading {
    pub(super) fn of(measure: Measure) -> Self {
        match measure {
            Measure::ErrorRate => Self {
                edges: [40.0, 20.0, 10.0, 5.0, 2.0, 1.0, 0.5, 0.2, 0.1],
                is_percentage: true,
            },
            Measure::MissRatio | Measure::FalsePositiveRatio => Self {
                edges: [100.0, 10.0, 5.0, 2.0, 1.0, 0.5, 0.2, 0.1, 0.05],
                is_percentage: false,
            },
            _ => Self {
                edges: [10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0, 90.0],
                is_percentage: true,
            },
        }
    }

    /// A value as the map writes it. Its colour is taken from this too, so that the two agree.
    pub(super) fn rounded(&self, mut value: f64) -> f64 {
        if self.is_percentage {
            value *= 100.0;
        }
        let per_unit = match value {
            _ if self.higher_is_better() => 1.0,
            ..1.0 => 100.0,
            ..10.0 => 10.0,
            _ => 1.0,
        };
        (value * per_unit).round() / per_unit
    }

    /// The index in [`RAMP`] of a [`rounded`](Self::rounded) value.
    pub(super) fn step(&self, rounded: f64) -> usize {
        let edges = self.edges.iter();
        if self.higher_is_better() {
            edges.filter(|&&edge| rounded >= edge).count()
        } else {
            edges.filter(|&&edge| rounded <= edge).count()
        }
    }

    fn higher_is_better(&self) -> bool {
        self.edges[0] < self.edges[1]
    }
}
