//! Words and spellings to search for, which none of the finds has had yet.

use foldhash::HashMap;
use oldbailey_index::Speller;

use super::similar::Contexts;
use super::units::{WINDOW, feature_of};
use super::words::RunningWords;

const LEAST_LIKENESS: f32 = 0.2;
/// Only a word's very nearest neighbours mean the same. If the finds have those, it has no more to give.
const NEIGHBOURS: usize = 5;
const MOST_SPELLINGS: usize = 2;
/// "Bet" could be a spelling of "beat", but it is not used like it.
const LEAST_LIKENESS_OF_SPELLINGS: f32 = 0.1;
/// A rare word that looks like one shorter than this may be anything.
const SHORTEST_MISPRINTED: usize = 5;

/// A word must be in this many of the likeliest passages, and this many times as often as chance.
const FEWEST_PASSAGES: usize = 3;
const LEAST_EXCESS: f32 = 10.0;

/// A word that may lead to another side of the theme.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// The word, which no relevant document has.
    pub word: String,
    /// How many documents have it.
    pub documents: usize,
    /// The learned word that it is spelled or used like. There is none for a word that keeps turning
    /// up in the likeliest unread passages.
    pub like: Option<String>,
}

pub(super) struct Suggester<'a> {
    words: &'a RunningWords,
    /// By word: whether a find has it, or it has been suggested.
    is_taken: Vec<bool>,
    suggestions: Vec<Suggestion>,
}

impl<'a> Suggester<'a> {
    pub(super) fn new(words: &'a RunningWords, finds: &[usize]) -> Self {
        let mut is_taken = vec![false; words.words()];
        for &unit in finds.iter().flat_map(|&find| words.units(find)) {
            is_taken[words.word_of(feature_of(unit)) as usize] = true;
        }
        Self {
            words,
            is_taken,
            suggestions: Vec::new(),
        }
    }

    /// Adds the words that are used or spelled like the `seeds`, taking from each seed in turn.
    pub(super) fn add_words_like(&mut self, seeds: &[u32], contexts: &Contexts) {
        let mut lists = Vec::new();
        for (&seed, likeness) in seeds.iter().zip(contexts.likeness(self.words, seeds)) {
            lists.push(self.relatives(seed, &likeness, contexts));
        }
        for turn in 0..NEIGHBOURS + MOST_SPELLINGS {
            for (&seed, list) in seeds.iter().zip(&lists) {
                if let Some(&word) = list.get(turn) {
                    self.add(word, Some(seed));
                }
            }
        }
    }

    /// Adds the words that these passages have far more often than others do, the most marked first.
    pub(super) fn add_words_of(&mut self, passages: &[Vec<u32>]) {
        let mut passages_with: HashMap<u32, usize> = HashMap::default();
        for &word in passages.iter().flatten() {
            *passages_with.entry(word).or_default() += 1;
        }
        let share_of_text = (passages.len() * WINDOW) as f32 / self.words.total as f32;
        let excess = |word: u32| {
            let by_chance = share_of_text * self.words.list.counts[word as usize] as f32;
            passages_with[&word] as f32 / by_chance
        };
        let mut recurring: Vec<u32> = passages_with.keys().copied().collect();
        recurring.retain(|word| passages_with[word] >= FEWEST_PASSAGES);
        recurring.retain(|&word| excess(word) >= LEAST_EXCESS);
        let merit = |word: u32| passages_with[&word] as f32 * excess(word).ln();
        recurring.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)).then(a.cmp(&b)));
        for word in recurring {
            self.add(word, None);
        }
    }

    pub(super) fn into_first(mut self, most: usize) -> Vec<Suggestion> {
        self.suggestions.truncate(most);
        self.suggestions
    }

    /// The words most like one seed, and then its other spellings, commonest first.
    fn relatives(&self, seed: u32, likeness: &[f32], contexts: &Contexts) -> Vec<u32> {
        let is_free = |word: &u32| !self.is_taken[*word as usize];
        let mut neighbours = nearest(seed, likeness, NEIGHBOURS);
        neighbours.retain(is_free);
        // Any place name is rather like "liquor", since both follow "in", but far more like other places.
        let mut relatives = Vec::new();
        for (&word, its_likeness) in neighbours
            .iter()
            .zip(contexts.likeness(self.words, &neighbours))
        {
            if nearest(word, &its_likeness, NEIGHBOURS).contains(&seed) {
                relatives.push(word);
            }
        }

        let spelling = self.words.spelling(seed);
        let speller = Speller::new(spelling);
        let is_same_word = |&word: &u32| {
            if contexts.knows(word) {
                likeness[word as usize] >= LEAST_LIKENESS_OF_SPELLINGS
            } else {
                spelling.chars().count() >= SHORTEST_MISPRINTED
            }
        };
        let others = (0..self.words.words() as u32).filter(is_free);
        let spellings = others.filter(|&word| speller.accepts(self.words.spelling(word)));
        relatives.extend(spellings.filter(is_same_word).take(MOST_SPELLINGS));
        relatives
    }

    fn add(&mut self, word: u32, like: Option<u32>) {
        let spelling = self.words.spelling(word);
        let was_taken = std::mem::replace(&mut self.is_taken[word as usize], true);
        if !was_taken && spelling.starts_with(char::is_alphabetic) {
            self.suggestions.push(Suggestion {
                word: spelling.to_owned(),
                documents: self.words.list.documents_with[word as usize] as usize,
                like: like.map(|seed| self.words.spelling(seed).to_owned()),
            });
        }
    }
}

/// Up to `most` other words that are like `word`, the nearest first.
fn nearest(word: u32, likeness: &[f32], most: usize) -> Vec<u32> {
    let mut others: Vec<u32> = (0..likeness.len() as u32).collect();
    let likeness = |other: u32| likeness[other as usize];
    others.retain(|&other| other != word && likeness(other) >= LEAST_LIKENESS);
    others.sort_by(|&a, &b| likeness(b).total_cmp(&likeness(a)));
    others.truncate(most);
    others
}
