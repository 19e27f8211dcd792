//! The parts of a model's answer, as a reader is shown them.

use serde::Serialize;

/// A word or pair, and how much it counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Contribution {
    /// The words, or what else it is that counts.
    pub words: String,
    /// Positive for the label, negative against.
    pub weight: f64,
}

impl Contribution {
    pub(crate) fn new(words: impl Into<String>, weight: f64) -> Self {
        Self {
            words: words.into(),
            weight,
        }
    }
}

/// How one text got its score for one label. `baseline` and `words` add up to `score`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    /// The label explained.
    pub label: String,
    /// Among classes, the best of the others. In sets, a label stands against its absence.
    pub against: Option<String>,
    /// The label's probability.
    pub probability: f64,
    /// The log-odds of the label against that alternative.
    pub score: f64,
    /// The parts of the score that no single word brings, such as the prior.
    pub baseline: Vec<Contribution>,
    /// Every known word and pair of the text, from most for to most against.
    pub words: Vec<Contribution>,
    /// For naive Bayes, the terms of Bayes' rule.
    pub working: Option<Working>,
}

/// Posterior = prior × likelihood / evidence, for each class.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Working {
    /// One for each class; in sets, for the label and for its absence.
    pub classes: Vec<ClassWorking>,
    /// The logarithm of the sum of prior × likelihood.
    pub log_evidence: f64,
}

/// One class's line of the [`Working`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ClassWorking {
    /// The class.
    pub class: String,
    /// Its probability before the text is read.
    pub prior: f64,
    /// The logarithm of the text's likelihood in it.
    pub log_likelihood: f64,
    /// Its probability afterwards.
    pub posterior: f64,
}

impl Explanation {
    /// Keeps the `most` words that count most either way, and moves the sum of the rest to the
    /// baseline, so that the parts still add up.
    pub fn shorten(&mut self, most: usize) {
        if self.words.len() <= most {
            return;
        }
        self.words
            .sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        let rest = self.words.split_off(most);
        self.words.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let others = Contribution {
            words: format!("{} others", rest.len()),
            weight: rest.iter().map(|word| word.weight).sum(),
        };
        self.baseline.insert(0, others);
    }
}
