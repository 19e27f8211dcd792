//! Running the decade-by-offence matrix.

mod by_decade;
mod cell;
mod curves;
mod experiment;
mod learner_run;
mod period_run;
mod plan;
mod predictions;

use std::cmp::Reverse;

use oldbailey_classifier::Learner;
use oldbailey_corpus::Trial;
use rayon::prelude::*;

pub use self::experiment::Experiment;
use self::period_run::PeriodRun;
use self::plan::Plan;
use crate::error::Error;
use crate::results::Matrix;

impl Experiment {
    /// Runs it.
    ///
    /// # Errors
    /// As for [`check`](Self::check), and if the trials are too few for any cell or for the folds.
    pub fn run(&self, trials: &[Trial]) -> Result<Matrix, Error> {
        self.run_with_progress(trials, |_| ())
    }

    /// Runs it, calling `advance` with each share of the work as it is done. The shares add up to 1.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(
        &self,
        trials: &[Trial],
        advance: impl Fn(f64) + Sync,
    ) -> Result<Matrix, Error> {
        self.check()?;
        let mut plans = Plan::all(self, trials)?;

        // A thread takes one period at a time, which bounds memory; the longest go first, so that
        // none is left to run alone at the end.
        plans.sort_by_cached_key(|plan| Reverse(plan.data.text_bytes()));
        let all_bytes: usize = plans.iter().map(|plan| plan.data.text_bytes()).sum();
        let run = |plan: &Plan<'_>| {
            let share = plan.data.text_bytes() as f64 / all_bytes.max(1) as f64;
            PeriodRun::run(plan, &|part| advance(share * part))
        };
        let rows = plans.iter().par_bridge().map(run);
        Ok(self.matrix_of(rows.collect::<Result<_, _>>()?))
    }

    fn matrix_of(&self, mut rows: Vec<PeriodRun>) -> Matrix {
        rows.sort_by_key(|row| row.result.period);
        let mut matrix = Matrix {
            protocol: self.protocol,
            learners: self.learners.iter().map(Learner::to_string).collect(),
            periods: Vec::new(),
            curves: Vec::new(),
        };
        for row in rows {
            matrix.periods.push(row.result);
            matrix.curves.extend(row.curves);
        }
        matrix
    }
}
