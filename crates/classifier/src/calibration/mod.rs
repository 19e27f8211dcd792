//! From an NB-SVM's scores to logits, by a fixed rule or by what held-out folds show.

mod held_out;
mod learn;
mod logistic;

use oldbailey_bayes::{Labelling, UNTRAINED, Weights, is_trained};
use oldbailey_features::{LAYERED_SQUARED_LENGTH, Row};

pub(crate) use self::learn::learn;
use crate::Labels;
use crate::training::borrow_row;

/// A text is familiar if known features make up this much of its row's squared length.
const FAMILIAR: f32 = 0.1 * LAYERED_SQUARED_LENGTH;

/// One label's logit: `slope` × its score + `lift` × its best rival's shortfall + `intercept`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) slope: f32,
    pub(crate) lift: f32,
    pub(crate) intercept: f32,
    /// Labels of one family are rivals.
    pub(crate) family: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Calibration {
    pub(crate) lines: Vec<Line>,
    /// By label: the logit of its share of the training documents.
    ///
    /// An SVM's bias only makes sense beside the words that nearly every document has. So the less
    /// of a text is known, the further its starting point moves from the bias to this.
    pub(crate) priors: Option<Vec<f32>>,
}

/// What one label's logit is made of.
pub(crate) struct Parts {
    line: Line,
    score: f32,
    shortfall: f32,
    /// The move toward the prior, for an unfamiliar text.
    pub(crate) unfamiliar: f32,
}

impl Parts {
    /// What the label gains when no rival fits.
    pub(crate) fn lift(&self) -> f32 {
        self.line.lift * self.shortfall
    }

    pub(crate) fn logit(&self) -> f32 {
        if !is_trained(self.score) {
            return UNTRAINED;
        }
        self.line.slope * self.score + self.lift() + self.line.intercept + self.unfamiliar
    }
}

/// From 0, for a text with no known feature, to 1.
fn familiarity(row: &Row) -> f32 {
    let squared_length: f32 = row.values.iter().map(|value| value * value).sum();
    (squared_length / FAMILIAR).min(1.0)
}

impl Calibration {
    /// The rule that needs no held-out data. A document nearly always has some label, so when no
    /// rival claims it, a label needs less of a margin.
    pub(crate) fn fixed(labels: &Labels) -> Self {
        let (lift, intercept) = match labels.labelling() {
            Labelling::Sets(_) => (0.9, -0.17),
            Labelling::Classes(_) => (0.0, 0.0),
        };
        let line = |&family| Line {
            slope: 1.0,
            lift,
            intercept,
            family,
        };
        Self {
            lines: labels.families().iter().map(line).collect(),
            priors: None,
        }
    }

    /// Whether a text is scored as if it were blank. Marks and stems alone are no evidence.
    pub(crate) fn ignores(&self, has_known_word: bool) -> bool {
        self.priors.is_some() && !has_known_word
    }

    /// The parts of each label's logit for one text.
    pub(crate) fn parts(&self, weights: &Weights, row: &Row, has_known_word: bool) -> Vec<Parts> {
        let blank = Row::default();
        let row = if self.ignores(has_known_word) {
            &blank
        } else {
            row
        };
        let mut all_parts = self.parts_of_scores(&weights.scores(borrow_row(row)));
        if let Some(priors) = &self.priors
            && familiarity(row) < 1.0
        {
            let strangeness = 1.0 - familiarity(row);
            let if_blank = self.parts_of_scores(weights.biases());
            for (label, parts) in all_parts.iter_mut().enumerate() {
                parts.unfamiliar = strangeness * (priors[label] - if_blank[label].logit());
            }
        }
        all_parts
    }

    fn parts_of_scores(&self, scores: &[f32]) -> Vec<Parts> {
        let shortfalls = self.shortfalls(scores);
        let parts = |label: usize| Parts {
            line: self.lines[label],
            score: scores[label],
            shortfall: shortfalls[label],
            unfamiliar: 0.0,
        };
        (0..scores.len()).map(parts).collect()
    }

    /// By label: how far below zero its best rival's score is, if it has a trained rival.
    fn shortfalls(&self, scores: &[f32]) -> Vec<f32> {
        let mut families: Vec<Leaders> = Vec::new();
        for (line, &score) in self.lines.iter().zip(scores) {
            if !is_trained(score) {
                continue;
            }
            match families.iter_mut().find(|it| it.family == line.family) {
                Some(leaders) => leaders.add(score),
                None => families.push(Leaders {
                    family: line.family,
                    best: score,
                    second: None,
                }),
            }
        }
        let mut shortfalls = Vec::with_capacity(scores.len());
        for (line, &score) in self.lines.iter().zip(scores) {
            let leaders = families.iter().find(|it| it.family == line.family);
            let rival = leaders.and_then(|leaders| leaders.best_rival(score));
            shortfalls.push(rival.map_or(0.0, |rival| (-rival).max(0.0)));
        }
        shortfalls
    }
}

/// The two highest scores among a family's trained labels.
struct Leaders {
    family: u32,
    best: f32,
    second: Option<f32>,
}

impl Leaders {
    fn add(&mut self, score: f32) {
        let lower = self.best.min(score);
        self.second = Some(self.second.map_or(lower, |second| second.max(lower)));
        self.best = self.best.max(score);
    }

    /// The highest score of any label but the one that has `score`.
    fn best_rival(&self, score: f32) -> Option<f32> {
        if score == self.best {
            self.second
        } else {
            Some(self.best)
        }
    }
}
