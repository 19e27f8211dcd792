//! A trained naive Bayes classifier.

use multiversion::multiversion;
use ndarray::Array2;

use super::weigher::{Weigher, per_label};
use super::{Counts, LabelCount, Variant};
use crate::top_features::Shortlists;
use crate::{Error, Labelling, Row, TopFeatures};

/// Scores documents from [`Counts`]. Weights are derived as they are needed, so it stays sparse.
#[derive(Clone, Debug)]
pub struct NaiveBayes {
    pub(crate) counts: Counts,
    weigher: Weigher,
    /// By label: the log likelihood of a document with no features. Zero but for Bernoulli.
    absence: Vec<f64>,
}

/// The terms of Bayes' rule for one document, all as logarithms, with a column for each class.
#[derive(Clone, Debug)]
pub struct Working {
    /// The prior of each class.
    pub priors: Vec<f64>,
    /// The likelihood of a document with no features, which only Bernoulli's model counts.
    pub absence: Vec<f64>,
    /// What each of the document's features adds to the likelihood, in the row's order.
    pub by_feature: Array2<f64>,
}

impl NaiveBayes {
    /// The classifier for these counts.
    ///
    /// # Errors
    /// If the documents all had the same labels, so that there is nothing to tell apart.
    pub fn new(counts: Counts) -> Result<Self, Error> {
        let all = counts.totals.all.documents;
        let mut sizes = counts.totals.by_label.iter();
        if sizes.all(|size| size.documents == 0 || size.documents == all) {
            return Err(Error::OneClass);
        }
        Ok(Self::from_any_counts(counts))
    }

    /// The classifier for counts that may lack some labels, as a fold's may. Those labels score
    /// [`UNTRAINED`](crate::UNTRAINED).
    pub fn from_any_counts(counts: Counts) -> Self {
        let weigher = Weigher::new(counts.bayes, counts.labelling, &counts.totals);
        let mut absence = per_label(counts.labelling);
        if counts.bayes.variant == Variant::Bernoulli {
            let mut spread = per_label(counts.labelling);
            let mut scratch = per_label(counts.labelling);
            for (_, feature) in counts.seen() {
                feature.spread(&mut spread);
                weigher.add_absence(&spread, feature.total, &mut scratch, &mut absence);
            }
        }
        absence.truncate(counts.labelling.labels());
        Self {
            counts,
            weigher,
            absence,
        }
    }

    /// How the labels relate.
    pub fn labelling(&self) -> Labelling {
        self.counts.labelling
    }

    /// One more than the highest feature id that training saw.
    pub fn features(&self) -> usize {
        self.counts.features.len()
    }

    /// For classes, ln(prior × likelihood); for sets, each label's log-odds. Features that
    /// training never saw are ignored.
    pub fn scores(&self, row: Row<'_>) -> Vec<f64> {
        score(&self.counts, &self.weigher, &self.absence, row)
    }

    /// The probability of each label.
    pub fn posteriors(&self, row: Row<'_>) -> Vec<f64> {
        self.labelling().posteriors(&self.scores(row))
    }

    /// The parts that [`scores`](Self::scores) adds up.
    pub fn working(&self, row: Row<'_>) -> Working {
        let mut by_feature = Array2::zeros((row.features.len(), self.absence.len()));
        weigh_row(&self.counts, &self.weigher, row, |at, count, weights| {
            for (term, weight) in by_feature.row_mut(at).iter_mut().zip(weights) {
                *term = count * weight;
            }
        });
        Working {
            priors: self.weigher.priors.clone(),
            absence: self.absence.clone(),
            by_feature,
        }
    }

    /// The classifier with two classes: documents that have `label`, and all the rest.
    pub fn one_against_rest(&self, label: usize) -> Self {
        Self::from_any_counts(self.counts.one_against_rest(label))
    }

    /// For each label, up to `most` features that speak for it, with their log-odds.
    pub fn top_features(&self, most: usize) -> Vec<TopFeatures> {
        top_features(&self.counts, most)
    }
}

#[multiversion(targets = "simd")]
pub(super) fn score(counts: &Counts, weigher: &Weigher, absence: &[f64], row: Row<'_>) -> Vec<f64> {
    let mut scores = weigher.priors.clone();
    for (score, absence) in scores.iter_mut().zip(absence) {
        *score += absence;
    }
    weigh_row(counts, weigher, row, |_, count, weights| {
        for (score, weight) in scores.iter_mut().zip(weights) {
            *score += count * weight;
        }
    });
    scores
}

/// Calls `visit` with the place, count and weights of each of the row's known features.
#[inline(always)]
fn weigh_row(
    counts: &Counts,
    weigher: &Weigher,
    row: Row<'_>,
    mut visit: impl FnMut(usize, f64, &[f64]),
) {
    let mut spread = per_label(counts.labelling);
    let mut weights = per_label(counts.labelling);
    for (at, (feature, value)) in row.entries().enumerate() {
        let Some(feature) = counts.of(feature) else {
            continue;
        };
        feature.spread(&mut spread);
        weigher.weigh(&spread, feature.total, &mut weights);
        visit(at, f64::from(counts.bayes.variant.count(value)), &weights);
    }
}

#[multiversion(targets = "simd")]
pub(super) fn top_features(counts: &Counts, most: usize) -> Vec<TopFeatures> {
    let labels = counts.labelling.labels();
    let mut lists = Shortlists::new(labels, most);
    if most > 0 {
        let odds = Weigher::new(counts.bayes, Labelling::Sets(labels), &counts.totals);
        let mut spread = per_label(counts.labelling);
        let mut weights = per_label(counts.labelling);
        for (id, feature) in counts.seen() {
            feature.spread(&mut spread);
            odds.weigh(&spread, feature.total, &mut weights);
            for &LabelCount { label, count } in &feature.by_label {
                lists.offer_counted(label as usize, id, weights[label as usize], count);
            }
        }
    }
    lists.finish()
}
