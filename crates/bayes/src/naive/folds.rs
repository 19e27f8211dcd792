//! Cross-validation without retraining.
//!
//! Counts add up, so a fold's model is the total less the fold. Going feature by feature, each
//! weight is derived once for all the documents of a fold that need it, for all labels at a time,
//! and no table of features by labels is ever held.

use multiversion::multiversion;
use ndarray::Array2;

use super::columns::{Column, Inverted};
use super::dealt::Dealt;
use super::rare::RareWeights;
use super::tally::FeatureTally;
use super::weigher::{LANES, Weigher, per_label};
use super::{Bayes, Columns, Variant};
use crate::top_features::Shortlists;
use crate::{Example, HeldOut, Labelling};

/// A feature in fewer documents is too rare to be among the top ones.
const FEWEST_TO_SHOW: usize = 5;

impl Bayes {
    /// Scores each example with a model of the examples in all other folds, and keeps each label's
    /// `most_top_features`. `folds` gives each example's fold, counting from zero.
    ///
    /// Returns `None` if any count is not a whole number. Each fold must then be trained afresh.
    pub fn cross_validate(
        self,
        examples: &[Example<'_>],
        folds: &[u32],
        labelling: Labelling,
        most_top_features: usize,
    ) -> Option<HeldOut> {
        let inverted = Inverted::new(self.variant, examples)?;
        let labels: Vec<&[u32]> = examples.iter().map(|example| example.labels).collect();
        let columns = inverted.columns();
        Some(self.cross_validate_columns(columns, &labels, folds, labelling, most_top_features))
    }

    /// The same, for counts that are by feature already. `labels` gives each document's.
    pub fn cross_validate_columns(
        self,
        columns: Columns<'_>,
        labels: &[&[u32]],
        folds: &[u32],
        labelling: Labelling,
        most_top_features: usize,
    ) -> HeldOut {
        let dealt = Dealt::new(labels, folds, per_label(labelling).len());
        let totals = dealt.totals(self.variant, labelling, columns);
        let mut weighers = Vec::new();
        for fold in &totals.by_fold {
            weighers.push(Weigher::new(self, labelling, &totals.all.less(fold)));
        }
        let all_labels = Labelling::Sets(labelling.labels());
        weighers.push(Weigher::new(self, all_labels, &totals.all));
        let problem = Problem {
            variant: self.variant,
            labelling,
            columns,
            dealt: &dealt,
            weighers: &weighers,
        };

        let mut lists = Shortlists::new(labelling.labels(), most_top_features);
        let sums = sweep(&problem, (most_top_features > 0).then_some(&mut lists));
        let starts = starting_scores(&problem);
        let mut scores = Vec::with_capacity(folds.len() * labelling.labels());
        for (sums, &fold) in sums.rows().into_iter().zip(folds) {
            let parts = sums.to_slice().into_iter().flatten();
            scores.extend(parts.zip(&starts[fold as usize]).map(|(a, b)| a + b));
        }
        HeldOut {
            scores: Array2::from_shape_vec((folds.len(), labelling.labels()), scores)
                .expect("each document has a score for each label"),
            top_features: lists.finish(),
        }
    }
}

struct Problem<'a> {
    variant: Variant,
    labelling: Labelling,
    columns: Columns<'a>,
    dealt: &'a Dealt,
    /// One for the documents outside each fold. The last is for all of them, and gives log-odds.
    weighers: &'a [Weigher],
}

/// The sum of the weights of each document's features, with padded columns.
#[multiversion(targets = "simd")]
fn sweep(problem: &Problem<'_>, mut lists: Option<&mut Shortlists>) -> Array2<f32> {
    let mut sweep = Sweep::new(problem);
    for (feature, column) in problem.columns.iter(problem.variant) {
        let lists = lists.as_deref_mut();
        let lists = lists.filter(|_| column.documents() >= FEWEST_TO_SHOW);
        if sweep.is_rare(column) {
            sweep.tally.count_rare(column);
            sweep.add_looked_up(column);
            if let Some(lists) = lists {
                sweep.offer_looked_up(feature, lists);
            }
            sweep.tally.clear_rare(column);
        } else {
            sweep.tally.count(column);
            sweep.add_derived(column);
            if let Some(lists) = lists {
                sweep.offer_derived(feature, lists);
            }
            sweep.tally.clear();
        }
    }
    sweep.finish()
}

/// The sums so far, and the buffers that turn a feature's counts into weights.
struct Sweep<'a> {
    dealt: &'a Dealt,
    weighers: &'a [Weigher],
    rare: RareWeights,
    tally: FeatureTally<'a>,
    /// By document and label.
    sums: Vec<f32>,
    /// By document and by total in training: how often it has a rare feature with that total.
    rare_occurrences: Vec<u32>,
    /// By label.
    counts: Vec<f64>,
    weights: Vec<f32>,
    /// By fold and label.
    fold_weights: Vec<f32>,
}

impl<'a> Sweep<'a> {
    #[inline(always)]
    fn new(problem: &Problem<'a>) -> Self {
        let (dealt, labelling) = (problem.dealt, problem.labelling);
        let rare = RareWeights::new(problem.weighers, labelling);
        let tally = FeatureTally::new(dealt, labelling);
        Self {
            dealt,
            weighers: problem.weighers,
            sums: vec![0.0; dealt.documents() * tally.width()],
            rare_occurrences: vec![0; dealt.documents() * (rare.highest + 1)],
            counts: per_label(labelling),
            weights: vec![0.0; tally.width()],
            fold_weights: vec![0.0; dealt.folds * tally.width()],
            rare,
            tally,
        }
    }

    #[inline(always)]
    fn is_rare(&self, column: Column<'_>) -> bool {
        column.documents() <= self.rare.highest && column.total() <= self.rare.highest
    }

    /// Adds the differences that a rare feature makes under the few labels that it comes with. The usual
    /// weights for its total are only counted, and are added [at the end](Self::finish).
    #[inline(always)]
    fn add_looked_up(&mut self, column: Column<'_>) {
        let (tally, width) = (&self.tally, self.tally.width());
        for (document, count) in column.entries() {
            let fold = self.dealt.fold(document);
            let total = (tally.total - tally.by_fold[fold]) as usize;
            let (cases, held_out) = (self.rare.differences(fold, total), tally.in_fold(fold));
            let sums = &mut self.sums[document * width..][..width];
            self.rare_occurrences[document * (self.rare.highest + 1) + total] += count;
            for &label in tally.labels() {
                let label = label as usize;
                let in_training = (tally.by_label[label] - held_out[label]) as usize;
                sums[label] += count as f32 * cases[in_training * width + label];
            }
        }
    }

    /// Derives the feature's weights for each fold that has it, and adds them to its documents.
    #[inline(always)]
    fn add_derived(&mut self, column: Column<'_>) {
        let (tally, width) = (&self.tally, self.tally.width());
        for (fold, weights) in self.fold_weights.chunks_mut(width).enumerate() {
            if tally.by_fold[fold] == tally.total {
                // No other fold has the feature, so this fold's model doesn't know it.
                return;
            } else if tally.by_fold[fold] > 0 {
                let total = tally.outside_fold(fold, &mut self.counts);
                self.weighers[fold].weigh(&self.counts, total, weights);
            }
        }
        for (document, count) in column.entries() {
            let weights = &self.fold_weights[self.dealt.fold(document) * width..][..width];
            add_scaled(&mut self.sums[document * width..][..width], count, weights);
        }
    }

    /// Offers a rare feature, with its log-odds in all the documents, to each label that has it.
    #[inline(always)]
    fn offer_looked_up(&self, feature: usize, lists: &mut Shortlists) {
        let (all, total) = (self.dealt.folds, self.tally.total as usize);
        let (usual, cases) = (
            self.rare.usual(all, total),
            self.rare.differences(all, total),
        );
        for &label in self.tally.labels() {
            let label = label as usize;
            let count = self.tally.by_label[label];
            let weight = usual[label] + cases[count as usize * usual.len() + label];
            lists.offer_counted(label, feature, weight.into(), count.into());
        }
    }

    /// The same, for any feature.
    #[inline(always)]
    fn offer_derived(&mut self, feature: usize, lists: &mut Shortlists) {
        for (count, &whole) in self.counts.iter_mut().zip(&self.tally.by_label) {
            *count = whole.into();
        }
        let odds = &self.weighers[self.dealt.folds];
        odds.weigh(&self.counts, self.tally.total.into(), &mut self.weights);
        lists.offer_to_all(feature, &self.weights, &self.counts);
    }

    #[inline(always)]
    fn finish(mut self) -> Array2<f32> {
        let width = self.tally.width();
        let by_document = self.rare_occurrences.chunks(self.rare.highest + 1);
        for (document, (sums, by_total)) in self.sums.chunks_mut(width).zip(by_document).enumerate()
        {
            for (total, &count) in by_total.iter().enumerate() {
                add_scaled(
                    sums,
                    count,
                    self.rare.usual(self.dealt.fold(document), total),
                );
            }
        }
        Array2::from_shape_vec((self.dealt.documents(), width), self.sums)
            .expect("each document has a row of sums")
    }
}

/// Adds `count` times the weights, of which there are a whole number of vectors.
#[inline(always)]
fn add_scaled(sums: &mut [f32], count: u32, weights: &[f32]) {
    let (sums, _) = sums.as_chunks_mut::<LANES>();
    let (weights, _) = weights.as_chunks::<LANES>();
    for (sums, weights) in sums.iter_mut().zip(weights) {
        *sums = std::array::from_fn(|lane| sums[lane] + count as f32 * weights[lane]);
    }
}

/// By fold and label: the score of a document with no features.
#[multiversion(targets = "simd")]
fn starting_scores(problem: &Problem<'_>) -> Vec<Vec<f32>> {
    let (dealt, labelling) = (problem.dealt, problem.labelling);
    let mut absences = vec![per_label(labelling); dealt.folds];
    if problem.variant == Variant::Bernoulli {
        let mut tally = FeatureTally::new(dealt, labelling);
        let (mut counts, mut scratch) = (per_label(labelling), per_label(labelling));
        for (_, column) in problem.columns.iter(problem.variant) {
            tally.count(column);
            for (fold, sums) in absences.iter_mut().enumerate() {
                let total = tally.outside_fold(fold, &mut counts);
                if total > 0.0 {
                    problem.weighers[fold].add_absence(&counts, total, &mut scratch, sums);
                }
            }
            tally.clear();
        }
    }
    let mut by_fold = Vec::new();
    for (weigher, absences) in problem.weighers.iter().zip(absences) {
        let parts = weigher.priors.iter().zip(absences);
        by_fold.push(parts.map(|(prior, rest)| (prior + rest) as f32).collect());
    }
    by_fold
}
