//! A collection's features one by one, each with the texts that have it.
//!
//! Finding each pair of words in one great hash table means waiting for memory every time. Here pairs
//! are sorted by their first word, and each word's are then sorted by the second, just as single
//! words are, with tables small enough to stay in the cache.

use std::ops::Range;

use prefetch_index::prefetch_index;

use crate::extractor::{Extractor, Glossary};
use crate::recipe::Recipe;
use crate::term::Term;
use crate::tokeniser::NumberedText;
use crate::tokens::WordSeen;
use crate::vocabulary::Row;

/// Counts by feature: the same numbers as the texts' [`Row`]s, the other way round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// By feature: where its run of `texts` and `counts` ends.
    pub ends: Vec<usize>,
    /// The texts that have each feature, in rising order.
    pub texts: Vec<u32>,
    /// The feature's value in each of them. It is empty if the recipe's values are all 1.
    pub counts: Vec<u32>,
}

/// One occurrence of a word, or of the second word of a pair.
#[derive(Clone, Copy)]
struct Occurrence {
    word: u32,
    text: u32,
}

impl Columns {
    /// The columns of the terms that at least `fewest_texts` have, and those terms.
    pub(crate) fn of(
        recipe: Recipe,
        glossary: &Glossary<'_>,
        fewest_texts: u32,
    ) -> (Self, Vec<Term>) {
        let mut builder = Builder {
            columns: Self::default(),
            terms: Vec::new(),
            fewest_texts,
            counts_repeats: recipe.counts_repeats(),
            by_word: vec![WordSeen::default(); glossary.words.len()],
            words: vec![0; glossary.words.len() + 1],
        };
        let mut occurrences = AllOccurrences {
            texts: glossary.tokens.texts_for(recipe),
            extractor: Extractor::new(recipe, glossary),
        };
        if recipe.takes_pairs() {
            let (seconds, runs) = occurrences.by_first_word(glossary);
            builder.columns.texts.reserve(seconds.len());
            for (first, run) in (0..).zip(runs) {
                builder.add(&seconds[run], |second| Term::pair(0, first, second));
            }
        } else if recipe == Recipe::ContentWords {
            let distinct = builder.take_counts(glossary.tokens.texts_with());
            builder.add_counted(distinct, occurrences, |word| Term::word(0, word));
        } else {
            builder.add(occurrences, |word| Term::word(0, word));
        }
        (builder.columns, builder.terms)
    }

    /// The row of each of this many texts.
    pub fn to_rows(&self, texts: usize) -> Vec<Row> {
        let mut lengths = vec![0; texts];
        for &text in &self.texts {
            lengths[text as usize] += 1;
        }
        let blank = |&length: &usize| Row {
            features: vec![0; length].into(),
            values: vec![0.0; length].into(),
        };
        let mut rows: Vec<Row> = lengths.iter().map(blank).collect();
        let mut filled = vec![0; texts];
        let mut start = 0;
        for (feature, &end) in (0..).zip(&self.ends) {
            for place in start..end {
                let text = self.texts[place] as usize;
                rows[text].features[filled[text]] = feature;
                rows[text].values[filled[text]] =
                    self.counts.get(place).map_or(1.0, |&it| it as f32);
                filled[text] += 1;
            }
            start = end;
        }
        rows
    }
}

/// Occurrences in order of text, which can be gone through more than once.
trait Occurrences {
    fn for_each(&mut self, visit: impl FnMut(Occurrence));
}

impl Occurrences for &[[u32; 2]] {
    #[inline(always)]
    fn for_each(&mut self, mut visit: impl FnMut(Occurrence)) {
        for &[word, text] in *self {
            visit(Occurrence { word, text });
        }
    }
}

struct AllOccurrences<'a> {
    texts: &'a [NumberedText],
    extractor: Extractor<'a>,
}

impl Occurrences for AllOccurrences<'_> {
    #[inline(always)]
    fn for_each(&mut self, mut visit: impl FnMut(Occurrence)) {
        for (number, text) in self.texts.iter().enumerate() {
            self.extractor.for_each_occurrence(text, number, |term| {
                let (word, text) = (term.words().0, number as u32);
                visit(Occurrence { word, text });
            });
        }
    }
}

impl AllOccurrences<'_> {
    /// The second word and the text of every pair, and where those of each first word lie.
    fn by_first_word(&mut self, glossary: &Glossary<'_>) -> (Vec<[u32; 2]>, Vec<Range<usize>>) {
        // A word starts no more pairs than it has occurrences, which are quicker to count.
        let mut starts = vec![0; glossary.words.len()];
        for text in self.texts {
            for &token in &text.tokens {
                starts[token as usize] += 1;
            }
        }
        let mut total = 0;
        for start in &mut starts {
            let room = *start;
            *start = total;
            total += room;
        }

        // Each word's place moves on as its pairs are filled in, and so finishes at their end.
        let (mut seconds, mut ends) = (vec![[0; 2]; total], starts.clone());
        let (targets, places) = (&mut seconds[..], &mut ends[..]);
        let mut placed = Vec::new();
        for (number, text) in self.texts.iter().enumerate() {
            // Finding all of a text's places before writing to any lets their cache misses overlap.
            placed.resize(placed.len().max(text.tokens.len()), (0, 0));
            let (placed, mut pairs) = (&mut placed[..], 0);
            self.extractor.for_each_occurrence(text, number, |term| {
                let (first, second) = term.words();
                let place = &mut places[first as usize];
                prefetch_index(&*targets, *place);
                placed[pairs] = (*place, second.unwrap_or_default());
                pairs += 1;
                *place += 1;
            });
            for &(place, second) in &placed[..pairs] {
                targets[place] = [second, number as u32];
            }
        }
        let runs = starts.into_iter().zip(ends).map(|(start, end)| start..end);
        (seconds, runs.collect())
    }
}

struct Builder {
    columns: Columns,
    terms: Vec<Term>,
    fewest_texts: u32,
    counts_repeats: bool,
    /// All blank between calls of [`add`](Self::add). While columns are filled in, a word's count of
    /// `texts` starts from where its column does, and so gives the place for each.
    by_word: Vec<WordSeen>,
    /// Starts with the distinct words of the occurrences in hand.
    words: Vec<u32>,
}

impl Builder {
    /// Adds a column for each word of `occurrences`, whose term `term_of` gives.
    fn add(&mut self, mut occurrences: impl Occurrences, term_of: impl Fn(u32) -> Term) {
        let distinct = self.count(&mut occurrences);
        self.add_counted(distinct, occurrences, term_of);
    }

    /// The same, once the texts of each of this many distinct words have been counted.
    fn add_counted(
        &mut self,
        distinct: usize,
        mut occurrences: impl Occurrences,
        term_of: impl Fn(u32) -> Term,
    ) {
        let texts_with = |&word: &u32| self.by_word[word as usize].texts;
        let all_places: u32 = self.words[..distinct].iter().map(texts_with).sum();
        let start = self.columns.texts.len();

        // The words that are dropped come last, so that filling needs no branch to pass them over.
        let (mut kept_end, mut dropped_start) = (0, all_places);
        for &word in &self.words[..distinct] {
            let seen = &mut self.by_word[word as usize];
            let texts = std::mem::take(seen).texts;
            if texts < self.fewest_texts {
                dropped_start -= texts;
                seen.texts = dropped_start;
            } else {
                seen.texts = kept_end;
                kept_end += texts;
                self.columns.ends.push(start + kept_end as usize);
                self.terms.push(term_of(word));
            }
        }

        self.fill(&mut occurrences, all_places as usize);
        self.columns.texts.truncate(start + kept_end as usize);
        self.columns.counts.truncate(start + kept_end as usize);
        for &word in &self.words[..distinct] {
            self.by_word[word as usize] = WordSeen::default();
        }
    }

    /// Counts each word's texts. Returns the number of distinct words.
    fn count(&mut self, occurrences: &mut impl Occurrences) -> usize {
        let (words, by_word) = (&mut self.words[..], &mut self.by_word[..]);
        let mut distinct = 0;
        occurrences.for_each(|Occurrence { word, text }| {
            let seen = &mut by_word[word as usize];
            // Always writing the word, and moving on only if it is new, avoids a branch.
            words[distinct] = word;
            distinct += usize::from(seen.texts == 0);
            seen.see(text);
        });
        distinct
    }

    /// The same, from counts by word that are known already.
    fn take_counts(&mut self, texts_with: &[u32]) -> usize {
        let mut distinct = 0;
        for (word, &texts) in texts_with.iter().enumerate() {
            if texts > 0 {
                self.by_word[word].texts = texts;
                self.words[distinct] = word as u32;
                distinct += 1;
            }
        }
        distinct
    }

    fn fill(&mut self, occurrences: &mut impl Occurrences, places: usize) {
        let Columns { texts, counts, .. } = &mut self.columns;
        let start = texts.len();
        texts.resize(start + places, 0);
        if self.counts_repeats {
            counts.resize(start + places, 0);
        }
        let (texts, counts) = (&mut texts[start..], counts.get_mut(start..));
        let (counts, by_word) = (counts.unwrap_or_default(), &mut self.by_word[..]);
        occurrences.for_each(|Occurrence { word, text }| {
            let seen = &mut by_word[word as usize];
            seen.see(text);
            let place = seen.texts as usize - 1;
            texts[place] = text;
            if let Some(count) = counts.get_mut(place) {
                *count += 1;
            }
        });
    }
}
