//! Applying a recipe: from one text's tokens to its terms and their values.

use crate::bag::Bag;
use crate::layers::{self, LAYERS};
use crate::recipe::Recipe;
use crate::term::Term;
use crate::tokeniser::NumberedText;
use crate::tokens::Tokens;
use crate::words::{Kind, Word};

/// The [`tf_idf`](crate::tf_idf) of this many occurrences, over that of one.
fn repeats(occurrences: u32) -> f64 {
    (f64::from(occurrences) + 1.0).log2()
}

/// What a vocabulary knows about the tokens of some texts, indexed by token.
pub(crate) struct Glossary<'a> {
    pub(crate) tokens: &'a Tokens,
    /// Whether the vocabulary was made from these very texts.
    pub(crate) is_own: bool,
    pub(crate) words: Vec<Word>,
    /// The words' ids again, packed so that they stay in the cache.
    pub(crate) ids: Vec<u32>,
    /// For recipes that rank words: the [`tf_idf`](crate::tf_idf) of one occurrence, if it can be a key word.
    pub(crate) rarity: Vec<Option<f64>>,
}

impl Glossary<'_> {
    #[inline(always)]
    fn single(&self, token: u32) -> Term {
        Term::word(0, self.ids[token as usize])
    }

    #[inline(always)]
    fn pair(&self, first: u32, second: u32) -> Term {
        Term::pair(0, self.ids[first as usize], self.ids[second as usize])
    }
}

#[derive(Clone, Copy, Default)]
struct KeyWord {
    weight: f64,
    token: u32,
}

/// Applies a recipe to one text after another, reusing its buffers.
pub(crate) struct Extractor<'a> {
    recipe: Recipe,
    glossary: &'a Glossary<'a>,
    pub(crate) bag: Bag,
    /// Where each layer's terms end in the bag.
    pub(crate) layer_ends: [u32; LAYERS],
    /// The tokens of the text in hand, once each.
    distinct: Vec<u32>,
    /// By token; all zero between texts.
    occurrences: Vec<u32>,
    key_words: Vec<KeyWord>,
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
            distinct: Vec::new(),
            occurrences: vec![0; glossary.words.len()],
            key_words: Vec::new(),
            repeats: std::array::from_fn(|occurrences| repeats(occurrences as u32)),
        }
    }

    /// Fills the bag from the one of [`Recipe::texts`] at this place.
    pub(crate) fn extract(&mut self, place: usize) {
        let text = &self.recipe.texts(self.glossary.tokens)[place];
        let words = &self.glossary.words;
        self.bag.clear();
        match self.recipe {
            Recipe::Layered => {
                self.layer_ends = layers::extract(text, words, Kind::Stop, &mut self.bag)
            }
            Recipe::LightLayered => {
                self.layer_ends = layers::extract(text, words, Kind::Number, &mut self.bag)
            }
            Recipe::ContentWords => self.add_content_words(text),
            Recipe::WordCounts => self.add_word_counts(text),
            Recipe::ContentPairs => self.add_pairs(text),
            Recipe::KeyWords(count) => {
                let key_words = self.key_words(text, place, count);
                self.add_key_words(&key_words);
            }
            Recipe::KeyPairs(count) => {
                let key_words = self.key_words(text, place, count);
                self.add_key_pairs(text, &key_words);
            }
        }
    }

    fn add_content_words(&mut self, text: &NumberedText) {
        self.count(text);
        for &token in &self.distinct {
            self.occurrences[token as usize] = 0;
            self.bag.push(self.glossary.single(token), 1.0);
        }
    }

    fn add_word_counts(&mut self, text: &NumberedText) {
        self.count(text);
        for &token in &self.distinct {
            let count = std::mem::take(&mut self.occurrences[token as usize]);
            if self.glossary.words[token as usize].kind != Kind::Mark {
                self.bag.push(self.glossary.single(token), count as f32);
            }
        }
    }

    fn add_pairs(&mut self, text: &NumberedText) {
        self.bag.make_room(text.tokens.len());
        for pair in text.tokens.windows(2) {
            self.bag.add(self.glossary.pair(pair[0], pair[1]), 1.0, 0.0);
        }
    }

    /// Two recipes choose the same key words, so a collection keeps them.
    fn key_words(&mut self, text: &NumberedText, place: usize, count: usize) -> Box<[u32]> {
        let glossary = self.glossary;
        let mut choose = || {
            self.choose_key_words(text, count);
            self.key_words.iter().map(|key| key.token).collect()
        };
        match glossary.tokens.key_words(count).filter(|_| glossary.is_own) {
            Some(kept) => kept[place].get_or_init(choose).clone(),
            None => choose(),
        }
    }

    fn add_key_words(&mut self, key_words: &[u32]) {
        for &token in key_words {
            self.bag.push(self.glossary.single(token), 1.0);
        }
    }

    fn add_key_pairs(&mut self, text: &NumberedText, key_words: &[u32]) {
        self.bag.make_room(text.tokens.len());
        let is_key = &mut self.occurrences[..];
        for &token in key_words {
            is_key[token as usize] = 1;
        }
        for pair in text.tokens.windows(2) {
            if is_key[pair[0] as usize] | is_key[pair[1] as usize] != 0 {
                self.bag.add(self.glossary.pair(pair[0], pair[1]), 1.0, 0.0);
            }
        }
        for &token in key_words {
            is_key[token as usize] = 0;
        }
    }

    /// Fills `distinct` and `occurrences`, with no branch on whether a token is new.
    fn count(&mut self, text: &NumberedText) {
        self.distinct.resize(text.tokens.len(), 0);
        let occurrences = &mut self.occurrences[..];
        let distinct = &mut self.distinct[..];
        let mut found = 0;
        for &token in &text.tokens {
            distinct[found] = token;
            found += usize::from(occurrences[token as usize] == 0);
            occurrences[token as usize] += 1;
        }
        self.distinct.truncate(found);
    }

    /// Fills `key_words` with the `count` words of the text that have the highest tf-idf.
    fn choose_key_words(&mut self, text: &NumberedText, count: usize) {
        self.count(text);
        self.key_words
            .resize(self.distinct.len(), KeyWord::default());
        let mut found = 0;
        // Always writing the word, and moving on only if it can be a key word, avoids a branch.
        for &token in &self.distinct {
            let occurrences = std::mem::take(&mut self.occurrences[token as usize]);
            let rarity = self.glossary.rarity[token as usize];
            let times = self.repeats.get(occurrences as usize).copied();
            let weight = rarity.unwrap_or_default() * times.unwrap_or_else(|| repeats(occurrences));
            self.key_words[found] = KeyWord { weight, token };
            found += usize::from(rarity.is_some());
        }
        self.key_words.truncate(found);
        if count < self.key_words.len() {
            let spelling = |key: &KeyWord| self.glossary.tokens.lexicon.word(key.token);
            self.key_words.select_nth_unstable_by(count, |a, b| {
                b.weight
                    .total_cmp(&a.weight)
                    .then_with(|| spelling(a).cmp(spelling(b)))
            });
            self.key_words.truncate(count);
        }
    }
}
