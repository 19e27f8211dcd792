//! The trials of one period, with their labels.

use std::ops::Range;

use oldbailey_classifier::Labels;
use oldbailey_corpus::Trial;

use crate::error::Error;
use crate::period::Period;
use crate::results::is_category;

pub(crate) struct PeriodTrials<'a> {
    pub(crate) period: Period,
    /// In date order: any that are only trained on, and then the period's own.
    pub(crate) trials: Vec<&'a Trial>,
    first_tested: usize,
    /// Offences and categories together.
    pub(crate) labels: Labels,
}

impl<'a> PeriodTrials<'a> {
    /// The one `period`, or else every decade that has trials.
    pub(crate) fn all(trials: &'a [Trial], period: Option<Period>) -> Result<Vec<Self>, Error> {
        if let Some(period) = period {
            let own = trials.iter().filter(|trial| period.contains(trial.date));
            return Ok(vec![Self::new(period, &[], &in_date_order(own))?]);
        }
        let mut all = Vec::new();
        for decade in decades(trials) {
            all.push(Self::new(decade.period, &[], &decade.trials)?);
        }
        Ok(all)
    }

    /// Every decade that follows another, with that one's trials to train on.
    pub(crate) fn for_transfer(trials: &'a [Trial]) -> Result<Vec<Self>, Error> {
        let mut all = Vec::new();
        for pair in decades(trials).windows(2) {
            let (earlier, later) = (&pair[0], &pair[1]);
            if later.period.decade_before() == Some(earlier.period) {
                all.push(Self::new(later.period, &earlier.trials, &later.trials)?);
            }
        }
        if all.is_empty() {
            return Err(Error::NoNextDecade);
        }
        Ok(all)
    }

    /// One decade's trials, with those of the decade before it or with none.
    pub(crate) fn of_decade(earlier: &'a [Trial], own: &'a [Trial]) -> Result<Self, Error> {
        let (earlier, own) = (in_date_order(earlier.iter()), in_date_order(own.iter()));
        Self::new(Period::decade_of(own[0].date), &earlier, &own)
    }

    fn new(period: Period, earlier: &[&'a Trial], own: &[&'a Trial]) -> Result<Self, Error> {
        let trials = [earlier, own].concat();
        let names = trials.iter().map(|trial| {
            let offences = trial.offences.iter().map(|offence| offence.as_str());
            offences.chain(trial.categories())
        });
        let labels = Labels::sets(names)?.with_families(|name| is_category(name).into());
        Ok(Self {
            period,
            trials,
            first_tested: earlier.len(),
            labels,
        })
    }

    /// The indices of the period's own trials.
    pub(crate) fn tested(&self) -> Range<usize> {
        self.first_tested..self.trials.len()
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        let trials = self.trials.iter();
        trials.map(|trial| trial.text.as_str()).collect()
    }

    /// A measure of the work that the period takes.
    pub(crate) fn text_bytes(&self) -> usize {
        self.trials.iter().map(|trial| trial.text.len()).sum()
    }
}

struct Decade<'a> {
    period: Period,
    trials: Vec<&'a Trial>,
}

/// The decades that have trials, earliest first.
fn decades(trials: &[Trial]) -> Vec<Decade<'_>> {
    let mut decades: Vec<Decade> = Vec::new();
    for trial in in_date_order(trials.iter()) {
        let period = Period::decade_of(trial.date);
        match decades.last_mut() {
            Some(decade) if decade.period == period => decade.trials.push(trial),
            _ => decades.push(Decade {
                period,
                trials: vec![trial],
            }),
        }
    }
    decades
}

fn in_date_order<'a>(trials: impl Iterator<Item = &'a Trial>) -> Vec<&'a Trial> {
    let mut trials: Vec<_> = trials.collect();
    trials.sort_by_key(|trial| trial.date);
    trials
}
