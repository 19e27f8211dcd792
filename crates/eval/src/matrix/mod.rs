//! The decade-by-offence matrix: what to run, and running it.

mod answers;
mod curves;
mod row;
mod span;

use std::cmp::Reverse;

use oldbailey_classifier::{Learner, Settings};
use oldbailey_corpus::Trial;
use rayon::prelude::*;

pub(crate) use self::span::{Span, is_category};
use crate::{Error, Matrix, Period, Protocol};

/// A run of learners over periods and offences.
///
/// A cell's figures depend only on its period's trials, the learner, the protocol and the
/// settings: not on the other cells or learners, and not on the number of threads.
#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    /// The learners; by default Turkel's seven, `multinomial` and `nbsvm`.
    pub learners: Vec<Learner>,
    /// Their settings. The seed also deals the folds.
    pub settings: Settings,
    /// How they are tested; by default on ten folds.
    pub protocol: Protocol,
    /// The one period to run, in place of every decade.
    pub period: Option<Period>,
    /// The offences and categories whose cells to show; all of them if empty.
    pub offences: Vec<String>,
    /// Values of K at which to run the `tfidf` learners as well.
    pub sweep: Vec<usize>,
    /// Numbers of trials for a learning curve, which trains on a period's first trials and
    /// searches the rest.
    pub learning_curve: Vec<usize>,
}

impl Default for Experiment {
    fn default() -> Self {
        Self {
            learners: [
                &Learner::TURKEL[..],
                &[Learner::Multinomial, Learner::NbSvm],
            ]
            .concat(),
            settings: Settings::default(),
            protocol: Protocol::Folds(10),
            period: None,
            offences: Vec::new(),
            sweep: Vec::new(),
            learning_curve: Vec::new(),
        }
    }
}

impl Experiment {
    /// A cell with fewer trials than this is listed, but not run.
    pub const FEWEST_POSITIVES: usize = 10;

    /// Checks what can be checked without any trials.
    ///
    /// # Errors
    /// If there are no learners, or one can't run under the protocol.
    pub fn check(&self) -> Result<(), Error> {
        match self.protocol {
            _ if self.learners.is_empty() => Err(Error::NoLearners),
            Protocol::Online => Ok(self.learners.iter().try_for_each(|it| it.check_online())?),
            Protocol::Transfer if self.period.is_some() => Err(Error::NoNextDecade),
            _ => Ok(()),
        }
    }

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
        let mut spans = Span::all(trials, self.period, self.protocol == Protocol::Transfer)?;
        self.check_sizes(&spans)?;

        // A thread takes one period at a time, which bounds memory; the longest go first, so that
        // none is left to run alone at the end.
        spans.sort_by_cached_key(|span| Reverse(span.length()));
        let total = spans.iter().map(Span::length).sum::<usize>().max(1) as f64;
        let run = |span: &Span<'_>| {
            let share = span.length() as f64 / total;
            row::run(self, span, &|part| advance(share * part))
        };
        let mut rows = spans
            .iter()
            .par_bridge()
            .map(run)
            .collect::<Result<Vec<_>, _>>()?;
        rows.sort_by_key(|row| row.0.period);

        let (periods, curves): (_, Vec<_>) = rows.into_iter().unzip();
        let learners = self.learners.iter().map(Learner::to_string).collect();
        Ok(Matrix {
            protocol: self.protocol,
            learners,
            periods,
            curves: curves.concat(),
        })
    }

    fn check_sizes(&self, spans: &[Span<'_>]) -> Result<(), Error> {
        let runnable: Vec<_> = spans
            .iter()
            .filter(|it| !it.cells(&self.offences).0.is_empty())
            .collect();
        let longest = spans.iter().max_by_key(|span| span.tested().len());
        let shortest = runnable
            .iter()
            .copied()
            .min_by_key(|span| span.tested().len())
            .or(longest);
        if let (Protocol::Folds(folds), Some(span)) = (self.protocol, shortest)
            && span.tested().len() < folds
        {
            return Err(Error::FewerTrialsThanFolds {
                period: span.period,
                trials: span.tested().len(),
                folds,
            });
        }
        let most = runnable
            .iter()
            .map(|span| span.tested().len())
            .max()
            .ok_or(Error::NoCells)?;
        match self
            .learning_curve
            .iter()
            .find(|&&training| training >= most)
        {
            Some(&training) => Err(Error::NothingToSearch(training)),
            None => Ok(()),
        }
    }
}
