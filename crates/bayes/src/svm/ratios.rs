//! The naive Bayes half of NB-SVM: how much each feature says about each label.

use std::sync::Mutex;

use multiversion::multiversion;
use rayon::prelude::*;

use super::NbSvm;
use super::prefetch::{self, AHEAD};
use super::table::{Table, add_scaled, with_lanes};
use crate::data::frequencies;
use crate::log::LogRatio;
use crate::{Example, Labelling};

/// What all labels have in common.
pub(super) struct Problem<'a> {
    pub(super) settings: &'a NbSvm,
    pub(super) examples: &'a [Example<'a>],
    /// Only classes are blended with naive Bayes, so only they need the ratios afterwards.
    pub(super) needs_ratios: bool,
    /// By label: the places of the examples that have it.
    positives: Vec<Vec<usize>>,
    /// By feature: how many examples have it.
    frequencies: Vec<u32>,
    /// By feature: the largest squared ratio of any label.
    pub(super) largest_squared_ratios: Vec<f32>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        settings: &'a NbSvm,
        examples: &'a [Example<'a>],
        labelling: Labelling,
    ) -> Self {
        let mut positives = vec![Vec::new(); labelling.labels()];
        for (place, example) in examples.iter().enumerate() {
            for &label in example.labels {
                positives[label as usize].push(place);
            }
        }
        let frequencies = frequencies(examples);
        Self {
            settings,
            examples,
            needs_ratios: labelling.is_classes(),
            positives,
            largest_squared_ratios: vec![0.0; frequencies.len()],
            frequencies,
        }
    }

    pub(super) fn features(&self) -> usize {
        self.frequencies.len()
    }

    pub(super) fn positives(&self, label: u32) -> &[usize] {
        &self.positives[label as usize]
    }

    /// How many examples have the label of each lane.
    pub(super) fn sizes<const L: usize>(&self, labels: &[u32]) -> [f32; L] {
        let mut sizes = [0.0; L];
        for (lane, &label) in labels.iter().enumerate() {
            sizes[lane] = self.positives(label).len() as f32;
        }
        sizes
    }

    /// The smoothed share of the examples that have the label of each lane.
    pub(super) fn shares<const L: usize>(&self, labels: &[u32]) -> [f32; L] {
        let examples = self.examples.len() as f32;
        self.sizes(labels)
            .map(|size| (size + 0.5) / (examples + 1.0))
    }

    /// Finds each feature's largest squared ratio, if the settings use it. That takes every group's
    /// ratios, which are returned for the solver unless there are too many to keep.
    pub(super) fn share_ratios(&mut self, groups: &[Vec<u32>]) -> Vec<Option<Table>> {
        const MOST_GROUPS_KEPT: usize = 8;
        if self.settings.sharing == 0.0 && self.settings.trimming == 0.0 {
            return groups.iter().map(|_| None).collect();
        }
        let largest = Mutex::new(vec![0.0; self.features()]);
        let share = |labels: &Vec<u32>| {
            let ratios = with_lanes!(labels, share_ratios(self, labels, &largest));
            (groups.len() <= MOST_GROUPS_KEPT).then_some(ratios)
        };
        let kept = groups.par_iter().map(share).collect();
        self.largest_squared_ratios = largest.into_inner().expect("no thread has panicked");
        kept
    }
}

/// One group's ratios. It raises each feature's `largest` squared ratio to the group's.
#[multiversion(targets = "simd")]
fn share_ratios<const L: usize>(
    problem: &Problem<'_>,
    labels: &[u32],
    largest: &Mutex<Vec<f32>>,
) -> Table {
    let table = log_count_ratios::<L>(problem, labels);
    let mut largest = largest.lock().expect("no thread has panicked");
    for (largest, ratios) in largest.iter_mut().zip(table.by_feature::<L>()) {
        // Squares are in the order of their bits, which can be compared a vector at a time.
        let squares = ratios[..labels.len()].iter().map(|it| (it * it).to_bits());
        *largest = f32::from_bits(squares.fold(largest.to_bits(), u32::max));
    }
    table
}

/// Each feature's naive Bayes log-count ratio for each label.
#[multiversion(targets = "simd")]
pub(super) fn log_count_ratios<const L: usize>(problem: &Problem<'_>, labels: &[u32]) -> Table {
    /// Most features are rare and never come with these labels. Their ratios then depend only on
    /// their frequency, and are worked out once for each frequency below this.
    const RARE: usize = 64;

    let mut table = Table::zeros(problem.features(), L);
    let counts = table.by_feature_mut::<L>();
    for example in problem.examples {
        let mut ones = [0.0; L];
        for (one, label) in ones.iter_mut().zip(labels) {
            *one = f32::from(example.labels.contains(label));
        }
        if ones != [0.0; L] {
            let features = example.row.features;
            for (place, &feature) in features.iter().enumerate() {
                if let Some(&later) = features.get(place + AHEAD) {
                    prefetch::numbers(counts, later);
                }
                add_scaled(&mut counts[feature as usize], 1.0, ones);
            }
        }
    }

    let group = Group {
        sizes: problem.sizes(labels),
        shares: problem.shares(labels),
        marker_trust: problem.settings.marker_trust,
    };
    let mut if_never_seen = [[0.0; L]; RARE];
    for (frequency, ratios) in if_never_seen.iter_mut().enumerate().skip(1) {
        *ratios = group.ratios([0.0; L], frequency as f32);
    }
    for (counts, &frequency) in counts.iter_mut().zip(&problem.frequencies) {
        *counts = match if_never_seen.get(frequency as usize) {
            Some(&ratios) if *counts == [0.0; L] => ratios,
            _ => group.ratios(*counts, frequency as f32),
        };
    }
    table
}

/// What the ratios need to know about the label in each lane.
struct Group<const L: usize> {
    sizes: [f32; L],
    shares: [f32; L],
    marker_trust: f32,
}

impl<const L: usize> Group<L> {
    /// The ratios of a feature that `total` examples have, `seen` of them with each label.
    ///
    /// Counts are smoothed around what the label's share predicts, so a feature with little
    /// evidence has a ratio near zero however rare the label is. That would also hide the one word
    /// that all of a rare label's examples share, so such a marker is smoothed less.
    #[inline(always)]
    fn ratios(&self, seen: [f32; L], total: f32) -> [f32; L] {
        let mut ratios = [0.0; L];
        for lane in 0..L {
            let (seen, expected) = (seen[lane], total * self.shares[lane]);
            let precision = seen / total;
            let recall = seen / self.sizes[lane].max(1.0);
            // One example can't show which of its words is the marker.
            let marking = if seen >= 2.0 {
                self.marker_trust * precision * recall
            } else {
                0.0
            };
            let smoothing = (1.0 - marking) * (1.0 - marking);

            let above = (seen + smoothing) * (total - expected + 1.0);
            let below = (expected + smoothing) * (total - seen + 1.0);
            ratios[lane] = f32::ln_ratio(above.into(), below.into());
        }
        ratios
    }
}
