//! What a search has found, and the ways to look at it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::concordance::Concordance;
use super::fields::{Schema, is_on_date};
use super::matcher::Occurrence;
use super::plan::{Clause, Plan};
use super::rows::ChargeRow;
use super::select::Selector;
use crate::collection::Collection;
use crate::error::Error;
use crate::query::{Node, Query};
use crate::store::Analysed;

/// The documents that meet a query. Their matches are found when they are asked for, so a search
/// that matches nearly every word takes no more memory than any other.
pub struct Search {
    pub(super) collection: Collection,
    documents: Vec<usize>,
    clauses: Vec<Arc<Clause>>,
}

/// The charges and people that meet a query, and not only the documents that have them.
pub(crate) struct ChosenRows<'a> {
    selector: Selector<'a>,
    chosen: FixedBitSet,
}

impl<'a> ChosenRows<'a> {
    pub(crate) fn new(collection: &'a Collection, query: &Query) -> Result<Self, Error> {
        let details = collection.all_details()?;
        let named = if needs_details(&query.root) {
            details
        } else {
            &[]
        };
        let plan = match Plan::new(&query.root, collection, &Schema::of(named)) {
            // The query may have chosen these very documents, by leaving out all that have some value.
            Err(Error::Field(_)) => {
                let whole = collection.unnarrowed();
                Plan::new(&query.root, collection, &Schema::of(whole.all_details()?))
            }
            other => other,
        }?;
        let selector = Selector::new(collection, details);
        Ok(Self {
            chosen: selector.select_rows(&plan.root)?,
            selector,
        })
    }

    pub(crate) fn of(&self, position: usize) -> impl Iterator<Item = &ChargeRow<'a>> {
        self.selector.rows_among(&self.chosen, position)
    }
}

/// How well a document answers a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// Its position in the collection.
    pub position: usize,
    /// Its Okapi BM25 score, which is 0 if the query has no words.
    pub score: f32,
}

/// A spelling that a query such as `waistcoat~` has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    /// The word that was asked for.
    pub word: String,
    /// The spelling, in lower case.
    pub spelling: String,
    /// How often it was found.
    pub matches: usize,
}

/// As in `wastcoat (54)`.
impl fmt::Display for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.spelling, self.matches)
    }
}

impl Collection {
    /// Finds the documents that meet the query.
    pub fn search(&self, query: &Query) -> Result<Search, Error> {
        let _span = tracing::info_span!("search").entered();
        if self.is_empty() {
            // There are no fields to check the query against.
            return Ok(Search {
                collection: self.clone(),
                documents: Vec::new(),
                clauses: Vec::new(),
            });
        }
        let details = if needs_details(&query.root) {
            self.all_details()?
        } else {
            &[]
        };
        let plan = Plan::new(&query.root, self, &Schema::of(details))?;
        Ok(Search {
            collection: self.clone(),
            documents: Selector::new(self, details).select(&plan.root)?,
            clauses: plan.wanted_clauses,
        })
    }

    /// The view that has only the documents that meet the query.
    pub fn select(&self, query: &Query) -> Result<Self, Error> {
        if query.is_empty() {
            return Ok(self.clone());
        }
        Ok(self.search(query)?.selection())
    }
}

fn needs_details(node: &Node) -> bool {
    match node {
        Node::All(parts) | Node::Any(parts) => parts.iter().any(needs_details),
        Node::Not(inner) => needs_details(inner),
        Node::Phrase(_) => false,
        Node::Field(condition) => !is_on_date(condition),
    }
}

impl Search {
    /// The positions of the documents that meet the query, in order.
    pub fn documents(&self) -> &[usize] {
        &self.documents
    }

    /// The view that has only those documents.
    pub fn selection(&self) -> Collection {
        self.collection.subset(&self.documents)
    }

    /// The bytes of a document's `text` where the query's words and phrases stand, in order and
    /// without overlaps. The document need not meet the whole query.
    pub fn matches(&self, position: usize, text: &str) -> Result<Vec<Range<usize>>, Error> {
        let mut runs = Vec::new();
        let document = self.find_runs(position, &mut runs)?;
        Ok(document.map_or_else(Vec::new, |it| it.offsets(text, &runs)))
    }

    /// Fills `runs` with the tokens of each match. Returns all the document's, if it may have a match.
    pub(super) fn find_runs(
        &self,
        position: usize,
        runs: &mut Vec<Range<usize>>,
    ) -> Result<Option<Analysed>, Error> {
        let document = self.scan(position, |_, occurrence| runs.push(occurrence.tokens))?;
        // Of matches that overlap, the earliest stays, and then the longest.
        runs.sort_unstable_by_key(|run| (run.start, std::cmp::Reverse(run.end)));
        runs.dedup_by(|later, kept| later.start < kept.end);
        Ok(document)
    }

    /// The same search in every nth of its documents, so that they have about `most_tokens` at most.
    /// It is for looking quickly at a word that is nearly everywhere.
    pub fn thinned(&self, most_tokens: usize) -> Self {
        let lengths = self.documents.iter().map(|&it| self.collection.length(it));
        let mut step = lengths.sum::<usize>().div_ceil(most_tokens).max(1);
        if self.clauses.is_empty() {
            // There are no words to look for, so no document has to be read.
            step = 1;
        }
        Self {
            collection: self.collection.clone(),
            documents: self.documents.iter().copied().step_by(step).collect(),
            clauses: self.clauses.clone(),
        }
    }

    /// A line for each of a document's matches, with up to `width` characters on either side.
    pub fn concordance(&self, position: usize, width: usize) -> Result<Concordance, Error> {
        let text = self.collection.text(position)?;
        let matches = self.matches(position, &text)?;
        Ok(Concordance::new(
            self.collection.details(position)?,
            &text,
            &matches,
            width,
        ))
    }

    /// The documents that meet the query, by their scores and then in order.
    pub fn best_first(&self) -> Result<Vec<Scored>, Error> {
        const SATURATION: f32 = 1.2;
        const LENGTH_EFFECT: f32 = 0.75;

        let count = |&position: &usize| {
            let mut occurrences: BTreeMap<usize, f32> = BTreeMap::new();
            self.scan(position, |clause, _| {
                *occurrences.entry(clause).or_default() += 1.0
            })?;
            Ok(occurrences)
        };
        let counts: Result<Vec<_>, Error> = self.documents.par_iter().map(count).collect();
        let counts = counts?;
        let mut documents_with = vec![0.0_f32; self.clauses.len()];
        for &clause in counts.iter().flat_map(BTreeMap::keys) {
            documents_with[clause] += 1.0;
        }

        let length_of = |position| f64::from(self.collection.entry(position).tokens);
        let documents = self.collection.len() as f32;
        let all_tokens: f64 = (0..self.collection.len()).map(length_of).sum();
        let mean_length = all_tokens / f64::from(documents);
        let mut scored = Vec::with_capacity(counts.len());
        for (&position, occurrences) in self.documents.iter().zip(counts) {
            let length = (length_of(position) / mean_length) as f32;
            let half_saturated = SATURATION * (1.0 - LENGTH_EFFECT + LENGTH_EFFECT * length);
            let mut score = 0.0;
            for (clause, count) in occurrences {
                let rarity = ((documents + 1.0) / (documents_with[clause] + 0.5)).ln();
                score += rarity * count / (count + half_saturated);
            }
            scored.push(Scored { position, score });
        }
        scored.sort_by(|a, b| b.score.total_cmp(&a.score));
        Ok(scored)
    }

    /// The spellings that words with a `~` have matched: by word, and then commonest first.
    pub fn spellings(&self) -> Result<Vec<Spelling>, Error> {
        let mut slots = self.clauses.iter().flat_map(|clause| &clause.matcher.slots);
        if slots.all(|slot| slot.spellings_of.is_none()) {
            return Ok(Vec::new());
        }
        let found: Result<Vec<_>, Error> = self
            .documents
            .par_iter()
            .map(|&position| self.spellings_in(position))
            .collect();
        let mut counts = BTreeMap::new();
        for word_and_spelling in found?.into_iter().flatten() {
            *counts.entry(word_and_spelling).or_default() += 1;
        }
        let mut spellings = Vec::new();
        for ((word, spelling), matches) in counts {
            spellings.push(Spelling {
                word: String::from(word),
                spelling,
                matches,
            });
        }
        spellings.sort_by(|a, b| a.word.cmp(&b.word).then(b.matches.cmp(&a.matches)));
        Ok(spellings)
    }

    /// The word that was asked for and the spelling that was found, for each match.
    fn spellings_in(&self, position: usize) -> Result<Vec<(&str, String)>, Error> {
        let dictionary = self.collection.dictionary();
        let mut found = Vec::new();
        self.scan(position, |clause, occurrence| {
            for (slot, filler) in self.clauses[clause]
                .matcher
                .slots
                .iter()
                .zip(occurrence.fillers)
            {
                if let Some(word) = &slot.spellings_of {
                    let parts = filler.iter().map(|&token| dictionary.spelling(token));
                    found.push((word.as_str(), parts.collect()));
                }
            }
        })?;
        Ok(found)
    }

    /// Gives `visit` each occurrence of each clause, with the clause's place in the query. Returns the
    /// document's tokens, unless it has no word of any clause.
    fn scan(
        &self,
        position: usize,
        mut visit: impl FnMut(usize, Occurrence),
    ) -> Result<Option<Analysed>, Error> {
        let number = self.collection.number(position);
        if !self.clauses.iter().any(|clause| clause.candidates[number]) {
            return Ok(None);
        }
        let document = self.collection.analysed(position)?;
        for (place, clause) in self.clauses.iter().enumerate() {
            if clause.candidates[number] {
                clause
                    .matcher
                    .find(&document, self.collection.dictionary(), |occurrence| {
                        visit(place, occurrence);
                        true
                    });
            }
        }
        Ok(Some(document))
    }
}
