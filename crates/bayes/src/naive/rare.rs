//! The weights of rare features, worked out in advance.
//!
//! Most features are rare, and a rare one has a count of zero under nearly every label. Its weight
//! for a label depends only on two small whole numbers, so there are few cases.

use super::weigher::{Weigher, per_label};
use crate::Labelling;

const HIGHEST_TOTAL: usize = 24;
const MOST_NUMBERS: usize = 1 << 21;

pub(super) struct RareWeights {
    /// The highest total count that the table covers.
    pub(super) highest: usize,
    width: usize,
    /// By fold, total, count and label. At a count of zero it is the weight; at a higher one, the
    /// difference from that.
    numbers: Vec<f32>,
}

/// How many (total, count) pairs have a lower total than this.
#[inline(always)]
fn cases_below(total: usize) -> usize {
    total * (total + 1) / 2
}

impl RareWeights {
    #[inline(always)]
    pub(super) fn new(weighers: &[Weigher], labelling: Labelling) -> Self {
        let mut counts = per_label(labelling);
        let mut weights = per_label(labelling);
        let mut at_zero = per_label(labelling);
        let width = counts.len();
        let fits =
            |&highest: &usize| weighers.len() * cases_below(highest + 1) * width <= MOST_NUMBERS;
        let highest = (0..=HIGHEST_TOTAL).rev().find(fits).unwrap_or(0);
        let mut numbers = Vec::new();
        for weigher in weighers {
            for total in 0..=highest {
                at_zero.fill(0.0);
                for count in 0..=total {
                    counts.fill(count as f64);
                    weigher.weigh(&counts, total as f64, &mut weights);
                    let pairs = weights.iter().zip(&at_zero);
                    numbers.extend(pairs.map(|(weight, zero)| (weight - zero) as f32));
                    if count == 0 {
                        at_zero.copy_from_slice(&weights);
                    }
                }
            }
        }
        Self {
            highest,
            width,
            numbers,
        }
    }

    /// A row of labels for each count from zero to `total`, end to end.
    #[inline(always)]
    pub(super) fn of(&self, fold: usize, total: usize) -> &[f32] {
        let first = fold * cases_below(self.highest + 1) + cases_below(total);
        &self.numbers[first * self.width..][..(total + 1) * self.width]
    }
}
