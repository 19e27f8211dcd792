//! Running each decade as soon as it has been read, and then letting its trials go.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::thread;

use oldbailey_corpus::{Decade, Trial};

use super::Experiment;
use super::period_run::PeriodRun;
use super::plan::{Plan, Size, check_sizes};
use crate::error::Error;
use crate::period::Period;
use crate::period_trials::PeriodTrials;
use crate::results::{Matrix, Protocol};

/// What a thread sends back for one decade.
struct Finished {
    size: Option<Size>,
    row: Result<PeriodRun, Error>,
}

impl Experiment {
    /// Whether [`run_by_decade`](Self::run_by_decade) suits it. A range needs all its trials at once,
    /// and a learning curve that is too long should be refused before any period is run.
    pub fn can_run_by_decade(&self) -> bool {
        self.period.is_none() && self.learning_curve.is_empty()
    }

    /// Does what [`run_with_progress`](Self::run_with_progress) does, but holds only about one decade
    /// for each thread. The decades must come in order.
    ///
    /// # Errors
    /// The first of `decades`, or else as for [`run`](Self::run).
    ///
    /// # Panics
    /// Unless it [can run by decade](Self::can_run_by_decade).
    pub fn run_by_decade<E: From<Error>>(
        &self,
        decades: impl IntoIterator<Item = Result<Decade, E>>,
        advance: impl Fn(f64) + Sync,
    ) -> Result<Matrix, E> {
        assert!(
            self.can_run_by_decade(),
            "this needs all its trials at once"
        );
        self.check()?;
        let (sender, receiver) = mpsc::channel();
        let mut finished: Vec<Finished> = Vec::new();
        rayon::in_place_scope(|scope| {
            let mut started = 0;
            let mut last = Arc::new(Vec::new());
            for decade in decades {
                let Decade { trials, share } = decade?;
                let (own, earlier) = (Arc::new(trials), Arc::clone(&last));
                if self.protocol == Protocol::Transfer {
                    last = Arc::clone(&own);
                    if !follows(&earlier, &own) {
                        advance(share);
                        continue;
                    }
                }
                let (sender, advance) = (sender.clone(), &advance);
                scope.spawn(move |_| {
                    let run = move || self.run_decade(&earlier, &own, &|it| advance(share * it));
                    // Even a panic must be sent back, or the wait for it would never end.
                    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
                    sender
                        .send(outcome)
                        .expect("the receiver outlives the scope");
                });
                started += 1;
                // One decade waits its turn, so that no thread is idle. No more are read meanwhile.
                if started > rayon::current_num_threads() {
                    finished.push(wait_for(&receiver));
                }
                if finished.iter().any(|it| it.row.is_err()) {
                    break;
                }
            }
            Ok::<(), E>(())
        })?;
        finished.extend(receiver.try_iter().map(or_resume_panic));

        if finished.is_empty() && self.protocol == Protocol::Transfer {
            return Err(Error::NoNextDecade.into());
        }
        finished.sort_by_key(|it| it.size.map(|size| size.period));
        let sizes: Vec<Size> = finished.iter().filter_map(|it| it.size).collect();
        if sizes.len() == finished.len() {
            check_sizes(self, &sizes)?;
        }
        let rows = finished.into_iter().map(|it| it.row);
        Ok(self.matrix_of(rows.collect::<Result<_, _>>()?))
    }

    fn run_decade(
        &self,
        earlier: &[Trial],
        own: &[Trial],
        advance: &(dyn Fn(f64) + Sync),
    ) -> Finished {
        let plan = PeriodTrials::of_decade(earlier, own).map(|data| Plan::new(self, data));
        Finished {
            size: plan.as_ref().ok().map(Plan::size),
            row: plan.and_then(|plan| PeriodRun::run(&plan, advance)),
        }
    }
}

fn wait_for(receiver: &mpsc::Receiver<thread::Result<Finished>>) -> Finished {
    // If this is one of the pool's own threads, no other may be there to do the work.
    while rayon::yield_local() == Some(rayon::Yield::Executed) {}
    or_resume_panic(receiver.recv().expect("the caller holds a sender"))
}

fn or_resume_panic(outcome: thread::Result<Finished>) -> Finished {
    outcome.unwrap_or_else(|cause| panic::resume_unwind(cause))
}

fn follows(earlier: &[Trial], later: &[Trial]) -> bool {
    let decade = |trials: &[Trial]| trials.first().map(|it| Period::decade_of(it.date));
    decade(earlier).is_some() && decade(later).and_then(Period::decade_before) == decade(earlier)
}
