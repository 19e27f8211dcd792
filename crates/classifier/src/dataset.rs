//! Testing a learner on a collection, whose features are made only once.

use ndarray::{Array2, Axis};
use oldbailey_bayes::{Example, HeldOut, Labelling, NbSvm};
use oldbailey_features::{Row, Tokens, Vocabulary};
use rayon::prelude::*;

use crate::calibration::Calibration;
use crate::explain::{CANDIDATES_PER_WORD, telling_words};
use crate::learner::Method;
use crate::{Contribution, Error, Folds, Labels, Learner, Settings};

/// One learner's view of a collection of texts.
///
/// Its features use no labels, so they may come from every text. Everything that does use labels
/// is fitted on the training documents alone. A label's score is above zero for yes; among
/// classes, the highest wins.
///
/// Its methods panic unless the labels and folds are for as many documents as it has.
pub struct Dataset {
    learner: Learner,
    method: Method,
    seed: u64,
    documents: usize,
    features: Option<(Vocabulary, Vec<Row>)>,
    calibrated: bool,
    telling: usize,
}

/// A row as the learners take it.
pub fn borrow_row(row: &Row) -> oldbailey_bayes::Row<'_> {
    oldbailey_bayes::Row {
        features: &row.features,
        values: &row.values,
    }
}

pub(crate) fn examples<'a>(
    rows: &'a [Row],
    labels: &'a Labels,
    documents: impl IntoIterator<Item = usize>,
) -> Vec<Example<'a>> {
    assert_eq!(
        rows.len(),
        labels.documents(),
        "each document needs its labels"
    );
    let example = |it: usize| Example {
        row: borrow_row(&rows[it]),
        labels: labels.of(it),
    };
    documents.into_iter().map(example).collect()
}

impl Dataset {
    /// Makes the learner's features.
    ///
    /// # Errors
    /// If the settings are out of range.
    pub fn new(learner: Learner, settings: Settings, tokens: &Tokens) -> Result<Self, Error> {
        let method = learner.method(settings)?;
        let keep = learner.keep_for_testing(tokens.len());
        let features = learner
            .recipe()
            .map(|recipe| Vocabulary::fit(recipe, tokens, keep));
        let (seed, documents) = (settings.seed, tokens.len());
        Ok(Self {
            learner,
            method,
            seed,
            documents,
            features,
            calibrated: false,
            telling: 0,
        })
    }

    /// Makes `nbsvm` calibrate itself within each training set, as a [`Model`](crate::Model) does,
    /// so that its scores are logits. That takes two to six times as long.
    pub fn calibrated(self) -> Self {
        Self {
            calibrated: true,
            ..self
        }
    }

    /// Makes each test keep what [`telling_words`](Self::telling_words) needs to give this many.
    pub fn with_telling_words(self, most: usize) -> Self {
        Self {
            telling: most,
            ..self
        }
    }

    /// Scores each document with a model of the other folds.
    pub fn cross_validate(&self, labels: &Labels, folds: &Folds) -> HeldOut {
        if let Method::Counting(bayes) = self.method {
            let examples = examples(self.rows(), labels, 0..self.documents);
            return bayes.cross_validate(
                &examples,
                folds.by_document(),
                labels.labelling(),
                self.candidates(),
            );
        }
        let hold_out = |fold| {
            let (train, test) = folds.split(fold);
            let telling = if fold == 0 { self.candidates() } else { 0 };
            (self.test(labels, &train, &test, telling), test)
        };
        // A thread takes one fold at a time, which bounds the memory in use.
        let mut results: Vec<_> = (0..folds.count())
            .par_bridge()
            .map(|it| (it, hold_out(it)))
            .collect();
        results.sort_by_key(|result| result.0);
        let mut scores = Array2::zeros((self.documents, labels.names().len()));
        for (_, (held_out, test)) in &results {
            for (&document, row) in test.iter().zip(held_out.scores.axis_iter(Axis(0))) {
                scores.row_mut(document).assign(&row);
            }
        }
        HeldOut {
            scores,
            telling: results.swap_remove(0).1.0.telling,
        }
    }

    /// Scores the documents of `test`, in that order, with a model of those of `train`.
    pub fn hold_out(&self, labels: &Labels, train: &[usize], test: &[usize]) -> HeldOut {
        self.test(labels, train, test, self.candidates())
    }

    /// Scores each document with a model of all those before it.
    ///
    /// # Errors
    /// If the learner can't learn that way.
    pub fn online(&self, labels: &Labels) -> Result<HeldOut, Error> {
        self.learner.check_online()?;
        Ok(match self.method {
            Method::Counting(bayes) => bayes.online(
                &examples(self.rows(), labels, 0..self.documents),
                labels.labelling(),
                self.candidates(),
            ),
            _ => self.test(labels, &[], &Vec::from_iter(0..self.documents), 0),
        })
    }

    /// The words that spoke most for a label in one of this dataset's tests, strongest first.
    pub fn telling_words(&self, held_out: &HeldOut, label: usize) -> Vec<Contribution> {
        match (&self.features, held_out.telling.get(label)) {
            (Some((vocabulary, _)), Some(telling)) => {
                telling_words(vocabulary, self.learner, telling, self.telling)
            }
            _ => Vec::new(),
        }
    }

    fn rows(&self) -> &[Row] {
        self.features.as_ref().map_or(&[], |features| &features.1)
    }

    fn candidates(&self) -> usize {
        if self.learner == Learner::NbSvm {
            CANDIDATES_PER_WORD * self.telling
        } else {
            self.telling
        }
    }

    fn test(&self, labels: &Labels, train: &[usize], test: &[usize], telling: usize) -> HeldOut {
        let training = || examples(self.rows(), labels, train.iter().copied());
        let rows = || {
            test.iter()
                .map(|&it| borrow_row(&self.rows()[it]))
                .collect::<Vec<_>>()
        };
        match &self.method {
            Method::Guessing => HeldOut {
                scores: self.guess(labels, train, test),
                telling: Vec::new(),
            },
            Method::Counting(bayes) => {
                bayes.hold_out(&training(), &rows(), labels.labelling(), telling)
            }
            Method::Svm(svm) => {
                let training = training();
                let (mut held_out, naive) =
                    svm.hold_out(&training, &rows(), labels.labelling(), telling);
                self.calibration(svm, &training, labels)
                    .apply(&mut held_out.scores, &naive);
                held_out
            }
        }
    }

    fn calibration(&self, svm: &NbSvm, training: &[Example<'_>], labels: &Labels) -> Calibration {
        if self.calibrated {
            Calibration::fit(
                svm,
                training,
                labels.labelling(),
                labels.families(),
                self.seed,
            )
        } else {
            Calibration::fixed(labels.labelling(), labels.families())
        }
    }

    fn guess(&self, labels: &Labels, train: &[usize], test: &[usize]) -> Array2<f32> {
        let shape = (test.len(), labels.names().len());
        let answer = if self.learner == Learner::Yes {
            1.0
        } else {
            -1.0
        };
        if self.learner == Learner::Coinflip {
            // Each label has its own coin, found by name, so other labels don't change its tosses.
            let coin = |name: &String| u64::from(crc32fast::hash(name.as_bytes())) << 32;
            let coins: Vec<u64> = labels.names().iter().map(coin).collect();
            let salt = fastrand::Rng::with_seed(self.seed).u64(..);
            Array2::from_shape_fn(shape, |(at, label)| {
                fastrand::Rng::with_seed(salt ^ coins[label] ^ test[at] as u64).f32() - 0.5
            })
        } else if let Labelling::Classes(_) = labels.labelling() {
            let counts = labels.counts(train.iter().copied());
            Array2::from_shape_fn(shape, |(_, label)| -answer * (counts[label] as f32).ln_1p())
        } else {
            Array2::from_elem(shape, answer)
        }
    }
}
