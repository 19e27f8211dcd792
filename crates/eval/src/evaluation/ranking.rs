//! One label's ranking of the documents, in bounded memory.

use crate::average_precision;

/// The scores of all the positives, and of the negatives that rank highest.
pub(super) struct Ranking {
    positives: Vec<f32>,
    negatives: Vec<f32>,
    most_negatives: usize,
    /// Negatives that score no more than this are only counted.
    floor: f32,
    below_floor: usize,
}

impl Ranking {
    pub(super) fn new(most_negatives: usize) -> Self {
        Self {
            positives: Vec::new(),
            negatives: Vec::new(),
            most_negatives,
            floor: f32::NEG_INFINITY,
            below_floor: 0,
        }
    }

    pub(super) fn add(&mut self, score: f32, is_positive: bool) {
        if is_positive {
            self.positives.push(score);
        } else if score <= self.floor {
            self.below_floor += 1;
        } else {
            self.negatives.push(score);
            if self.negatives.len() == 2 * self.most_negatives {
                self.raise_floor();
            }
        }
    }

    fn raise_floor(&mut self) {
        let before = self.negatives.len();
        self.floor = *self
            .negatives
            .select_nth_unstable_by(self.most_negatives, |a, b| b.total_cmp(a))
            .1;
        self.negatives.retain(|&score| score > self.floor);
        self.below_floor += before - self.negatives.len();
    }

    /// Documents at or below the floor count as tied.
    pub(super) fn average_precision(&self) -> Option<f64> {
        let positives = self
            .positives
            .iter()
            .map(|&score| (score.max(self.floor), true));
        let negatives = self.negatives.iter().map(|&score| (score, false));
        let tied = std::iter::repeat_n((self.floor, false), self.below_floor);
        average_precision(positives.chain(negatives).chain(tied))
    }
}
