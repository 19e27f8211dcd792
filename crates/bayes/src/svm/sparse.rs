//! Weights without their zeros, stored by feature.

use std::sync::OnceLock;

use multiversion::multiversion;

use crate::Row;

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
