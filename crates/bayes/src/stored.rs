//! Learners as model files hold them.
//!
//! These types are frozen: their fields, and the order of those, are a file format. They are
//! converted to and from the live types, which are free to change.

use serde::{Deserialize, Serialize};

use crate::naive::{FeatureCounts, LabelCount, Size, Totals};
use crate::svm::{Layout, SparseWeights};
use crate::{Bayes, Counts, Labelling, NaiveBayes, Prior, Variant, Weights};

/// A [`Labelling`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LabellingV1 {
    /// 0 for classes, and 1 for sets.
    kind: u32,
    labels: usize,
}

impl LabellingV1 {
    /// The stored form.
    pub fn store(labelling: Labelling) -> Self {
        Self {
            kind: matches!(labelling, Labelling::Sets(_)).into(),
            labels: labelling.labels(),
        }
    }

    /// The live form, unless the stored one makes no sense.
    pub fn restore(self) -> Option<Labelling> {
        match self.kind {
            0 => Some(Labelling::Classes(self.labels)),
            1 => Some(Labelling::Sets(self.labels)),
            _ => None,
        }
    }
}

/// [`Weights`], by feature.
#[derive(Serialize, Deserialize)]
pub struct WeightsV1 {
    biases: Vec<f32>,
    /// By feature: where its run of `labels` and `weights` ends.
    ends: Vec<u32>,
    labels: Vec<u16>,
    weights: Vec<f32>,
}

impl WeightsV1 {
    /// The stored form.
    pub fn store(live: &Weights) -> Self {
        let sparse = match &live.layout {
            Layout::Sparse(sparse) => sparse.clone(),
            Layout::Dense(_) => live.to_sparse(),
        };
        Self {
            biases: live.biases.clone(),
            ends: sparse.ends,
            labels: sparse.labels,
            weights: sparse.weights,
        }
    }

    /// The live form, unless the parts disagree with each other.
    pub fn restore(self) -> Option<Weights> {
        let Self {
            biases,
            ends,
            labels,
            weights,
        } = self;
        let is_consistent = ends.is_sorted()
            && ends.last().map_or(0, |&end| end as usize) == labels.len()
            && labels.len() == weights.len()
            && labels
                .iter()
                .all(|&label| usize::from(label) < biases.len());
        let sparse = SparseWeights {
            ends,
            labels,
            weights,
            ..SparseWeights::default()
        };
        is_consistent.then_some(Weights {
            biases,
            layout: Layout::Sparse(sparse),
        })
    }
}

/// A [`NaiveBayes`], as its counts.
#[derive(Serialize, Deserialize)]
pub struct NaiveBayesV1 {
    /// A place in `VARIANTS`.
    variant: u32,
    alpha: f64,
    /// A place in `PRIORS`.
    prior: u32,
    labelling: LabellingV1,
    all: SizeV1,
    by_label: Vec<SizeV1>,
    features_seen: usize,
    features: Vec<FeatureCountsV1>,
}

const VARIANTS: [Variant; 4] = [
    Variant::Turkel,
    Variant::Multinomial,
    Variant::Bernoulli,
    Variant::Complement,
];
const PRIORS: [Prior; 2] = [Prior::Empirical, Prior::Uniform];

#[derive(Clone, Copy, Serialize, Deserialize)]
struct SizeV1 {
    documents: usize,
    mass: f64,
}

#[derive(Serialize, Deserialize)]
struct FeatureCountsV1 {
    total: f64,
    by_label: Vec<LabelCountV1>,
}

#[derive(Serialize, Deserialize)]
struct LabelCountV1 {
    label: u32,
    count: f64,
}

impl NaiveBayesV1 {
    /// The stored form.
    pub fn store(live: &NaiveBayes) -> Self {
        let counts = &live.counts;
        let size = |&Size { documents, mass }| SizeV1 { documents, mass };
        let entry = |&LabelCount { label, count }: &LabelCount| LabelCountV1 { label, count };
        let feature = |counts: &FeatureCounts| FeatureCountsV1 {
            total: counts.total,
            by_label: counts.by_label.iter().map(entry).collect(),
        };
        Self {
            variant: place_in(&VARIANTS, counts.bayes.variant),
            alpha: counts.bayes.alpha,
            prior: place_in(&PRIORS, counts.bayes.prior),
            labelling: LabellingV1::store(counts.labelling),
            all: size(&counts.totals.all),
            by_label: counts.totals.by_label.iter().map(size).collect(),
            features_seen: counts.totals.features_seen,
            features: counts.features.iter().map(feature).collect(),
        }
    }

    /// The live form, unless the parts disagree with each other.
    pub fn restore(self) -> Option<NaiveBayes> {
        let labelling = self.labelling.restore()?;
        let mut counted = self.features.iter().flat_map(|counts| &counts.by_label);
        let is_consistent = self.by_label.len() == labelling.labels()
            && self
                .by_label
                .iter()
                .all(|size| size.documents <= self.all.documents)
            && counted.all(|entry| (entry.label as usize) < labelling.labels());
        if !is_consistent {
            return None;
        }
        let bayes = Bayes::new(*VARIANTS.get(self.variant as usize)?)
            .with_prior(*PRIORS.get(self.prior as usize)?)
            .with_alpha(self.alpha)
            .ok()?;
        let size = |SizeV1 { documents, mass }| Size { documents, mass };
        let entry = |LabelCountV1 { label, count }| LabelCount { label, count };
        let feature = |FeatureCountsV1 { total, by_label }| FeatureCounts {
            total,
            by_label: by_label.into_iter().map(entry).collect(),
        };
        let counts = Counts {
            bayes,
            labelling,
            totals: Totals {
                all: size(self.all),
                by_label: self.by_label.into_iter().map(size).collect(),
                features_seen: self.features_seen,
            },
            features: self.features.into_iter().map(feature).collect(),
        };
        NaiveBayes::new(counts).ok()
    }
}

fn place_in<T: PartialEq>(all: &[T], wanted: T) -> u32 {
    let place = all.iter().position(|value| *value == wanted);
    place.expect("every value has a place") as u32
}
