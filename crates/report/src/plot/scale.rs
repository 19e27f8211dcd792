//! From values to positions, and the round values to mark along an axis.

use std::ops::Range;

use crate::numbers::grouped;

#[derive(Clone)]
pub(super) struct Scale {
    values: Range<f64>,
    pixels: Range<f64>,
    is_logarithmic: bool,
}

impl Scale {
    pub(super) fn linear(values: Range<f64>, pixels: Range<f64>) -> Self {
        Self {
            values,
            pixels,
            is_logarithmic: false,
        }
    }

    pub(super) fn logarithmic(values: Range<f64>, pixels: Range<f64>) -> Self {
        Self {
            values: values.start.log10()..values.end.log10(),
            pixels,
            is_logarithmic: true,
        }
    }

    /// A scale of a single value puts it in the middle.
    pub(super) fn at(&self, mut value: f64) -> f64 {
        if self.is_logarithmic {
            value = value.log10();
        }
        let along = if self.values.is_empty() {
            0.5
        } else {
            (value - self.values.start) / (self.values.end - self.values.start)
        };
        self.pixels.start + along * (self.pixels.end - self.pixels.start)
    }
}

/// A mark along an axis.
pub(super) struct Tick {
    pub(super) position: f64,
    pub(super) text: String,
}

/// An axis from zero to a round value, of shares or of counts.
pub(super) struct Axis {
    /// Shares are in per cent.
    values: Vec<f64>,
    is_share: bool,
}

impl Axis {
    pub(super) fn of_shares(largest: f64) -> Self {
        Self {
            values: round_values(largest * 100.0, 0.01),
            is_share: true,
        }
    }

    pub(super) fn of_counts(largest: f64) -> Self {
        Self {
            values: round_values(largest, 1.0),
            is_share: false,
        }
    }

    fn per_unit(&self) -> f64 {
        if self.is_share { 100.0 } else { 1.0 }
    }

    pub(super) fn scale(&self, pixels: Range<f64>) -> Scale {
        let largest = self.values[self.values.len() - 1];
        Scale::linear(0.0..largest / self.per_unit(), pixels)
    }

    pub(super) fn ticks(&self, scale: &Scale) -> Vec<Tick> {
        let tick = |&value: &f64| Tick {
            position: scale.at(value / self.per_unit()),
            text: if self.is_share {
                format!("{}%", value as f32)
            } else {
                grouped(value as usize)
            },
        };
        self.values.iter().map(tick).collect()
    }
}

/// Up to six round values, from zero to the first that reaches `largest`, at least `least` apart.
pub(super) fn round_values(largest: f64, least: f64) -> Vec<f64> {
    let step = round_step(largest / 5.0, least);
    let last = (largest / step).ceil().max(1.0) as u32;
    (0..=last).map(|nth| f64::from(nth) * step).collect()
}

/// The first of `least` times 1, 2, 5, 10, 20, 50 and so on that reaches `wanted`.
fn round_step(wanted: f64, least: f64) -> f64 {
    for power in 0..f64::MAX_10_EXP {
        for multiple in [1.0, 2.0, 5.0] {
            let step = least * multiple * 10_f64.powi(power);
            if step >= wanted {
                return step;
            }
        }
    }
    least
}
