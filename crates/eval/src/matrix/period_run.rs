//! One period's row of the matrix.

use oldbailey_classifier::{Dataset, Learner, Tokens};

use super::plan::Plan;
use super::predictions::Predictions;
use super::{cell, curves};
use crate::error::Error;
use crate::period_trials::PeriodTrials;
use crate::results::{Cell, Curve, Detail, PeriodResult, Protocol, TopLabel, is_category};

const TELLING_WORDS: usize = 15;

pub(super) struct PeriodRun {
    pub(super) result: PeriodResult,
    pub(super) curves: Vec<Curve>,
}

impl PeriodRun {
    /// Tests every learner, calling `advance` with each one's share of the work.
    pub(super) fn run(plan: &Plan<'_>, advance: &dyn Fn(f64)) -> Result<Self, Error> {
        let _span = tracing::info_span!("period", message = %plan.data.period).entered();
        let mut row = Self::without_learners(plan);
        if plan.cells.is_empty() {
            advance(1.0);
            return Ok(row);
        }
        let learners = &plan.experiment.learners;
        let total_cost: f64 = learners.iter().map(|it| it.relative_cost()).sum();
        let tokens = Tokens::new(&plan.data.texts());
        for &learner in learners {
            let period = plan.data.period;
            let _span = tracing::info_span!("test", message = %learner, %period).entered();
            row.add_learner(plan, learner, &tokens)?;
            advance(learner.relative_cost() / total_cost);
        }
        row.curves.extend(curves::sweep(plan, &tokens)?);
        Ok(row)
    }

    fn without_learners(plan: &Plan<'_>) -> Self {
        let mut cells = Vec::new();
        for planned in &plan.cells {
            cells.push(Cell {
                offence: planned.offence.clone(),
                positives: planned.positives,
                outcomes: Vec::new(),
                detail: None,
            });
        }
        let result = PeriodResult {
            period: plan.data.period,
            trials: plan.trials(),
            cells,
            too_small: plan.too_small.clone(),
            top_label: Vec::new(),
        };
        Self {
            result,
            curves: Vec::new(),
        }
    }

    fn add_learner(
        &mut self,
        plan: &Plan<'_>,
        learner: Learner,
        tokens: &Tokens,
    ) -> Result<(), Error> {
        let (experiment, data) = (plan.experiment, &plan.data);
        let dataset = Dataset::new(learner, experiment.settings, tokens)?;
        let dataset = dataset.with_top_words(TELLING_WORDS);
        let held_out = plan.test(&dataset)?;
        let predictions = plan.predictions(&held_out);

        self.result.top_label.push(top_label(data, &predictions));
        for (cell, planned) in self.result.cells.iter_mut().zip(&plan.cells) {
            let label = planned.label;
            let outcome = cell::outcome(data, &predictions, label);
            let is_best_so_far = match &cell.detail {
                Some(best) => outcome.tally.f1() > cell.outcomes[best.learner].tally.f1(),
                None => true,
            };
            if is_best_so_far && learner.reads_text() {
                let top_words = dataset.top_words(&held_out, label);
                let surest = |trials| cell::surest(data, &predictions, label, trials);
                cell.detail = Some(Detail {
                    learner: cell.outcomes.len(),
                    telling_words: top_words.into_iter().map(|it| it.words).collect(),
                    misses: surest(predictions.misses(label)),
                    false_positives: surest(predictions.false_positives(label)),
                });
            }
            cell.outcomes.push(outcome);
        }

        if learner.reads_text() {
            if experiment.protocol == Protocol::Online {
                self.curves
                    .extend(curves::online(plan, learner, &predictions));
            }
            self.curves
                .extend(curves::learning(plan, learner, &dataset));
        }
        Ok(())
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
