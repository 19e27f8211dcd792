//! Replaying the reading loop where the labels are known.

use std::ops::RangeInclusive;

use oldbailey_bayes::Random;
use oldbailey_classifier::Labels;
use oldbailey_corpus::Trial;
use rayon::prelude::*;

use crate::matrix::{Span, is_category};
use crate::{Error, Period};
use oldbailey_themes::Ranker;

/// Each round reads a tenth as many documents as have been read, and at least one.
const BATCH_DIVISOR: usize = 10;

/// A reader who starts from one relevant and one irrelevant document, and reads in ranked order
/// until 80% of the relevant ones are found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Simulation {
    /// How many random starts to try for each label.
    pub starts: usize,
    /// Chooses the starts, and seeds the ranker.
    pub seed: u64,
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
    /// The ids of the relevant and the irrelevant document that it started from.
    pub start: [String; 2],
    /// The relevant documents found by the end, the first included.
    pub found: usize,
    /// The irrelevant documents read on the way, the first not included.
    pub wasted: usize,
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
        for span in Span::all(trials, period, false)? {
            let ids: Vec<&str> = span.trials.iter().map(|trial| trial.id.as_str()).collect();
            let found = self.replay_all(&ids, &span.texts(), &span.labels, is_wanted)?;
            replays.extend(found.into_iter().map(|it| Replay {
                period: Some(span.period),
                ..it
            }));
            tracing::info!(period = %span.period, "replayed");
        }
        if replays.is_empty() {
            Err(Error::NothingToFind)
        } else {
            Ok(replays)
        }
    }

    /// Searches any documents for each label that no more than half of them have.
    ///
    /// # Errors
    /// If there is no such label with two documents.
    pub fn on_documents(
        &self,
        ids: &[&str],
        texts: &[&str],
        labels: &Labels,
    ) -> Result<Vec<Replay>, Error> {
        let replays = self.replay_all(ids, texts, labels, |_, positives| {
            2 * positives <= texts.len()
        })?;
        if replays.is_empty() {
            Err(Error::NothingToFind)
        } else {
            Ok(replays)
        }
    }

    fn replay_all(
        &self,
        ids: &[&str],
        texts: &[&str],
        labels: &Labels,
        is_wanted: impl Fn(&str, usize) -> bool,
    ) -> Result<Vec<Replay>, Error> {
        let counts = labels.counts(0..texts.len());
        let wanted = (0..counts.len()).filter(|&it| {
            (2..texts.len()).contains(&counts[it]) && is_wanted(&labels.names()[it], counts[it])
        });
        let searches: Vec<_> = wanted
            .flat_map(|label| (0..self.starts).map(move |start| (label, start)))
            .collect();
        if searches.is_empty() {
            return Ok(Vec::new());
        }
        let ranker = Ranker::new(texts, self.seed);
        let replay = |&(label, start): &(usize, usize)| {
            let truth: Vec<bool> = (0..texts.len()).map(|it| labels.has(it, label)).collect();
            let mut random = Random::new(self.seed.rotate_left(32) ^ start as u64);
            let start = [true, false].map(|is_relevant| {
                let candidates: Vec<_> = (0..truth.len())
                    .filter(|&it| truth[it] == is_relevant)
                    .collect();
                candidates[random.below(candidates.len())]
            });
            let (found, wasted) = read(&ranker, &truth, start)?;
            Ok(Replay {
                period: None,
                label: labels.names()[label].clone(),
                documents: texts.len(),
                positives: counts[label],
                start: start.map(|it| ids[it].to_owned()),
                found,
                wasted,
            })
        };
        searches.par_iter().with_max_len(1).map(replay).collect()
    }
}

/// The relevant documents found, and the reads wasted.
fn read(ranker: &Ranker, truth: &[bool], start: [usize; 2]) -> Result<(usize, usize), Error> {
    let enough = (4 * truth.iter().filter(|&&it| it).count()).div_ceil(5);
    let mut read = start.map(|it| (it, truth[it])).to_vec();
    let mut found = 1;
    while found < enough {
        let ranking = ranker.rank(&read, None)?;
        for &document in ranking
            .unread()
            .iter()
            .take((read.len() / BATCH_DIVISOR).max(1))
        {
            if found < enough {
                read.push((document, truth[document]));
                found += usize::from(truth[document]);
            }
        }
    }
    Ok((found, read.len() - found - 1))
}

/// The median and the total of some searches' wasted reads.
pub fn median_and_total(wasted: impl IntoIterator<Item = usize>) -> (f64, usize) {
    let mut wasted = Vec::from_iter(wasted);
    wasted.sort_unstable();
    let middle = |at: usize| wasted.get(at / 2).map_or(0.0, |&it| it as f64);
    (
        (middle(wasted.len().saturating_sub(1)) + middle(wasted.len())) / 2.0,
        wasted.iter().sum(),
    )
}
