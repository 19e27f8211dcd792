//! Leaving out of training the entries of rows that could hardly move any score.
//!
//! An entry's strength is what it adds to its row's squared length, under the label that scales its
//! feature most. Most entries of a long text are weak, yet each costs the solver as much as a strong one.

use super::ratios::Problem;
use crate::{Example, Row};

/// The weakest strength to keep is judged from about this many rows.
const SAMPLED_ROWS: usize = 500;

/// Rows with more entries than this in all are left whole, since a copy would take too much memory.
const MOST_ENTRIES: usize = 30_000_000;

/// Strengths that differ only in this many of their last bits share a bin, so that there are eight
/// bins to each doubling.
const BITS_IN_BIN: u32 = 20;

/// An example with only the stronger entries of its row.
pub(super) struct Trimmed<'a> {
    features: Box<[u32]>,
    values: Box<[f32]>,
    labels: &'a [u32],
}

impl Trimmed<'_> {
    pub(super) fn example(&self) -> Example<'_> {
        Example {
            row: Row {
                features: &self.features,
                values: &self.values,
            },
            labels: self.labels,
        }
    }
}

/// The problem's examples without their weakest entries, or `None` if they are to be left whole.
pub(super) fn trim<'a>(problem: &Problem<'a>) -> Option<Vec<Trimmed<'a>>> {
    let lengths = problem.examples.iter().map(|it| it.row.features.len());
    if problem.settings.trimming == 0.0 || lengths.sum::<usize>() > MOST_ENTRIES {
        return None;
    }
    let least_values = least_values(problem);
    let mut trimmed = Vec::with_capacity(problem.examples.len());
    let (mut features, mut values) = (Vec::new(), Vec::new());
    for &Example { row, labels } in problem.examples {
        features.resize(row.features.len(), 0);
        values.resize(row.features.len(), 0.0);
        let (features, values) = (&mut features[..], &mut values[..]);
        // Always copying, and moving on only past a kept entry, avoids a branch.
        let mut kept = 0;
        for (feature, value) in row.entries() {
            (features[kept], values[kept]) = (feature as u32, value);
            kept += usize::from(value >= least_values[feature]);
        }
        trimmed.push(Trimmed {
            features: features[..kept].into(),
            values: values[..kept].into(),
            labels,
        });
    }
    Some(trimmed)
}

/// By feature: the least value with which an entry is kept.
fn least_values(problem: &Problem<'_>) -> Vec<f32> {
    let floor = problem.settings.floor;
    let ratios = problem.largest_squared_ratios.iter();
    let squared_scales: Vec<f32> = ratios.map(|largest| floor + largest).collect();
    let weakest = weakest_to_keep(problem, &squared_scales);
    let least_value = |squared_scale: f32| (weakest / squared_scale).sqrt();
    squared_scales.into_iter().map(least_value).collect()
}

/// The entries that are weaker than this hold no more than the settings' share of all strength.
fn weakest_to_keep(problem: &Problem<'_>, squared_scales: &[f32]) -> f32 {
    let gap = problem.examples.len().div_ceil(SAMPLED_ROWS).max(1);
    let mut bins = vec![0.0_f64; 1 << (u32::BITS - BITS_IN_BIN)];
    for example in problem.examples.iter().step_by(gap) {
        for (feature, value) in example.row.entries() {
            let strength = value * value * squared_scales[feature];
            bins[(strength.to_bits() >> BITS_IN_BIN) as usize] += f64::from(strength);
        }
    }
    let mut spare = f64::from(problem.settings.trimming) * bins.iter().sum::<f64>();
    for (bin, total) in (0..).zip(bins) {
        spare -= total;
        if spare < 0.0 {
            // Just under the bin's edge, so that rounding can't lose the entries that lie on it.
            return 0.999 * f32::from_bits(bin << BITS_IN_BIN);
        }
    }
    0.0
}
