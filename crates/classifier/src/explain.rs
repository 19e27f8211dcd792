//! Why a model says what it says.

use oldbailey_bayes::{NaiveBayes, TopFeatures, Weights, log_sum_exp};
use oldbailey_features::{Row, Vocabulary};
use serde::Serialize;

use crate::calibration::Calibration;
use crate::fit::{Fitted, borrow_row};
use crate::{Learner, Model, best};

/// A word or pair, and how much it counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Contribution {
    /// The words, or what else it is that counts.
    pub words: String,
    /// Positive for the label, negative against.
    pub weight: f64,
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
        if self.words.len() > most {
            self.words
                .sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
            let rest = self.words.split_off(most);
            self.words.sort_by(|a, b| b.weight.total_cmp(&a.weight));
            let weight = rest.iter().map(|it| it.weight).sum();
            self.baseline.insert(
                0,
                Contribution {
                    words: format!("{} others", rest.len()),
                    weight,
                },
            );
        }
    }
}

/// An explanation's parts, before features are named.
struct Terms {
    baseline: Vec<(&'static str, f64)>,
    by_feature: Vec<f64>,
    working: Option<Working>,
}

impl Model {
    /// For each label, up to `most` words and pairs that speak for it, strongest first.
    pub fn telling_words(&self, most: usize) -> Vec<Vec<Contribution>> {
        let by_label = self.fitted.top_features(candidates_for(self.learner, most));
        let words = |top| top_words(&self.vocabulary, self.learner, top, most);
        by_label.iter().map(words).collect()
    }

    /// Takes a text's score apart, for the label at this place or else for its likeliest.
    ///
    /// # Panics
    /// If the model has no such label.
    pub fn explain(&self, text: &str, label: Option<usize>) -> Explanation {
        let row = self.row(text);
        let prediction = self.predict_row(&row);
        let scores = || prediction.scores.iter().enumerate();
        let label = label
            .or_else(|| best(scores()))
            .expect("a model has labels");
        let is_classes = self.labelling.is_classes();
        let rival = best(scores().filter(|it| is_classes && it.0 != label));

        let name = &self.labels()[label];
        let terms = match (&self.fitted, rival) {
            (
                Fitted::Linear {
                    weights,
                    calibration,
                },
                _,
            ) => linear_terms(
                weights,
                calibration,
                &row,
                prediction.has_known_word,
                label,
                rival,
            ),
            (Fitted::NaiveBayes(bayes), Some(rival)) => {
                bayes_terms(bayes, self.labels(), &row, label, rival)
            }
            (Fitted::NaiveBayes(bayes), None) => bayes_terms(
                &bayes.one_against_rest(label),
                &[name.clone(), format!("not {name}")],
                &row,
                0,
                1,
            ),
        };
        let vocabulary = &self.vocabulary;
        let mut words = vocabulary.merge_layers(row.features.iter().copied().zip(terms.by_feature));
        words.sort_by(|a, b| b.1.total_cmp(&a.1));
        let part = |(words, weight): (&str, f64)| Contribution {
            words: words.to_owned(),
            weight,
        };
        Explanation {
            label: name.clone(),
            against: rival.map(|rival| self.labels()[rival].clone()),
            probability: prediction.probabilities[label],
            score: prediction.scores[label] - rival.map_or(0.0, |rival| prediction.scores[rival]),
            baseline: terms
                .baseline
                .into_iter()
                .filter(|it| it.1 != 0.0)
                .map(part)
                .collect(),
            words: words.into_iter().map(|it| named(vocabulary, it)).collect(),
            working: terms.working,
        }
    }
}

fn linear_terms(
    weights: &Weights,
    calibration: &Calibration,
    row: &Row,
    has_known_word: bool,
    label: usize,
    rival: Option<usize>,
) -> Terms {
    let parts = calibration.parts(weights, row, has_known_word);
    let lines = &calibration.lines;
    let lead = |of: &dyn Fn(usize) -> f32| {
        f64::from(of(label)) - rival.map_or(0.0, |rival| of(rival).into())
    };
    let mut by_feature = Vec::new();
    if !calibration.ignores(has_known_word) {
        for (&feature, &value) in row.features.iter().zip(&row.values) {
            by_feature.push(lead(&|label| {
                lines[label].slope * weights.weight(feature, label) * value
            }));
        }
    }
    let start =
        |label: usize| lines[label].slope * weights.biases()[label] + lines[label].intercept;
    Terms {
        baseline: vec![
            ("starting point", lead(&start)),
            ("no rival label fits", lead(&|label| parts[label].lift())),
            ("few known words", lead(&|label| parts[label].unfamiliar)),
        ],
        by_feature,
        working: None,
    }
}

fn bayes_terms(
    bayes: &NaiveBayes,
    names: &[String],
    row: &Row,
    label: usize,
    rival: usize,
) -> Terms {
    let parts = bayes.working(borrow_row(row));
    // Complement naive Bayes has no prior, which is the same as an even one.
    let all_priors = log_sum_exp(&parts.priors);
    let log_prior = |class: usize| parts.priors[class] - all_priors;
    let log_likelihood = |class: usize| parts.absence[class] + parts.by_feature.column(class).sum();
    let joint: Vec<f64> = (0..names.len())
        .map(|it| log_prior(it) + log_likelihood(it))
        .collect();
    let log_evidence = log_sum_exp(&joint);
    let class = |(class, name): (usize, &String)| ClassWorking {
        class: name.clone(),
        prior: log_prior(class).exp(),
        log_likelihood: log_likelihood(class),
        posterior: (joint[class] - log_evidence).exp(),
    };
    Terms {
        baseline: vec![
            ("prior", parts.priors[label] - parts.priors[rival]),
            (
                "if every word were absent",
                parts.absence[label] - parts.absence[rival],
            ),
        ],
        by_feature: parts
            .by_feature
            .rows()
            .into_iter()
            .map(|it| it[label] - it[rival])
            .collect(),
        working: Some(Working {
            classes: names.iter().enumerate().map(class).collect(),
            log_evidence,
        }),
    }
}

fn named(vocabulary: &Vocabulary, (feature, weight): (u32, f64)) -> Contribution {
    Contribution {
        words: vocabulary.name(feature),
        weight,
    }
}

/// How many top features it takes to find this many words. In `nbsvm`, a word's weight is spread
/// over layers and shared with stems and marks.
pub(crate) fn candidates_for(learner: Learner, words: usize) -> usize {
    const PER_LAYERED_WORD: usize = 20;
    if learner == Learner::NbSvm {
        words.saturating_mul(PER_LAYERED_WORD)
    } else {
        words
    }
}

pub(crate) fn top_words(
    vocabulary: &Vocabulary,
    learner: Learner,
    top: &TopFeatures,
    most: usize,
) -> Vec<Contribution> {
    let words = top.iter().filter(|it| vocabulary.is_words(it.feature));
    let merged = vocabulary.merge_layers(words.map(|it| (it.feature, it.weight)));
    let mut words: Vec<_> = merged.into_iter().map(|it| named(vocabulary, it)).collect();
    // Naive Bayes has one layer, and has ranked its features by their support as well as weight.
    if learner == Learner::NbSvm {
        words.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    }
    words.truncate(most);
    words
}
