//! The recipes: which terms of a text each one takes, and with what values.

use serde::{Deserialize, Serialize};

use crate::bag::Bag;
use crate::layers::{self, LAYERS};
use crate::term::Term;
use crate::tokens::{Text, Tokens};
use crate::words::{Kind, Word};

/// Which features a text has.
///
/// Content words are words less English stop words and the numerals 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Recipe {
    /// Each content word, once.
    ContentWords,
    /// Each pair of neighbours among the content words, once.
    ContentPairs,
    /// This many content words with the highest [`tf_idf`]; ties go alphabetically.
    KeyWords(usize),
    /// The content pairs that contain one of that many key words.
    KeyPairs(usize),
    /// Every word, with the number of times that it occurs.
    WordCounts,
    /// Words, marks, stems and pairs in three layers, each scaled to a fixed length: the first
    /// paragraph, the opening words fading with position, and the whole text by tf-idf.
    Layered,
    /// The same in two thirds of the memory: after the opening, it pairs only content words.
    LightLayered,
}

impl Recipe {
    pub(crate) fn is_layered(self) -> bool {
        matches!(self, Self::Layered | Self::LightLayered)
    }

    pub(crate) fn ranks_words(self) -> bool {
        matches!(self, Self::KeyWords(_) | Self::KeyPairs(_))
    }
}

/// Turkel's weight for a word: ln(occurrences + 1) · ln(texts / texts with the word).
pub fn tf_idf(occurrences: u32, texts_with_word: u32, texts: u32) -> f64 {
    (f64::from(occurrences) + 1.0).ln() * (f64::from(texts) / f64::from(texts_with_word)).ln()
}

/// The [`tf_idf`] of this many occurrences, over that of one.
fn repeats(occurrences: u32) -> f64 {
    (f64::from(occurrences) + 1.0).log2()
}

/// What a vocabulary knows about the tokens of some texts, indexed by token.
pub(crate) struct Glossary<'a> {
    pub(crate) tokens: &'a Tokens,
    pub(crate) words: Vec<Word>,
    /// The words' kinds again, packed so that they stay in the nearest cache.
    pub(crate) kinds: Vec<Kind>,
    /// For recipes that rank words: the [`tf_idf`] of one occurrence, if it can be a key word.
    pub(crate) rarity: Vec<Option<f64>>,
}

/// Applies a recipe to one text after another, reusing its buffers.
pub(crate) struct Extractor<'a> {
    recipe: Recipe,
    glossary: &'a Glossary<'a>,
    pub(crate) bag: Bag,
    /// Where each layer's terms end in the bag.
    pub(crate) layer_ends: [u32; LAYERS],
    content: Vec<u32>,
    distinct: Vec<u32>,
    /// By token; all zero between texts.
    occurrences: Vec<u32>,
    key_words: Vec<(f64, u32)>,
    /// [`repeats`] for the commonest numbers of occurrences.
    repeats: [f64; 32],
}

impl<'a> Extractor<'a> {
    pub(crate) fn new(recipe: Recipe, glossary: &'a Glossary<'a>) -> Self {
        Self {
            recipe,
            glossary,
            bag: Bag::default(),
            layer_ends: [0; LAYERS],
            content: Vec::new(),
            distinct: Vec::new(),
            occurrences: vec![0; glossary.rarity.len()],
            key_words: Vec::new(),
            repeats: std::array::from_fn(|occurrences| repeats(occurrences as u32)),
        }
    }

    pub(crate) fn extract(&mut self, text: &Text) {
        let words = &self.glossary.words[..];
        let single = |token: u32| Term::word(0, words[token as usize].id);
        let pair = |at: &[u32]| Term::pair(0, words[at[0] as usize].id, words[at[1] as usize].id);
        self.bag.clear();
        match self.recipe {
            Recipe::Layered => {
                self.layer_ends = layers::extract(text, words, Kind::Stop, &mut self.bag)
            }
            Recipe::LightLayered => {
                self.layer_ends = layers::extract(text, words, Kind::Number, &mut self.bag)
            }
            Recipe::WordCounts => {
                self.select(text, |kind| kind != Kind::Mark);
                self.content.iter().for_each(|&token| self.bag.add(single(token), 1.0, 1.0));
            }
            Recipe::ContentWords => {
                self.select(text, Kind::is_content);
                self.content.iter().for_each(|&token| self.bag.add(single(token), 1.0, 0.0));
            }
            Recipe::ContentPairs => {
                self.select(text, Kind::is_content);
                self.content.windows(2).for_each(|at| self.bag.add(pair(at), 1.0, 0.0));
            }
            Recipe::KeyWords(count) => {
                self.select(text, Kind::is_content);
                self.choose_key_words(count);
                self.key_words.iter().for_each(|key| self.bag.add(single(key.1), 1.0, 0.0));
            }
            Recipe::KeyPairs(count) => {
                self.select(text, Kind::is_content);
                self.choose_key_words(count);
                let is_key = &mut self.occurrences;
                self.key_words.iter().for_each(|key| is_key[key.1 as usize] = 1);
                for at in self.content.windows(2) {
                    if is_key[at[0] as usize] | is_key[at[1] as usize] != 0 {
                        self.bag.add(pair(at), 1.0, 0.0);
                    }
                }
                self.key_words.iter().for_each(|key| is_key[key.1 as usize] = 0);
            }
        }
    }

    /// Leaves the wanted tokens in `content`, and makes room for as many terms.
    fn select(&mut self, text: &Text, wanted: impl Fn(Kind) -> bool) {
        self.content.resize(text.tokens.len(), 0);
        // Half of all words are stop words, so a branch here would be mispredicted constantly.
        let (content, kinds, mut kept) = (&mut self.content[..], &self.glossary.kinds[..], 0);
        for &token in &text.tokens {
            content[kept] = token;
            kept += usize::from(wanted(kinds[token as usize]));
        }
        self.content.truncate(kept);
        self.bag.make_room(kept);
    }

    fn choose_key_words(&mut self, count: usize) {
        // The distinct words, found without a branch on whether each is new.
        self.distinct.resize(self.content.len(), 0);
        let (occurrences, distinct, mut found) =
            (&mut self.occurrences[..], &mut self.distinct[..], 0);
        for &token in &self.content {
            distinct[found] = token;
            found += usize::from(occurrences[token as usize] == 0);
            occurrences[token as usize] += 1;
        }
        self.key_words.clear();
        self.key_words.extend(distinct[..found].iter().filter_map(|&token| {
            let occurrences = std::mem::take(&mut occurrences[token as usize]);
            let times = self.repeats.get(occurrences as usize).copied();
            Some((
                self.glossary.rarity[token as usize]?
                    * times.unwrap_or_else(|| repeats(occurrences)),
                token,
            ))
        }));
        if count < self.key_words.len() {
            let spelling = |token| self.glossary.tokens.lexicon.word(token);
            self.key_words.select_nth_unstable_by(count, |a, b| {
                b.0.total_cmp(&a.0).then_with(|| spelling(a.1).cmp(spelling(b.1)))
            });
            self.key_words.truncate(count);
        }
    }
}
