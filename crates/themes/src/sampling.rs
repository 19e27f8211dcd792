//! What a random sample says about the documents that it left out. The audit and the estimate share this.
//!
//! If k of n drawn documents are relevant, the exact (hypergeometric) confidence limits for the number
//! among the rest are quantiles of two beta-binomial distributions: that after one more relevant
//! document, and that after one more irrelevant. For several strata we add up such distributions, as
//! Fay and Feuer do for weighted counts, and the one extra document is shared among the strata.
//!
//! Exact limits are right more often than they promise, and more so with several strata. An estimate
//! counts only three quarters of the extra document against itself, which is close to a mid-P interval.

use oldbailey_bayes::Random;

/// Probabilities below this share of the largest are dropped.
const NEGLIGIBLE: f64 = 1e-13;
/// Sums are worked out on a grid, with this many points for each drawn document.
const GRID_POINTS_PER_DRAW: usize = 8;

/// `size` of the items, or all of them if there are fewer, in random order.
pub(crate) fn draw<T>(mut items: Vec<T>, size: usize, random: &mut Random) -> Vec<T> {
    random.shuffle(&mut items);
    items.truncate(size);
    items
}

/// Documents that each had the same chance of being drawn, and what the draw showed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stratum {
    /// Strata of one band are expected to be alike.
    pub band: usize,
    pub drawn: usize,
    pub undrawn: usize,
    /// Among the drawn. A forecast need not be a whole number.
    pub relevant: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Limit {
    Lower,
    Upper,
}

/// How sure a limit must be.
#[derive(Clone, Copy)]
pub(crate) struct Confidence {
    /// The chance that the truth is beyond it.
    pub risk: f64,
    /// How much of the extra document widens it. With 1, a simple random sample's limit is exact.
    pub caution: f64,
}

/// The fewest relevant documents that the undrawn can have.
pub(crate) fn fewest_undrawn(strata: &[Stratum], confidence: Confidence) -> usize {
    limit(strata, Limit::Lower, confidence)
}

/// The most that they can have.
pub(crate) fn most_undrawn(strata: &[Stratum], confidence: Confidence) -> usize {
    limit(strata, Limit::Upper, confidence)
}

fn limit(strata: &[Stratum], limit: Limit, Confidence { risk, caution }: Confidence) -> usize {
    let undrawn: usize = strata.iter().map(|it| it.undrawn).sum();
    let drawn: usize = strata.iter().map(|it| it.drawn).sum();
    let step = match strata {
        [_] => 1,
        _ => (undrawn / (GRID_POINTS_PER_DRAW * drawn).max(1)).max(1),
    };

    let mut sum = Distribution::certain(0);
    for stratum in strata.iter().filter(|it| it.undrawn > 0) {
        let share = stratum.undrawn as f64 / undrawn as f64;
        // A small stratum understates its own variance, and has too little of the extra document to
        // make up for that, so its counts are trusted as if two fewer had been drawn.
        let trust = 1.0 - 2.0 * (1.0 - share) / stratum.drawn.max(3) as f64;
        let mut relevant = trust * stratum.relevant;
        let mut irrelevant = trust * (stratum.drawn as f64 - stratum.relevant);
        if limit == Limit::Upper {
            relevant += caution * share;
            irrelevant += (1.0 - caution) * share;
        } else {
            // A band in which all the drawn were relevant may be small, so each has an extra document.
            let alike = strata.iter().filter(|it| it.band == stratum.band);
            let undrawn_alike: usize = alike.map(|it| it.undrawn).sum();
            irrelevant += caution * stratum.undrawn as f64 / undrawn_alike as f64;
            relevant += (1.0 - caution) * share;
        }
        let of_stratum = Distribution::beta_binomial(stratum.undrawn, relevant, irrelevant);
        sum = sum.plus(&of_stratum.on_grid(step));
    }
    let quantile = sum.quantile(limit, risk) * step as f64;
    (quantile.round().max(0.0) as usize).min(undrawn)
}

/// The probabilities of some whole numbers in a row.
struct Distribution {
    first: usize,
    probabilities: Vec<f64>,
}

impl Distribution {
    fn certain(value: usize) -> Self {
        Self {
            first: value,
            probabilities: vec![1.0],
        }
    }

    fn beta_binomial(trials: usize, alpha: f64, beta: f64) -> Self {
        if alpha <= 0.0 {
            return Self::certain(0);
        }
        if beta <= 0.0 {
            return Self::certain(trials);
        }
        let next_over_this = |value: usize| {
            let (value, rest) = (value as f64, (trials - value) as f64);
            rest * (value + alpha) / ((value + 1.0) * (rest - 1.0 + beta))
        };
        // Starting from the mean, nothing overflows or underflows, and the tails can be left off.
        let mean = (trials as f64 * alpha / (alpha + beta)) as usize;
        let mut probabilities = vec![1.0];
        let mut first = mean;
        while first > 0 && probabilities[mean - first] > NEGLIGIBLE {
            probabilities.push(probabilities[mean - first] / next_over_this(first - 1));
            first -= 1;
        }
        probabilities.reverse();
        let mut last = mean;
        while last < trials && probabilities[last - first] > NEGLIGIBLE {
            probabilities.push(probabilities[last - first] * next_over_this(last));
            last += 1;
        }
        let total: f64 = probabilities.iter().sum();
        for probability in &mut probabilities {
            *probability /= total;
        }
        Self {
            first,
            probabilities,
        }
    }

    /// In multiples of `step`. A value is shared between the two around it, which keeps the mean.
    fn on_grid(self, step: usize) -> Self {
        if step == 1 {
            return self;
        }
        let first = self.first / step;
        let mut probabilities = vec![0.0; self.probabilities.len() / step + 3];
        for (value, probability) in (self.first..).zip(self.probabilities) {
            let upper_share = (value % step) as f64 / step as f64;
            probabilities[value / step - first] += probability * (1.0 - upper_share);
            probabilities[value / step - first + 1] += probability * upper_share;
        }
        Self {
            first,
            probabilities,
        }
    }

    /// The distribution of the sum of two independent numbers.
    fn plus(&self, other: &Self) -> Self {
        let mut sums = vec![0.0; self.probabilities.len() + other.probabilities.len() - 1];
        for (start, own) in self.probabilities.iter().enumerate() {
            for (sum, others) in sums[start..].iter_mut().zip(&other.probabilities) {
                *sum += own * others;
            }
        }
        let matters = |probability: &f64| *probability > NEGLIGIBLE;
        let start = sums.iter().position(matters).unwrap_or(0);
        let end = sums.iter().rposition(matters).unwrap_or(0) + 1;
        Self {
            first: self.first + other.first + start,
            probabilities: sums[start..end].to_vec(),
        }
    }

    /// The value that has `risk` beyond it, if each number's probability is spread half a step either way.
    fn quantile(&self, limit: Limit, risk: f64) -> f64 {
        /// Keeps a limit on its own number when the tail is exactly the risk, whatever the rounding.
        const NUDGE: f64 = 1e-9;
        let count = self.probabilities.len();
        let mut beyond = 0.0;
        for passed in 0..count {
            let (place, inwards) = match limit {
                Limit::Lower => (passed, 1.0),
                Limit::Upper => (count - 1 - passed, -1.0),
            };
            let probability = self.probabilities[place];
            if beyond + probability > risk * (1.0 + NUDGE) {
                let within = ((risk - beyond) / probability).clamp(1e-6, 1.0 - 1e-6);
                return (self.first + place) as f64 + inwards * (within - 0.5);
            }
            beyond += probability;
        }
        unreachable!("the probabilities add up to more than any risk")
    }
}
