//! Applying a recipe: from one text's tokens to its terms and their values.

use std::cmp::Reverse;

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
    pair_starts: Vec<u32>,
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
            pair_starts: Vec::new(),
            repeats: std::array::from_fn(|occurrences| repeats(occurrences as u32)),
        }
    }

    /// Fills the bag from the text at this place.
    pub(crate) fn extract(&mut self, place: usize) {
        let text = &self.glossary.tokens.texts_for(self.recipe)[place];
        self.extract_text(text, place);
    }

    /// The same, for a text that has been taken out of its collection.
    pub(crate) fn extract_text(&mut self, text: &NumberedText, place: usize) {
        let mut bag = std::mem::take(&mut self.bag);
        bag.clear();
        if let Some(least) = self.recipe.least_kind_in_pairs() {
            self.layer_ends = layers::extract(text, &self.glossary.words, least, &mut bag);
        } else {
            let again = f32::from(self.recipe.counts_repeats());
            bag.make_room(text.tokens.len());
            self.for_each_occurrence(text, place, |term| bag.add(term, 1.0, again));
        }
        self.bag = bag;
    }

    /// Calls `visit` each time that a term occurs. The layered recipes have more to say than that.
    #[inline(always)]
    pub(crate) fn for_each_occurrence(
        &mut self,
        text: &NumberedText,
        place: usize,
        mut visit: impl FnMut(Term),
    ) {
        let glossary = self.glossary;
        match self.recipe {
            Recipe::Layered | Recipe::LightLayered => unreachable!("layers weigh their terms"),
            Recipe::ContentWords => {
                for &token in &text.tokens {
                    visit(glossary.single(token));
                }
            }
            Recipe::WordCounts => {
                let kinds = glossary.tokens.kinds();
                for &token in &text.tokens {
                    if kinds[token as usize] != Kind::Mark {
                        visit(glossary.single(token));
                    }
                }
            }
            Recipe::ContentPairs => {
                for pair in text.tokens.windows(2) {
                    visit(glossary.pair(pair[0], pair[1]));
                }
            }
            Recipe::KeyWords(count) => {
                for token in self.key_words(text, place, count) {
                    visit(glossary.single(token));
                }
            }
            Recipe::KeyPairs(count) => {
                for &start in self.key_pair_starts(text, place, count) {
                    let start = start as usize;
                    visit(glossary.pair(text.tokens[start], text.tokens[start + 1]));
                }
            }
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

    /// The place of each pair that has a key word in it.
    fn key_pair_starts(&mut self, text: &NumberedText, place: usize, count: usize) -> &[u32] {
        let key_words = self.key_words(text, place, count);
        let is_key = &mut self.occurrences[..];
        for &token in &key_words {
            is_key[token as usize] = 1;
        }
        self.pair_starts.resize(text.tokens.len(), 0);
        let starts = &mut self.pair_starts[..];
        let mut found = 0;
        // Always writing the place, and moving on only if it is wanted, avoids a branch.
        for (start, pair) in text.tokens.windows(2).enumerate() {
            starts[found] = start as u32;
            found += (is_key[pair[0] as usize] | is_key[pair[1] as usize]) as usize;
        }
        for &token in &key_words {
            is_key[token as usize] = 0;
        }
        &starts[..found]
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
            // Spellings are slow to compare, and matter only at the cut, so the weights go first.
            let heaviest_first = |key: &KeyWord| Reverse(key.weight.to_bits());
            let cut = self
                .key_words
                .select_nth_unstable_by_key(count, heaviest_first)
                .1
                .weight;
            self.key_words.retain(|key| key.weight >= cut);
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
