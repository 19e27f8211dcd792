//! The learners by name, and the features that each stands for.

use std::fmt;

use oldbailey_features::{Keep, Recipe};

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

    /// Whether [`Settings::alpha`](crate::Settings::alpha) changes what it does.
    pub fn uses_alpha(self) -> bool {
        matches!(self, Self::Multinomial | Self::Bernoulli | Self::Complement)
    }

    /// Whether [`Settings::prior`](crate::Settings::prior) changes what it does.
    pub fn uses_prior(self) -> bool {
        matches!(self, Self::Multinomial | Self::Bernoulli)
    }

    /// Whether [`Settings::seed`](crate::Settings::seed) changes what it learns from given documents.
    pub fn uses_seed(self) -> bool {
        matches!(self, Self::Coinflip | Self::NbSvm)
    }

    pub(crate) fn recipe(self) -> Option<Recipe> {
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
            // A word that only one text has is never in both the training and the held-out texts.
            _ => Keep {
                fewest_texts_to_spare: 2,
                ..self.keep(texts)
            },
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
