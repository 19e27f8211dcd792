//! The three models together: what they make of the collection, and which words they go by.

use std::ops::Range;

use foldhash::HashMap;

use super::blend::{Calibration, Prior, blend};
use super::documents;
use super::evidence::{Evidence, strongest, strongest_words};
use super::examples::{Examples, MANY};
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

/// Length counts for little, until the finds prove to be long.
const WORDS_AND_LENGTH: Prior = Prior {
    weights: [1.5, 0.1],
    precision: 10.0,
};

/// A reader who marks a passage usually means it, but a few decisions can show otherwise.
const WHOLE_AND_PASSAGES: Prior = Prior {
    weights: [0.4, 2.0],
    precision: 5.0,
};

/// With this share of the scores, the model of passages gives the learned words, since it has the plainest.
const TRUST_TO_TELL: f32 = 1.0 / 3.0;
/// With this many finds, a word of the theme should be in more than one.
const FINDS_TO_RECUR: usize = 4;

/// How many learned words are the seeds of suggestions.
const THEME_WORDS: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Models {
    layered: Linear,
    plain: Linear,
    /// `None` until something is marked.
    passages: Option<PassageModel>,
    pub trust_in_passages: f32,
    pub calibration: Calibration,
}

impl Models {
    /// The models, and every document's score.
    pub(super) fn learn(features: &Features, examples: &Examples) -> (Self, Vec<f32>) {
        // Each has steps that use one thread, and the others fill those gaps.
        let (of_passages, ((layered, by_layers), (plain, by_words))) = rayon::join(
            || passages::learn(&features.words, examples),
            || {
                rayon::join(
                    || documents::learn_layered(features, examples),
                    || documents::learn_plain(features, examples),
                )
            },
        );
        let mut whole = blend([by_layers, by_words], LAYERED_AND_PLAIN, examples);
        // With many finds, the words themselves show whether they are long.
        if examples.relevant < MANY {
            let by_length = documents::by_length(&features.words, examples);
            whole = blend([whole.opinion, by_length], WORDS_AND_LENGTH, examples);
        }
        let mut models = Self {
            layered,
            plain,
            passages: None,
            trust_in_passages: 0.0,
            calibration: whole.calibration,
        };
        let Some((passages, by_passages)) = of_passages else {
            return (models, whole.opinion.scores);
        };
        let both = blend([whole.opinion, by_passages], WHOLE_AND_PASSAGES, examples);
        models.passages = Some(passages);
        models.trust_in_passages = both.share_of_second;
        models.calibration = both.calibration;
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

    /// The places of the words in a document's best window.
    pub(super) fn best_window(&self, words: &RunningWords, position: usize) -> Range<usize> {
        let units = words.units(position);
        best_window(units, |feature| self.unit_weight(words, feature)).words(units.len())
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

        let window = self.best_window(words, position);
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
            let present = words.features_in(position, self.best_window(words, position));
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

    pub(super) fn learned_words(
        &self,
        features: &Features,
        finds: &[usize],
        most: usize,
    ) -> Vec<Evidence> {
        let is_telling = self.trust_in_passages >= TRUST_TO_TELL;
        if let Some(model) = self.passages.as_ref().filter(|_| is_telling) {
            let mut weighted: Vec<(u32, f32)> = model.linear.entries().collect();
            // One mark's rare words weigh much, but say nothing of the theme. Many finds drown them.
            if (FINDS_TO_RECUR..MANY).contains(&finds.len()) {
                let finds_with = count_features(&features.words, finds);
                weighted.retain(|(feature, weight)| {
                    *weight < 0.0 || finds_with.get(feature).is_some_and(|&count| count > 1)
                });
            }
            return strongest_words(&features.words, weighted.into_iter(), most);
        }
        let weighted = self
            .layered
            .entries()
            .map(|(feature, weight)| (feature, weight.into()));
        strongest(&features.vocabulary, weighted.collect(), most)
    }

    /// The single words that stand most for the theme. One that only a single find has may be anything.
    pub(super) fn theme_words(&self, words: &RunningWords, finds: &[usize]) -> Vec<u32> {
        let mut finds_with = count_features(words, finds);
        finds_with.retain(|&feature, _| (feature as usize) < words.words());
        // A name can weigh as much as a word of the theme, but few finds share it.
        let weight = |word: u32| self.unit_weight(words, word).word * finds_with[&word] as f32;
        let fewest = finds.len().min(2).max(finds.len() / 5);
        let recurring = finds_with.iter().filter(|&(_, &count)| count >= fewest);
        let mut best: Vec<u32> = recurring.map(|(&word, _)| word).collect();
        // What is used like "her" or "the" is no lead.
        best.retain(|&word| {
            3 * words.list.documents_with[word as usize] as usize <= words.documents()
        });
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

/// How many of the documents have each word and pair.
fn count_features(words: &RunningWords, documents: &[usize]) -> HashMap<u32, usize> {
    let mut documents_with = HashMap::default();
    for &document in documents {
        for feature in words.features_in(document, 0..words.units(document).len()) {
            *documents_with.entry(feature).or_default() += 1;
        }
    }
    documents_with
}
