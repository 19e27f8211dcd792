//! The three models together: what they make of the collection, and which words they go by.

use std::ops::Range;

use foldhash::HashMap;

use super::blend::{Prior, blend};
use super::documents;
use super::evidence::{Evidence, strongest, strongest_words};
use super::examples::Examples;
use super::features::Features;
use super::linear::Linear;
use super::passages::{self, PassageModel};
use super::units::{UnitWeight, WINDOW, best_window, feature_of};
use super::words::RunningWords;

/// The two models of whole documents err differently, so an even blend is hard to better.
const LAYERED_AND_PLAIN: Prior = Prior {
    weights: [0.5, 0.5],
    precision: 30.0,
};

/// A reader who marks a passage usually means it, but a few decisions can show otherwise.
const WHOLE_AND_PASSAGES: Prior = Prior {
    weights: [0.4, 2.0],
    precision: 3.0,
};

/// How many learned words are the seeds of suggestions.
const THEME_WORDS: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Models {
    layered: Linear,
    plain: Linear,
    /// `None` until something is marked.
    passages: Option<PassageModel>,
    pub trust_in_passages: f32,
}

impl Models {
    /// The models, and every document's score.
    pub(super) fn learn(features: &Features, examples: &Examples) -> (Self, Vec<f32>) {
        let ((layered, by_layers), (plain, by_words)) = rayon::join(
            || documents::learn_layered(features, examples),
            || documents::learn_plain(features, examples),
        );
        let whole = blend([by_layers, by_words], LAYERED_AND_PLAIN, examples).opinion;
        let mut models = Self {
            layered,
            plain,
            passages: None,
            trust_in_passages: 0.0,
        };
        let Some((passages, by_passages)) = passages::learn(&features.words, examples) else {
            return (models, whole.scores);
        };
        let both = blend([whole, by_passages], WHOLE_AND_PASSAGES, examples);
        models.passages = Some(passages);
        models.trust_in_passages = both.share_of_second;
        (models, both.opinion.scores)
    }

    /// The model of passages, if the scores owe more to it than to the others.
    fn leading_passages(&self) -> Option<&PassageModel> {
        self.passages
            .as_ref()
            .filter(|_| self.trust_in_passages >= 0.5)
    }

    /// What a unit says for a passage. Until something is marked, that is its word's part in the score
    /// of a whole document.
    fn unit_weight(&self, words: &RunningWords, feature: u32) -> UnitWeight {
        if let Some(model) = &self.passages {
            return model.unit_weight(words, feature);
        }
        let word = words.word_of(feature);
        let rarity =
            (words.documents() as f32 / words.list.documents_with[word as usize] as f32).ln();
        UnitWeight {
            word: self.plain.weight(word) * rarity,
            pair: 0.0,
        }
    }

    /// The places of the words that a document's passage must have: the best of `matches`, or else the
    /// strong words of its best window.
    pub(super) fn focus(
        &self,
        words: &RunningWords,
        position: usize,
        matches: &[Range<usize>],
    ) -> Range<usize> {
        let units = words.units(position);
        let weight_at = |place: usize| {
            let weight = self.unit_weight(words, feature_of(units[place]));
            weight.word + weight.pair
        };
        let merit = |found: &Range<usize>| -> f32 {
            let around =
                found.start.saturating_sub(WINDOW / 2)..units.len().min(found.start + WINDOW / 2);
            around.map(weight_at).sum()
        };
        let merits = matches.iter().rev().map(|found| (found, merit(found)));
        if let Some((best, _)) = merits.max_by(|a, b| a.1.total_cmp(&b.1)) {
            return best.clone();
        }

        let window =
            best_window(units, |feature| self.unit_weight(words, feature)).words(units.len());
        let greatest = window.clone().map(weight_at).fold(0.0, f32::max);
        let mut strong = window
            .clone()
            .filter(|&place| weight_at(place) >= greatest / 2.0);
        match strong.next() {
            // A pair's weight is on its second word.
            Some(first) => first.saturating_sub(1)..strong.next_back().unwrap_or(first) + 1,
            None => window,
        }
    }

    pub(super) fn deciding_words(
        &self,
        features: &Features,
        position: usize,
        most: usize,
    ) -> Vec<Evidence> {
        let words = &features.words;
        if let Some(model) = self.leading_passages() {
            let units = words.units(position);
            let window = best_window(units, |feature| model.unit_weight(words, feature));
            let present = words.features_in(position, window.words(units.len()));
            return strongest_words(
                words,
                present.into_iter().map(|it| (it, model.linear.weight(it))),
                most,
            );
        }
        let row = features.layered.row(position).unpack();
        let entries = row.features.iter().zip(&row.values);
        let weighted = entries
            .map(|(&feature, value)| (feature, f64::from(self.layered.weight(feature) * value)));
        strongest(&features.vocabulary, weighted.collect(), most)
    }

    pub(super) fn learned_words(&self, features: &Features, most: usize) -> Vec<Evidence> {
        if let Some(model) = self.leading_passages() {
            return strongest_words(&features.words, model.linear.entries(), most);
        }
        let weighted = self
            .layered
            .entries()
            .map(|(feature, weight)| (feature, weight.into()));
        strongest(&features.vocabulary, weighted.collect(), most)
    }

    /// The single words that stand most for the theme. One that only a single find has may be anything.
    pub(super) fn theme_words(&self, words: &RunningWords, finds: &[usize]) -> Vec<u32> {
        let mut finds_with: HashMap<u32, usize> = HashMap::default();
        for &find in finds {
            let features = words.features_in(find, 0..words.units(find).len());
            for word in features
                .into_iter()
                .take_while(|&it| (it as usize) < words.words())
            {
                *finds_with.entry(word).or_default() += 1;
            }
        }
        // A name can weigh as much as a word of the theme, but few finds share it.
        let weight = |word: u32| self.unit_weight(words, word).word * finds_with[&word] as f32;
        let fewest = finds.len().min(2).max(finds.len() / 5);
        let recurring = finds_with.iter().filter(|&(_, &count)| count >= fewest);
        let mut best: Vec<u32> = recurring.map(|(&word, _)| word).collect();
        best.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)).then(a.cmp(&b)));
        best.truncate(THEME_WORDS);
        let least = best
            .first()
            .map_or(0.0, |&word| weight(word) / 4.0)
            .max(f32::MIN_POSITIVE);
        best.retain(|&word| weight(word) >= least);
        best
    }
}
