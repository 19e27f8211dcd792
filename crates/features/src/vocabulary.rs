//! A recipe fitted to a collection: its features, and the rows of any text.

use std::sync::OnceLock;

use foldhash::{HashMap, HashMapExt};

use crate::analyser::{Analyser, is_word};
use crate::extractor::{Extractor, Glossary};
use crate::frequencies::Draft;
use crate::layers::{self, LAYERS};
use crate::lexicon::Lexicon;
use crate::recipe::{Recipe, tf_idf};
use crate::term::Term;
use crate::term_map::TermMap;
use crate::tokens::Tokens;
use crate::words::{Kind, WILDCARD, Word, stem};

/// The sum of a layered row's squared values, if the vocabulary knows all of the text's terms.
pub const LAYERED_SQUARED_LENGTH: f32 = layers::SQUARED_LENGTH;

/// One text's features, each with its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Distinct feature ids, in no particular order.
    pub features: Box<[u32]>,
    /// The value of each.
    pub values: Box<[f32]>,
}

impl Row {
    /// Puts the features in rising order. A solver then goes through its tables in one direction, which
    /// is a quarter quicker, so this pays for a row that will be read many times.
    pub fn sort(&mut self) {
        let entry = |(&id, value): (&u32, &f32)| u64::from(id) << 32 | u64::from(value.to_bits());
        let mut entries: Vec<u64> = self.features.iter().zip(&self.values).map(entry).collect();
        entries.sort_unstable();
        for ((id, value), entry) in self.features.iter_mut().zip(&mut self.values).zip(entries) {
            (*id, *value) = ((entry >> 32) as u32, f32::from_bits(entry as u32));
        }
    }
}

/// The features that a [`Recipe`] found in a collection.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub(crate) analyser: Analyser,
    pub(crate) recipe: Recipe,
    pub(crate) texts: u32,
    pub(crate) lexicon: Lexicon,
    /// By word, for the recipes that rank words.
    pub(crate) texts_with_word: Vec<u32>,
    pub(crate) features: Vec<Entry>,
    /// Only new texts need this, and cross-validation has none.
    pub(crate) index: OnceLock<TermMap<Feature>>,
}

/// What one feature is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) term: Term,
    /// What its value is multiplied by.
    pub(crate) emphasis: f32,
}

/// What a term becomes in a row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Feature {
    pub(crate) id: u32,
    pub(crate) emphasis: f32,
}

/// The id of a term that is no feature. It still counts toward its layer's length, so that a
/// text's scores don't depend on whether the vocabulary was made from it.
const DROPPED: u32 = u32::MAX;

impl Vocabulary {
    /// Knows the collection's words and their stems, but has no features yet.
    pub(crate) fn without_features(recipe: Recipe, tokens: &Tokens) -> Self {
        let mut vocabulary = Self {
            analyser: Analyser::default(),
            recipe,
            texts: tokens.len() as u32,
            lexicon: tokens.lexicon.clone(),
            texts_with_word: if recipe.ranks_words() {
                tokens.texts_with().to_vec()
            } else {
                Vec::new()
            },
            features: Vec::new(),
            index: OnceLock::new(),
        };
        if recipe.is_layered() {
            let mut buffer = String::new();
            for word in tokens.lexicon.words() {
                if stem(word, &mut buffer) {
                    vocabulary.lexicon.intern(&buffer);
                }
            }
        }
        vocabulary
    }

    /// The rows of new texts, made on this thread. Terms that are not features are dropped.
    pub fn rows<S: AsRef<str>>(&self, texts: &[S]) -> Vec<Row> {
        let tokens = Tokens::on_this_thread(self.analyser, texts);
        let glossary = self.glossary(&tokens, false);
        let mut extractor = Extractor::new(self.recipe, &glossary);
        let dropped = self.dropped();
        let row = |place| {
            extractor.extract(place);
            self.look_up(&extractor, &dropped)
        };
        (0..tokens.len()).map(row).collect()
    }

    /// The row of the text that is in the extractor's bag.
    pub(crate) fn look_up(
        &self,
        extractor: &Extractor<'_>,
        dropped: impl Fn(Term) -> Feature,
    ) -> Row {
        let index = self.index.get_or_init(|| self.make_index());
        let bag = &extractor.bag;
        index.fetch(&bag.terms);
        let draft = Draft {
            terms: (0..bag.terms.len() as u32).collect(),
            values: bag.values.clone(),
            layer_ends: extractor.layer_ends,
        };
        self.finish(draft, |place| {
            let term = bag.terms[place as usize];
            index.get(term).unwrap_or_else(|| dropped(term))
        })
    }

    /// Takes in the features that `other` found in further texts, and returns the id that each has here.
    ///
    /// # Panics
    /// Unless both have the same recipe, and that does not [need all texts](Recipe::needs_all_texts).
    pub fn absorb(&mut self, other: &Self) -> Vec<u32> {
        assert!(self.recipe == other.recipe && !self.recipe.needs_all_texts());
        let mut index = self.index.take().unwrap_or_else(|| self.make_index());
        let words = other.lexicon.words().map(|word| self.lexicon.intern(word));
        let words: Vec<u32> = words.collect();
        let mut ids = Vec::with_capacity(other.len());
        for &Entry { term, emphasis } in &other.features {
            let term = match term.words() {
                (first, None) => Term::word(0, words[first as usize]),
                (first, Some(second)) => {
                    Term::pair(0, words[first as usize], words[second as usize])
                }
            };
            let feature = index.get_or_insert(term, || {
                let id = self.features.len() as u32;
                self.features.push(Entry { term, emphasis });
                Feature { id, emphasis }
            });
            ids.push(feature.id);
        }
        self.texts += other.texts;
        self.index = index.into();
        ids
    }

    /// The number of features.
    pub fn len(&self) -> usize {
        self.features.len()
    }

    /// Whether there are no features.
    pub fn is_empty(&self) -> bool {
        self.features.is_empty()
    }

    /// A feature as people read it: `watch`, `gold watch`, the stem `burg*`, or the number
    /// shape `##s*`. The same words in different layers have the same name.
    pub fn name(&self, feature: u32) -> String {
        self.spelling(feature).collect::<Vec<_>>().join(" ")
    }

    /// Whether a feature is made of words alone, with no mark, stem or number shape.
    pub fn is_words(&self, feature: u32) -> bool {
        self.spelling(feature)
            .all(|token| is_word(token) && !token.ends_with(WILDCARD))
    }

    /// Whether a row has any feature that [is made of words](Self::is_words).
    pub fn has_word(&self, row: &Row) -> bool {
        row.features.iter().any(|&feature| self.is_words(feature))
    }

    /// Adds up the weights of features that have the same name, under the first of them.
    pub fn merge_layers(&self, weighted: impl IntoIterator<Item = (u32, f64)>) -> Vec<(u32, f64)> {
        let weighted = weighted.into_iter();
        let mut places = HashMap::with_capacity(weighted.size_hint().0);
        let mut merged = Vec::new();
        for (feature, weight) in weighted {
            let words = self.features[feature as usize].term.words();
            let place = *places.entry(words).or_insert(merged.len());
            if place == merged.len() {
                merged.push((feature, 0.0));
            }
            let (_, total) = &mut merged[place];
            *total += weight;
        }
        merged
    }

    /// How the vocabulary cuts new texts into words.
    pub fn analyser(&self) -> Analyser {
        self.analyser
    }

    fn make_index(&self) -> TermMap<Feature> {
        let mut index = TermMap::with_capacity(self.len());
        for (&Entry { term, emphasis }, id) in self.features.iter().zip(0..) {
            index.get_or_insert(term, || Feature { id, emphasis });
        }
        index
    }

    fn spelling(&self, feature: u32) -> impl Iterator<Item = &str> {
        let (first, second) = self.features[feature as usize].term.words();
        [first]
            .into_iter()
            .chain(second)
            .map(|word| self.lexicon.word(word))
    }

    pub(crate) fn emphasis(&self, term: Term, texts_with_term: u32) -> f32 {
        if self.recipe.is_layered() {
            layers::emphasis(term, texts_with_term, self.texts)
        } else {
            1.0
        }
    }

    /// How a term that is no feature is treated: as if one text had it.
    pub(crate) fn dropped(&self) -> impl Fn(Term) -> Feature + use<> {
        let table: [_; LAYERS] = std::array::from_fn(|layer| {
            [Term::word(layer, 0), Term::pair(layer, 0, 0)].map(|term| self.emphasis(term, 1))
        });
        move |term| Feature {
            id: DROPPED,
            emphasis: table[term.layer()][usize::from(term.is_pair())],
        }
    }

    /// `is_own` says that the vocabulary was made from `tokens`, and so numbers them as they do.
    pub(crate) fn glossary<'a>(&self, tokens: &'a Tokens, is_own: bool) -> Glossary<'a> {
        // Unknown words need ids too, to be told from each other.
        let mut unknown = Lexicon::default();
        let mut id_of = |word: &str| {
            self.lexicon
                .find(word)
                .unwrap_or_else(|| self.lexicon.len() as u32 + unknown.intern(word))
        };
        let mut buffer = String::new();
        let mut words = Vec::with_capacity(tokens.lexicon.len());
        for (token, (word, &kind)) in tokens.lexicon.words().zip(tokens.kinds()).enumerate() {
            let id = if is_own { token as u32 } else { id_of(word) };
            let has_stem = self.recipe.is_layered() && stem(word, &mut buffer);
            words.push(Word {
                id,
                stem: has_stem.then(|| id_of(&buffer)),
                kind,
            });
        }
        let rarity = |word: &Word| {
            let texts_with_word = *self.texts_with_word.get(word.id as usize)?;
            (word.kind == Kind::Plain).then(|| tf_idf(1, texts_with_word, self.texts))
        };
        let rarity = if self.recipe.ranks_words() {
            words.iter().map(rarity).collect()
        } else {
            vec![]
        };
        Glossary {
            tokens,
            is_own,
            ids: words.iter().map(|word| word.id).collect(),
            words,
            rarity,
        }
    }

    /// Turns a text's terms into its row, in place.
    pub(crate) fn finish(&self, draft: Draft, feature_of: impl Fn(u32) -> Feature) -> Row {
        let Draft {
            mut terms,
            mut values,
            layer_ends,
        } = draft;
        for (term, value) in terms.iter_mut().zip(&mut values) {
            let feature = feature_of(*term);
            *term = feature.id;
            *value *= feature.emphasis;
        }
        if self.recipe.is_layered() {
            layers::normalise(&mut values, layer_ends);
        }
        // Always copying, and moving on only past a kept term, avoids a branch.
        let mut kept = 0;
        for at in 0..terms.len() {
            (terms[kept], values[kept]) = (terms[at], values[at]);
            kept += usize::from(terms[at] != DROPPED);
        }
        terms.truncate(kept);
        values.truncate(kept);
        Row {
            features: terms.into(),
            values: values.into(),
        }
    }
}
