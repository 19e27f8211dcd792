//! Puts a collection in the order in which to read it.

use oldbailey_features::Analyser;
use oldbailey_index::{Collection, Query, Scored};
use rayon::prelude::*;

use super::evidence::{Evidence, strongest};
use super::features::DocumentFeatures;
use super::models::{Example, MANY, Models};
use crate::Error;

/// With no relevant document yet, a query's best matches stand in for this many. Each that is found
/// replaces two.
const STAND_INS: usize = 20;

/// How much a query adds to the score of its best match: at first, and once its stand-ins are gone.
const FIRST_BOOST: f32 = 2.0;
const LASTING_BOOST: f32 = 1.0;

/// Ranks the documents of one collection. Making it takes the time; each ranking is quick.
pub struct Ranker {
    collection: Collection,
    features: DocumentFeatures,
    seed: u64,
}

/// The collection in the order in which to read it.
#[derive(Clone, Debug)]
pub struct Ranking {
    unread: Vec<usize>,
    scores: Vec<f32>,
    models: Models,
}

impl Ranking {
    /// The unlabelled documents, best first.
    pub fn unread(&self) -> &[usize] {
        &self.unread
    }

    /// A document's score. Only the order means anything; it is not a probability.
    pub fn score(&self, document: usize) -> f32 {
        self.scores[document]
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
            features: DocumentFeatures::of(collection)?,
            seed,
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
        self.rank_with(labels, query.map(Query::with_any_word).as_ref())
    }

    /// [`rank`](Self::rank), with a query that is taken just as it is.
    ///
    /// # Errors
    /// As for [`rank`](Self::rank).
    pub fn rank_with(
        &self,
        labels: &[(usize, bool)],
        query: Option<&Query>,
    ) -> Result<Ranking, Error> {
        let _span = tracing::info_span!("rank").entered();
        let mut examples = Vec::new();
        let mut is_read = vec![false; self.collection.len()];
        for &(position, is_relevant) in labels {
            is_read[position] = true;
            examples.push(Example {
                position,
                is_relevant,
            });
        }
        // The order in which they were read makes no difference.
        examples.sort_unstable();
        let relevant = examples.iter().filter(|it| it.is_relevant).count();

        let mut matches = Vec::new();
        if let Some(query) = query {
            matches = self.collection.search(query)?.best_first()?;
            matches.retain(|it| !is_read[it.position]);
        }
        if relevant == 0 && matches.is_empty() {
            return Err(query.map_or(Error::NothingRelevant, |it| Error::NoMatch(it.to_string())));
        }
        let stand_ins = STAND_INS.saturating_sub(2 * relevant);
        examples.extend(matches.iter().take(stand_ins).map(|it| Example {
            position: it.position,
            is_relevant: true,
        }));

        let models = Models::learn(&self.features.rows, &examples, self.seed);
        let mut scores = self.scores(&models, relevant);
        let boost = FIRST_BOOST * stand_ins as f32 / STAND_INS as f32;
        raise(&mut scores, &matches, boost.max(LASTING_BOOST));
        let mut unread: Vec<usize> = (0..scores.len()).filter(|&it| !is_read[it]).collect();
        unread.par_sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        Ok(Ranking {
            unread,
            scores,
            models,
        })
    }

    fn scores(&self, models: &Models, relevant: usize) -> Vec<f32> {
        let DocumentFeatures { rows, trust, .. } = &self.features;
        let score = |position: usize| {
            let model = models.judging(position);
            let trust = if relevant < MANY {
                trust[position]
            } else {
                1.0
            };
            model.bias() + trust * rows.row(position).dot(model.weights())
        };
        (0..rows.len()).into_par_iter().map(score).collect()
    }

    /// Up to `most` words that count most for a document, and then as many against.
    pub fn deciding_words(&self, ranking: &Ranking, document: usize, most: usize) -> Vec<Evidence> {
        let row = self.features.rows.row(document).unpack();
        let weights = ranking.models.judging(document).weights();
        let mut weighted = Vec::new();
        for (&feature, value) in row.features.iter().zip(&row.values) {
            if let Some(weight) = weights.get(feature as usize) {
                weighted.push((feature, f64::from(weight * value)));
            }
        }
        strongest(&self.features.vocabulary, weighted, most)
    }

    /// [`deciding_words`](Self::deciding_words), with their places in the document's `text`.
    pub fn highlights(
        &self,
        ranking: &Ranking,
        document: usize,
        text: &str,
        most: usize,
    ) -> Vec<Evidence> {
        let tokens = Analyser::default().tokens(text);
        let mut words = self.deciding_words(ranking, document, most);
        for evidence in &mut words {
            evidence.locate(&tokens);
        }
        words
    }

    /// Up to `most` words that the model has learned to look for, and then as many to avoid.
    pub fn learned_words(&self, ranking: &Ranking, most: usize) -> Vec<Evidence> {
        let mut weighted = Vec::new();
        for (feature, &weight) in (0..).zip(ranking.models.mean.weights()) {
            if weight != 0.0 {
                weighted.push((feature, f64::from(weight)));
            }
        }
        strongest(&self.features.vocabulary, weighted, most)
    }
}

/// Adds `boost` to the best match's score, and less to the others'.
fn raise(scores: &mut [f32], matches: &[Scored], boost: f32) {
    let best = matches.first().map_or(0.0, |it| it.score);
    for found in matches {
        // A query of fields alone gives every match a score of zero.
        let share = if best > 0.0 { found.score / best } else { 1.0 };
        scores[found.position] += boost * share;
    }
}
