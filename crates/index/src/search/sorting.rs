//! A search's matches one by one: in the order of the words beside them, and by their own spelling.

use std::ops::Range;
use std::str::FromStr;

use foldhash::HashMap;
use oldbailey_corpus::UnknownName;
use rayon::prelude::*;

use super::concordance::Concordance;
use super::results::Search;
use crate::error::Error;

/// How many neighbouring words decide the order.
const SORTED_WORDS: usize = 3;

/// Which neighbours of a match to sort by, starting from the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The words before it.
    Left,
    /// The words after it.
    Right,
}

impl FromStr for Side {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.trim().to_lowercase().as_str() {
            "left" => Ok(Self::Left),
            "right" => Ok(Self::Right),
            _ => Err(UnknownName::new(name, "left or right")),
        }
    }
}

/// One match of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The position of its document.
    pub position: usize,
    tokens: Range<u32>,
    /// The alphabetical ranks of its neighbours. A paragraph's end comes before any word.
    neighbours: [u32; SORTED_WORDS],
}

/// One way in which a query's words are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// The words, in lower case.
    pub words: String,
    /// How many matches are written so.
    pub matches: usize,
}

impl Search {
    /// Every match, in the alphabetical order of the words on one side, and then in the collection's.
    /// Marks are passed over, and a paragraph's end is not crossed.
    pub fn sorted_matches(&self, side: Side) -> Result<Vec<Match>, Error> {
        let dictionary = self.collection.dictionary();
        let ranks = dictionary.ranks();
        let rank_first = |tokens: &mut dyn Iterator<Item = &u32>| {
            let mut neighbours = [0; SORTED_WORDS];
            let words = tokens.filter(|&&token| dictionary.is_word(token));
            for (neighbour, &word) in neighbours.iter_mut().zip(words) {
                *neighbour = ranks.get(word as usize).map_or(u32::MAX, |rank| rank + 1);
            }
            neighbours
        };
        let matches_in = |&position: &usize| {
            let mut runs = Vec::new();
            let Some(document) = self.find_runs(position, &mut runs)? else {
                return Ok(Vec::new());
            };
            let mut matches = Vec::with_capacity(runs.len());
            for run in runs {
                let before = &document.tokens[document.start_of_paragraph(run.start)..run.start];
                let after = &document.tokens[run.end..document.end_of_paragraph(run.start)];
                matches.push(Match {
                    position,
                    tokens: run.start as u32..run.end as u32,
                    neighbours: match side {
                        Side::Left => rank_first(&mut before.iter().rev()),
                        Side::Right => rank_first(&mut after.iter()),
                    },
                });
            }
            Ok(matches)
        };
        let found: Result<Vec<_>, Error> = self.documents().par_iter().map(matches_in).collect();
        let mut matches = found?.concat();
        matches.par_sort_unstable_by_key(|it| (it.neighbours, it.position, it.tokens.start));
        Ok(matches)
    }

    /// The bytes of a match in its document's `text`.
    pub fn span(&self, found: &Match, text: &str) -> Result<Range<usize>, Error> {
        let run = found.tokens.start as usize..found.tokens.end as usize;
        let document = self.collection.analysed(found.position)?;
        let spans = document.offsets(text, std::slice::from_ref(&run));
        Ok(spans.into_iter().next().unwrap_or_default())
    }

    /// A [`concordance`](Self::concordance) of one match alone.
    pub fn line(&self, found: &Match, width: usize) -> Result<Concordance, Error> {
        let text = self.collection.text(found.position)?;
        let span = self.span(found, &text)?;
        let document = self.collection.details(found.position)?;
        Ok(Concordance::new(
            document,
            &text,
            std::slice::from_ref(&span),
            width,
        ))
    }

    /// The `most` commonest ways in which the matches are written.
    pub fn forms(&self, most: usize) -> Result<Vec<Form>, Error> {
        type Tally = HashMap<Vec<u32>, usize>;
        let add_document = |mut tally: Tally, &position: &usize| {
            let mut runs = Vec::new();
            if let Some(document) = self.find_runs(position, &mut runs)? {
                for tokens in runs.into_iter().map(|run| &document.tokens[run]) {
                    match tally.get_mut(tokens) {
                        Some(matches) => *matches += 1,
                        None => _ = tally.insert(tokens.to_vec(), 1),
                    }
                }
            }
            Ok(tally)
        };
        let documents = self.documents().par_iter();
        let tallies: Result<Vec<Tally>, Error> =
            documents.try_fold(Tally::default, add_document).collect();

        let mut by_words: HashMap<String, usize> = HashMap::default();
        for (tokens, matches) in tallies?.into_iter().flatten() {
            *by_words.entry(self.in_words(&tokens)).or_default() += matches;
        }
        let form = |(words, matches)| Form { words, matches };
        let mut forms: Vec<Form> = by_words.into_iter().map(form).collect();
        forms.sort_unstable_by(|a, b| b.matches.cmp(&a.matches).then(a.words.cmp(&b.words)));
        forms.truncate(most);
        Ok(forms)
    }

    /// A hyphen or an apostrophe is part of a spelling, and other marks between words are not.
    fn in_words(&self, tokens: &[u32]) -> String {
        let dictionary = self.collection.dictionary();
        let mut words = String::new();
        let mut gap = "";
        for &token in tokens
            .iter()
            .filter(|&&it| (it as usize) < dictionary.len())
        {
            let spelling = dictionary.spelling(token);
            if dictionary.is_word(token) || words.is_empty() {
                words.extend([gap, spelling]);
                gap = " ";
            } else if matches!(spelling, "-" | "'") {
                gap = spelling;
            }
        }
        words
    }
}
