//! A trained learner: text in, probabilities out.

use std::collections::BTreeMap;

use ndarray::ArrayView1;
use oldbailey_bayes::{Counts, Labelling, NaiveBayes, Weights};
use oldbailey_features::{Row, Tokens, Vocabulary};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::calibration::Calibration;
use crate::dataset::{borrow_row, examples};
use crate::learner::Method;
use crate::{Error, Labels, Learner, Settings};

/// At six bytes each, these keep a model of any collection under 100 MB.
const MOST_WEIGHTS: usize = 12_000_000;

/// A trained classifier, with all that it needs to read new text. It is `Send` and `Sync`.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) learner: Learner,
    pub(crate) parts: Parts,
}

/// What a model file holds, after the learner's name. A change here, or in any type within,
/// is a new format version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub(crate) labelling: Labelling,
    pub(crate) labels: Vec<String>,
    pub(crate) label_counts: Vec<usize>,
    pub(crate) notes: BTreeMap<String, String>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) scorer: Scorer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Scorer {
    Bayes(Box<NaiveBayes>),
    Svm(Weights, Calibration),
}

/// A model's answer for one text.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction<'a> {
    /// The likeliest label.
    pub label: &'a str,
    /// Its probability.
    pub probability: f64,
    /// The probability of each of [`Model::labels`]. For classes they sum to 1.
    pub probabilities: Vec<f64>,
    /// The logits behind them, which still rank texts whose probabilities round to 1.
    pub scores: Vec<f64>,
    /// If the model knew no word of the text, the answer rests on next to nothing.
    pub has_known_word: bool,
}

/// The index of the first of the highest scores.
pub fn best<T: PartialOrd>(scores: impl IntoIterator<Item = (usize, T)>) -> Option<usize> {
    scores
        .into_iter()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|it| it.0)
}

impl Model {
    /// Trains a learner with its default settings on (text, class) pairs.
    ///
    /// # Errors
    /// As for [`train_with`](Self::train_with).
    pub fn train<T, L>(learner: Learner, examples: &[(T, L)]) -> Result<Self, Error>
    where
        T: AsRef<str>,
        L: AsRef<str>,
    {
        let texts = examples.iter().map(|example| example.0.as_ref());
        let labels = Labels::classes(examples.iter().map(|example| example.1.as_ref()))?;
        Self::train_with(learner, Settings::default(), texts, &labels)
    }

    /// Trains a learner on texts with classes or with sets of labels. The texts are dropped as soon
    /// as they are tokenised, so passing them by value saves memory.
    ///
    /// # Errors
    /// If the learner ignores text, the settings are out of range, there is only one class, the
    /// labels are for another number of texts, or the texts have no usable words.
    pub fn train_with<T: AsRef<str> + Sync>(
        learner: Learner,
        settings: Settings,
        texts: impl IntoIterator<Item = T>,
        labels: &Labels,
    ) -> Result<Self, Error> {
        let recipe = learner.recipe().ok_or(Error::IgnoresText(learner))?;
        let method = learner.method(settings)?;
        labels.check_learnable()?;
        let tokens = Tokens::from_iter(texts);
        let (documents, labelling) = (tokens.len(), labels.labelling());
        if documents != labels.documents() {
            return Err(Error::Mismatch {
                texts: documents,
                labelled: labels.documents(),
            });
        }

        let (vocabulary, rows) = Vocabulary::fit(recipe, &tokens, learner.keep(documents));
        drop(tokens);
        if vocabulary.is_empty() {
            return Err(Error::NoFeatures(learner));
        }
        let examples = examples(&rows, labels, 0..documents);
        let scorer = match method {
            Method::Guessing => return Err(Error::IgnoresText(learner)),
            Method::Counting(bayes) => {
                let mut counts = Counts::new(bayes, labelling);
                counts.extend(examples);
                Scorer::Bayes(Box::new(NaiveBayes::new(counts)?))
            }
            Method::Svm(svm) => {
                let (solution, calibration) = rayon::join(
                    || svm.fit(&examples, labelling, MOST_WEIGHTS),
                    || {
                        Calibration::fit(
                            &svm,
                            &examples,
                            labelling,
                            labels.families(),
                            settings.seed,
                        )
                    },
                );
                Scorer::Svm(
                    solution.blend(calibration.blend.0, calibration.blend.1),
                    calibration,
                )
            }
        };
        let (label_counts, labels) = (labels.counts(0..documents), labels.names().to_vec());
        let parts = Parts {
            labelling,
            labels,
            label_counts,
            notes: BTreeMap::new(),
            vocabulary,
            scorer,
        };
        Ok(Self { learner, parts })
    }

    /// Classifies one text.
    pub fn predict(&self, text: &str) -> Prediction<'_> {
        self.predict_row(&self.row(text))
    }

    /// Classifies many texts in parallel, which is also quicker for each.
    pub fn predict_all<T: AsRef<str> + Sync>(&self, texts: &[T]) -> Vec<Prediction<'_>> {
        // Within a batch each distinct word is looked up once, so batches are as large as balance allows.
        let batch = texts
            .len()
            .div_ceil(2 * rayon::current_num_threads())
            .clamp(1, 4096);
        let rows = texts
            .par_chunks(batch)
            .flat_map_iter(|texts| self.parts.vocabulary.rows(texts));
        rows.map(|row| self.predict_row(&row)).collect()
    }

    /// The learner that it was trained with.
    pub fn learner(&self) -> Learner {
        self.learner
    }

    /// Whether a text gets one class or a set of labels.
    pub fn labelling(&self) -> Labelling {
        self.parts.labelling
    }

    /// The labels, in order of name.
    pub fn labels(&self) -> &[String] {
        &self.parts.labels
    }

    /// How many training documents had each label.
    pub fn label_counts(&self) -> &[usize] {
        &self.parts.label_counts
    }

    /// The place of a label among [`labels`](Self::labels), in any letter case. What comes
    /// before a `/` may be left off, if that leaves no doubt.
    ///
    /// # Errors
    /// If there is no such label.
    pub fn find_label(&self, label: &str) -> Result<usize, Error> {
        let (labels, lower) = (self.labels(), label.trim().to_lowercase());
        let only = |matches: &dyn Fn(&str) -> bool| {
            let mut found = (0..labels.len()).filter(|&it| matches(&labels[it]));
            found.next().filter(|_| found.next().is_none())
        };
        only(&|it| it == label)
            .or_else(|| only(&|it| it.to_lowercase() == lower))
            .or_else(|| only(&|it| it.to_lowercase().ends_with(&format!("/{lower}"))))
            .ok_or_else(|| Error::UnknownLabel {
                label: label.to_owned(),
                known: labels.to_vec(),
            })
    }

    /// Stores a note in the model, such as how its training texts were prepared.
    pub fn set_note(&mut self, key: &str, value: &str) {
        self.parts.notes.insert(key.to_owned(), value.to_owned());
    }

    /// The note stored under `key`.
    pub fn note(&self, key: &str) -> Option<&str> {
        self.parts.notes.get(key).map(String::as_str)
    }

    pub(crate) fn row(&self, text: &str) -> Row {
        self.parts.vocabulary.rows(&[text]).swap_remove(0)
    }

    pub(crate) fn predict_row(&self, row: &Row) -> Prediction<'_> {
        let scores = match &self.parts.scorer {
            Scorer::Bayes(bayes) => bayes.scores(borrow_row(row)),
            Scorer::Svm(weights, calibration) => {
                let scores = weights.scores(borrow_row(row));
                calibration
                    .logits(ArrayView1::from(&scores))
                    .into_iter()
                    .map(f64::from)
                    .collect()
            }
        };
        let probabilities = self.labelling().posteriors(&scores);
        let label = best(scores.iter().enumerate()).expect("a model has labels");
        Prediction {
            label: &self.labels()[label],
            probability: probabilities[label],
            probabilities,
            scores,
            has_known_word: row
                .features
                .iter()
                .any(|&it| self.parts.vocabulary.is_words(it)),
        }
    }
}

impl Parts {
    pub(crate) fn is_consistent(&self) -> bool {
        let labels = self.labelling.labels();
        let scorer_agrees = match &self.scorer {
            Scorer::Bayes(bayes) => {
                bayes.labelling() == self.labelling && bayes.features() <= self.vocabulary.len()
            }
            Scorer::Svm(weights, calibration) => {
                weights.is_consistent(labels, self.vocabulary.len())
                    && calibration.lines.len() == labels
            }
        };
        let fewest = if let Labelling::Classes(_) = self.labelling {
            2
        } else {
            1
        };
        labels >= fewest
            && [self.labels.len(), self.label_counts.len()] == [labels; 2]
            && self.vocabulary.is_consistent()
            && scorer_agrees
    }
}
