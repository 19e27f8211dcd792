//! The four counts of a yes-or-no test, and the measures made from them.

use std::iter::Sum;
use std::ops::Add;

use serde::Serialize;

/// How a learner's answers for one label compare with the truth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Has the label, and the learner said so.
    pub hits: usize,
    /// Has the label, but the learner said no.
    pub misses: usize,
    /// Lacks the label, but the learner said yes.
    pub false_positives: usize,
    /// Lacks the label, and the learner said so.
    pub correct_negatives: usize,
}

/// A 95% Wilson score interval for a proportion.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Tally {
    /// Counts the answers to as many questions as there are truths.
    pub fn of(truths: &[bool], answers: &[bool]) -> Self {
        let length = truths.len().min(answers.len());
        let (truths, answers) = (&truths[..length], &answers[..length]);
        let hits = count_both(truths, answers);
        let misses = count_both(truths, truths) - hits;
        let false_positives = count_both(answers, answers) - hits;
        Self {
            hits,
            misses,
            false_positives,
            correct_negatives: length - hits - misses - false_positives,
        }
    }

    /// Counts one answer.
    pub(crate) fn count(&mut self, truth: bool, answer: bool) {
        self.hits += usize::from(truth & answer);
        self.misses += usize::from(truth & !answer);
        self.false_positives += usize::from(!truth & answer);
        self.correct_negatives += usize::from(!truth & !answer);
    }

    /// The documents counted.
    pub fn total(&self) -> usize {
        self.hits + self.correct_negatives + self.errors()
    }

    /// The documents that have the label.
    pub fn positives(&self) -> usize {
        self.hits + self.misses
    }

    /// Misses plus false positives.
    pub fn errors(&self) -> usize {
        self.misses + self.false_positives
    }

    /// Errors as a share of all documents.
    pub fn error_rate(&self) -> Option<f64> {
        share(self.errors(), self.total())
    }

    /// Misses / (hits + 1), which Turkel calls accuracy.
    pub fn miss_ratio(&self) -> f64 {
        self.misses as f64 / (self.hits + 1) as f64
    }

    /// False positives / (hits + 1), which Turkel calls precision.
    pub fn false_positive_ratio(&self) -> f64 {
        self.false_positives as f64 / (self.hits + 1) as f64
    }

    /// The share of yes answers that were right; `None` if there were none.
    pub fn precision(&self) -> Option<f64> {
        share(self.hits, self.hits + self.false_positives)
    }

    /// The share of positives that were found; `None` if there were none.
    pub fn recall(&self) -> Option<f64> {
        share(self.hits, self.positives())
    }

    /// The harmonic mean of precision and recall; `None` with no positives and no yes answers.
    pub fn f1(&self) -> Option<f64> {
        share(2 * self.hits, 2 * self.hits + self.errors())
    }

    /// The sampling uncertainty of [`precision`](Self::precision).
    pub fn precision_interval(&self) -> Option<Interval> {
        wilson(self.hits, self.hits + self.false_positives)
    }

    /// The sampling uncertainty of [`recall`](Self::recall).
    pub fn recall_interval(&self) -> Option<Interval> {
        wilson(self.hits, self.positives())
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            hits: self.hits + other.hits,
            misses: self.misses + other.misses,
            false_positives: self.false_positives + other.false_positives,
            correct_negatives: self.correct_negatives + other.correct_negatives,
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

fn share(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

fn wilson(successes: usize, attempts: usize) -> Option<Interval> {
    /// The normal distribution's 97.5th percentile.
    const Z: f64 = 1.959_963_984_540_054;
    let p = share(successes, attempts)?;
    let n = attempts as f64;
    let centre = p + Z * Z / (2.0 * n);
    let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
    let scale = 1.0 + Z * Z / n;
    Some(Interval {
        low: ((centre - spread) / scale).clamp(0.0, 1.0),
        high: ((centre + spread) / scale).clamp(0.0, 1.0),
    })
}

/// How many places are true in both. Sums that fit in a byte are added a whole vector at a time.
fn count_both(first: &[bool], second: &[bool]) -> usize {
    const RUN: usize = 224;
    let mut total = 0;
    for (first, second) in first.chunks(RUN).zip(second.chunks(RUN)) {
        let both = first.iter().zip(second).map(|(&a, &b)| u8::from(a & b));
        total += usize::from(both.sum::<u8>());
    }
    total
}
