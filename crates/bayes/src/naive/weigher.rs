//! From one feature's counts to its weight for every label: the only place where variants differ.

use super::counts::{Size, Totals};
use super::{Bayes, Prior, Variant};
use crate::log::{LogRatio, ln_ratio};
use crate::{Labelling, UNTRAINED};

/// Labels are weighed this many at a time, so per-label buffers are padded to a multiple of it.
pub(super) const LANES: usize = 8;

/// A zeroed buffer with room for every label.
pub(super) fn per_label(labelling: Labelling) -> Vec<f64> {
    vec![0.0; labelling.labels().next_multiple_of(LANES)]
}

/// Derives weights for one training set, whose totals it has taken in.
#[derive(Clone, Debug)]
pub(super) struct Weigher {
    bayes: Bayes,
    labelling: Labelling,
    /// By label: what the variant divides counts by, with the label and without it.
    with: Vec<f64>,
    without: Vec<f64>,
    /// By label: the log prior, or prior log-odds; [`UNTRAINED`] where nothing can be said.
    pub(super) priors: Vec<f64>,
}

impl Weigher {
    pub(super) fn new(bayes: Bayes, labelling: Labelling, totals: &Totals) -> Self {
        let all = totals.all;
        let smoothing = bayes.alpha * totals.features_seen.max(1) as f64;
        let divisor = |class: Size| match bayes.variant {
            Variant::Turkel => class.documents.max(1) as f64,
            Variant::Multinomial => class.mass + smoothing,
            Variant::Bernoulli => class.documents as f64 + bayes.alpha,
            Variant::Complement => all.less(class).mass + smoothing,
        };
        let padding = std::iter::repeat(Size::default());
        let sizes = totals.by_label.iter().copied().chain(padding);
        let sizes = sizes.take(labelling.labels().next_multiple_of(LANES));

        let prior = |class: &Size| log_prior(bayes, labelling, class.documents, all.documents);
        Self {
            bayes,
            labelling,
            with: sizes.clone().map(divisor).collect(),
            without: sizes.map(|class| divisor(all.less(class))).collect(),
            priors: totals.by_label.iter().map(prior).collect(),
        }
    }

    /// What each occurrence of a feature adds to each label's score, given its count under each
    /// label and in all.
    #[inline(always)]
    pub(super) fn weigh<T: LogRatio>(&self, counts: &[f64], total: f64, weights: &mut [T]) {
        let alpha = self.bayes.alpha;
        match self.bayes.variant {
            Variant::Turkel => self.logarithms(counts, total, weights, |count, documents| {
                (0.5 * documents + total * count, documents * (1.0 + total))
            }),
            Variant::Multinomial => {
                self.logarithms(counts, total, weights, |count, mass| (count + alpha, mass));
            }
            Variant::Bernoulli => self.logarithms(counts, total, weights, |count, documents| {
                (count + alpha, (documents - count).max(alpha))
            }),
            Variant::Complement => self.logarithms(counts, total, weights, |count, others_mass| {
                (others_mass, total - count + alpha)
            }),
        }
    }

    /// Adds what Bernoulli's model makes of the feature's absence. A score starts as if every
    /// feature were absent, and [`weigh`](Self::weigh) corrects it for those that are present.
    #[inline(always)]
    pub(super) fn add_absence(
        &self,
        counts: &[f64],
        total: f64,
        scratch: &mut [f64],
        sums: &mut [f64],
    ) {
        let alpha = self.bayes.alpha;
        self.logarithms(counts, total, scratch, |count, documents| {
            ((documents - count).max(alpha), documents + alpha)
        });
        for (sum, weight) in sums.iter_mut().zip(scratch) {
            *sum += *weight;
        }
    }

    /// `fraction` gives a likelihood's numerator and denominator from a count and its divisor.
    #[inline(always)]
    fn logarithms<T: LogRatio>(
        &self,
        counts: &[f64],
        total: f64,
        out: &mut [T],
        fraction: impl Fn(f64, f64) -> (f64, f64),
    ) {
        let (with, _) = self.with.as_chunks::<LANES>();
        let (without, _) = self.without.as_chunks::<LANES>();
        let (counts, _) = counts.as_chunks::<LANES>();
        let (out, _) = out.as_chunks_mut::<LANES>();
        let divisors = with.iter().zip(without);
        let lanes = out.iter_mut().zip(counts);
        for ((out, &counts), (&with, &without)) in lanes.zip(divisors) {
            let (mut above, mut below) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                (above[lane], below[lane]) = fraction(counts[lane], with[lane]);
            }
            if let Labelling::Sets(_) = self.labelling {
                for lane in 0..LANES {
                    let (no_above, no_below) = fraction(total - counts[lane], without[lane]);
                    above[lane] *= no_below;
                    below[lane] *= no_above;
                }
            }
            for lane in 0..LANES {
                out[lane] = T::ln_ratio(above[lane], below[lane]);
            }
        }
    }
}

/// The log prior, or in sets the prior log-odds, of a label that `documents` out of `all` have.
fn log_prior(bayes: Bayes, labelling: Labelling, documents: usize, all: usize) -> f64 {
    if !labelling.can_learn(documents, all) {
        return UNTRAINED.into();
    }
    let is_empirical = match bayes.variant {
        Variant::Turkel => true,
        Variant::Complement => false,
        Variant::Multinomial | Variant::Bernoulli => bayes.prior == Prior::Empirical,
    };
    match labelling {
        Labelling::Sets(_) if is_empirical => ln_ratio(documents as f64, (all - documents) as f64),
        Labelling::Sets(_) => 0.0,
        Labelling::Classes(_) if is_empirical => ln_ratio(documents as f64, all as f64),
        Labelling::Classes(classes) => ln_ratio(1.0, classes as f64),
    }
}
