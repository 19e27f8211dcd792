//! The one way from labelled rows to something that scores them.

use oldbailey_bayes::{Counts, NaiveBayes, NbSvm, TopFeatures, Weights};
use oldbailey_features::{Copies, Row};

use crate::calibration::{self, Calibration};
use crate::method::Algorithm;
use crate::training::{Training, borrow_row};

/// At six bytes each, these keep a model of any collection under 100 MB.
const MOST_WEIGHTS: usize = 12_000_000;

/// How an SVM's margins become scores.
#[derive(Clone, Copy)]
pub(crate) enum Scale<'a> {
    /// By a fixed rule, which decides well but gives no probabilities.
    Fixed,
    /// By what held-out folds show, which must keep the collection's copies together.
    Calibrated(&'a Copies),
}

/// A trained learner. It scores rows, whatever they were made from.
#[derive(Clone, Debug)]
pub(crate) enum Fitted {
    NaiveBayes(Box<NaiveBayes>),
    Linear {
        weights: Weights,
        calibration: Calibration,
    },
}

pub(crate) fn fit(algorithm: &Algorithm, training: Training<'_>, scale: Scale<'_>) -> Fitted {
    let _span = tracing::debug_span!("solve").entered();
    let labelling = training.labels.labelling();
    match (algorithm, scale) {
        (Algorithm::NaiveBayes(bayes), _) => {
            let mut counts = Counts::new(*bayes, labelling);
            counts.extend(training.examples());
            Fitted::NaiveBayes(Box::new(NaiveBayes::from_any_counts(counts)))
        }
        (Algorithm::Svm(svm), Scale::Fixed) => Fitted::Linear {
            weights: svm.fit(&training.examples(), labelling).margins,
            calibration: Calibration::fixed(training.labels),
        },
        (Algorithm::Svm(svm), Scale::Calibrated(copies)) => {
            // The inner folds are pruned too, so that calibration is fitted on what it is applied to.
            let svm = NbSvm {
                most_weights: MOST_WEIGHTS,
                ..svm.clone()
            };
            let calibrate = || calibration::learn(&svm, training, copies);
            let solve = || svm.fit(&training.examples(), labelling);
            let (learned, solution) = if training.labels.are_many() {
                (calibrate(), solve())
            } else {
                rayon::join(calibrate, solve)
            };
            Fitted::Linear {
                weights: solution.blend(learned.blend),
                calibration: learned.calibration,
            }
        }
    }
}

impl Fitted {
    /// Lays the weights out as a file will, so that saving changes no score in its last digit.
    pub(crate) fn into_stored_layout(self) -> Self {
        match self {
            Self::NaiveBayes(_) => self,
            Self::Linear {
                weights,
                calibration,
            } => Self::Linear {
                weights: weights.into_sparse(),
                calibration,
            },
        }
    }

    /// A logit for each label. `has_known_word` says whether training saw any word of the text.
    pub(crate) fn scores(&self, row: &Row, has_known_word: bool) -> Vec<f64> {
        match self {
            Self::NaiveBayes(bayes) => bayes.scores(borrow_row(row)),
            Self::Linear {
                weights,
                calibration,
            } => {
                let parts = calibration.parts(weights, row, has_known_word);
                parts.iter().map(|parts| parts.logit().into()).collect()
            }
        }
    }

    /// For each label, up to `most` features that speak for it.
    pub(crate) fn top_features(&self, most: usize) -> Vec<TopFeatures> {
        match self {
            Self::NaiveBayes(bayes) => bayes.top_features(most),
            Self::Linear { weights, .. } => weights.top_features(most),
        }
    }
}
