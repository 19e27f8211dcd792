//! Words that are used as others are, learned from the collection itself.
//!
//! A word's *contexts* are the words that stand just before and after it, weighted by how much more
//! often they do than chance would have it (positive pointwise mutual information). Two words are
//! alike if their contexts are, by their cosine. So drunk gives tipsy, and tipsey too.

use rayon::prelude::*;

use super::words::RunningWords;

/// A word with fewer contexts than this resembles others by accident.
const FEWEST_CONTEXTS: u32 = 3;

pub(super) struct Contexts {
    /// By pair.
    strengths: Vec<f32>,
    /// By word: the length of its vector, or zero if it has too few contexts.
    lengths: Vec<f32>,
}

impl Contexts {
    pub(super) fn new(words: &RunningWords) -> Self {
        let counts = &words.list.counts;
        let mut strengths = Vec::new();
        let mut squares = vec![0.0; words.words()];
        let mut contexts = vec![0; words.words()];
        for ([first, second], &count) in words.pairs().zip(&counts[words.words()..]) {
            let by_chance = counts[first] as f32 * counts[second] as f32 / words.total as f32;
            // A pair that has been seen more often is surer.
            let strength = (count as f32 / by_chance).ln().max(0.0) * (count as f32).ln();
            strengths.push(strength);
            for word in [first, second] {
                squares[word] += strength * strength;
                contexts[word] += u32::from(strength > 0.0);
            }
        }
        let length = |(square, contexts): (f32, u32)| {
            if contexts >= FEWEST_CONTEXTS {
                square.sqrt()
            } else {
                0.0
            }
        };
        Self {
            strengths,
            lengths: squares.into_iter().zip(contexts).map(length).collect(),
        }
    }

    /// For each of the seeds, every word's likeness to it.
    pub(super) fn likeness(&self, words: &RunningWords, seeds: &[u32]) -> Vec<Vec<f32>> {
        seeds
            .par_iter()
            .map(|&seed| self.likeness_to(words, seed as usize))
            .collect()
    }

    /// Whether it is used often enough for its likeness to others to be known.
    pub(super) fn knows(&self, word: u32) -> bool {
        self.lengths[word as usize] > 0.0
    }

    fn likeness_to(&self, words: &RunningWords, seed: usize) -> Vec<f32> {
        let mut before_seed = vec![0.0; words.words()];
        let mut after_seed = vec![0.0; words.words()];
        for ([first, second], &strength) in words.pairs().zip(&self.strengths) {
            if second == seed {
                before_seed[first] = strength;
            }
            if first == seed {
                after_seed[second] = strength;
            }
        }
        let mut products = vec![0.0; words.words()];
        for ([first, second], &strength) in words.pairs().zip(&self.strengths) {
            products[second] += strength * before_seed[first];
            products[first] += strength * after_seed[second];
        }
        for (product, &length) in products.iter_mut().zip(&self.lengths) {
            let lengths = length * self.lengths[seed];
            *product = if lengths > 0.0 {
                *product / lengths
            } else {
                0.0
            };
        }
        products
    }
}
