//! The four counts of a yes-or-no test, and every measure made from them or from scores.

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
        let mut tally = Self::default();
        for (&truth, &answer) in truths.iter().zip(answers) {
            tally.count(truth, answer);
        }
        tally
    }

    /// Counts one answer. With no branch, a loop of these compiles to vector instructions.
    #[inline]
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
    const Z: f64 = 1.959_963_984_540_054;
    let (p, n) = (share(successes, attempts)?, attempts as f64);
    let centre = p + Z * Z / (2.0 * n);
    let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
    let end = |edge: f64| (edge / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
    Some(Interval {
        low: end(centre - spread),
        high: end(centre + spread),
    })
}

/// Average precision of (score, has the label) pairs, as scikit-learn defines it: tied scores
/// form one step. `None` if nothing has the label.
pub fn average_precision(
    scored: impl IntoIterator<Item = (f32, bool), IntoIter: Clone>,
) -> Option<f64> {
    let scored = scored.into_iter();
    let mut positives: Vec<f32> = scored.clone().filter(|it| it.1).map(|it| it.0).collect();
    positives.sort_unstable_by(|a, b| b.total_cmp(a));
    let (highest, lowest) = (*positives.first()?, *positives.last()?);

    // Only positives make steps, so the many negatives are binned between them, not sorted.
    let mut entering = vec![0; positives.len()];
    for (score, _) in scored.filter(|&(score, is_positive)| !is_positive & (score >= lowest)) {
        entering[if score >= highest {
            0
        } else {
            positives.partition_point(|&it| it > score)
        }] += 1;
    }
    let (mut found, mut wrong, mut sum) = (0, 0, 0.0);
    for tied in positives.chunk_by(|a, b| a == b) {
        wrong += entering[found];
        found += tied.len();
        sum += (tied.len() * found) as f64 / (found + wrong) as f64;
    }
    Some(sum / positives.len() as f64)
}

/// Expected calibration error of (probability, came true) pairs, over ten bins of equal width.
pub fn calibration_error(forecasts: impl IntoIterator<Item = (f64, bool)>) -> Option<f64> {
    let mut reliability = Reliability::default();
    for (probability, came_true) in forecasts {
        reliability.add(probability, came_true);
    }
    reliability.error()
}

const BINS: usize = 10;

/// Forecasts beside their outcomes, binned by probability.
#[derive(Default)]
pub(crate) struct Reliability {
    /// By bin: the sum of the probabilities, less the number that came true.
    excess: [f64; BINS],
    forecasts: usize,
}

impl Reliability {
    pub(crate) fn add(&mut self, probability: f64, came_true: bool) {
        let bin = ((probability * BINS as f64) as usize).min(BINS - 1);
        self.excess[bin] += probability - f64::from(came_true);
        self.forecasts += 1;
    }

    pub(crate) fn error(&self) -> Option<f64> {
        let gaps: f64 = self.excess.iter().map(|excess| excess.abs()).sum();
        (self.forecasts > 0).then(|| gaps / self.forecasts as f64)
    }
}
