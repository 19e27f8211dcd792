//! One learner's results in one period.

use std::sync::Mutex;

use oldbailey_classifier::{Dataset, Tokens};

use super::plan::Plan;
use super::predictions::Predictions;
use super::{cell, curves};
use crate::error::Error;
use crate::period_trials::PeriodTrials;
use crate::results::{Curve, Detail, Outcome, Protocol, TopLabel, is_category};

const TELLING_WORDS: usize = 15;

pub(super) struct LearnerRun {
    pub(super) top_label: TopLabel,
    /// By cell. It has details wherever the learner may turn out to be the best.
    pub(super) cells: Vec<(Outcome, Option<Detail>)>,
    pub(super) curves: Vec<Curve>,
}

/// By cell: the best F1 so far. A learner that falls short of it is spared finding its details.
pub(super) struct Records(Mutex<Vec<Option<f64>>>);

impl Records {
    pub(super) fn new(plan: &Plan<'_>) -> Self {
        Self(Mutex::new(vec![None; plan.cells.len()]))
    }

    /// Whether `f1` equals the cell's record or beats it. It then becomes the record.
    fn offer(&self, cell: usize, f1: Option<f64>) -> bool {
        let mut records = self.0.lock().expect("no thread has panicked");
        let reaches_it = f1 >= records[cell];
        if reaches_it {
            records[cell] = f1;
        }
        reaches_it
    }
}

impl LearnerRun {
    /// Tests the learner that is at `place` among the experiment's.
    pub(super) fn run(
        plan: &Plan<'_>,
        place: usize,
        tokens: &Tokens,
        records: &Records,
    ) -> Result<Self, Error> {
        let (experiment, data) = (plan.experiment, &plan.data);
        let (learner, period) = (experiment.learners[place], data.period);
        let _span = tracing::info_span!("test", message = %learner, %period).entered();
        let dataset = Dataset::new(learner, experiment.settings, tokens)?;
        let dataset = dataset.with_top_words(TELLING_WORDS);
        let held_out = plan.test(&dataset)?;
        let predictions = plan.predictions(&held_out);

        let mut run = Self {
            top_label: top_label(data, &predictions),
            cells: Vec::new(),
            curves: Vec::new(),
        };
        for (cell, planned) in plan.cells.iter().enumerate() {
            let label = planned.label;
            let outcome = cell::outcome(data, &predictions, label);
            let may_be_best = learner.reads_text() && records.offer(cell, outcome.tally.f1());
            let detail = may_be_best.then(|| {
                let top_words = dataset.top_words(&held_out, label);
                let surest = |trials| cell::surest(data, &predictions, label, trials);
                Detail {
                    learner: place,
                    telling_words: top_words.into_iter().map(|it| it.words).collect(),
                    misses: surest(predictions.misses(label)),
                    false_positives: surest(predictions.false_positives(label)),
                }
            });
            run.cells.push((outcome, detail));
        }

        if learner.reads_text() {
            if experiment.protocol == Protocol::Online {
                run.curves
                    .extend(curves::online(plan, learner, &predictions));
            }
            run.curves.extend(curves::learning(plan, learner, &dataset));
        }
        Ok(run)
    }
}

fn top_label(data: &PeriodTrials<'_>, predictions: &Predictions) -> TopLabel {
    let names = data.labels.names();
    let (categories, offences): (Vec<_>, Vec<_>) =
        (0..names.len()).partition(|&label| is_category(&names[label]));
    let right_among = |labels: &[usize]| {
        let bests = data.tested().zip(predictions.best_of(labels));
        let right = bests.filter(|&(trial, best)| data.labels.has(trial, best as usize));
        right.count()
    };
    let labelled = data.tested().filter(|&it| !data.labels.of(it).is_empty());
    TopLabel {
        trials: labelled.count(),
        right_category: right_among(&categories),
        right_offence: right_among(&offences),
    }
}
