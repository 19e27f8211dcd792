//! What a reader has missed, bounded exactly by a random sample of the unread.

use oldbailey_bayes::Random;

use crate::sampling::{Confidence, Stratum, draw, most_undrawn};

/// The chance that any bound of a project's audits is wrong.
const RISK: f64 = 0.05;

/// A random audit of the unread documents, fixed before any of them is read.
///
/// ```
/// use oldbailey_themes::Audit;
///
/// let audit = Audit { found: 400, unread: 13_000, earlier_audits: 0 };
/// let bound = audit.bound(500, 0); // 500 drawn, and none was relevant
/// assert_eq!(bound.missed, 93);
/// assert!(bound.recall() > 0.81);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audit {
    /// The relevant documents found before the draw.
    pub found: usize,
    /// The documents unread at the draw.
    pub unread: usize,
    /// The audits drawn before this one, whether finished or not.
    pub earlier_audits: usize,
}

/// What an [`Audit`] proves. All the bounds of a series hold together with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecallBound {
    /// The relevant documents found before the draw.
    pub found: usize,
    /// The most that can have been missed, those in the sample included.
    pub missed: usize,
}

impl RecallBound {
    /// The least share of the relevant documents that had been found; 0 if none had.
    pub fn recall(self) -> f64 {
        self.found as f64 / (self.found + self.missed).max(1) as f64
    }

    /// The [recall](Self::recall) in per cent, rounded down to one decimal place so as to remain a bound.
    pub fn percent(self) -> f64 {
        let thousandths = self.found * 1000 / (self.found + self.missed).max(1);
        thousandths as f64 / 10.0
    }
}

impl Audit {
    /// This audit's share of the 5%: a half, a sixth, a twelfth and so on, which never add up to
    /// more than the whole, however often the reader tries.
    pub fn risk(self) -> f64 {
        let number = self.earlier_audits as f64 + 1.0;
        RISK / (number * (number + 1.0))
    }

    /// Draws `size` different positions below [`unread`](Self::unread), or all of them if there
    /// are fewer, in random order. The seed must owe nothing to the ranking or to earlier draws.
    pub fn draw(self, size: usize, seed: u64) -> Vec<usize> {
        draw(Vec::from_iter(0..self.unread), size, &mut Random::new(seed))
    }

    /// The exact hypergeometric bound after `size` were drawn. `not_ruled_out` counts every drawn
    /// document that was not judged irrelevant: the relevant, the skipped and the unread. So the
    /// bound is valid at any moment, and stopping early can only weaken it.
    pub fn bound(self, size: usize, not_ruled_out: usize) -> RecallBound {
        let size = size.min(self.unread);
        let seen = not_ruled_out.min(size);
        let unread = Stratum {
            band: 0,
            drawn: size,
            undrawn: self.unread - size,
            relevant: seen as f64,
        };
        let exact = Confidence {
            risk: self.risk(),
            caution: 1.0,
        };
        RecallBound {
            found: self.found,
            missed: seen + most_undrawn(&[unread], exact),
        }
    }

    /// The fewest reads that prove `recall`, if none of them turns out to be relevant.
    /// `None` if no number would, as when nothing has been found.
    pub fn reads_to_prove(self, recall: f64) -> Option<usize> {
        let size = first(0, self.unread + 1, |size| {
            self.bound(size, 0).recall() >= recall
        });
        (size <= self.unread).then_some(size)
    }
}

/// The first number in `low..high` from which on `holds` is true, or `high`.
fn first(mut low: usize, mut high: usize, holds: impl Fn(usize) -> bool) -> usize {
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
