//! Ranks on a thread of its own, so that no key press waits for it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use oldbailey_themes::{Evidence, Ranker, Ranking};

/// How many words for, and how many against, the page lists.
const LEARNED_WORDS: usize = 18;

/// What to learn from.
pub(crate) struct Lesson {
    /// Rises whenever the labels change.
    pub version: u32,
    pub labels: Vec<(usize, bool)>,
    pub query: Option<String>,
}

/// What was learned from one lesson.
#[derive(Default)]
pub(crate) struct Learned {
    pub version: u32,
    /// `None` until something is relevant.
    pub ranking: Option<Ranking>,
    pub words: Vec<Evidence>,
}

#[derive(Default)]
struct State {
    /// Only the newest lesson waits: those overtaken by a quick reader are never learned.
    waiting: Option<Lesson>,
    asked: u32,
    learned: Arc<Learned>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

pub(crate) struct Learner {
    shared: Arc<Shared>,
}

impl Learner {
    pub(crate) fn start(ranker: Arc<Ranker>) -> Self {
        let shared = Arc::new(Shared::default());
        // The thread's own handle closes the learner if the thread ends, so nobody waits for ever.
        let worker = Self {
            shared: Arc::clone(&shared),
        };
        thread::spawn(move || {
            while let Some(lesson) = worker.next_lesson() {
                let learned = Arc::new(learn(&ranker, &lesson));
                worker.update(|state| state.learned = learned);
            }
        });
        Self { shared }
    }

    /// Asks for a ranking as of `version`, unless that has been asked for already.
    pub(crate) fn teach(&self, version: u32, lesson: impl FnOnce() -> Lesson) {
        self.update(|state| {
            if version > state.asked {
                (state.asked, state.waiting) = (version, Some(lesson()));
            }
        });
    }

    /// The newest result, which may be a label or two behind.
    pub(crate) fn latest(&self) -> Arc<Learned> {
        Arc::clone(&self.lock().learned)
    }

    /// Waits for a result that knows every label taught so far.
    pub(crate) fn caught_up(&self) -> Arc<Learned> {
        let asked = self.lock().asked;
        Arc::clone(
            &self
                .wait_until(|state| state.learned.version >= asked)
                .learned,
        )
    }

    fn next_lesson(&self) -> Option<Lesson> {
        self.wait_until(|state| state.waiting.is_some())
            .waiting
            .take()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.shared
            .state
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.lock());
        self.shared.changed.notify_all();
    }

    fn wait_until(&self, ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        (self
            .shared
            .changed
            .wait_while(self.lock(), |state| !(state.closed || ready(state))))
        .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Learner {
    fn drop(&mut self) {
        self.update(|state| state.closed = true);
    }
}

fn learn(ranker: &Ranker, lesson: &Lesson) -> Learned {
    let started = Instant::now();
    let ranking = (ranker.rank(&lesson.labels, lesson.query.as_deref()))
        .inspect_err(|error| tracing::debug!(%error, "no ranking"))
        .ok();
    tracing::debug!(labels = lesson.labels.len(), took = ?started.elapsed(), "ranked");
    let words = ranking
        .as_ref()
        .map(|ranking| ranker.learned_words(ranking, LEARNED_WORDS));
    Learned {
        version: lesson.version,
        ranking,
        words: words.unwrap_or_default(),
    }
}
