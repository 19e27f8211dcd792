//! Cross-validation on any labelled documents.

use std::collections::BTreeMap;

use foldhash::HashSet;
use oldbailey_classifier::{Dataset, Folds, Labelling, Labels, Learner, Settings, Tokens};

use crate::answers::Answers;
use crate::{Error, Tally, calibration_error};

/// How one learner did on held-out documents, each scored as a trained model would score it.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// The learner.
    pub learner: Learner,
    /// The documents tested.
    pub documents: usize,
    /// For classes, the documents given the wrong one; for sets, misses plus false positives.
    pub errors: usize,
    /// Errors as a share of the documents or, in sets, of all the yes-or-no answers.
    pub error_rate: f64,
    /// Over ten bins: of the chosen class's probability, or in sets of every label's.
    pub calibration_error: Option<f64>,
    /// One for each label, in the order of [`Labels::names`].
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

/// Cross-validates each learner on the same folds, which the settings' seed deals.
///
/// # Errors
/// If there is only one class, or there are fewer documents than folds.
///
/// # Panics
/// If the labels are for another number of texts.
pub fn evaluate<S: AsRef<str> + Sync>(
    texts: &[S],
    labels: &Labels,
    learners: &[Learner],
    settings: Settings,
    folds: usize,
) -> Result<Vec<Evaluation>, Error> {
    labels.check_learnable()?;
    let folds = Folds::new(texts.len(), folds, settings.seed)?;
    let tokens = Tokens::new(texts);
    let test = |&learner: &Learner| {
        let held_out = Dataset::new(learner, settings, &tokens)?
            .calibrated()
            .cross_validate(labels, &folds);
        tracing::info!(%learner, "tested");
        Ok(Evaluation::new(
            learner,
            labels,
            &Answers::new(held_out.scores.view(), labels, 0),
        ))
    };
    learners.iter().map(test).collect()
}

/// How many texts are the same as an earlier one. A repeat in another fold flatters every learner.
pub fn repeated_texts<S: AsRef<str>>(texts: &[S]) -> usize {
    texts.len()
        - texts
            .iter()
            .map(AsRef::as_ref)
            .collect::<HashSet<&str>>()
            .len()
}

impl Evaluation {
    fn new(learner: Learner, labels: &Labels, answers: &Answers) -> Self {
        let (documents, all_labels) = (0..labels.documents(), 0..labels.names().len());
        let forecast = |document, label| {
            (
                answers.probability(document, label),
                labels.has(document, label),
            )
        };
        let label_result = |label: usize| LabelResult {
            label: labels.names()[label].clone(),
            tally: answers.tally(label, documents.clone()),
            average_precision: answers.average_precision(label),
            calibration_error: calibration_error(documents.clone().map(|it| forecast(it, label))),
        };
        let results: Vec<_> = all_labels.clone().map(label_result).collect();

        let is_classes = matches!(labels.labelling(), Labelling::Classes(_));
        let pairs = documents
            .clone()
            .flat_map(|it| all_labels.clone().map(move |label| (it, label)));
        let judged =
            pairs.filter(|&(document, label)| !is_classes || answers.says_yes(document, label));
        let errors = results
            .iter()
            .map(|it| {
                if is_classes {
                    it.tally.misses
                } else {
                    it.tally.errors()
                }
            })
            .sum();
        let mut evaluation = Self {
            learner,
            documents: documents.len(),
            errors,
            error_rate: errors as f64
                / (documents.len() * if is_classes { 1 } else { results.len() }) as f64,
            calibration_error: calibration_error(judged.map(|(it, label)| forecast(it, label))),
            labels: results,
            confusion: BTreeMap::new(),
            mistakes: Vec::new(),
        };
        documents.for_each(|document| evaluation.compare(document, labels, answers));
        evaluation
            .mistakes
            .sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        evaluation
    }

    /// Enters one document in the confusion table, and among the mistakes if it is one.
    fn compare(&mut self, document: usize, labels: &Labels, answers: &Answers) {
        let answer: Vec<_> = (0..labels.names().len())
            .filter(|&it| answers.says_yes(document, it))
            .collect();
        let truth = labels.of(document).iter().map(|&label| label as usize);
        let (hits, missed): (Vec<_>, Vec<_>) = truth.partition(|label| answer.contains(label));
        let wrong: Vec<_> = answer
            .iter()
            .copied()
            .filter(|&it| !labels.has(document, it))
            .collect();
        hits.into_iter()
            .for_each(|hit| *self.confusion.entry((Some(hit), Some(hit))).or_default() += 1);
        if missed.is_empty() && wrong.is_empty() {
            return;
        }

        let or_none = |labels: &[usize]| match labels {
            [] => vec![None],
            _ => labels.iter().copied().map(Some).collect(),
        };
        for truth in or_none(&missed) {
            or_none(&wrong)
                .into_iter()
                .for_each(|it| *self.confusion.entry((truth, it)).or_default() += 1);
        }
        let probability = |&label: &usize| answers.probability(document, label);
        let sureness = missed
            .iter()
            .map(|it| 1.0 - probability(it))
            .chain(wrong.iter().map(probability));
        self.mistakes.push(Mistake {
            document,
            answer,
            confidence: sureness.fold(0.0, f64::max),
        });
    }

    /// The mean of the labels' F1, in which a rare label counts as much as a common one.
    pub fn mean_f1(&self) -> f64 {
        self.labels
            .iter()
            .filter_map(|it| it.tally.f1())
            .sum::<f64>()
            / self.labels.len() as f64
    }
}
