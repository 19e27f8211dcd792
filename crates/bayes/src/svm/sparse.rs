//! Weights without their zeros, stored by feature, and the pruning that makes them.

use std::sync::OnceLock;

use multiversion::multiversion;

use super::solver::Solved;
use super::weights::{Layout, Solution, Weights};
use crate::data::exclusive_prefix_sum;
use crate::{Row, UNTRAINED};

/// For each feature, a run of labels in rising order, and their weights.
#[derive(Clone, Debug, Default)]
pub(crate) struct SparseWeights {
    /// By feature: where its run ends.
    pub(crate) ends: Vec<u32>,
    pub(crate) labels: Vec<u16>,
    pub(crate) weights: Vec<f32>,
    /// The first features' weights again, with the zeros filled in, for vector instructions. Where
    /// features are numbered from the commonest, these are most of any row.
    pub(crate) head: OnceLock<Vec<f32>>,
}

/// One feature's labels, and its weight for each.
struct Run<'a> {
    labels: &'a [u16],
    weights: &'a [f32],
}

impl SparseWeights {
    /// Adds the row's weighted sum to each label's score.
    pub(super) fn add_scores(&self, row: Row<'_>, scores: &mut Vec<f32>) {
        let labels = scores.len();
        // Padding to whole vectors spares the inner loop a remainder.
        let width = labels.next_multiple_of(8).max(1);
        scores.resize(width, 0.0);
        let head = self.head.get_or_init(|| self.make_head(width));
        add_scores(self, head, row, scores);
        scores.truncate(labels);
    }

    /// Calls `visit` with each label that the feature has a weight for, and that weight.
    pub(super) fn visit(&self, feature: usize, mut visit: impl FnMut(usize, f32)) {
        let run = self.run(feature);
        for (&label, &weight) in run.labels.iter().zip(run.weights) {
            visit(label.into(), weight);
        }
    }

    fn make_head(&self, width: usize) -> Vec<f32> {
        const MOST_NUMBERS: usize = 4 << 20;
        let features = self.ends.len().min(MOST_NUMBERS / width);
        let mut head = vec![0.0; features * width];
        for (feature, dense) in head.chunks_mut(width).enumerate() {
            self.visit(feature, |label, weight| dense[label] = weight);
        }
        head
    }

    #[inline(always)]
    fn run(&self, feature: usize) -> Run<'_> {
        let Some(&end) = self.ends.get(feature) else {
            return Run {
                labels: &[],
                weights: &[],
            };
        };
        let start = if feature == 0 {
            0
        } else {
            self.ends[feature - 1]
        };
        let places = start as usize..end as usize;
        Run {
            labels: &self.labels[places.clone()],
            weights: &self.weights[places],
        }
    }
}

#[multiversion(targets = "simd")]
fn add_scores(table: &SparseWeights, head: &[f32], row: Row<'_>, scores: &mut [f32]) {
    let width = scores.len();
    let mut runs = Vec::with_capacity(row.features.len());
    for (feature, value) in row.entries() {
        let Some(dense) = head.get(feature * width..(feature + 1) * width) else {
            // Finding all the runs before reading any lets their cache misses overlap.
            runs.push((table.run(feature), value));
            continue;
        };
        for (score, weight) in scores.iter_mut().zip(dense) {
            *score += value * weight;
        }
    }
    for (run, value) in runs {
        for (&label, weight) in run.labels.iter().zip(run.weights) {
            scores[usize::from(label)] += value * weight;
        }
    }
}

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
        let too_weak = *strengths
            .select_nth_unstable_by(most, |a, b| b.total_cmp(a))
            .1;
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
