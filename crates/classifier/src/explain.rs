//! Why a model says what it says.

use oldbailey_bayes::{NaiveBayes, TopFeatures, Weights, log_sum_exp};
use oldbailey_features::{Row, Vocabulary};

use crate::calibration::Calibration;
use crate::fit::Fitted;
use crate::training::borrow_row;
use crate::{ClassWorking, Contribution, Explanation, Learner, Model, Working, best};

/// An explanation's parts, before features are named.
struct Terms {
    baseline: Vec<Contribution>,
    /// In the order of the row's features.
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
        let rival = best(scores().filter(|&(other, _)| is_classes && other != label));

        let mut terms = self.terms(&row, prediction.has_known_word, label, rival);
        terms.baseline.retain(|part| part.weight != 0.0);
        let features = row.features.iter().copied();
        let mut words = merged_words(&self.vocabulary, features.zip(terms.by_feature));
        words.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Explanation {
            label: self.labels[label].clone(),
            against: rival.map(|rival| self.labels[rival].clone()),
            probability: prediction.probabilities[label],
            score: prediction.scores[label] - rival.map_or(0.0, |rival| prediction.scores[rival]),
            baseline: terms.baseline,
            words,
            working: terms.working,
        }
    }

    /// The parts of a label's lead over its rival or, with no rival, over its own absence.
    fn terms(&self, row: &Row, has_known_word: bool, label: usize, rival: Option<usize>) -> Terms {
        let bayes = match &self.fitted {
            Fitted::Linear {
                weights,
                calibration,
            } => {
                return linear_terms(weights, calibration, row, has_known_word, label, rival);
            }
            Fitted::NaiveBayes(bayes) => bayes,
        };
        if let Some(rival) = rival {
            return bayes_terms(bayes, &self.labels, row, label, rival);
        }
        let name = &self.labels[label];
        let names = [name.clone(), format!("not {name}")];
        bayes_terms(&bayes.one_against_rest(label), &names, row, 0, 1)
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
    // How far the label is ahead of its rival in one part of the score.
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
            Contribution::new("starting point", lead(&start)),
            Contribution::new("no rival label fits", lead(&|label| parts[label].lift())),
            Contribution::new("few known words", lead(&|label| parts[label].unfamiliar)),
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
        .map(|class| log_prior(class) + log_likelihood(class))
        .collect();
    let log_evidence = log_sum_exp(&joint);
    let class = |(class, name): (usize, &String)| ClassWorking {
        class: name.clone(),
        prior: log_prior(class).exp(),
        log_likelihood: log_likelihood(class),
        posterior: (joint[class] - log_evidence).exp(),
    };
    let by_feature = parts.by_feature.rows().into_iter();
    Terms {
        baseline: vec![
            Contribution::new("prior", parts.priors[label] - parts.priors[rival]),
            Contribution::new(
                "if every word were absent",
                parts.absence[label] - parts.absence[rival],
            ),
        ],
        by_feature: by_feature
            .map(|terms| terms[label] - terms[rival])
            .collect(),
        working: Some(Working {
            classes: names.iter().enumerate().map(class).collect(),
            log_evidence,
        }),
    }
}

/// Names weighted features, adding up those that are the same words in different layers.
fn merged_words(
    vocabulary: &Vocabulary,
    weighted: impl Iterator<Item = (u32, f64)>,
) -> Vec<Contribution> {
    let mut words = Vec::new();
    for (feature, weight) in vocabulary.merge_layers(weighted) {
        words.push(Contribution::new(vocabulary.name(feature), weight));
    }
    words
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

/// The `most` strongest words and pairs among a label's top features.
pub(crate) fn top_words(
    vocabulary: &Vocabulary,
    learner: Learner,
    top: &TopFeatures,
    most: usize,
) -> Vec<Contribution> {
    let features = top.iter().filter(|top| vocabulary.is_words(top.feature));
    let mut words = merged_words(vocabulary, features.map(|top| (top.feature, top.weight)));
    // Naive Bayes has one layer, and has ranked its features by their support as well as weight.
    if learner == Learner::NbSvm {
        words.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    }
    words.truncate(most);
    words
}
