//! Replaying the reading loop where the labels are known.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use oldbailey_bayes::Random;
use oldbailey_classifier::Labels;
use oldbailey_corpus::{Document, Trial};
use oldbailey_themes::{Judgement, Ranker, Ranking};
use rayon::prelude::*;

use crate::error::Error;
use crate::period::Period;
use crate::period_trials::PeriodTrials;
use crate::quotes::first_quotes;
use crate::results::is_category;

/// Each round reads a tenth as many documents as have been read, and at least one.
const BATCH_DIVISOR: usize = 10;
/// A search ends once it has found this share of the relevant documents.
const RECALL_PERCENT: usize = 80;

/// A reader who starts from one relevant and one irrelevant document, and reads in ranked order
/// until 80% of the relevant ones are found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Simulation {
    /// How many random starts to try for each label.
    pub starts: usize,
    /// Chooses the starts, and seeds the ranker.
    pub seed: u64,
    /// What the reader marks in a relevant document.
    pub marking: Marking,
}

/// Which passage a simulated reader marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marking {
    /// The first of the document's `quotes` for the label, if it has any.
    #[default]
    Quotes,
    /// None.
    Nothing,
    /// Whichever the ranker offers, right or wrong.
    Offered,
}

/// What one search cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The period searched, if the documents are trials.
    pub period: Option<Period>,
    /// The label looked for.
    pub label: String,
    /// The documents in the collection.
    pub documents: usize,
    /// Those that have the label.
    pub positives: usize,
    /// The id of the relevant document that it started from.
    pub relevant_start: String,
    /// The id of the irrelevant one.
    pub irrelevant_start: String,
    /// The relevant documents found by the end, the first included.
    pub found: usize,
    /// The irrelevant documents read on the way, the first not included.
    pub wasted_reads: usize,
}

impl Simulation {
    /// Offences with this many trials in a period are about the size of a historian's theme.
    pub const THEME_SIZES: RangeInclusive<usize> = 40..=330;

    /// Searches the one `period`, or every decade, for each of `offences`; if there are none, for
    /// each offence of [`THEME_SIZES`](Self::THEME_SIZES).
    ///
    /// # Errors
    /// If no period has anything to find.
    pub fn on_trials(
        &self,
        trials: &[Trial],
        period: Option<Period>,
        offences: &[String],
    ) -> Result<Vec<Replay>, Error> {
        let is_wanted = |name: &str, positives: usize| match offences {
            [] => !is_category(name) && Self::THEME_SIZES.contains(&positives),
            _ => offences.iter().any(|offence| offence == name),
        };
        let mut replays = Vec::new();
        for data in PeriodTrials::all(trials, period)? {
            let _span = tracing::info_span!("period", message = %data.period).entered();
            let ids: Vec<&str> = data.trials.iter().map(|trial| trial.id.as_str()).collect();
            let documents = Documents {
                period: Some(data.period),
                ids: &ids,
                texts: &data.texts(),
                labels: &data.labels,
                quotes: &[],
            };
            replays.extend(self.replay_all(&documents, is_wanted)?);
        }
        if replays.is_empty() {
            return Err(Error::NothingToFind);
        }
        Ok(replays)
    }

    /// Searches any documents for each label that no more than half of them have.
    ///
    /// # Errors
    /// If there is no such label with two documents, or a quotation is not in its document.
    pub fn on_documents(
        &self,
        documents: &[Document],
        labels: &Labels,
    ) -> Result<Vec<Replay>, Error> {
        let mut quotes = Vec::new();
        if self.marking == Marking::Quotes {
            quotes = documents
                .iter()
                .map(first_quotes)
                .collect::<Result<_, _>>()?;
        }
        let searched = Documents {
            period: None,
            ids: &Vec::from_iter(documents.iter().map(|it| it.id.as_str())),
            texts: &Vec::from_iter(documents.iter().map(|it| it.text.as_str())),
            labels,
            quotes: &quotes,
        };
        let replays =
            self.replay_all(&searched, |_, positives| 2 * positives <= documents.len())?;
        if replays.is_empty() {
            return Err(Error::NothingToFind);
        }
        Ok(replays)
    }

    /// `is_wanted` is given each label's name and the number of documents that have it.
    fn replay_all(
        &self,
        documents: &Documents<'_>,
        is_wanted: impl Fn(&str, usize) -> bool,
    ) -> Result<Vec<Replay>, Error> {
        let (labels, count) = (documents.labels, documents.texts.len());
        let mut searches = Vec::new();
        for (label, positives) in labels.counts(0..count).into_iter().enumerate() {
            let can_search = positives >= 2 && positives < count;
            if !can_search || !is_wanted(&labels.names()[label], positives) {
                continue;
            }
            for start in 0..self.starts {
                let seed = self.seed.rotate_left(32) ^ start as u64;
                searches.push(Search {
                    label,
                    seed,
                    marking: self.marking,
                });
            }
        }
        if searches.is_empty() {
            return Ok(Vec::new());
        }
        let ranker = Ranker::new(documents.texts, self.seed);
        // Searches differ widely in length, so a thread takes one at a time.
        let searches = searches.par_iter().with_max_len(1);
        searches.map(|it| it.replay(documents, &ranker)).collect()
    }
}

/// A collection to search.
struct Documents<'a> {
    period: Option<Period>,
    ids: &'a [&'a str],
    texts: &'a [&'a str],
    labels: &'a Labels,
    /// By document and label, or empty if there are none.
    quotes: &'a [BTreeMap<String, Vec<Range<usize>>>],
}

struct Search {
    label: usize,
    /// Chooses the two documents that it starts from.
    seed: u64,
    marking: Marking,
}

impl Search {
    /// What the reader says on reading a document. This is all that the ranker ever learns of it.
    fn judge(
        &self,
        documents: &Documents<'_>,
        document: usize,
        offer: Option<(&Ranker, &Ranking)>,
    ) -> Judgement {
        let mut judgement = Judgement::new(document, documents.labels.has(document, self.label));
        if !judgement.is_relevant {
            return judgement;
        }
        if let (Marking::Offered, Some((ranker, ranking))) = (self.marking, offer) {
            let text = documents.texts[document];
            judgement
                .marks
                .push(ranker.passage(Some(ranking), document, text, &[]));
        } else if let Some(quotes) = documents.quotes.get(document) {
            let label = &documents.labels.names()[self.label];
            judgement.marks = quotes.get(label).cloned().unwrap_or_default();
        }
        judgement
    }

    fn replay(&self, documents: &Documents<'_>, ranker: &Ranker) -> Result<Replay, Error> {
        let is_relevant = |document: usize| documents.labels.has(document, self.label);
        let (relevant, irrelevant): (Vec<_>, Vec<_>) =
            (0..documents.texts.len()).partition(|&document| is_relevant(document));
        let mut random = Random::new(self.seed);
        let relevant_start = relevant[random.below(relevant.len())];
        let irrelevant_start = irrelevant[random.below(irrelevant.len())];

        let enough = (relevant.len() * RECALL_PERCENT).div_ceil(100);
        let mut read = [relevant_start, irrelevant_start]
            .map(|it| self.judge(documents, it, None))
            .to_vec();
        let mut found = 1;
        let mut wasted_reads = 0;
        while found < enough {
            let ranking = ranker.rank_with(&read, None)?;
            let batch = (read.len() / BATCH_DIVISOR).max(1);
            for &document in ranking.unread().iter().take(batch) {
                read.push(self.judge(documents, document, Some((ranker, &ranking))));
                if is_relevant(document) {
                    found += 1;
                } else {
                    wasted_reads += 1;
                }
                if found == enough {
                    break;
                }
            }
        }
        Ok(Replay {
            period: documents.period,
            label: documents.labels.names()[self.label].clone(),
            documents: documents.texts.len(),
            positives: relevant.len(),
            relevant_start: documents.ids[relevant_start].to_owned(),
            irrelevant_start: documents.ids[irrelevant_start].to_owned(),
            found,
            wasted_reads,
        })
    }
}

/// The wasted reads of several searches, taken together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WastedReads {
    /// Those of the middle search; zero if there were no searches.
    pub median: f64,
    /// Those of all of them.
    pub total: usize,
}

impl WastedReads {
    /// Sums up each search's wasted reads.
    pub fn of(by_search: impl IntoIterator<Item = usize>) -> Self {
        let mut sorted = Vec::from_iter(by_search);
        if sorted.is_empty() {
            return Self::default();
        }
        sorted.sort_unstable();
        let lower_middle = sorted[(sorted.len() - 1) / 2];
        let upper_middle = sorted[sorted.len() / 2];
        Self {
            median: (lower_middle + upper_middle) as f64 / 2.0,
            total: sorted.iter().sum(),
        }
    }
}
