//! Counting a learner's answers as they come, so that no table of documents by labels is held.

use std::collections::BTreeMap;

use oldbailey_bayes::log_sum_exp;
use oldbailey_classifier::{Labels, Learner, Threshold};

use super::ranking::Ranking;
use super::{Evaluation, LabelResult, Mistake};
use crate::Tally;
use crate::measures::Reliability;

/// The scores kept for average precision, shared evenly by the labels.
const MOST_RANKED: usize = 10_000_000;
/// A label keeps this many more for each document that has it.
const RANKED_PER_POSITIVE: usize = 20;

pub(super) struct Scoreboard<'a> {
    labels: &'a Labels,
    by_label: Vec<LabelBoard>,
    reliability: Reliability,
    confusion: BTreeMap<(Option<usize>, Option<usize>), usize>,
    mistakes: Vec<Mistake>,
}

struct LabelBoard {
    tally: Tally,
    ranking: Ranking,
    reliability: Reliability,
}

impl<'a> Scoreboard<'a> {
    pub(super) fn new(labels: &'a Labels) -> Self {
        let counts = labels.counts(0..labels.documents());
        let board = |&positives: &usize| LabelBoard {
            tally: Tally::default(),
            ranking: Ranking::new(MOST_RANKED / counts.len() + RANKED_PER_POSITIVE * positives),
            reliability: Reliability::default(),
        };
        Self {
            labels,
            by_label: counts.iter().map(board).collect(),
            reliability: Reliability::default(),
            confusion: BTreeMap::new(),
            mistakes: Vec::new(),
        }
    }

    pub(super) fn enter(&mut self, document: usize, logits: &[f32]) {
        let labelling = self.labels.labelling();
        let logits: Vec<f64> = logits.iter().map(|&logit| logit.into()).collect();
        let mut answer = Threshold::Default.decide(labelling, &logits);
        answer.sort_unstable();
        let probabilities = labelling.posteriors(&logits);
        let ranks = if labelling.is_classes() {
            class_ranks(logits, answer[0])
        } else {
            logits
        };

        for (label, board) in self.by_label.iter_mut().enumerate() {
            let has_label = self.labels.has(document, label);
            let is_given = answer.binary_search(&label).is_ok();
            board.tally.count(has_label, is_given);
            board.ranking.add(ranks[label] as f32, has_label);
            board.reliability.add(probabilities[label], has_label);
            if is_given || !labelling.is_classes() {
                self.reliability.add(probabilities[label], has_label);
            }
        }
        self.compare(document, answer, &probabilities);
    }

    /// Enters one document in the confusion table, and among the mistakes if it is one.
    fn compare(&mut self, document: usize, answer: Vec<usize>, probabilities: &[f64]) {
        let truth = self.labels.of(document).iter().map(|&label| label as usize);
        let (hits, missed): (Vec<_>, Vec<_>) = truth.partition(|label| answer.contains(label));
        for hit in hits {
            *self.confusion.entry((Some(hit), Some(hit))).or_default() += 1;
        }
        if answer.is_empty() && self.labels.of(document).is_empty() {
            *self.confusion.entry((None, None)).or_default() += 1;
        }
        let mut wrong = answer.clone();
        wrong.retain(|&label| !self.labels.has(document, label));
        if missed.is_empty() && wrong.is_empty() {
            return;
        }

        let or_none = |labels: &[usize]| match labels {
            [] => vec![None],
            _ => labels.iter().copied().map(Some).collect(),
        };
        for truth in or_none(&missed) {
            for given in or_none(&wrong) {
                *self.confusion.entry((truth, given)).or_default() += 1;
            }
        }
        let sure_of_miss = missed.iter().map(|&label| 1.0 - probabilities[label]);
        let sure_of_wrong = wrong.iter().map(|&label| probabilities[label]);
        let confidence = sure_of_miss.chain(sure_of_wrong).fold(0.0, f64::max);
        self.mistakes.push(Mistake {
            document,
            answer,
            confidence,
        });
    }

    pub(super) fn finish(mut self, learner: Learner, copies: usize) -> Evaluation {
        let documents = self.labels.documents();
        let (errors, answers) = if self.labels.labelling().is_classes() {
            (self.mistakes.len(), documents)
        } else {
            let errors = self.by_label.iter().map(|board| board.tally.errors());
            (errors.sum(), documents * self.by_label.len())
        };
        let result = |(board, label): (&LabelBoard, &String)| LabelResult {
            label: label.clone(),
            tally: board.tally,
            average_precision: board.ranking.average_precision(),
            calibration_error: board.reliability.error(),
        };
        self.mistakes.sort_by(|a, b| {
            b.confidence
                .total_cmp(&a.confidence)
                .then(a.document.cmp(&b.document))
        });
        Evaluation {
            learner,
            documents,
            copies,
            errors,
            error_rate: errors as f64 / answers as f64,
            calibration_error: self.reliability.error(),
            labels: self
                .by_label
                .iter()
                .zip(self.labels.names())
                .map(result)
                .collect(),
            confusion: self.confusion,
            mistakes: self.mistakes,
        }
    }
}

/// Numbers that order documents as each class's probability does, even where that rounds to 0 or 1.
/// They are its logarithm or, above a half, its log-odds.
fn class_ranks(mut logits: Vec<f64>, highest: usize) -> Vec<f64> {
    let all = log_sum_exp(&logits);
    let mut ranks: Vec<f64> = logits.iter().map(|logit| logit - all).collect();
    let log_odds = logits.swap_remove(highest) - log_sum_exp(&logits);
    if log_odds > 0.0 {
        ranks[highest] = log_odds;
    }
    ranks
}
