//! Trained linear classifiers: pruned and sparse for many labels, dense for one.

use std::sync::OnceLock;

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::table::product;
use crate::telling::Shortlists;
use crate::{Row, Telling, UNTRAINED};

/// One label's classifier, with a weight for every feature.
#[derive(Clone, Debug, Default)]
pub struct Hyperplane {
    pub(super) weights: Vec<[f32; 1]>,
    pub(super) bias: f32,
}

impl Hyperplane {
    /// The row's margin: above zero on the side of the positives.
    pub fn score(&self, row: Row<'_>) -> f32 {
        product(&self.weights, row)[0] + self.bias
    }

    /// The classifier whose scores are half way between this one's and `other`'s.
    pub fn mean(&self, other: &Self) -> Self {
        let mut weights = vec![[0.0]; self.weights.len().max(other.weights.len())];
        for half in [&self.weights, &other.weights] {
            weights
                .iter_mut()
                .zip(half)
                .for_each(|(mean, weight)| mean[0] += 0.5 * weight[0]);
        }
        Self {
            weights,
            bias: 0.5 * (self.bias + other.bias),
        }
    }

    /// The weights, by feature, up to the last feature that training saw.
    pub fn weights(&self) -> &[f32] {
        self.weights.as_flattened()
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    feature: u32,
    weight: f32,
    ratio: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Column {
    entries: Vec<Entry>,
    bias: f32,
}

impl Column {
    /// Keeps the `most` features that matter most, given each one's weight and ratio.
    pub(super) fn strongest(
        numbers: impl Iterator<Item = (f32, f32)>,
        bias: f32,
        most: usize,
    ) -> Self {
        /// About how much a ratio counts for, beside a weight, once the two are blended.
        const RATIO_SHARE: f32 = 0.01;
        let strength = |entry: &Entry| entry.weight.abs() + RATIO_SHARE * entry.ratio.abs();
        let entries = numbers.zip(0..).map(|((weight, ratio), feature)| Entry {
            feature,
            weight,
            ratio,
        });
        let mut entries: Vec<_> = entries.filter(|entry| strength(entry) > 0.0).collect();
        if entries.len() > most {
            let mut strengths: Vec<f32> = entries.iter().map(strength).collect();
            let (_, &mut too_weak, _) =
                strengths.select_nth_unstable_by(most, |a, b| b.total_cmp(a));
            entries.retain(|entry| strength(entry) > too_weak);
        }
        entries.shrink_to_fit();
        Self { entries, bias }
    }
}

/// An NB-SVM's weights and, for classes, its naive Bayes ratios, before the two are blended.
#[derive(Clone, Debug)]
pub struct Solution {
    columns: Vec<Column>,
}

impl Solution {
    pub(super) fn new(columns: Vec<Option<Column>>) -> Self {
        let untrained = || Column {
            entries: Vec::new(),
            bias: UNTRAINED,
        };
        Self {
            columns: columns
                .into_iter()
                .map(|it| it.unwrap_or_else(untrained))
                .collect(),
        }
    }

    /// The classifier that scores `margin` × the SVM's margin + `naive` × the naive Bayes score.
    ///
    /// # Panics
    /// If there are more than 65,536 labels.
    pub fn blend(&self, margin: f32, naive: f32) -> Weights {
        let all = || self.columns.iter().flat_map(|column| &column.entries);
        let features = all()
            .map(|entry| entry.feature as usize + 1)
            .max()
            .unwrap_or(0);
        let mut ends = vec![0_u32; features];
        all().for_each(|entry| ends[entry.feature as usize] += 1);
        let mut total = 0;
        ends.iter_mut()
            .for_each(|it| total += std::mem::replace(it, total));

        let (mut labels, mut weights) = (vec![0; total as usize], vec![0.0; total as usize]);
        for (label, column) in self.columns.iter().enumerate() {
            let label = u16::try_from(label).expect("labels fit in sixteen bits");
            for entry in &column.entries {
                let at = &mut ends[entry.feature as usize];
                labels[*at as usize] = label;
                weights[*at as usize] = margin * entry.weight + naive * entry.ratio;
                *at += 1;
            }
        }
        let biases = self
            .columns
            .iter()
            .map(|column| margin * column.bias)
            .collect();
        Weights {
            biases,
            ends,
            labels,
            weights,
            head: OnceLock::new(),
        }
    }
}

/// Linear classifiers for many labels, stored by feature.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weights {
    biases: Vec<f32>,
    /// By feature: where its run of `labels` and `weights` ends.
    ends: Vec<u32>,
    labels: Vec<u16>,
    weights: Vec<f32>,
    /// The first features' weights again, with the zeros filled in, for vector instructions. Where
    /// features are numbered from the commonest, these are most of any row.
    #[serde(skip)]
    head: OnceLock<Vec<f32>>,
}

impl Weights {
    /// Each label's score for a document with no features.
    pub fn biases(&self) -> &[f32] {
        &self.biases
    }

    /// Each label's bias plus the weighted sum of the row.
    pub fn scores(&self, row: Row<'_>) -> Vec<f32> {
        score(self, self.head.get_or_init(|| self.make_head()), row)
    }

    /// One feature's weight for one label.
    pub fn weight(&self, feature: u32, label: usize) -> f32 {
        let (labels, weights) = self.of(feature as usize);
        labels
            .binary_search_by_key(&label, |&it| it.into())
            .map_or(0.0, |at| weights[at])
    }

    /// For each label, up to `most` features with the highest weights.
    pub fn telling(&self, most: usize) -> Vec<Telling> {
        let mut lists = Shortlists::new(self.biases.len(), most);
        for feature in 0..self.ends.len() {
            let (labels, weights) = self.of(feature);
            for (&label, &weight) in labels.iter().zip(weights) {
                lists.offer(label.into(), feature, weight.into(), weight.into());
            }
        }
        lists.finish()
    }

    /// Whether the parts agree with each other, and with these numbers of labels and features, as
    /// they may not in a file from elsewhere.
    pub fn is_consistent(&self, labels: usize, features: usize) -> bool {
        self.biases.len() == labels
            && self.ends.len() <= features
            && self.ends.is_sorted()
            && self.ends.last().map_or(0, |&end| end as usize) == self.labels.len()
            && self.labels.len() == self.weights.len()
            && self.labels.iter().all(|&label| usize::from(label) < labels)
    }

    /// The labels, padded to whole vectors.
    fn width(&self) -> usize {
        self.biases.len().next_multiple_of(8)
    }

    fn make_head(&self) -> Vec<f32> {
        const MOST_NUMBERS: usize = 4 << 20;
        let width = self.width().max(1);
        let mut head = vec![0.0; self.ends.len().min(MOST_NUMBERS / width) * width];
        for (feature, dense) in head.chunks_mut(width).enumerate() {
            let (labels, weights) = self.of(feature);
            labels
                .iter()
                .zip(weights)
                .for_each(|(&label, &weight)| dense[usize::from(label)] = weight);
        }
        head
    }

    #[inline(always)]
    fn of(&self, feature: usize) -> (&[u16], &[f32]) {
        let Some(&end) = self.ends.get(feature) else {
            return (&[], &[]);
        };
        let run = feature
            .checked_sub(1)
            .map_or(0, |it| self.ends[it] as usize)..end as usize;
        (&self.labels[run.clone()], &self.weights[run])
    }
}

#[multiversion(targets = "simd")]
fn score(table: &Weights, head: &[f32], row: Row<'_>) -> Vec<f32> {
    let width = table.width();
    let mut scores = table.biases.clone();
    scores.resize(width, 0.0);
    let mut runs = Vec::with_capacity(row.features.len());
    for (feature, value) in row.entries() {
        match head.get(feature * width..(feature + 1) * width) {
            Some(dense) => scores
                .iter_mut()
                .zip(dense)
                .for_each(|(score, weight)| *score += value * weight),
            // Finding all the runs before reading any lets their cache misses overlap.
            None => runs.push((table.of(feature), value)),
        }
    }
    for ((labels, weights), value) in runs {
        labels
            .iter()
            .zip(weights)
            .for_each(|(&label, weight)| scores[usize::from(label)] += value * weight);
    }
    scores.truncate(table.biases.len());
    scores
}
