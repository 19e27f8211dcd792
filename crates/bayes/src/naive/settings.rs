//! The kinds of naive Bayes, and their checked settings.

use crate::Error;

/// How a feature's counts become its likelihood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Toby Segaran's classifier, as William Turkel used it: the share of a class's documents
    /// that have the feature, drawn toward a half. It takes no alpha and always uses the prior.
    Turkel,
    /// The feature's share of all occurrences in the class.
    Multinomial,
    /// Whether each feature is present or absent.
    Bernoulli,
    /// How rare the feature is in all the other classes. It uses no prior.
    Complement,
}

impl Variant {
    /// Whether it matters how often a document has a feature.
    #[inline(always)]
    pub(crate) fn counts_repeats(self) -> bool {
        matches!(self, Self::Multinomial | Self::Complement)
    }

    /// What an entry of a row adds to the counts.
    #[inline(always)]
    pub(crate) fn count(self, value: f32) -> f32 {
        if self.counts_repeats() { value } else { 1.0 }
    }
}

/// How likely each class is before the document is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prior {
    /// Its share of the training documents.
    #[default]
    Empirical,
    /// The same for all.
    Uniform,
}

/// A naive Bayes learner's settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bayes {
    pub(crate) variant: Variant,
    pub(crate) alpha: f64,
    pub(crate) prior: Prior,
}

impl Bayes {
    /// The variant with alpha 1 and the empirical prior.
    pub fn new(variant: Variant) -> Self {
        Self {
            variant,
            alpha: 1.0,
            prior: Prior::Empirical,
        }
    }

    /// Sets the count that is added to every feature in every class.
    ///
    /// # Errors
    /// If `alpha` is not a positive number, or is so extreme that the arithmetic would overflow.
    pub fn with_alpha(self, alpha: f64) -> Result<Self, Error> {
        if !(1e-12..=1e12).contains(&alpha) {
            return Err(Error::Alpha(alpha));
        }
        Ok(Self { alpha, ..self })
    }

    /// Sets the prior.
    pub fn with_prior(self, prior: Prior) -> Self {
        Self { prior, ..self }
    }
}
