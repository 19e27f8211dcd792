//! The trials behind one row of the matrix.

use std::ops::Range;

use oldbailey_classifier::Labels;
use oldbailey_corpus::Trial;

use crate::{Error, Experiment, Period, SmallCell};

pub(crate) struct Span<'a> {
    pub(crate) period: Period,
    /// In date order: any that are only trained on, and then the period's own.
    pub(crate) trials: Vec<&'a Trial>,
    first_tested: usize,
    /// Offences and categories together.
    pub(crate) labels: Labels,
}

pub(crate) fn is_category(name: &str) -> bool {
    !name.contains('/')
}

impl<'a> Span<'a> {
    /// The one `period`, or every decade; for `transfer`, each with the decade before it.
    pub(crate) fn all(
        trials: &'a [Trial],
        period: Option<Period>,
        transfer: bool,
    ) -> Result<Vec<Self>, Error> {
        let mut trials: Vec<_> = trials
            .iter()
            .filter(|it| period.is_none_or(|p| p.contains(it.date)))
            .collect();
        trials.sort_by_key(|trial| trial.date);
        if let Some(period) = period {
            return Ok(vec![Self::new(period, &[], &trials)?]);
        }
        let decade = |trial: &Trial| Period::decade_of(trial.date);
        let decades: Vec<_> = trials.chunk_by(|a, b| decade(a) == decade(b)).collect();
        if !transfer {
            return decades
                .iter()
                .map(|own| Self::new(decade(own[0]), &[], own))
                .collect();
        }
        let number = |trials: &[&Trial]| trials[0].date.year().div_euclid(10);
        let neighbours = decades
            .windows(2)
            .filter(|pair| number(pair[0]) + 1 == number(pair[1]));
        let spans: Vec<_> = neighbours
            .map(|it| Self::new(decade(it[1][0]), it[0], it[1]))
            .collect::<Result<_, _>>()?;
        if spans.is_empty() {
            Err(Error::NoNextDecade)
        } else {
            Ok(spans)
        }
    }

    fn new(period: Period, earlier: &[&'a Trial], own: &[&'a Trial]) -> Result<Self, Error> {
        let trials = [earlier, own].concat();
        let names = trials.iter().map(|it| {
            it.offences
                .iter()
                .map(|offence| offence.as_str())
                .chain(it.categories())
        });
        let labels = Labels::sets(names)?.with_families(|name| is_category(name).into());
        Ok(Self {
            period,
            trials,
            first_tested: earlier.len(),
            labels,
        })
    }

    /// The places of the period's own trials.
    pub(crate) fn tested(&self) -> Range<usize> {
        self.first_tested..self.trials.len()
    }

    pub(crate) fn texts(&self) -> Vec<&str> {
        self.trials
            .iter()
            .map(|trial| trial.text.as_str())
            .collect()
    }

    /// Bytes of text, as a measure of work.
    pub(crate) fn length(&self) -> usize {
        self.trials.iter().map(|trial| trial.text.len()).sum()
    }

    /// The (label, positives) of the wanted cells that can be run, and those that can't.
    pub(crate) fn cells(&self, wanted: &[String]) -> (Vec<(usize, usize)>, Vec<SmallCell>) {
        let names = self.labels.names();
        let counts = self.labels.counts(self.tested()).into_iter().enumerate();
        let (large, small): (Vec<_>, Vec<_>) = counts
            .filter(|&(label, positives)| {
                positives > 0 && (wanted.is_empty() || wanted.contains(&names[label]))
            })
            .partition(|&(_, positives)| positives >= Experiment::FEWEST_POSITIVES);
        let small_cell = |(label, positives): (usize, usize)| SmallCell {
            offence: names[label].clone(),
            positives,
        };
        (large, small.into_iter().map(small_cell).collect())
    }
}
