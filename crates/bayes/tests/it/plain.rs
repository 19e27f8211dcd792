//! Naive Bayes straight from its definitions, retrained for every score.

use std::collections::BTreeSet;

use oldbailey_bayes::{Labelling, Prior, UNTRAINED, Variant};

use crate::Document;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plain {
    pub(crate) variant: Variant,
    pub(crate) alpha: f64,
    pub(crate) prior: Prior,
}

fn count(document: &Document, feature: u32) -> f64 {
    let place = document.features.iter().position(|&it| it == feature);
    place.map_or(0.0, |place| document.values[place].into())
}

impl Plain {
    pub(crate) fn score(
        self,
        train: &[&Document],
        labelling: Labelling,
        label: u32,
        test: &Document,
    ) -> f64 {
        let (with, without): (Vec<_>, Vec<_>) = train
            .iter()
            .copied()
            .partition(|it| it.labels.contains(&label));
        match labelling {
            Labelling::Classes(classes) if !with.is_empty() => {
                self.joint(&with, &without, classes, test)
            }
            Labelling::Sets(_) if !with.is_empty() && !without.is_empty() => {
                self.joint(&with, &without, 2, test) - self.joint(&without, &with, 2, test)
            }
            _ => UNTRAINED.into(),
        }
    }

    /// ln(prior × likelihood) of one class.
    fn joint(
        self,
        class: &[&Document],
        others: &[&Document],
        classes: usize,
        test: &Document,
    ) -> f64 {
        let seen: BTreeSet<u32> = class
            .iter()
            .chain(others)
            .flat_map(|it| it.features.clone())
            .collect();
        let having = |documents: &[&Document], f| {
            documents.iter().filter(|it| count(it, f) > 0.0).count() as f64
        };
        let sum = |documents: &[&Document], f| documents.iter().map(|it| count(it, f)).sum::<f64>();
        let share = |documents: &[&Document], f| {
            (sum(documents, f) + self.alpha)
                / seen
                    .iter()
                    .map(|&it| sum(documents, it) + self.alpha)
                    .sum::<f64>()
        };
        let size = class.len() as f64;
        let term = |&f: &u32| match (self.variant, count(test, f)) {
            (Variant::Turkel, 0.0) => 0.0,
            (Variant::Turkel, _) => {
                let total = having(class, f) + having(others, f);
                ((0.5 + total * having(class, f) / size) / (1.0 + total)).ln()
            }
            (Variant::Multinomial, times) => times * share(class, f).ln(),
            (Variant::Complement, times) => -times * share(others, f).ln(),
            (Variant::Bernoulli, times) => {
                let present = (having(class, f) + self.alpha) / (size + 2.0 * self.alpha);
                if times > 0.0 {
                    present.ln()
                } else {
                    (1.0 - present).ln()
                }
            }
        };
        let prior = match (self.variant, self.prior) {
            (Variant::Turkel, _)
            | (Variant::Multinomial | Variant::Bernoulli, Prior::Empirical) => {
                size / (size + others.len() as f64)
            }
            _ => 1.0 / classes as f64,
        };
        prior.ln() + seen.iter().map(term).sum::<f64>()
    }
}
