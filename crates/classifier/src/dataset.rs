//! Testing a learner on a collection, whose features are made only once.

use std::sync::OnceLock;

use ndarray::{Array2, ArrayView1, ArrayView2};
use oldbailey_bayes::{HeldOut, TopFeatures};
use oldbailey_features::{Columns, Copies, Row, Tokens, Vocabulary};
use rayon::prelude::*;

use crate::explain::{candidates_for, top_words};
use crate::fit::{Fitted, Scale, fit};
use crate::guess::guess;
use crate::method::{Algorithm, Method};
use crate::training::{KnownFeatures, Training};
use crate::{Contribution, Error, Folds, Labels, Learner, Settings, Split};

/// The most scores that [`Dataset::cross_validate_each`] holds at once.
const MOST_SCORES: usize = 16 << 20;

/// One learner's view of a collection of texts.
///
/// Its features use no labels, so they may come from every text. Everything that does use labels
/// is fitted on the training documents alone. [`Threshold`](crate::Threshold) turns its scores
/// into answers.
///
/// Its methods panic unless the labels and folds are for as many documents as it has.
pub struct Dataset {
    learner: Learner,
    seed: u64,
    documents: usize,
    /// `None` if the learner ignores the text.
    features: Option<Features>,
    /// `Some` if it is calibrated.
    copies: Option<Copies>,
    most_top_words: usize,
}

/// The collection's features, and the algorithm that learns from them.
struct Features {
    algorithm: Algorithm,
    vocabulary: Vocabulary,
    /// Empty unless the algorithm is naive Bayes, which cross-validates from these alone.
    columns: Columns,
    rows: OnceLock<Vec<Row>>,
    documents: usize,
}

/// What was learned from one split's training documents.
struct FoldModel {
    fitted: Fitted,
    /// The collection's features that training saw, if the model must tell them from the rest.
    known: Option<KnownFeatures>,
}

impl Dataset {
    /// Makes the learner's features.
    ///
    /// # Errors
    /// If the settings are out of range.
    pub fn new(learner: Learner, settings: Settings, tokens: &Tokens) -> Result<Self, Error> {
        let method = learner.method(settings)?;
        let features = method.map(|method| Features::new(learner, method, tokens));
        Ok(Self {
            learner,
            seed: settings.seed,
            documents: tokens.len(),
            features,
            copies: None,
            most_top_words: 0,
        })
    }

    /// Makes `nbsvm` calibrate itself within each training set, as a [`Model`](crate::Model) does,
    /// so that its scores are logits. That takes two to six times as long. `copies` are the
    /// collection's, which its inner folds keep together.
    pub fn calibrated(self, copies: &Copies) -> Self {
        Self {
            copies: Some(copies.clone()),
            ..self
        }
    }

    /// Makes each test keep what [`top_words`](Self::top_words) needs to give this many.
    pub fn with_top_words(self, most: usize) -> Self {
        Self {
            most_top_words: most,
            ..self
        }
    }

    /// Scores each document with a model of the other folds.
    pub fn cross_validate(&self, labels: &Labels, folds: &Folds) -> HeldOut {
        if let Some(held_out) = self.cross_validate_by_subtraction(labels, folds) {
            return held_out;
        }
        let mut scores = Array2::zeros((self.documents, labels.names().len()));
        let top_features = self.retrain_for_each_fold(labels, folds, |documents, batch| {
            for (&document, row) in documents.iter().zip(batch.rows()) {
                scores.row_mut(document).assign(&row);
            }
        });
        HeldOut {
            scores,
            top_features,
        }
    }

    /// The same in bounded memory, however many labels there are. It calls `visit` with each
    /// document and its scores, in an order that does not depend on the threads.
    pub fn cross_validate_each(
        &self,
        labels: &Labels,
        folds: &Folds,
        mut visit: impl FnMut(usize, &[f32]),
    ) {
        let mut visit_all = |documents: &[usize], scores: ArrayView2<'_, f32>| {
            for (&document, row) in documents.iter().zip(scores.rows()) {
                let row = row.as_slice().expect("scores are stored by document");
                visit(document, row);
            }
        };
        if self.documents * labels.names().len() <= MOST_SCORES {
            let scores = self.cross_validate(labels, folds).scores;
            let all = Vec::from_iter(0..self.documents);
            visit_all(&all, scores.as_standard_layout().view());
        } else {
            self.retrain_for_each_fold(labels, folds, visit_all);
        }
    }

    /// Scores the split's test documents, in their order, with a model of its training documents.
    pub fn hold_out(&self, labels: &Labels, split: &Split) -> HeldOut {
        let model = self.train(labels, split);
        HeldOut {
            scores: self.score(model.as_ref(), labels, split),
            top_features: self.top_features(model.as_ref()),
        }
    }

    /// Scores each document with a model of all those before it.
    ///
    /// # Errors
    /// If the learner can't learn that way.
    pub fn online(&self, labels: &Labels) -> Result<HeldOut, Error> {
        let all = Vec::from_iter(0..self.documents);
        let Some(features) = &self.features else {
            let untrained = Split {
                train: Vec::new(),
                test: all,
            };
            return Ok(self.hold_out(labels, &untrained));
        };
        let Algorithm::NaiveBayes(bayes) = features.algorithm else {
            return Err(Error::NotOnline(self.learner));
        };
        let examples = features.training(labels, &all).examples();
        Ok(bayes.online(&examples, labels.labelling(), self.candidates()))
    }

    /// The words that spoke most for a label in one of this dataset's tests, strongest first.
    pub fn top_words(&self, held_out: &HeldOut, label: usize) -> Vec<Contribution> {
        match (&self.features, held_out.top_features.get(label)) {
            (Some(features), Some(top)) => {
                top_words(&features.vocabulary, self.learner, top, self.most_top_words)
            }
            _ => Vec::new(),
        }
    }

    /// Naive Bayes need not retrain, since a fold's counts are the total less the fold.
    fn cross_validate_by_subtraction(&self, labels: &Labels, folds: &Folds) -> Option<HeldOut> {
        let features = self.features.as_ref()?;
        let Algorithm::NaiveBayes(bayes) = features.algorithm else {
            return None;
        };
        let columns = oldbailey_bayes::Columns {
            ends: &features.columns.ends,
            documents: &features.columns.texts,
            counts: &features.columns.counts,
        };
        let by_document: Vec<&[u32]> = (0..self.documents).map(|it| labels.of(it)).collect();
        Some(bayes.cross_validate_columns(
            columns,
            &by_document,
            folds.by_document(),
            labels.labelling(),
            self.candidates(),
        ))
    }

    /// Hands batches of documents and their scores to `visit`, and returns the first fold's top
    /// features.
    fn retrain_for_each_fold(
        &self,
        labels: &Labels,
        folds: &Folds,
        mut visit: impl FnMut(&[usize], ArrayView2<'_, f32>),
    ) -> Vec<TopFeatures> {
        let batch_size = MOST_SCORES / 4 / labels.names().len().max(1);
        let mut top_features = None;
        let train = |split: &Split| self.train(labels, split);
        folds.run(folds.count(), labels, train, |split, model| {
            top_features.get_or_insert_with(|| self.top_features(model.as_ref()));
            for test in split.test.chunks(batch_size) {
                let batch = Split {
                    train: split.train.clone(),
                    test: test.to_vec(),
                };
                visit(test, self.score(model.as_ref(), labels, &batch).view());
            }
        });
        top_features.unwrap_or_default()
    }

    fn train(&self, labels: &Labels, split: &Split) -> Option<FoldModel> {
        let features = self.features.as_ref()?;
        let training = features.training(labels, &split.train);
        let scale = self.copies.as_ref().map_or(Scale::Fixed, Scale::Calibrated);
        Some(FoldModel {
            fitted: fit(&features.algorithm, training, scale),
            known: self.copies.is_some().then(|| KnownFeatures::of(training)),
        })
    }

    fn score(&self, model: Option<&FoldModel>, labels: &Labels, split: &Split) -> Array2<f32> {
        let (Some(model), Some(features)) = (model, &self.features) else {
            return guess(self.learner, self.seed, labels, split);
        };
        let score =
            |&document: &usize| model.scores(&features.vocabulary, &features.rows()[document]);
        let rows: Vec<Vec<f32>> = split.test.par_iter().map(score).collect();
        let mut scores = Array2::zeros((rows.len(), labels.names().len()));
        for (mut target, row) in scores.rows_mut().into_iter().zip(&rows) {
            target.assign(&ArrayView1::from(row));
        }
        scores
    }

    fn top_features(&self, model: Option<&FoldModel>) -> Vec<TopFeatures> {
        match model {
            Some(model) if self.most_top_words > 0 => model.fitted.top_features(self.candidates()),
            _ => Vec::new(),
        }
    }

    fn candidates(&self) -> usize {
        candidates_for(self.learner, self.most_top_words)
    }
}

impl FoldModel {
    fn scores(&self, vocabulary: &Vocabulary, row: &Row) -> Vec<f32> {
        let scores = match &self.known {
            None => self.fitted.scores(row, true),
            Some(known) => {
                let row = known.part_of(row);
                self.fitted.scores(&row, vocabulary.has_word(&row))
            }
        };
        scores.into_iter().map(|score| score as f32).collect()
    }
}

impl Features {
    fn new(learner: Learner, method: Method, tokens: &Tokens) -> Self {
        let keep = learner.keep_for_testing(tokens.len());
        let (vocabulary, columns, rows) = match method.algorithm {
            Algorithm::NaiveBayes(_) => {
                let (vocabulary, columns) =
                    Vocabulary::fit_columns(method.recipe, tokens, keep.fewest_texts);
                (vocabulary, columns, OnceLock::new())
            }
            Algorithm::Svm(_) => {
                let (vocabulary, mut rows) = Vocabulary::fit(method.recipe, tokens, keep);
                rows.par_iter_mut().for_each(Row::sort);
                (vocabulary, Columns::default(), rows.into())
            }
        };
        Self {
            algorithm: method.algorithm,
            vocabulary,
            columns,
            rows,
            documents: tokens.len(),
        }
    }

    fn rows(&self) -> &[Row] {
        self.rows
            .get_or_init(|| self.columns.to_rows(self.documents))
    }

    fn training<'a>(&'a self, labels: &'a Labels, documents: &'a [usize]) -> Training<'a> {
        Training {
            rows: self.rows(),
            labels,
            documents,
        }
    }
}
