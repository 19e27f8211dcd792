//! The yardsticks that ignore the text.

use ndarray::Array2;
use oldbailey_bayes::{Labelling, Random};

use crate::{Labels, Learner, Split};

/// The scores that `yes`, `no` or `coinflip` gives to the test documents.
pub(crate) fn guess(learner: Learner, seed: u64, labels: &Labels, split: &Split) -> Array2<f32> {
    let shape = (split.test.len(), labels.names().len());
    if learner == Learner::Coinflip {
        // Each label has its own coin, found by name, so other labels don't change its tosses.
        let coin = |name: &String| u64::from(crc32fast::hash(name.as_bytes())) << 32;
        let coins: Vec<u64> = labels.names().iter().map(coin).collect();
        let salt = Random::new(seed).bits();
        return Array2::from_shape_fn(shape, |(place, label)| {
            Random::new(salt ^ coins[label] ^ split.test[place] as u64).fraction() - 0.5
        });
    }
    let answer = if learner == Learner::Yes { 1.0 } else { -1.0 };
    match labels.labelling() {
        Labelling::Sets(_) => Array2::from_elem(shape, answer),
        Labelling::Classes(_) => {
            let counts = labels.counts(split.train.iter().copied());
            Array2::from_shape_fn(shape, |(_, label)| -answer * (counts[label] as f32).ln_1p())
        }
    }
}
