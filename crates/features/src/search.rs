//! Finding words again: in a collection, and in one text for highlighting.

use std::ops::Range;

use rayon::prelude::*;

use crate::analyser::{Analyser, Splitter};
use crate::tokens::Tokens;
use crate::words::{Kind, WILDCARD};

/// A word to look for: whole, or as the start of words when written with a `*`.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Pattern {
    word: String,
    is_prefix: bool,
}

impl Pattern {
    fn all_in(query: &str) -> Vec<Self> {
        let mut splitter = Splitter::new(Analyser::default());
        let split = splitter.split(query);
        let pattern = |span: Range<usize>| Self {
            is_prefix: query[span.end..].starts_with(WILDCARD),
            word: split.word(span).into_owned(),
        };
        split
            .spans()
            .map(pattern)
            .filter(|it| Kind::of(&it.word) != Kind::Mark)
            .collect()
    }

    fn matches(&self, token: &str) -> bool {
        if self.is_prefix {
            token.starts_with(&self.word)
        } else {
            token == self.word
        }
    }
}

/// The words of a keyword search. Letter case and marks don't matter, and `drunk*` stands for
/// every word that starts with `drunk`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query(Vec<Pattern>);

/// How well one text answers a [`Query`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    /// The text's index.
    pub text: usize,
    /// Its Okapi BM25 score.
    pub score: f32,
    /// Whether it has all the query's words, not just some.
    pub has_all: bool,
}

impl Query {
    /// Words past this many are ignored.
    pub const MOST_WORDS: usize = u64::BITS as usize;

    /// Reads a query as a user typed it.
    pub fn new(query: &str) -> Self {
        Self(
            Pattern::all_in(query)
                .into_iter()
                .take(Self::MOST_WORDS)
                .collect(),
        )
    }

    /// The texts that have any of the words, best first.
    pub fn search(&self, tokens: &Tokens) -> Vec<Match> {
        const SATURATION: f32 = 1.2;
        const LENGTH_EFFECT: f32 = 0.75;
        // For each token, a bit for each pattern that it matches.
        let bit = |token, (at, pattern): (usize, &Pattern)| u64::from(pattern.matches(token)) << at;
        let bits_of = |token| {
            self.0
                .iter()
                .enumerate()
                .map(|it| bit(token, it))
                .sum::<u64>()
        };
        let bits: Vec<u64> = tokens.lexicon.words().map(bits_of).collect();

        let occurrences = |text: usize| {
            let found = tokens.texts[text]
                .tokens
                .iter()
                .map(|&token| bits[token as usize]);
            let mut found = found.filter(|&bits| bits != 0).peekable();
            found.peek()?;
            let mut counts = vec![0.0_f32; self.0.len()];
            for bits in found {
                counts
                    .iter_mut()
                    .zip(0..)
                    .for_each(|(n, at)| *n += (bits >> at & 1) as f32);
            }
            Some((text, counts))
        };
        let found: Vec<_> = (0..tokens.len())
            .into_par_iter()
            .filter_map(occurrences)
            .collect();

        let texts = tokens.len() as f32;
        let mean_length =
            tokens.texts.iter().map(|it| it.tokens.len()).sum::<usize>() as f32 / texts;
        let rarity = |at: usize| {
            let with_word = found.iter().filter(|(_, counts)| counts[at] > 0.0).count() as f32;
            ((texts + 1.0) / (with_word + 0.5)).ln()
        };
        let rarities: Vec<f32> = (0..self.0.len()).map(rarity).collect();
        let score = |(text, counts): &(usize, Vec<f32>)| {
            let length = tokens.texts[*text].tokens.len() as f32 / mean_length;
            let half = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length);
            let score = counts
                .iter()
                .zip(&rarities)
                .map(|(n, rarity)| rarity * n / (n + half))
                .sum();
            Match {
                text: *text,
                score,
                has_all: counts.iter().all(|&n| n > 0.0),
            }
        };
        let mut matches: Vec<_> = found.iter().map(score).collect();
        matches.sort_by(|a, b| b.score.total_cmp(&a.score));
        matches
    }
}

/// One text, ready to say where words stand in it.
pub struct Passage {
    tokens: Tokens,
    spans: Vec<Range<usize>>,
}

impl Passage {
    /// Tokenises `text`.
    pub fn new(text: &str) -> Self {
        let spans = Splitter::new(Analyser::default())
            .split(text)
            .spans()
            .collect();
        Self {
            tokens: Tokens::on_this_thread(Analyser::default(), &[text]),
            spans,
        }
    }

    /// The bytes of each occurrence of any of the query's words, in order.
    pub fn find_any(&self, query: &Query) -> Vec<Range<usize>> {
        let wanted = |token| query.0.iter().any(|pattern| pattern.matches(token));
        let tokens = self.tokens.of(0).zip(&self.spans);
        tokens
            .filter(|&(token, _)| wanted(token))
            .map(|(_, span)| span.clone())
            .collect()
    }

    /// The bytes of each occurrence of a feature made of words, given by its name.
    pub fn find_phrase(&self, name: &str) -> Vec<Range<usize>> {
        let ids: Option<Vec<_>> = name
            .split(' ')
            .map(|it| self.tokens.lexicon.find(it))
            .collect();
        let Some(ids) = ids else { return Vec::new() };
        let runs = self.tokens.texts[0]
            .tokens
            .windows(ids.len())
            .zip(self.spans.windows(ids.len()));
        runs.filter(|(run, _)| *run == ids)
            .map(|(_, at)| at[0].start..at[at.len() - 1].end)
            .collect()
    }
}
