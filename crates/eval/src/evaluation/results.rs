//! What cross-validation finds.

use std::collections::BTreeMap;

use oldbailey_classifier::Learner;

use crate::Tally;

/// How one learner did on held-out documents, each scored as a trained model would score it.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// The learner.
    pub learner: Learner,
    /// The documents tested.
    pub documents: usize,
    /// How many of them are copies or near copies of an earlier one, and so shared its fold.
    pub copies: usize,
    /// For classes, the documents given the wrong one; for sets, misses plus false positives.
    pub errors: usize,
    /// Errors as a share of the documents or, in sets, of all the yes-or-no answers.
    pub error_rate: f64,
    /// Over ten bins: of the chosen class's probability, or in sets of every label's.
    pub calibration_error: Option<f64>,
    /// One for each label, in the order of [`Labels::names`](crate::Labels::names).
    pub labels: Vec<LabelResult>,
    /// How often each true label got each answer. `None` is a label missed with nothing in its
    /// place, or given in place of nothing, which only happens in sets.
    pub confusion: BTreeMap<(Option<usize>, Option<usize>), usize>,
    /// The documents with a wrong answer, the most confident first.
    pub mistakes: Vec<Mistake>,
}

/// How a learner did on one label.
#[derive(Clone, Debug, PartialEq)]
pub struct LabelResult {
    /// The label's name.
    pub label: String,
    /// The counts.
    pub tally: Tally,
    /// The quality of the ranking, whatever the threshold.
    pub average_precision: Option<f64>,
    /// Of this label's probability, over ten bins.
    pub calibration_error: Option<f64>,
}

/// A document that a learner got wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Its place in the collection.
    pub document: usize,
    /// The labels that the learner gave it.
    pub answer: Vec<usize>,
    /// How sure the learner was of its worst error in this document.
    pub confidence: f64,
}

impl Evaluation {
    /// The mean of the labels' F1, in which a rare label counts as much as a common one.
    pub fn mean_f1(&self) -> f64 {
        let total: f64 = self
            .labels
            .iter()
            .filter_map(|label| label.tally.f1())
            .sum();
        total / self.labels.len() as f64
    }
}
