//! The learners by name, and the features and model that each stands for.

use std::fmt;
use std::str::FromStr;

use oldbailey_bayes::{Bayes, NbSvm, Prior, Variant};
use oldbailey_features::{Keep, Recipe};

use crate::Error;

/// A way to go from text to labels. Its name parses and displays as on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Learner {
    /// Always says yes; among classes, picks the rarest.
    Yes,
    /// Always says no; among classes, picks the commonest.
    No,
    /// Guesses, fairly and from the seed.
    Coinflip,
    /// Turkel's classifier on words.
    Words,
    /// Turkel's classifier on pairs of words.
    Bigrams,
    /// Turkel's classifier on this many words of each text, those with the highest tf-idf.
    Tfidf(usize),
    /// Turkel's classifier on the pairs that contain one of those words.
    TfidfBigrams(usize),
    /// Textbook multinomial naive Bayes.
    Multinomial,
    /// Textbook Bernoulli naive Bayes.
    Bernoulli,
    /// Textbook complement naive Bayes.
    Complement,
    /// A linear classifier on features scaled by naive Bayes: the one for real work.
    #[default]
    NbSvm,
}

const DEFAULT_K: usize = 15;

impl Learner {
    /// The seven of Turkel's experiments.
    pub const TURKEL: [Self; 7] = [
        Self::Yes,
        Self::No,
        Self::Coinflip,
        Self::Words,
        Self::Bigrams,
        Self::Tfidf(DEFAULT_K),
        Self::TfidfBigrams(DEFAULT_K),
    ];

    pub(crate) const NAMES: &str = "nbsvm, multinomial, bernoulli, complement, words, bigrams, \
        tfidf, tfidf:K, tfidf-bigrams, tfidf-bigrams:K, yes, no and coinflip, where K is 1 or more";

    /// Reads a list such as `turkel,nbsvm`, in which `turkel` stands for his seven.
    ///
    /// # Errors
    /// If a name is unknown.
    pub fn parse_list(list: &str) -> Result<Vec<Self>, Error> {
        let mut learners = Vec::new();
        for name in list.split(',').map(str::trim) {
            let is_turkel = name.eq_ignore_ascii_case("turkel");
            for learner in if is_turkel {
                Self::TURKEL.to_vec()
            } else {
                vec![name.parse()?]
            } {
                if !learners.contains(&learner) {
                    learners.push(learner);
                }
            }
        }
        Ok(learners)
    }

    /// Whether it looks at the text at all.
    pub fn reads_text(self) -> bool {
        self.recipe().is_some()
    }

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

    /// Whether [`Settings::alpha`] changes what it does.
    pub fn uses_alpha(self) -> bool {
        matches!(self, Self::Multinomial | Self::Bernoulli | Self::Complement)
    }

    /// Whether [`Settings::prior`] changes what it does.
    pub fn uses_prior(self) -> bool {
        matches!(self, Self::Multinomial | Self::Bernoulli)
    }

    /// Whether [`Settings::seed`] changes what it learns from given documents.
    pub fn uses_seed(self) -> bool {
        matches!(self, Self::Coinflip | Self::NbSvm)
    }

    fn recipe(self) -> Option<Recipe> {
        Some(match self {
            Self::Yes | Self::No | Self::Coinflip => return None,
            Self::Words => Recipe::ContentWords,
            Self::Bigrams => Recipe::ContentPairs,
            Self::Tfidf(k) => Recipe::KeyWords(k),
            Self::TfidfBigrams(k) => Recipe::KeyPairs(k),
            Self::Multinomial | Self::Bernoulli | Self::Complement => Recipe::WordCounts,
            Self::NbSvm => Recipe::Layered,
        })
    }

    /// The features that a model of this many texts keeps.
    pub(crate) fn keep(self, texts: usize) -> Keep {
        if self == Self::NbSvm {
            Keep::in_proportion_to(texts)
        } else {
            Keep::ALL
        }
    }

    /// The features that matter when only held-out texts of the same collection are scored.
    pub(crate) fn keep_for_testing(self, texts: usize) -> Keep {
        match self {
            // Turkel's classifier gives no weight to a feature that training has not seen, and its
            // weights don't depend on each other, so one that a single text has changes nothing.
            Self::Words | Self::Bigrams | Self::Tfidf(_) | Self::TfidfBigrams(_) => Keep {
                fewest_texts: 2,
                ..Keep::ALL
            },
            _ => self.keep(texts),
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

impl FromStr for Learner {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || Error::UnknownLearner(name.to_owned());
        let lower = name.trim().to_lowercase();
        let Some((family, k)) = lower.split_once(':') else {
            let others = [
                Self::Multinomial,
                Self::Bernoulli,
                Self::Complement,
                Self::NbSvm,
            ];
            let mut all = Self::TURKEL.into_iter().chain(others);
            return all
                .find(|learner| learner.to_string() == lower)
                .ok_or_else(unknown);
        };
        match (family, k.parse()) {
            ("tfidf", Ok(k @ 1..)) => Ok(Self::Tfidf(k)),
            ("tfidf-bigrams", Ok(k @ 1..)) => Ok(Self::TfidfBigrams(k)),
            _ => Err(unknown()),
        }
    }
}

impl fmt::Display for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Yes => "yes",
            Self::No => "no",
            Self::Coinflip => "coinflip",
            Self::Words => "words",
            Self::Bigrams => "bigrams",
            Self::Tfidf(DEFAULT_K) => "tfidf",
            Self::Tfidf(k) => return write!(f, "tfidf:{k}"),
            Self::TfidfBigrams(DEFAULT_K) => "tfidf-bigrams",
            Self::TfidfBigrams(k) => return write!(f, "tfidf-bigrams:{k}"),
            Self::Multinomial => "multinomial",
            Self::Bernoulli => "bernoulli",
            Self::Complement => "complement",
            Self::NbSvm => "nbsvm",
        })
    }
}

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
