//! Keeping only each label's strongest weights, so that a model's size has a limit.

use std::sync::OnceLock;

use super::solver::Solved;
use super::sparse::SparseWeights;
use super::weights::{Layout, Solution, Weights};
use crate::UNTRAINED;
use crate::data::exclusive_prefix_sum;

/// One label's classifier, after pruning.
pub(super) struct Column {
    label: u32,
    bias: f32,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    feature: u32,
    weight: f32,
    ratio: f32,
}

impl Entry {
    fn strength(&self) -> f32 {
        /// About how much a ratio counts for, beside a weight, once the two are blended.
        const RATIO_SHARE: f32 = 0.01;
        self.weight.abs() + RATIO_SHARE * self.ratio.abs()
    }
}

impl Column {
    /// Drops all but the `most` strongest entries, and returns the strength of the best that went.
    fn keep_strongest(&mut self, most: usize) -> f32 {
        let mut strengths: Vec<f32> = self.entries.iter().map(Entry::strength).collect();
        let (_, &mut too_weak, _) = strengths.select_nth_unstable_by(most, |a, b| b.total_cmp(a));
        self.entries.retain(|entry| entry.strength() > too_weak);
        too_weak
    }
}

/// A column for each of the group's labels, with its `most` strongest features.
pub(super) fn prune(group: &Solved, most: usize) -> Vec<Column> {
    let mut columns = Vec::new();
    for (&label, &bias) in group.labels.iter().zip(&group.biases) {
        columns.push(Column {
            label,
            bias,
            entries: Vec::new(),
        });
    }
    // By lane: the strength that a feature must beat.
    let mut floors = vec![0.0; columns.len()];
    for feature in 0..group.weights.features() {
        let weights = group.weights.of(feature);
        let ratios = group.ratios.as_ref().map(|ratios| ratios.of(feature));
        for (lane, column) in columns.iter_mut().enumerate() {
            let entry = Entry {
                feature: feature as u32,
                weight: weights[lane],
                ratio: ratios.map_or(0.0, |ratios| ratios[lane]),
            };
            if entry.strength() > floors[lane] {
                column.entries.push(entry);
                if column.entries.len() > 2 * most {
                    floors[lane] = column.keep_strongest(most);
                }
            }
        }
    }
    for column in &mut columns {
        if column.entries.len() > most {
            column.keep_strongest(most);
        }
        column.entries.shrink_to_fit();
    }
    columns
}

/// Stores the columns by feature.
pub(super) fn transpose(mut columns: Vec<Column>, labels: usize, keep_ratios: bool) -> Solution {
    columns.sort_by_key(|column| column.label);
    let mut counts = Vec::new();
    for entry in columns.iter().flat_map(|column| &column.entries) {
        if entry.feature as usize >= counts.len() {
            counts.resize(entry.feature as usize + 1, 0);
        }
        counts[entry.feature as usize] += 1;
    }
    let total = counts.iter().sum();
    // Each feature's place moves on as its run is filled, and so finishes at the run's end.
    let mut places = exclusive_prefix_sum(&counts);

    let mut biases = vec![UNTRAINED; labels];
    let mut table = SparseWeights {
        labels: vec![0; total],
        weights: vec![0.0; total],
        ..SparseWeights::default()
    };
    let mut ratios = vec![0.0; if keep_ratios { total } else { 0 }];
    for column in columns {
        biases[column.label as usize] = column.bias;
        let label = u16::try_from(column.label).expect("labels fit in sixteen bits");
        for entry in column.entries {
            let place = &mut places[entry.feature as usize];
            table.labels[*place] = label;
            table.weights[*place] = entry.weight;
            if keep_ratios {
                ratios[*place] = entry.ratio;
            }
            *place += 1;
        }
    }
    table.ends = places.into_iter().map(|end| end as u32).collect();

    let naive = keep_ratios.then(|| Weights {
        biases: vec![0.0; labels],
        layout: Layout::Sparse(SparseWeights {
            ends: table.ends.clone(),
            labels: table.labels.clone(),
            weights: ratios,
            head: OnceLock::new(),
        }),
    });
    Solution {
        margins: Weights {
            biases,
            layout: Layout::Sparse(table),
        },
        naive,
    }
}
