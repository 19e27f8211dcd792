//! Scoring some training documents with models that never saw them.

use std::collections::BTreeMap;

use oldbailey_bayes::{NbSvm, Solution, is_trained};
use oldbailey_features::Copies;

use super::familiarity;
use crate::training::{KnownFeatures, Training, borrow_row};
use crate::{Folds, Split};

/// Enough held-out documents to fit a few numbers well. More would only cost time.
const ENOUGH_DOCUMENTS: usize = 10_000;
/// With thousands of labels, fewer documents give this many scores.
const MOST_SCORES: usize = 4_000_000;
const FEWEST_FOLDS: usize = 5;

/// One held-out document.
pub(super) struct Scored<'a> {
    /// By label.
    pub(super) margins: Vec<f32>,
    /// By class; empty for sets.
    pub(super) naive: Vec<f32>,
    pub(super) labels: &'a [u32],
    /// A text's copies count as one document between them.
    pub(super) weight: f32,
}

pub(super) fn score<'a>(svm: &NbSvm, training: Training<'a>, copies: &Copies) -> Vec<Scored<'a>> {
    let Training {
        rows,
        labels,
        documents,
    } = training;
    let originals: Vec<usize> = documents
        .iter()
        .map(|&document| copies.originals()[document])
        .collect();
    let mut group_sizes: BTreeMap<usize, f32> = BTreeMap::new();
    for &original in &originals {
        *group_sizes.entry(original).or_default() += 1.0;
    }

    let count = (documents.len() / ENOUGH_DOCUMENTS)
        .max(FEWEST_FOLDS)
        .min(group_sizes.len());
    // Spreading each label over the folds keeps one with few examples in every training set.
    let totals = labels.counts(documents.iter().copied());
    let rarest_label = |place: usize| {
        let own = labels
            .of(documents[place])
            .iter()
            .map(|&label| label as usize);
        own.min_by_key(|&label| totals[label]).unwrap_or(usize::MAX)
    };
    let Ok(folds) = Folds::deal(&originals, rarest_label, count, svm.seed) else {
        return Vec::new();
    };
    let wanted = ENOUGH_DOCUMENTS.min(MOST_SCORES / labels.names().len());
    let needed = (wanted * count).div_ceil(documents.len()).min(count);
    let step = (needed * documents.len() / count / wanted).max(1);

    let train = |split: &Split| {
        let documents: Vec<usize> = split.train.iter().map(|&place| documents[place]).collect();
        let training = Training {
            documents: &documents,
            ..training
        };
        InnerModel {
            solution: svm.fit(&training.examples(), labels.labelling()),
            known: KnownFeatures::of(training),
            counts: labels.counts(documents.iter().copied()),
        }
    };
    let can_learn = |&total: &usize| labels.labelling().can_learn(total, documents.len());
    let can_learn: Vec<bool> = totals.iter().map(can_learn).collect();
    let mut scored = Vec::new();
    folds.run(needed, labels, train, |split, model| {
        for &place in split.test.iter().step_by(step) {
            let row = model.known.part_of(&rows[documents[place]]);
            // An unfamiliar text is judged mostly by the priors, so it says little about the lines.
            if familiarity(&row) == 1.0 {
                let naive = model.solution.naive.as_ref();
                scored.push(Scored {
                    margins: model.margins(borrow_row(&row), &can_learn),
                    naive: naive
                        .map(|naive| naive.scores(borrow_row(&row)))
                        .unwrap_or_default(),
                    labels: labels.of(documents[place]),
                    weight: 1.0 / group_sizes[&originals[place]],
                });
            }
        }
    });
    scored
}

struct InnerModel {
    solution: Solution,
    known: KnownFeatures,
    /// By label: its training documents.
    counts: Vec<usize>,
}

impl InnerModel {
    /// A label that this fold's training never had is denied outright, and one that it always had
    /// is affirmed. Leaving them out would hide the very mistakes that too few examples cause.
    /// Labels that the final model can't learn either stay untrained.
    fn margins(&self, row: oldbailey_bayes::Row<'_>, can_learn: &[bool]) -> Vec<f32> {
        let mut margins = self.solution.margins.scores(row);
        for (label, margin) in margins.iter_mut().enumerate() {
            if !is_trained(*margin) && can_learn[label] {
                *margin = if self.counts[label] == 0 { -1.0 } else { 1.0 };
            }
        }
        margins
    }
}
