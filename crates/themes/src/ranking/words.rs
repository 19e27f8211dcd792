//! A collection as running words, for scoring any stretch of any document.
//!
//! Each word of each document is stored as one *unit*: the pair that it ends, if the collection has
//! that pair often enough, or else the word by itself. A unit's weight is that of its word plus that
//! of its pair, so a passage's score is a sum over its units, and passages need no rows of their own.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;
use oldbailey_features::{Row, Tokens, is_word};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::units::{Unit, UnitWriter, feature_of};

/// A pair that is rarer than this could teach next to nothing.
const FEWEST_PAIRS: u32 = 3;
const DOCUMENTS_PER_BLOCK: usize = 1024;

/// The words and pairs of a collection. As features, the words come first, and then the pairs; each
/// from the commonest.
#[derive(Serialize, Deserialize)]
pub(super) struct WordList {
    /// Each word, followed by a line feed.
    spellings: String,
    /// By word: how many documents have it.
    pub documents_with: Vec<u32>,
    /// By feature: how often it occurs.
    pub counts: Vec<u32>,
    /// By pair.
    pub first_words: Vec<u32>,
    pub second_words: Vec<u32>,
    /// By document: how many words it has.
    lengths: Vec<u32>,
}

pub(super) struct RunningWords {
    pub list: WordList,
    blocks: Vec<Vec<u8>>,
    /// By document: where its units are in its block.
    places: Vec<Range<usize>>,
    /// By word, and one more: where its spelling starts.
    spelling_starts: Vec<usize>,
    pub total: usize,
    pub median_length: usize,
}

impl RunningWords {
    pub(super) fn new(list: WordList, blocks: Vec<Vec<u8>>) -> Self {
        let mut places = Vec::with_capacity(list.lengths.len());
        for lengths in list.lengths.chunks(DOCUMENTS_PER_BLOCK) {
            let mut start = 0;
            for &length in lengths {
                places.push(start..start + length as usize);
                start += length as usize;
            }
        }
        let ends = list.spellings.match_indices('\n').map(|(end, _)| end + 1);
        let mut lengths = list.lengths.clone();
        lengths.sort_unstable();
        Self {
            median_length: lengths.get(lengths.len() / 2).map_or(0, |&it| it as usize),
            spelling_starts: std::iter::once(0).chain(ends).collect(),
            total: list.lengths.iter().map(|&it| it as usize).sum(),
            list,
            blocks,
            places,
        }
    }

    pub(super) fn documents(&self) -> usize {
        self.places.len()
    }

    pub(super) fn words(&self) -> usize {
        self.list.documents_with.len()
    }

    pub(super) fn features(&self) -> usize {
        self.list.counts.len()
    }

    pub(super) fn units(&self, document: usize) -> &[Unit] {
        let block = &self.blocks[document / DOCUMENTS_PER_BLOCK];
        &block.as_chunks().0[self.places[document].clone()]
    }

    /// The first and second word of each pair.
    pub(super) fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let pairs = self.list.first_words.iter().zip(&self.list.second_words);
        pairs.map(|(&first, &second)| [first as usize, second as usize])
    }

    /// The distinct words and pairs at these places of a document, in order of number.
    pub(super) fn features_in(&self, document: usize, places: Range<usize>) -> Vec<u32> {
        let mut features = Vec::with_capacity(2 * places.len());
        for &unit in &self.units(document)[places] {
            let feature = feature_of(unit);
            features.extend([feature, self.word_of(feature)]);
        }
        features.sort_unstable();
        features.dedup();
        features
    }

    /// The same, without the pairs.
    pub(super) fn words_in(&self, document: usize, places: Range<usize>) -> Vec<u32> {
        let mut features = self.features_in(document, places);
        features.retain(|&feature| (feature as usize) < self.words());
        features
    }

    /// The word that a feature is, or that it ends with.
    #[inline]
    pub(super) fn word_of(&self, unit: u32) -> u32 {
        match (unit as usize).checked_sub(self.words()) {
            Some(pair) => self.list.second_words[pair],
            None => unit,
        }
    }

    pub(super) fn spelling(&self, word: u32) -> &str {
        let word = word as usize;
        &self.list.spellings[self.spelling_starts[word]..self.spelling_starts[word + 1] - 1]
    }

    /// A word, or two with a space between them.
    pub(super) fn name(&self, feature: u32) -> String {
        let last = self.spelling(self.word_of(feature));
        match (feature as usize).checked_sub(self.words()) {
            Some(pair) => format!("{} {last}", self.spelling(self.list.first_words[pair])),
            None => last.to_owned(),
        }
    }
}

/// A collection's words, without its marks, numbered from the commonest.
pub(super) struct NumberedWords {
    list: WordList,
    documents: Vec<Vec<u32>>,
}

impl NumberedWords {
    pub(super) fn new(tokens: &Tokens) -> Self {
        const MARK: u32 = u32::MAX;
        let lexicon = tokens.lexicon();
        let mut counts = vec![0_u32; lexicon.len()];
        let mut documents_with = vec![0_u32; lexicon.len()];
        let mut last_document = vec![usize::MAX; lexicon.len()];
        for document in 0..tokens.len() {
            for token in tokens.numbers(document).iter().map(|&it| it as usize) {
                counts[token] = counts[token].saturating_add(1);
                documents_with[token] += u32::from(last_document[token] != document);
                last_document[token] = document;
            }
        }

        let is_word = |&token: &usize| is_word(lexicon.word(token as u32));
        let mut words: Vec<usize> = (0..lexicon.len()).filter(is_word).collect();
        words.sort_by_key(|&token| Reverse(counts[token]));
        let mut numbers = vec![MARK; lexicon.len()];
        for (number, &token) in (0..).zip(&words) {
            numbers[token] = number;
        }
        let renumber = |document: usize| -> Vec<u32> {
            let mut words: Vec<u32> = tokens
                .numbers(document)
                .iter()
                .map(|&it| numbers[it as usize])
                .collect();
            words.retain(|&word| word != MARK);
            words.shrink_to_fit();
            words
        };
        let documents: Vec<Vec<u32>> = (0..tokens.len()).into_par_iter().map(renumber).collect();
        let list = WordList {
            spellings: words
                .iter()
                .flat_map(|&it| [lexicon.word(it as u32), "\n"])
                .collect(),
            documents_with: words.iter().map(|&it| documents_with[it]).collect(),
            counts: words.iter().map(|&it| counts[it]).collect(),
            first_words: Vec::new(),
            second_words: Vec::new(),
            lengths: documents.iter().map(|it| it.len() as u32).collect(),
        };
        Self { list, documents }
    }

    /// Each document's words by tf-idf, at unit length.
    pub(super) fn rows(&self) -> Vec<Row> {
        let documents = self.documents.len() as f32;
        let rarity = |&with: &u32| ((documents + 1.0) / (with as f32 + 1.0)).ln() + 1.0;
        let rarities: Vec<f32> = self.list.documents_with.iter().map(rarity).collect();
        let row = |counts: &mut Vec<u32>, words: &Vec<u32>| {
            let mut features = Vec::new();
            for &word in words {
                if counts[word as usize] == 0 {
                    features.push(word);
                }
                counts[word as usize] += 1;
            }
            let value = |&word: &u32| {
                let count = std::mem::take(&mut counts[word as usize]) as f32;
                (1.0 + count.ln()) * rarities[word as usize]
            };
            let mut values: Box<[f32]> = features.iter().map(value).collect();
            let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
            for value in &mut values {
                *value /= length;
            }
            let features = features.into();
            Row { features, values }
        };
        let documents = self.documents.par_iter().with_min_len(DOCUMENTS_PER_BLOCK);
        documents
            .map_init(|| vec![0; rarities.len()], row)
            .collect()
    }

    /// The list of words and pairs, and the blocks of units, as [`RunningWords::new`] takes them.
    pub(super) fn into_units(self) -> (WordList, Vec<Vec<u8>>) {
        let Self {
            mut list,
            documents,
        } = self;
        let mut units = HashMap::default();
        for (pair, count) in common_pairs(&documents, &list.counts) {
            units.insert(pair, list.counts.len() as u32);
            list.counts.push(count);
            list.first_words.push(pair[0]);
            list.second_words.push(pair[1]);
        }
        let pack = |documents: Vec<Vec<u32>>| {
            let words: usize = documents.iter().map(Vec::len).sum();
            let mut block = Vec::with_capacity(words * size_of::<Unit>());
            let mut writer = UnitWriter::new(list.documents_with.len());
            for words in documents {
                let feature = |pair: &[u32; 2]| *units.get(pair).unwrap_or(&pair[1]);
                let features = words
                    .first()
                    .copied()
                    .into_iter()
                    .chain(words.array_windows().map(feature));
                writer.write(&words, &Vec::from_iter(features), &mut block);
            }
            block
        };
        let blocks = documents
            .into_par_iter()
            .chunks(DOCUMENTS_PER_BLOCK)
            .map(pack);
        let blocks = blocks.collect();
        (list, blocks)
    }
}

/// The pairs that are common enough, with their counts, commonest first.
fn common_pairs(documents: &[Vec<u32>], counts: &[u32]) -> Vec<([u32; 2], u32)> {
    // Each thread counts its own share of the pairs, so that no tables need to be merged.
    let shares = rayon::current_num_threads().min(8).next_power_of_two() as u32;
    let common_words = counts.partition_point(|&count| count >= FEWEST_PAIRS) as u32;
    let count_share = |share: u32| {
        let mut counts: HashMap<[u32; 2], u32> = HashMap::default();
        for &pair in documents.iter().flat_map(|words| words.array_windows()) {
            let [first, second] = pair;
            if (first ^ second) & (shares - 1) == share && first.max(second) < common_words {
                *counts.entry(pair).or_default() += 1;
            }
        }
        counts
            .into_iter()
            .filter(|&(_, count)| count >= FEWEST_PAIRS)
    };
    let mut pairs: Vec<_> = (0..shares)
        .into_par_iter()
        .flat_map_iter(count_share)
        .collect();
    pairs.par_sort_unstable_by_key(|&(pair, count)| (Reverse(count), pair));
    pairs
}
