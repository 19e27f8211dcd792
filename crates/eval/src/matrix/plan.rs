//! What is to be run in one period: which cells, and how its trials are held out.

use oldbailey_classifier::{Dataset, Folds, HeldOut, Split};
use oldbailey_corpus::Trial;

use super::experiment::Experiment;
use super::predictions::Predictions;
use crate::error::Error;
use crate::period::Period;
use crate::period_trials::PeriodTrials;
use crate::results::{FEWEST_POSITIVES, Protocol, SmallCell};

pub(super) struct Plan<'a> {
    pub(super) experiment: &'a Experiment,
    pub(super) data: PeriodTrials<'a>,
    pub(super) cells: Vec<PlannedCell>,
    pub(super) too_small: Vec<SmallCell>,
}

/// A cell that was asked for, and has enough trials to be run.
pub(super) struct PlannedCell {
    pub(super) offence: String,
    /// The offence's index among the period's labels.
    pub(super) label: usize,
    pub(super) positives: usize,
}

impl<'a> Plan<'a> {
    /// A plan for each period, or the reason why the trials are too few.
    pub(super) fn all(experiment: &'a Experiment, trials: &'a [Trial]) -> Result<Vec<Self>, Error> {
        let periods = match experiment.protocol {
            Protocol::Transfer => PeriodTrials::for_transfer(trials)?,
            Protocol::Folds(_) | Protocol::Online => PeriodTrials::all(trials, experiment.period)?,
        };
        let plans = periods.into_iter().map(|data| Self::new(experiment, data));
        let plans: Vec<_> = plans.collect();
        check_sizes(experiment, &Vec::from_iter(plans.iter().map(Plan::size)))?;
        Ok(plans)
    }

    pub(super) fn new(experiment: &'a Experiment, data: PeriodTrials<'a>) -> Self {
        let mut cells = Vec::new();
        let mut too_small = Vec::new();
        for (label, positives) in data.labels.counts(data.tested()).into_iter().enumerate() {
            let offence = data.labels.names()[label].clone();
            if positives == 0 || !experiment.wants(&offence) {
                continue;
            }
            if positives < FEWEST_POSITIVES {
                too_small.push(SmallCell { offence, positives });
            } else {
                cells.push(PlannedCell {
                    offence,
                    label,
                    positives,
                });
            }
        }
        Self {
            experiment,
            data,
            cells,
            too_small,
        }
    }

    /// How many trials the period has of its own.
    pub(super) fn trials(&self) -> usize {
        self.data.tested().len()
    }

    pub(super) fn size(&self) -> Size {
        Size {
            period: self.data.period,
            trials: self.trials(),
            has_cells: !self.cells.is_empty(),
        }
    }

    /// Scores the period's own trials under the experiment's protocol.
    pub(super) fn test(&self, dataset: &Dataset) -> Result<HeldOut, Error> {
        let labels = &self.data.labels;
        match self.experiment.protocol {
            Protocol::Folds(count) => {
                let folds = Folds::new(self.trials(), count, self.experiment.settings.seed)?;
                Ok(dataset.cross_validate(labels, &folds))
            }
            Protocol::Online => Ok(dataset.online(labels)?),
            Protocol::Transfer => {
                let tested = self.data.tested();
                let split = Split {
                    train: (0..tested.start).collect(),
                    test: tested.collect(),
                };
                Ok(dataset.hold_out(labels, &split))
            }
        }
    }

    /// The answers that follow from a [`test`](Self::test).
    pub(super) fn predictions(&self, held_out: &HeldOut) -> Predictions {
        let first = self.data.tested().start;
        Predictions::new(held_out.scores.view(), &self.data.labels, first)
    }
}

/// What decides whether a period can be run.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) period: Period,
    trials: usize,
    has_cells: bool,
}

/// Finds the reason, if there is one, why the trials are too few.
pub(super) fn check_sizes(experiment: &Experiment, sizes: &[Size]) -> Result<(), Error> {
    let runnable = || sizes.iter().filter(|size| size.has_cells);
    if let Protocol::Folds(folds) = experiment.protocol {
        // With no cell to run, too few trials even in the longest period is the plainer cause.
        let longest = sizes.iter().max_by_key(|size| size.trials);
        let shortest = runnable().min_by_key(|size| size.trials);
        if let Some(&Size { period, trials, .. }) = shortest.or(longest)
            && trials < folds
        {
            return Err(Error::FewerTrialsThanFolds {
                period,
                trials,
                folds,
            });
        }
    }
    let most_trials = runnable().map(|size| size.trials).max();
    let most_trials = most_trials.ok_or(Error::NoCells)?;
    for &training in &experiment.learning_curve {
        if training >= most_trials {
            return Err(Error::NothingToSearch(training));
        }
    }
    Ok(())
}
