//! A vocabulary as model files hold it.
//!
//! These types are frozen: their fields, and the order of those, are a file format. They are
//! converted to and from the live types, which are free to change.

use std::sync::OnceLock;

use serde::{Deserialize, Deserializer, Serialize};

use crate::layers::LAYERS;
use crate::lexicon::Lexicon;
use crate::term::Term;
use crate::vocabulary::Entry;
use crate::{Analyser, Recipe, Vocabulary};

/// A [`Vocabulary`], without its analyser's settings.
#[derive(Serialize, Deserialize)]
pub struct VocabularyV1 {
    recipe: RecipeV1,
    texts: u32,
    /// Each word, followed by a line feed.
    #[serde(deserialize_with = "copy_of_borrowed")]
    words: String,
    texts_with_word: Vec<u32>,
    features: Vec<FeatureV1>,
}

#[derive(Serialize, Deserialize)]
enum RecipeV1 {
    ContentWords,
    ContentPairs,
    KeyWords(usize),
    KeyPairs(usize),
    WordCounts,
    Layered,
    LightLayered,
}

#[derive(Serialize, Deserialize)]
struct FeatureV1 {
    /// From the highest bits: the layer in 2, the first word in 31, and the second in 31. All ones
    /// stand for no second word.
    term: u64,
    emphasis: f32,
}

/// Asked for a `String`, a decoder may set aside as much memory as a damaged file claims.
fn copy_of_borrowed<'de, D: Deserializer<'de>>(decoder: D) -> Result<String, D::Error> {
    <&str>::deserialize(decoder).map(String::from)
}

const WORD_BITS: u32 = 31;
const NO_WORD: u64 = (1 << WORD_BITS) - 1;

impl VocabularyV1 {
    /// The stored form.
    pub fn store(live: &Vocabulary) -> Self {
        let feature = |entry: &Entry| {
            let (first, second) = entry.term.words();
            let high = (entry.term.layer() as u64) << WORD_BITS | u64::from(first);
            FeatureV1 {
                term: high << WORD_BITS | second.map_or(NO_WORD, u64::from),
                emphasis: entry.emphasis,
            }
        };
        Self {
            recipe: match live.recipe {
                Recipe::ContentWords => RecipeV1::ContentWords,
                Recipe::ContentPairs => RecipeV1::ContentPairs,
                Recipe::KeyWords(count) => RecipeV1::KeyWords(count),
                Recipe::KeyPairs(count) => RecipeV1::KeyPairs(count),
                Recipe::WordCounts => RecipeV1::WordCounts,
                Recipe::Layered => RecipeV1::Layered,
                Recipe::LightLayered => RecipeV1::LightLayered,
            },
            texts: live.texts,
            words: live.lexicon.words().flat_map(|word| [word, "\n"]).collect(),
            texts_with_word: live.texts_with_word.clone(),
            features: live.features.iter().map(feature).collect(),
        }
    }

    /// The live form, unless the parts disagree with each other.
    pub fn restore(self, analyser: Analyser) -> Option<Vocabulary> {
        let lexicon: Lexicon = self.words.split_terminator('\n').collect();
        let known = |word: u64| (word < lexicon.len() as u64).then_some(word as u32);
        let mut features = Vec::with_capacity(self.features.len());
        for FeatureV1 { term, emphasis } in self.features {
            let layer = (term >> (2 * WORD_BITS)) as usize;
            if layer >= LAYERS || !emphasis.is_finite() {
                return None;
            }
            let first = known(term >> WORD_BITS & NO_WORD)?;
            let term = match term & NO_WORD {
                NO_WORD => Term::word(layer, first),
                second => Term::pair(layer, first, known(second)?),
            };
            features.push(Entry { term, emphasis });
        }
        Some(Vocabulary {
            analyser,
            recipe: match self.recipe {
                RecipeV1::ContentWords => Recipe::ContentWords,
                RecipeV1::ContentPairs => Recipe::ContentPairs,
                RecipeV1::KeyWords(count) => Recipe::KeyWords(count),
                RecipeV1::KeyPairs(count) => Recipe::KeyPairs(count),
                RecipeV1::WordCounts => Recipe::WordCounts,
                RecipeV1::Layered => Recipe::Layered,
                RecipeV1::LightLayered => Recipe::LightLayered,
            },
            texts: self.texts,
            lexicon,
            texts_with_word: self.texts_with_word,
            features,
            index: OnceLock::new(),
        })
    }
}
