//! From a learner and its settings to the algorithm that is run.

use oldbailey_bayes::{Bayes, NbSvm, Prior, Variant};
use oldbailey_features::Recipe;

use crate::{Error, Learner};

/// The few things about a learner that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The smoothing of the textbook learners.
    pub alpha: f64,
    /// The prior of `multinomial` and `bernoulli`.
    pub prior: Prior,
    /// Decides every shuffle and guess.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            alpha: 1.0,
            prior: Prior::Empirical,
            seed: 0,
        }
    }
}

impl Settings {
    /// Checks that they are in range.
    ///
    /// # Errors
    /// If alpha is not a positive number.
    pub fn check(self) -> Result<(), Error> {
        Learner::Multinomial.method(self).map(drop)
    }
}

impl Learner {
    /// Checks that it can learn from one document at a time.
    ///
    /// # Errors
    /// For `nbsvm`, which needs all its documents at once.
    pub fn check_online(self) -> Result<(), Error> {
        if self == Self::NbSvm {
            Err(Error::NotOnline(self))
        } else {
            Ok(())
        }
    }

    fn variant(self) -> Variant {
        match self {
            Self::Multinomial => Variant::Multinomial,
            Self::Bernoulli => Variant::Bernoulli,
            Self::Complement => Variant::Complement,
            _ => Variant::Turkel,
        }
    }

    /// `None` if it ignores the text.
    pub(crate) fn method(self, settings: Settings) -> Result<Option<Method>, Error> {
        let bayes = Bayes::new(self.variant())
            .with_alpha(settings.alpha)?
            .with_prior(settings.prior);
        let algorithm = match self {
            Self::NbSvm => Algorithm::Svm(NbSvm {
                seed: settings.seed,
                ..NbSvm::default()
            }),
            _ => Algorithm::NaiveBayes(bayes),
        };
        Ok(self.recipe().map(|recipe| Method { recipe, algorithm }))
    }
}

/// What a learner's name stands for.
pub(crate) struct Method {
    pub(crate) recipe: Recipe,
    pub(crate) algorithm: Algorithm,
}

pub(crate) enum Algorithm {
    NaiveBayes(Bayes),
    Svm(NbSvm),
}
