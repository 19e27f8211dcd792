//! Ranks on a thread of its own, so that no key press waits for it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Instant;

use oldbailey_index::Query;
use oldbailey_themes::{Evidence, Judgement, Ranker, Ranking};
use rayon::prelude::*;

use super::places::MarkPlaces;
use super::shown_leads::Leads;
use crate::project::Mark;

/// How many words for, and how many against, the page lists.
const LEARNED_WORDS: usize = 18;

/// What to rank from.
pub(super) struct TrainingSet {
    pub labels: Vec<Labelled>,
    pub query: Option<Query>,
}

/// A [`Judgement`] whose marks have yet to be found in the text.
pub(super) struct Labelled {
    pub position: usize,
    pub is_relevant: bool,
    pub marks: Vec<Mark>,
}

/// What was learned from one training set.
#[derive(Default)]
pub(super) struct Learned {
    /// Rises whenever the labels or marks change.
    pub version: u32,
    /// `None` until something is relevant.
    pub ranking: Option<Ranking>,
    pub words: Vec<Evidence>,
    /// The positions of the relevant documents.
    pub finds: Vec<usize>,
    /// How many marks it was taught.
    pub marks: usize,
    /// Empty until the page asks for them.
    pub leads: OnceLock<Leads>,
}

/// A handle on the thread that ranks. Dropping it ends the thread.
pub(super) struct BackgroundRanker {
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// Only the newest waits: those overtaken by a quick reader are never ranked.
    waiting: Option<TrainingSet>,
    requested_version: u32,
    learned: Arc<Learned>,
    is_closed: bool,
}

impl BackgroundRanker {
    pub(super) fn start(ranker: Arc<Ranker>, places: Arc<MarkPlaces>) -> Self {
        let shared = Arc::new(Shared::default());
        // If the thread panics, its own handle closes the queue, so that nobody waits for ever.
        let worker = Self {
            shared: Arc::clone(&shared),
        };
        thread::spawn(move || worker.rank_until_closed(&ranker, &places));
        Self { shared }
    }

    /// Asks for a ranking as of `version`, unless that has been asked for already.
    pub(super) fn request(&self, version: u32, training_set: impl FnOnce() -> TrainingSet) {
        self.update(|queue| {
            if version > queue.requested_version {
                queue.requested_version = version;
                queue.waiting = Some(training_set());
            }
        });
    }

    /// The newest result, which may be a label or two behind.
    pub(super) fn latest(&self) -> Arc<Learned> {
        Arc::clone(&self.lock().learned)
    }

    /// Waits for a result that knows every label so far.
    pub(super) fn caught_up(&self) -> Arc<Learned> {
        let wanted = self.lock().requested_version;
        let queue = self.wait_until(|queue| queue.learned.version >= wanted);
        Arc::clone(&queue.learned)
    }

    fn rank_until_closed(&self, ranker: &Ranker, places: &MarkPlaces) {
        loop {
            let mut queue = self.wait_until(|queue| queue.waiting.is_some());
            let Some(training_set) = queue.waiting.take() else {
                return;
            };
            let version = queue.requested_version;
            drop(queue);

            let learned = Arc::new(learn(ranker, places, &training_set, version));
            self.update(|queue| queue.learned = learned);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        let queue = self.shared.queue.lock();
        queue.unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.lock());
        self.shared.changed.notify_all();
    }

    fn wait_until(&self, is_ready: impl Fn(&Queue) -> bool) -> MutexGuard<'_, Queue> {
        let must_wait = |queue: &mut Queue| !queue.is_closed && !is_ready(queue);
        let queue = self.shared.changed.wait_while(self.lock(), must_wait);
        queue.unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for BackgroundRanker {
    fn drop(&mut self) {
        self.update(|queue| queue.is_closed = true);
    }
}

impl Labelled {
    /// A mark that can't be found teaches nothing, but its document still does.
    pub(super) fn judgement(&self, places: &MarkPlaces) -> Judgement {
        let mut judgement = Judgement::new(self.position, self.is_relevant);
        match places.of(self.position, &self.marks) {
            Ok(found) => judgement.marks = found.into_iter().flatten().map(|it| it.bytes).collect(),
            Err(error) => tracing::warn!("cannot look for a document's marks: {error}"),
        }
        judgement
    }
}

fn learn(
    ranker: &Ranker,
    places: &MarkPlaces,
    training_set: &TrainingSet,
    version: u32,
) -> Learned {
    let TrainingSet { labels, query } = training_set;
    let started = Instant::now();
    let labels: Vec<Judgement> = labels.par_iter().map(|it| it.judgement(places)).collect();
    let finds = labels.iter().filter(|it| it.is_relevant);
    let mut learned = Learned {
        version,
        finds: finds.map(|it| it.document).collect(),
        marks: labels.iter().map(|it| it.marks.len()).sum(),
        ..Learned::default()
    };
    // A query that was meant for other documents may name a field that these don't have.
    let ranking = ranker.rank_with(&labels, query.as_ref());
    match ranking.or_else(|_| ranker.rank_with(&labels, None)) {
        Ok(ranking) => {
            tracing::debug!(labels = labels.len(), took = ?started.elapsed(), "ranked");
            learned.words = ranker.learned_words(&ranking, LEARNED_WORDS);
            learned.ranking = Some(ranking);
        }
        Err(oldbailey_themes::Error::NothingRelevant) => {}
        Err(error) => tracing::error!("cannot rank the documents: {error}"),
    }
    learned
}
