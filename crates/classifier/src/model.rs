//! A trained learner: text in, probabilities out.

use std::collections::BTreeMap;

use oldbailey_bayes::Labelling;
use oldbailey_features::{Row, Vocabulary};
use rayon::prelude::*;

use crate::fit::Fitted;
use crate::train::train;
use crate::{Error, Labels, Learner, Settings, Threshold, best};

/// A trained classifier, with all that it needs to read new text. It is `Send` and `Sync`.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) learner: Learner,
    pub(crate) labelling: Labelling,
    pub(crate) labels: Vec<String>,
    pub(crate) label_counts: Vec<usize>,
    pub(crate) notes: BTreeMap<String, String>,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) fitted: Fitted,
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
    /// If the model knew no word of the text, the answer rests on the training shares alone.
    pub has_known_word: bool,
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
        let texts = examples.iter().map(|(text, _)| text.as_ref());
        let labels = Labels::classes(examples.iter().map(|(_, class)| class.as_ref()))?;
        Self::train_with(learner, Settings::default(), texts, &labels)
    }

    /// Trains a learner on texts with classes or with sets of labels. The texts are dropped as soon
    /// as they are tokenised, so passing them by value saves memory. The naive Bayes learners, apart
    /// from those that rank words, keep nothing of a text once they have counted it.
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
        let method = learner
            .method(settings)?
            .ok_or(Error::IgnoresText(learner))?;
        labels.check_learnable()?;
        let (vocabulary, fitted) = train(learner, &method, texts, labels)?;
        Ok(Self {
            learner,
            labelling: labels.labelling(),
            labels: labels.names().to_vec(),
            label_counts: labels.counts(0..labels.documents()),
            notes: BTreeMap::new(),
            vocabulary,
            fitted,
        })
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
            .flat_map_iter(|texts| self.vocabulary.rows(texts));
        rows.map(|row| self.predict_row(&row)).collect()
    }

    /// The places of the labels that a prediction earns, likeliest first. Of classes, one at most.
    pub fn decide(&self, prediction: &Prediction<'_>, threshold: Threshold) -> Vec<usize> {
        threshold.decide(self.labelling, &prediction.scores)
    }

    /// The learner that it was trained with.
    pub fn learner(&self) -> Learner {
        self.learner
    }

    /// Whether a text gets one class or a set of labels.
    pub fn labelling(&self) -> Labelling {
        self.labelling
    }

    /// The labels, in order of name.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// How many training documents had each label.
    pub fn label_counts(&self) -> &[usize] {
        &self.label_counts
    }

    /// The place of a label among [`labels`](Self::labels), in any letter case. What comes
    /// before a `/` may be left off, if that leaves no doubt.
    ///
    /// # Errors
    /// If there is no such label.
    pub fn find_label(&self, label: &str) -> Result<usize, Error> {
        let lower = label.trim().to_lowercase();
        let ending = format!("/{lower}");
        self.only_label(|name| name == label)
            .or_else(|| self.only_label(|name| name.to_lowercase() == lower))
            .or_else(|| self.only_label(|name| name.to_lowercase().ends_with(&ending)))
            .ok_or_else(|| Error::UnknownLabel {
                label: label.to_owned(),
                known: self.labels.clone(),
            })
    }

    /// The place of the label that matches, if exactly one does.
    fn only_label(&self, matches: impl Fn(&str) -> bool) -> Option<usize> {
        let mut places = (0..self.labels.len()).filter(|&place| matches(&self.labels[place]));
        let first = places.next()?;
        places.next().is_none().then_some(first)
    }

    /// Stores a note in the model, such as how its training texts were prepared.
    pub fn set_note(&mut self, key: &str, value: &str) {
        self.notes.insert(key.to_owned(), value.to_owned());
    }

    /// The note stored under `key`.
    pub fn note(&self, key: &str) -> Option<&str> {
        self.notes.get(key).map(String::as_str)
    }

    pub(crate) fn row(&self, text: &str) -> Row {
        let mut rows = self.vocabulary.rows(&[text]);
        rows.pop().expect("each text has a row")
    }

    pub(crate) fn predict_row(&self, row: &Row) -> Prediction<'_> {
        let has_known_word = self.vocabulary.has_word(row);
        let scores = self.fitted.scores(row, has_known_word);
        let probabilities = self.labelling.posteriors(&scores);
        let label = best(scores.iter().enumerate()).expect("a model has labels");
        Prediction {
            label: &self.labels[label],
            probability: probabilities[label],
            probabilities,
            scores,
            has_known_word,
        }
    }
}
