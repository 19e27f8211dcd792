//! The naive Bayes half of NB-SVM: how much each feature says about each label.

use multiversion::multiversion;

use super::NbSvm;
use super::table::{Table, add_scaled};
use crate::Example;
use crate::log::ln_ratio;

/// What all labels have in common.
pub(super) struct Problem<'a> {
    pub(super) settings: &'a NbSvm,
    pub(super) examples: &'a [Example<'a>],
    /// By feature: the examples that have it.
    pub(super) frequencies: Vec<f32>,
    /// By feature: the largest squared ratio of any label.
    pub(super) relevance: Vec<f32>,
}

/// One in each lane whose label the example has, and zero in the others.
#[inline(always)]
pub(super) fn has<const L: usize>(example: &Example<'_>, labels: &[u32]) -> [f32; L] {
    std::array::from_fn(|lane| {
        f32::from(
            labels
                .get(lane)
                .is_some_and(|it| example.labels.contains(it)),
        )
    })
}

/// Each label's share of the examples, and each feature's naive Bayes log-count ratio for it.
///
/// Counts are smoothed around what the label's share predicts, so a feature with little evidence
/// has a ratio near zero however rare the label is.
#[multiversion(targets = "simd")]
pub(super) fn log_count_ratios<const L: usize>(
    problem: &Problem<'_>,
    labels: &[u32],
) -> ([f32; L], Table<L>) {
    let mut table = Table::<L>::zeros(problem.frequencies.len());
    let counts = &mut *table;
    let mut positives = [0.0; L];
    for example in problem.examples {
        let has = has::<L>(example, labels);
        if has != [0.0; L] {
            add_scaled(&mut positives, 1.0, has);
            for &feature in example.row.features {
                add_scaled(&mut counts[feature as usize], 1.0, has);
            }
        }
    }
    let shares = positives.map(|it| (it + 0.5) / (problem.examples.len() as f32 + 1.0));
    for (counts, &total) in counts.iter_mut().zip(&problem.frequencies) {
        if total > 0.0 {
            let mut ratios = *counts;
            for lane in 0..L {
                let (seen, expected) = (ratios[lane], total * shares[lane]);
                let above = (seen + 1.0) * (total - expected + 1.0);
                let below = (expected + 1.0) * (total - seen + 1.0);
                ratios[lane] = ln_ratio(above.into(), below.into()) as f32;
            }
            *counts = ratios;
        }
    }
    (shares, table)
}
