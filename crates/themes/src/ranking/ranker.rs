//! Puts a collection in the order in which to read it.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use oldbailey_features::{Analyser, is_word};
use oldbailey_index::{Collection, Query, Scored};
use rayon::prelude::*;

use super::evidence::Evidence;
use super::examples::{Example, Examples, Kind};
use super::excerpt::WordSpans;
use super::features::Features;
use super::keywords::{KeywordSource, Keywords, keywords};
use super::models::Models;
use super::similar::Contexts;
use super::suggestions::{Suggester, Suggestion};
use crate::error::Error;
use crate::judgement::Judgement;

/// With no relevant document yet, a query's best matches stand in for this many. Each that is found
/// replaces two.
const STAND_INS: usize = 20;

/// How much a query adds to the score of its best match, in standard deviations.
const BOOST: f32 = 4.0;

/// How many of the best unread passages are searched for words to suggest.
const LIKELIEST: usize = 400;

/// Ranks the documents of one collection. Making it takes the time; each ranking is quick.
pub struct Ranker {
    collection: Collection,
    features: Features,
    seed: u64,
    /// The words of each mark so far, since finding them means reading the document's text.
    marked_words: Mutex<HashMap<Mark, Range<usize>>>,
    contexts: OnceLock<Contexts>,
}

#[derive(PartialEq, Eq, Hash)]
struct Mark {
    document: usize,
    bytes: Range<usize>,
}

/// The collection in the order in which to read it.
#[derive(Clone, Debug)]
pub struct Ranking {
    unread: Vec<usize>,
    scores: Vec<f32>,
    finds: Vec<usize>,
    models: Models,
}

impl Ranking {
    /// The unlabelled documents, best first.
    pub fn unread(&self) -> &[usize] {
        &self.unread
    }

    /// A document's score, in standard deviations. It is not a probability.
    pub fn score(&self, document: usize) -> f32 {
        self.scores[document]
    }

    /// A rough guess at the chance that an unread document is relevant. It is good enough to say
    /// where reading will pay, but adding such guesses up does not say how common a theme is.
    pub fn rough_chance(&self, document: usize) -> f32 {
        self.models.calibration.chance(self.scores[document])
    }

    /// How much of each score comes from the document's best passage, and not from the whole of it.
    /// It is zero until something is marked, and then follows which has foretold the reader better.
    pub fn trust_in_passages(&self) -> f32 {
        self.models.trust_in_passages
    }
}

impl Ranker {
    /// The ranker of some texts. Documents are known by their places among them.
    pub fn new<S: AsRef<str> + Sync>(texts: &[S], seed: u64) -> Self {
        Self::of(&Collection::of_texts(texts), seed).expect("texts in memory can be read")
    }

    /// The ranker of a collection. Documents are known by their positions in it.
    ///
    /// # Errors
    /// If the collection can no longer be read.
    pub fn of(collection: &Collection, seed: u64) -> Result<Self, Error> {
        Ok(Self {
            collection: collection.clone(),
            features: Features::of(collection)?,
            seed,
            marked_words: Mutex::default(),
            contexts: OnceLock::new(),
        })
    }

    /// Learns from (document, is relevant) pairs, and moves up the documents that meet a query.
    /// They need only [one of its words](Query::with_any_word).
    ///
    /// # Errors
    /// If the query can't be used, or if no document is relevant and no query matches an unread one.
    ///
    /// # Panics
    /// If a document is not in the collection.
    pub fn rank(&self, labels: &[(usize, bool)], query: Option<&str>) -> Result<Ranking, Error> {
        let query = query.filter(|query| !query.trim().is_empty());
        let query = query.map(Query::parse).transpose()?;
        let judge =
            |&(document, is_relevant): &(usize, bool)| Judgement::new(document, is_relevant);
        let judgements: Vec<Judgement> = labels.iter().map(judge).collect();
        self.rank_with(&judgements, query.map(Query::with_any_word).as_ref())
    }

    /// [`rank`](Self::rank), with marked passages, and a query that is taken just as it is.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank).
    pub fn rank_with(
        &self,
        judgements: &[Judgement],
        query: Option<&Query>,
    ) -> Result<Ranking, Error> {
        let _span = tracing::debug_span!("rank").entered();
        let mut is_read = vec![false; self.collection.len()];
        let mut examples = Vec::new();
        let mut finds = Vec::new();
        for judgement in judgements {
            is_read[judgement.document] = true;
            examples.push(self.example(judgement)?);
            if judgement.is_relevant {
                finds.push(judgement.document);
            }
        }

        let mut matches = Vec::new();
        if let Some(query) = query {
            matches = self.collection.search(query)?.best_first()?;
            matches.retain(|it| !is_read[it.position]);
        }
        if finds.is_empty() && matches.is_empty() {
            return Err(query.map_or(Error::NothingRelevant, |it| Error::NoMatch(it.to_string())));
        }
        let stand_ins = matches
            .iter()
            .take(STAND_INS.saturating_sub(2 * finds.len()));
        examples.extend(stand_ins.map(|it| Example::new(it.position, Kind::Relevant)));

        let examples = Examples::new(examples, self.collection.len(), self.seed);
        let (models, mut scores) = Models::learn(&self.features, &examples);
        raise(&mut scores, &matches, &is_read);
        let mut unread: Vec<usize> = (0..scores.len()).filter(|&it| !is_read[it]).collect();
        unread.par_sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        Ok(Ranking {
            unread,
            scores,
            finds,
            models,
        })
    }

    fn example(&self, judgement: &Judgement) -> Result<Example, Error> {
        let document = judgement.document;
        if !judgement.is_relevant {
            return Ok(Example::new(document, Kind::Irrelevant));
        }
        let mark = |bytes: &Range<usize>| Mark {
            document,
            bytes: bytes.clone(),
        };
        let mut known = self
            .marked_words
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if !judgement
            .marks
            .iter()
            .all(|bytes| known.contains_key(&mark(bytes)))
        {
            let text = self.collection.text(document)?;
            let spans = WordSpans::of(&text);
            known.extend(
                judgement
                    .marks
                    .iter()
                    .map(|bytes| (mark(bytes), spans.words_in(bytes))),
            );
        }
        let marks = judgement
            .marks
            .iter()
            .map(|bytes| known[&mark(bytes)].clone());
        Ok(Example::marked(document, marks.collect()))
    }

    /// The bytes of the passage of a document's `text` that best shows why it is offered. If a search
    /// has `matches` in it, the passage is around the best of those.
    pub fn passage(
        &self,
        ranking: Option<&Ranking>,
        document: usize,
        text: &str,
        matches: &[Range<usize>],
    ) -> Range<usize> {
        let spans = WordSpans::of(text);
        let matches: Vec<Range<usize>> = matches.iter().map(|it| spans.words_in(it)).collect();
        let focus = match ranking {
            Some(ranking) => ranking
                .models
                .focus(&self.features.words, document, &matches),
            None => matches.first().cloned().unwrap_or_default(),
        };
        spans.passage_around(focus)
    }

    /// Up to `most` words that count most for a document, and then as many against.
    pub fn deciding_words(&self, ranking: &Ranking, document: usize, most: usize) -> Vec<Evidence> {
        ranking
            .models
            .deciding_words(&self.features, document, most)
    }

    /// [`deciding_words`](Self::deciding_words), with their places in the document's `text`.
    pub fn highlights(
        &self,
        ranking: &Ranking,
        document: usize,
        text: &str,
        most: usize,
    ) -> Vec<Evidence> {
        let mut tokens = Analyser::default().tokens(text);
        tokens.retain(|token| is_word(&token.word));
        let mut words = self.deciding_words(ranking, document, most);
        for evidence in &mut words {
            evidence.locate(&tokens);
        }
        words
    }

    /// Up to `most` words that the model has learned to look for, and then as many to avoid.
    pub fn learned_words(&self, ranking: &Ranking, most: usize) -> Vec<Evidence> {
        ranking
            .models
            .learned_words(&self.features, &ranking.finds, most)
    }

    /// The words and pairs that set the finds apart from the other documents. Only those `among` these
    /// positions are looked at.
    ///
    /// # Errors
    /// If there are no finds, no marks where passages are asked for, or no other documents.
    pub fn keywords(
        &self,
        judgements: &[Judgement],
        source: KeywordSource,
        among: impl IntoIterator<Item = usize>,
    ) -> Result<Keywords, Error> {
        let _span = tracing::info_span!("keywords").entered();
        let mut is_other = vec![false; self.collection.len()];
        for position in among {
            is_other[position] = true;
        }
        let mut finds = Vec::new();
        for judgement in judgements.iter().filter(|it| it.is_relevant) {
            if std::mem::take(&mut is_other[judgement.document]) {
                finds.push(self.example(judgement)?);
            }
        }
        if finds.is_empty() {
            return Err(Error::NoFinds("describe"));
        }
        keywords(&self.features.words, &finds, source, &is_other)
    }

    /// Up to `most` words that no find has. They are used or spelled like those that were learned, or
    /// else keep turning up in the likeliest unread passages.
    pub fn suggestions(&self, ranking: &Ranking, most: usize) -> Vec<Suggestion> {
        let words = &self.features.words;
        let contexts = self.contexts.get_or_init(|| Contexts::new(words));
        let seeds = ranking.models.theme_words(words, &ranking.finds);
        let likeliest = &ranking.unread[..LIKELIEST.min(ranking.unread.len() / 10)];
        let passage = |&it: &usize| words.words_in(it, ranking.models.best_window(words, it));
        let passages: Vec<Vec<u32>> = likeliest.par_iter().map(passage).collect();

        let mut suggester = Suggester::new(words, &ranking.finds);
        suggester.add_words_like(&seeds, contexts);
        suggester.add_words_of(&passages);
        suggester.into_first(most)
    }
}

/// Lifts the best match by the boost, and the others by less. A model that is sure of itself puts its
/// favourites very far out, so the lift is never less than the way to the top.
fn raise(scores: &mut [f32], matches: &[Scored], is_read: &[bool]) {
    let unread = scores.iter().zip(is_read).filter(|&(_, &is_read)| !is_read);
    let boost = unread.map(|(&score, _)| score).fold(BOOST, f32::max);
    let best = matches.first().map_or(0.0, |it| it.score);
    for found in matches {
        // A query of fields alone gives every match a score of zero.
        let share = if best > 0.0 { found.score / best } else { 1.0 };
        scores[found.position] += boost * share;
    }
}
