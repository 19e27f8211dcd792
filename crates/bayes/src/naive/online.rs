//! Online learning: classify each document, and then learn from it.

use ndarray::Array2;

use super::model::{score, top_features};
use super::weigher::{Weigher, per_label};
use super::{Bayes, Counts, FeatureCounts, Variant};
use crate::log::ln_ratio;
use crate::{Example, HeldOut, Labelling};

impl Bayes {
    /// Scores each example with a model of all those before it.
    pub fn online(
        self,
        examples: &[Example<'_>],
        labelling: Labelling,
        most_top_features: usize,
    ) -> HeldOut {
        let mut counts = Counts::new(self, labelling);
        let is_bernoulli = self.variant == Variant::Bernoulli;
        let mut absence = is_bernoulli.then(|| Absence::new(&counts, examples.len()));
        let mut if_all_absent = per_label(labelling);
        let mut scores = Array2::zeros((examples.len(), labelling.labels()));
        for (&example, mut row) in examples.iter().zip(scores.rows_mut()) {
            if let Some(absence) = &mut absence {
                if_all_absent = absence.log_likelihoods(&counts);
                absence.add(&counts, example);
            }
            let weigher = Weigher::new(self, labelling, &counts.totals);
            let example_scores = score(&counts, &weigher, &if_all_absent, example.row);
            for (cell, score) in row.iter_mut().zip(example_scores) {
                *cell = score as f32;
            }
            counts.add(example);
        }
        HeldOut {
            scores,
            top_features: top_features(&counts, most_top_features),
        }
    }
}

/// The log likelihood, in Bernoulli's model, of a document with no features.
///
/// It has a term for every feature, and each new document changes every term. Features with the
/// same count have the same term, and distinct counts are few, so it is summed over a histogram.
struct Absence {
    /// ln(n + alpha), by n.
    logarithms: Vec<f64>,
    by_label: Vec<LabelHistograms>,
}

/// The features' counts among the documents with a label, and among those without it.
#[derive(Clone, Default)]
struct LabelHistograms {
    with: Histogram,
    without: Histogram,
}

impl Absence {
    fn new(counts: &Counts, documents: usize) -> Self {
        let logarithm = |n: usize| ln_ratio(n as f64 + counts.bayes.alpha, 1.0);
        Self {
            logarithms: (0..=documents).map(logarithm).collect(),
            by_label: vec![LabelHistograms::default(); counts.labelling.labels()],
        }
    }

    /// By label. In sets, it is a ratio to the likelihood without the label.
    fn log_likelihoods(&self, counts: &Counts) -> Vec<f64> {
        let mut likelihoods = Vec::with_capacity(self.by_label.len());
        for (histograms, &size) in self.by_label.iter().zip(&counts.totals.by_label) {
            let mut likelihood = self.log_likelihood(counts, &histograms.with, size.documents);
            if !counts.labelling.is_classes() {
                let others = counts.totals.all.less(size).documents;
                likelihood -= self.log_likelihood(counts, &histograms.without, others);
            }
            likelihoods.push(likelihood);
        }
        likelihoods
    }

    /// In a class of this many documents, whose features' counts are in `histogram`.
    fn log_likelihood(&self, counts: &Counts, histogram: &Histogram, documents: usize) -> f64 {
        let seen = counts.totals.features_seen;
        let numerator = |count: usize| self.logarithms[documents - count];
        let denominator = ln_ratio(documents as f64 + 2.0 * counts.bayes.alpha, 1.0);
        let terms = histogram
            .bins()
            .map(|(count, features)| f64::from(features) * numerator(count));
        let in_class: f64 = terms.sum();
        let only_elsewhere = (seen - histogram.features) as f64 * numerator(0);
        in_class + only_elsewhere - seen as f64 * denominator
    }

    /// Takes in an example that `counts` are about to count.
    fn add(&mut self, counts: &Counts, example: Example<'_>) {
        let mut by_label = per_label(counts.labelling);
        let unseen = FeatureCounts::default();
        for (feature, _) in example.row.entries() {
            let feature = counts.of(feature).unwrap_or(&unseen);
            feature.spread(&mut by_label);
            for (label, histograms) in self.by_label.iter_mut().enumerate() {
                let count = by_label[label];
                if example.labels.contains(&(label as u32)) {
                    histograms.with.raise(count as usize);
                } else {
                    histograms.without.raise((feature.total - count) as usize);
                }
            }
        }
    }
}

/// How many features have each count above zero.
#[derive(Clone, Default)]
struct Histogram {
    features: usize,
    by_count: Vec<u32>,
    /// A bit for each count that some feature has.
    occupied: Vec<u64>,
}

impl Histogram {
    /// Moves one feature from `count` to the next.
    fn raise(&mut self, count: usize) {
        if count + 1 >= self.by_count.len() {
            self.by_count.resize(self.by_count.len() + 64, 0);
            self.occupied.push(0);
        }
        if count == 0 {
            self.features += 1;
        } else {
            self.by_count[count] -= 1;
            self.occupied[count / 64] ^= u64::from(self.by_count[count] == 0) << (count % 64);
        }
        self.by_count[count + 1] += 1;
        self.occupied[(count + 1) / 64] |= 1 << ((count + 1) % 64);
    }

    /// Each count that some feature has, in rising order, and how many features have it.
    fn bins(&self) -> impl Iterator<Item = (usize, u32)> {
        self.occupied
            .iter()
            .enumerate()
            .flat_map(move |(word, &bits)| {
                let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
                let remaining =
                    std::iter::successors(Some(bits), without_lowest).take_while(|&it| it != 0);
                let counts = remaining.map(move |bits| word * 64 + bits.trailing_zeros() as usize);
                counts.map(|count| (count, self.by_count[count]))
            })
    }
}
