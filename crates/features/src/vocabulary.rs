//! A recipe fitted to a collection: its features, and the rows of any text.

use std::sync::OnceLock;

use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

use crate::Analyser;
use crate::extractor::{Extractor, Glossary};
use crate::frequencies::{DocumentFrequencies, Draft, Share};
use crate::keep::Keep;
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

/// The features that a [`Recipe`] found in a collection, numbered from the commonest.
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
    id: u32,
    emphasis: f32,
}

/// The id of a term that is no feature. It still counts toward its layer's length, so that a
/// text's scores don't depend on whether the vocabulary was made from it.
const DROPPED: u32 = u32::MAX;

impl Vocabulary {
    /// Finds the features of `tokens`, and gives each text's row. Uses no labels.
    pub fn fit(recipe: Recipe, tokens: &Tokens, keep: Keep) -> (Self, Vec<Row>) {
        let _span = tracing::info_span!("features").entered();
        let mut vocabulary = Self::without_features(recipe, tokens);
        let (frequencies, shares) =
            DocumentFrequencies::count(recipe, &vocabulary.glossary(tokens, true));
        let dropped = vocabulary.dropped();
        let mut by_number: Vec<_> = frequencies
            .terms
            .iter()
            .map(|&term| dropped(term))
            .collect();
        for number in frequencies.kept(keep) {
            let term = frequencies.terms[number as usize];
            let emphasis = vocabulary.emphasis(term, frequencies.texts_with[number as usize]);
            by_number[number as usize] = Feature {
                id: vocabulary.len() as u32,
                emphasis,
            };
            vocabulary.features.push(Entry { term, emphasis });
        }
        tracing::debug!(
            ?recipe,
            terms = frequencies.terms.len(),
            kept = vocabulary.len(),
            "counted"
        );
        drop(frequencies);

        let mut rows = Vec::with_capacity(tokens.len());
        for Share { drafts, numbers } in shares {
            let features: Vec<_> = numbers.into_iter().map(|n| by_number[n as usize]).collect();
            let finish = |draft| vocabulary.finish(draft, |term| features[term as usize]);
            rows.par_extend(drafts.into_par_iter().map(finish));
        }
        (vocabulary, rows)
    }

    /// Knows the collection's words and their stems, but has no features yet.
    fn without_features(recipe: Recipe, tokens: &Tokens) -> Self {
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
        let index = self.index.get_or_init(|| self.make_index());
        let tokens = Tokens::on_this_thread(self.analyser, texts);
        let glossary = self.glossary(&tokens, false);
        let mut extractor = Extractor::new(self.recipe, &glossary);
        let dropped = self.dropped();
        let row = |place| {
            extractor.extract(place);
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
        };
        (0..tokens.len()).map(row).collect()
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
        let is_word = |token: &str| token.starts_with(char::is_alphanumeric);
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

    fn emphasis(&self, term: Term, texts_with_term: u32) -> f32 {
        if self.recipe.is_layered() {
            layers::emphasis(term, texts_with_term, self.texts)
        } else {
            1.0
        }
    }

    /// How a term that is no feature is treated: as if one text had it.
    fn dropped(&self) -> impl Fn(Term) -> Feature + use<> {
        let table: [_; LAYERS] = std::array::from_fn(|layer| {
            [Term::word(layer, 0), Term::pair(layer, 0, 0)].map(|term| self.emphasis(term, 1))
        });
        move |term| Feature {
            id: DROPPED,
            emphasis: table[term.layer()][usize::from(term.is_pair())],
        }
    }

    /// `is_own` says that the vocabulary was made from `tokens`, and so numbers them as they do.
    fn glossary<'a>(&self, tokens: &'a Tokens, is_own: bool) -> Glossary<'a> {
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
    fn finish(&self, draft: Draft, feature_of: impl Fn(u32) -> Feature) -> Row {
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
