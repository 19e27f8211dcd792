//! From values to positions, and the round values to mark along an axis.

#[derive(Clone, Copy)]
pub(super) struct Scale {
    values: (f64, f64),
    pixels: (f64, f64),
    logarithmic: bool,
}

impl Scale {
    pub(super) fn linear(values: (f64, f64), pixels: (f64, f64)) -> Self {
        Self {
            values,
            pixels,
            logarithmic: false,
        }
    }

    pub(super) fn logarithmic((low, high): (f64, f64), pixels: (f64, f64)) -> Self {
        Self {
            values: (low.log10(), high.log10()),
            pixels,
            logarithmic: true,
        }
    }

    /// A scale of a single value puts it in the middle.
    pub(super) fn at(&self, value: f64) -> f64 {
        let value = if self.logarithmic {
            value.log10()
        } else {
            value
        };
        let ((low, high), (start, end)) = (self.values, self.pixels);
        let along = if high > low {
            (value - low) / (high - low)
        } else {
            0.5
        };
        start + along * (end - start)
    }
}

/// Up to six round values, from zero to the first that reaches `largest`, at least `least` apart.
pub(super) fn round_ticks(largest: f64, least: f64) -> Vec<f64> {
    let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|m| least * m * 10_f64.powi(power)));
    let step = steps
        .into_iter()
        .find(|step| step * 5.0 >= largest)
        .unwrap_or(least);
    let last = (largest / step).ceil().max(1.0) as u32;
    (0..=last).map(|nth| f64::from(nth) * step).collect()
}
