//! What naive Bayes remembers of its training documents.

use super::Bayes;
use crate::{Error, Example, Labelling};

/// Documents, and the sum of their features' counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Size {
    pub(crate) documents: usize,
    pub(crate) mass: f64,
}

impl Size {
    fn of(bayes: Bayes, example: Example<'_>) -> Self {
        let values = example.row.values.iter();
        let counts = values.map(|&value| f64::from(bayes.variant.count(value)));
        Self {
            documents: 1,
            mass: counts.sum(),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            documents: self.documents + other.documents,
            mass: self.mass + other.mass,
        }
    }

    pub(super) fn less(self, part: Self) -> Self {
        Self {
            documents: self.documents - part.documents,
            mass: self.mass - part.mass,
        }
    }
}

/// The counts that don't depend on the feature.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Totals {
    pub(crate) all: Size,
    pub(crate) by_label: Vec<Size>,
    pub(crate) features_seen: usize,
}

impl Totals {
    pub(super) fn new(labels: usize) -> Self {
        Self {
            all: Size::default(),
            by_label: vec![Size::default(); labels],
            features_seen: 0,
        }
    }

    pub(super) fn add(&mut self, size: Size, labels: &[u32]) {
        self.all = self.all.plus(size);
        for &label in labels {
            self.by_label[label as usize] = self.by_label[label as usize].plus(size);
        }
    }

    pub(super) fn less(&self, part: &Self) -> Self {
        let mut by_label = self.by_label.clone();
        for (size, &removed) in by_label.iter_mut().zip(&part.by_label) {
            *size = size.less(removed);
        }
        Self {
            all: self.all.less(part.all),
            by_label,
            features_seen: self.features_seen - part.features_seen,
        }
    }
}

/// How often a feature has occurred with one label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LabelCount {
    pub(crate) label: u32,
    pub(crate) count: f64,
}

/// How often a feature has occurred.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FeatureCounts {
    pub(crate) total: f64,
    /// Only the labels with which the feature has occurred, in order.
    pub(crate) by_label: Vec<LabelCount>,
}

impl FeatureCounts {
    fn add(&mut self, label: u32, count: f64) {
        match self
            .by_label
            .binary_search_by_key(&label, |entry| entry.label)
        {
            Ok(at) => self.by_label[at].count += count,
            Err(at) => self.by_label.insert(at, LabelCount { label, count }),
        }
    }

    /// The counts under two classes: with `label`, and without it.
    fn one_against_rest(&self, label: usize) -> Self {
        let entry = self
            .by_label
            .iter()
            .find(|entry| entry.label as usize == label);
        let with = entry.map_or(0.0, |entry| entry.count);
        let mut classes = Self {
            total: self.total,
            by_label: Vec::with_capacity(2),
        };
        classes.add(0, with);
        classes.add(1, self.total - with);
        classes
    }

    /// Writes a count for every label.
    #[inline(always)]
    pub(super) fn spread(&self, counts: &mut [f64]) {
        counts.fill(0.0);
        for &LabelCount { label, count } in &self.by_label {
            counts[label as usize] = count;
        }
    }
}

/// Sparse counts of features by label. They can be added to one document at a time, and merged.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts {
    pub(crate) bayes: Bayes,
    pub(crate) labelling: Labelling,
    pub(crate) totals: Totals,
    pub(crate) features: Vec<FeatureCounts>,
}

impl Counts {
    /// The counts of no documents.
    pub fn new(bayes: Bayes, labelling: Labelling) -> Self {
        Self {
            bayes,
            labelling,
            totals: Totals::new(labelling.labels()),
            features: Vec::new(),
        }
    }

    /// Counts one document.
    ///
    /// # Panics
    /// If it has a label that the [`Labelling`] doesn't.
    pub fn add(&mut self, example: Example<'_>) {
        self.totals
            .add(Size::of(self.bayes, example), example.labels);
        for (feature, value) in example.row.entries() {
            let count = f64::from(self.bayes.variant.count(value));
            let counts = self.count_feature(feature, count);
            for &label in example.labels {
                counts.add(label, count);
            }
        }
    }

    /// Adds the documents that `other` has counted.
    ///
    /// # Errors
    /// If the two have different settings or labellings.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        self.merge_renumbered(other, |feature| feature)
    }

    /// The same, where `other` numbers its features in its own way, and `our_number` translates.
    ///
    /// # Errors
    /// As for [`merge`](Self::merge).
    pub fn merge_renumbered(
        &mut self,
        other: &Self,
        our_number: impl Fn(usize) -> usize,
    ) -> Result<(), Error> {
        if (self.bayes, self.labelling) != (other.bayes, other.labelling) {
            return Err(Error::Unmergeable);
        }
        self.totals.all = self.totals.all.plus(other.totals.all);
        for (ours, &theirs) in self.totals.by_label.iter_mut().zip(&other.totals.by_label) {
            *ours = ours.plus(theirs);
        }
        for (feature, theirs) in other.seen() {
            let ours = self.count_feature(our_number(feature), theirs.total);
            for &LabelCount { label, count } in &theirs.by_label {
                ours.add(label, count);
            }
        }
        Ok(())
    }

    fn count_feature(&mut self, feature: usize, count: f64) -> &mut FeatureCounts {
        if feature >= self.features.len() {
            self.features
                .resize_with(feature + 1, FeatureCounts::default);
        }
        let counts = &mut self.features[feature];
        self.totals.features_seen += usize::from(counts.total == 0.0 && count > 0.0);
        counts.total += count;
        counts
    }

    /// A feature's counts, unless training never saw it.
    #[inline(always)]
    pub(super) fn of(&self, feature: usize) -> Option<&FeatureCounts> {
        self.features
            .get(feature)
            .filter(|counts| counts.total > 0.0)
    }

    pub(super) fn seen(&self) -> impl Iterator<Item = (usize, &FeatureCounts)> {
        self.features
            .iter()
            .enumerate()
            .filter(|(_, counts)| counts.total > 0.0)
    }

    /// The same documents in two classes: those with `label`, and the rest.
    pub(super) fn one_against_rest(&self, label: usize) -> Self {
        let Totals {
            all, features_seen, ..
        } = self.totals;
        let with = self.totals.by_label[label];
        Self {
            bayes: self.bayes,
            labelling: Labelling::Classes(2),
            totals: Totals {
                all,
                by_label: vec![with, all.less(with)],
                features_seen,
            },
            features: self
                .features
                .iter()
                .map(|counts| counts.one_against_rest(label))
                .collect(),
        }
    }
}

impl<'a> Extend<Example<'a>> for Counts {
    fn extend<I: IntoIterator<Item = Example<'a>>>(&mut self, examples: I) {
        for example in examples {
            self.add(example);
        }
    }
}
