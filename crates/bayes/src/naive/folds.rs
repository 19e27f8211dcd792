//! Cross-validation without retraining.
//!
//! Counts add up, so a fold's model is the total less the fold. Going feature by feature, each
//! weight is derived once for all the documents of a fold that need it, for all labels at a time,
//! and no table of features by labels is ever held.

use multiversion::multiversion;
use ndarray::{Array2, s};

use super::index::{Index, Posting};
use super::rare::RareWeights;
use super::weigher::{Weigher, per_label};
use super::{Bayes, Variant};
use crate::top_features::Shortlists;
use crate::{Example, HeldOut, Labelling};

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
        let index = Index::new(self.variant, examples, folds)?;
        let totals = index.totals(self, labelling, examples);
        let mut weighers = Vec::new();
        for fold in &totals.by_fold {
            weighers.push(Weigher::new(self, labelling, &totals.all.less(fold)));
        }
        let odds = Weigher::new(self, Labelling::Sets(labelling.labels()), &totals.all);

        let mut lists = Shortlists::new(labelling.labels(), most_top_features);
        let shortlist = (most_top_features > 0).then_some((&odds, &mut lists));
        let sums = sweep(&index, &weighers, labelling, shortlist);
        let mut scores = sums.slice(s![.., ..labelling.labels()]).to_owned();
        let absences = absences(&index, &weighers, labelling, self.variant);
        for (mut scores, &fold) in scores.rows_mut().into_iter().zip(folds) {
            let (priors, absences) = (&weighers[fold as usize].priors, &absences[fold as usize]);
            for (label, score) in scores.iter_mut().enumerate() {
                *score += (priors[label] + absences[label]) as f32;
            }
        }
        Some(HeldOut {
            scores,
            top_features: lists.finish(),
        })
    }
}

/// The sum of the weights of each document's features, with padded columns.
#[multiversion(targets = "simd")]
fn sweep(
    index: &Index,
    weighers: &[Weigher],
    labelling: Labelling,
    mut shortlist: Option<(&Weigher, &mut Shortlists)>,
) -> Array2<f32> {
    /// A feature in fewer documents is too rare to be shown.
    const FEWEST_TO_SHOW: usize = 5;
    let rare = RareWeights::new(weighers, labelling);
    let mut tally = FeatureTally::new(index, labelling);
    let mut table = Array2::zeros((index.documents(), tally.width()));
    let sums: &mut [f32] = table.as_slice_mut().expect("a new array is contiguous");
    // A rare feature's weight is the same as any other's with its total, but under the few labels that
    // it comes with. So those are counted by document and total, and their weights are added at the end.
    let totals = rare.highest + 1;
    let mut rare_counts = vec![0_u32; index.documents() * totals];

    for (feature, postings) in index.features() {
        tally.count(postings);
        for held_out in postings.chunk_by(|a, b| index.fold(a) == index.fold(b)) {
            let fold = index.fold(&held_out[0]);
            if held_out.len() == postings.len() {
                // No other fold has the feature, so this fold's model doesn't know it.
                break;
            } else if tally.total as usize <= rare.highest {
                let total = tally.add_looked_up(&rare, fold, held_out, sums);
                for posting in held_out {
                    rare_counts[posting.document as usize * totals + total] += posting.count;
                }
            } else {
                tally.add_derived(&weighers[fold], held_out, sums);
            }
        }
        if let Some((odds, lists)) = &mut shortlist
            && postings.len() >= FEWEST_TO_SHOW
        {
            tally.offer(feature, odds, lists);
        }
    }

    for (document, counts) in (0..).zip(rare_counts.chunks(totals)) {
        for (total, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let posting = Posting { document, count };
            let usual = &rare.of(index.fold(&posting), total)[..tally.width()];
            add_weights(sums, &posting, usual);
        }
    }
    table
}

/// The counts of the feature in hand, and the buffers that turn them into weights.
struct FeatureTally<'a> {
    index: &'a Index,
    total: u32,
    by_label: Vec<u32>,
    /// The labels under which the count is not zero: the first `labels_present` of these.
    labels: Vec<u32>,
    labels_present: usize,
    /// By label: the count in the held-out fold. All zero between steps.
    held_out: Vec<u32>,
    /// By label: the count in the other folds, and the weight that it gives.
    training: Vec<f64>,
    weights: Vec<f64>,
    narrow_weights: Vec<f32>,
}

impl<'a> FeatureTally<'a> {
    #[inline(always)]
    fn new(index: &'a Index, labelling: Labelling) -> Self {
        let width = per_label(labelling).len();
        Self {
            index,
            total: 0,
            by_label: vec![0; width],
            labels: vec![0; width + 1],
            labels_present: 0,
            held_out: vec![0; width],
            training: vec![0.0; width],
            weights: vec![0.0; width],
            narrow_weights: vec![0.0; width],
        }
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.by_label.len()
    }

    /// Forgets the last feature, and counts this one.
    #[inline(always)]
    fn count(&mut self, postings: &[Posting]) {
        let (by_label, labels) = (&mut self.by_label[..], &mut self.labels[..]);
        for &label in &labels[..self.labels_present] {
            by_label[label as usize] = 0;
        }
        let (mut total, mut present) = (0, 0);
        for posting in postings {
            total += posting.count;
            for &label in self.index.labels(posting) {
                // Always writing the label, and moving on only if it is new, avoids a branch.
                labels[present] = label;
                present += usize::from((by_label[label as usize] == 0) & (posting.count > 0));
                by_label[label as usize] += posting.count;
            }
        }
        (self.total, self.labels_present) = (total, present);
    }

    /// Adds to the held-out documents how a rare feature's weights differ from the usual ones, from the
    /// table of all cases. Returns its total in the other folds.
    #[inline(always)]
    fn add_looked_up(
        &mut self,
        rare: &RareWeights,
        fold: usize,
        held_out: &[Posting],
        sums: &mut [f32],
    ) -> usize {
        let width = self.width();
        let total = (self.total - self.index.tally(held_out, &mut self.held_out)) as usize;
        let cases = rare.of(fold, total);
        for &label in &self.labels[..self.labels_present] {
            let label = label as usize;
            let count = self.by_label[label] - std::mem::take(&mut self.held_out[label]);
            let difference = count.min(1) as f32 * cases[count as usize * width + label];
            for posting in held_out {
                sums[posting.document as usize * width + label] +=
                    posting.count as f32 * difference;
            }
        }
        total
    }

    /// Derives the feature's weights from the other folds, and adds them to the held-out documents.
    #[inline(always)]
    fn add_derived(&mut self, weigher: &Weigher, held_out: &[Posting], sums: &mut [f32]) {
        self.weigh_without(held_out, weigher);
        for (narrow, &weight) in self.narrow_weights.iter_mut().zip(&self.weights) {
            *narrow = weight as f32;
        }
        for posting in held_out {
            add_weights(sums, posting, &self.narrow_weights);
        }
    }

    /// Offers the feature, with its log-odds in all the documents, to each label that has it.
    #[inline(always)]
    fn offer(&mut self, feature: usize, odds: &Weigher, lists: &mut Shortlists) {
        self.weigh_without(&[], odds);
        for &label in &self.labels[..self.labels_present] {
            let label = label as usize;
            lists.offer_counted(label, feature, self.weights[label], self.training[label]);
        }
    }

    /// Adds what Bernoulli's model of the other folds makes of the feature's absence.
    #[inline(always)]
    fn add_absence(&mut self, weigher: &Weigher, held_out: &[Posting], sums: &mut [f64]) {
        let total = self.subtract(held_out);
        weigher.add_absence(&self.training, total, &mut self.weights, sums);
    }

    #[inline(always)]
    fn weigh_without(&mut self, held_out: &[Posting], weigher: &Weigher) {
        let total = self.subtract(held_out);
        weigher.weigh(&self.training, total, &mut self.weights);
    }

    /// Sets `training` to the counts without these postings, and returns the total that is left.
    #[inline(always)]
    fn subtract(&mut self, held_out: &[Posting]) -> f64 {
        let gone = self.index.tally(held_out, &mut self.held_out);
        let counts = self.by_label.iter().zip(&mut self.held_out);
        for (training, (all, held_out)) in self.training.iter_mut().zip(counts) {
            *training = (all - std::mem::take(held_out)).into();
        }
        (self.total - gone).into()
    }
}

/// Adds a feature's weights to a document's row of `sums`.
#[inline(always)]
fn add_weights(sums: &mut [f32], posting: &Posting, weights: &[f32]) {
    let sums = &mut sums[posting.document as usize * weights.len()..][..weights.len()];
    for (sum, weight) in sums.iter_mut().zip(weights) {
        *sum += posting.count as f32 * weight;
    }
}

/// For each fold, the log likelihood of a document with no features.
#[multiversion(targets = "simd")]
fn absences(
    index: &Index,
    weighers: &[Weigher],
    labelling: Labelling,
    variant: Variant,
) -> Vec<Vec<f64>> {
    let mut sums = vec![per_label(labelling); weighers.len()];
    if variant != Variant::Bernoulli {
        return sums;
    }
    let mut tally = FeatureTally::new(index, labelling);
    for (_, postings) in index.features() {
        tally.count(postings);
        let mut later = postings;
        for (fold, weigher) in weighers.iter().enumerate() {
            let in_fold = later.partition_point(|posting| index.fold(posting) == fold);
            if in_fold < postings.len() {
                tally.add_absence(weigher, &later[..in_fold], &mut sums[fold]);
            }
            later = &later[in_fold..];
        }
    }
    sums
}
