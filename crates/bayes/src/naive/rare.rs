//! The weights of rare features, worked out in advance.
//!
//! Most features are rare, and a rare one has a count of zero under nearly every label. Its weight
//! for a label depends only on two small whole numbers, so there are few cases.

use super::weigher::{Weigher, per_label};
use crate::Labelling;

const HIGHEST_TOTAL: usize = 16;
const MOST_NUMBERS: usize = 1 << 21;

/// A feature with a total of zero is one that training has not seen, and all its weights are zero.
pub(super) struct RareWeights {
    /// The highest total count that the tables cover.
    pub(super) highest: usize,
    width: usize,
    /// By weigher, total and label: the weight at a count of zero.
    usual: Vec<f32>,
    /// By weigher, total, count and label: the difference from that.
    differences: Vec<f32>,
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
        let (mut usual, mut differences) = (Vec::new(), Vec::new());
        for weigher in weighers {
            usual.resize(usual.len() + width, 0.0);
            differences.resize(differences.len() + width, 0.0);
            for total in 1..=highest {
                counts.fill(0.0);
                weigher.weigh(&counts, total as f64, &mut at_zero);
                usual.extend(at_zero.iter().map(|&weight| weight as f32));
                for count in 0..=total {
                    counts.fill(count as f64);
                    weigher.weigh(&counts, total as f64, &mut weights);
                    let pairs = weights.iter().zip(&at_zero);
                    differences.extend(pairs.map(|(weight, zero)| (weight - zero) as f32));
                }
            }
        }
        Self {
            highest,
            width,
            usual,
            differences,
        }
    }

    /// By label: the weight of a feature with this total that never comes with the label.
    #[inline(always)]
    pub(super) fn usual(&self, weigher: usize, total: usize) -> &[f32] {
        &self.usual[(weigher * (self.highest + 1) + total) * self.width..][..self.width]
    }

    /// A row of labels for each count from zero to `total`, end to end.
    #[inline(always)]
    pub(super) fn differences(&self, weigher: usize, total: usize) -> &[f32] {
        let first = weigher * cases_below(self.highest + 1) + cases_below(total);
        &self.differences[first * self.width..][..(total + 1) * self.width]
    }
}
