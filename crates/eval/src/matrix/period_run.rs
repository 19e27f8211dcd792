//! One period's row of the matrix.

use oldbailey_classifier::Tokens;
use rayon::prelude::*;

use super::curves;
use super::learner_run::{LearnerRun, Records};
use super::plan::Plan;
use crate::error::Error;
use crate::results::{Cell, Curve, Detail, PeriodResult};

pub(super) struct PeriodRun {
    pub(super) result: PeriodResult,
    pub(super) curves: Vec<Curve>,
}

impl PeriodRun {
    /// Tests every learner, calling `advance` with each one's share of the work.
    pub(super) fn run(plan: &Plan<'_>, advance: &(dyn Fn(f64) + Sync)) -> Result<Self, Error> {
        let _span = tracing::info_span!("period", message = %plan.data.period).entered();
        let mut row = Self::without_learners(plan);
        if plan.cells.is_empty() {
            advance(1.0);
            return Ok(row);
        }
        let learners = &plan.experiment.learners;
        let total_cost: f64 = learners.iter().map(|it| it.relative_cost()).sum();
        let tokens = Tokens::new(&plan.data.texts());
        let records = Records::new(plan);
        // Threads that have no period of their own take some of these learners.
        let runs = (0..learners.len())
            .into_par_iter()
            .with_max_len(1)
            .map(|place| {
                let run = LearnerRun::run(plan, place, &tokens, &records);
                advance(learners[place].relative_cost() / total_cost);
                run
            });
        for run in runs.collect::<Vec<_>>() {
            row.add(run?);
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

    /// A cell shows the details of its best learner, or of the first of those that tie.
    fn add(&mut self, run: LearnerRun) {
        self.result.top_label.push(run.top_label);
        self.curves.extend(run.curves);
        for (cell, (outcome, detail)) in self.result.cells.iter_mut().zip(run.cells) {
            let is_better =
                |best: &Detail| outcome.tally.f1() > cell.outcomes[best.learner].tally.f1();
            if detail.is_some() && cell.detail.as_ref().is_none_or(is_better) {
                cell.detail = detail;
            }
            cell.outcomes.push(outcome);
        }
    }
}
