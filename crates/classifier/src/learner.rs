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

    /// Every learner, in the order in which they are offered. Any K is at its default.
    pub const ALL: &[Self] = &[
        Self::NbSvm,
        Self::Multinomial,
        Self::Bernoulli,
        Self::Complement,
        Self::Words,
        Self::Bigrams,
        Self::Tfidf(DEFAULT_K),
        Self::TfidfBigrams(DEFAULT_K),
        Self::Yes,
        Self::No,
        Self::Coinflip,
    ];

    /// The names of some of the learners, for a message.
    ///
    /// ```
    /// use oldbailey_classifier::Learner;
    /// assert_eq!(Learner::names(|it| !it.reads_text()), "yes, no and coinflip");
    /// ```
    pub fn names(is_wanted: impl Fn(Self) -> bool) -> String {
        let mut names = Vec::new();
        for &learner in Self::ALL.iter().filter(|&&it| is_wanted(it)) {
            names.push(learner.to_string());
            if learner.with_k(DEFAULT_K).is_some() {
                names.push(format!("{learner}:K"));
            }
        }
        match &names[..] {
            [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }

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

    /// What it does, in a phrase for a table.
    pub fn description(self) -> String {
        match self {
            Self::Yes => "Says yes to every trial".into(),
            Self::No => "Says no to every trial".into(),
            Self::Coinflip => "Tosses a coin".into(),
            Self::Words => "Turkel’s naive Bayes, on single words".into(),
            Self::Bigrams => "Turkel’s, on pairs of words".into(),
            Self::Tfidf(k) => format!("Turkel’s, on a trial’s {k} most distinctive words"),
            Self::TfidfBigrams(k) => {
                format!("Turkel’s, on pairs with one of the {k} most distinctive words")
            }
            Self::Multinomial => "Textbook naive Bayes, counting every word".into(),
            Self::Bernoulli => "Textbook naive Bayes, on words present and absent".into(),
            Self::Complement => "Textbook naive Bayes, learning from the other trials".into(),
            Self::NbSvm => "Weighs words and pairs, and how early they come".into(),
        }
    }

    /// The same learner, keeping `k` words of each text; `None` if it has no K.
    pub fn with_k(self, k: usize) -> Option<Self> {
        match self {
            Self::Tfidf(_) => Some(Self::Tfidf(k)),
            Self::TfidfBigrams(_) => Some(Self::TfidfBigrams(k)),
            _ => None,
        }
    }

    /// The same learner, with any K at its default.
    #[must_use]
    pub fn family(self) -> Self {
        self.with_k(DEFAULT_K).unwrap_or(self)
    }

    /// Roughly how long it takes beside the others, for a progress bar.
    pub fn relative_cost(self) -> f64 {
        match self {
            Self::NbSvm => 500.0,
            _ if self.reads_text() => 10.0,
            _ => 1.0,
        }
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
        let (family, k) = match lower.split_once(':') {
            Some((family, k)) => (family, Some(k)),
            None => (lower.as_str(), None),
        };
        let mut all = Self::ALL.iter().copied();
        let learner = all
            .find(|it| it.to_string() == family)
            .ok_or_else(unknown)?;
        match k.map(str::parse) {
            None => Ok(learner),
            Some(Ok(k @ 1..)) => learner.with_k(k).ok_or_else(unknown),
            Some(_) => Err(unknown()),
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
