//! Turkel's later experiments, in which one thing varies.

use std::collections::BTreeSet;

use oldbailey_classifier::{Dataset, Learner, Split, Tokens};

use super::plan::Plan;
use super::predictions::Predictions;
use crate::error::Error;
use crate::results::{Curve, CurveKind, CurvePoint};
use crate::tally::Tally;

const ONLINE_POINTS: usize = 20;

/// The running totals of an online test.
pub(super) fn online(plan: &Plan<'_>, learner: Learner, predictions: &Predictions) -> Vec<Curve> {
    let trials = plan.trials();
    let points = ONLINE_POINTS.min(trials);
    let mut curves = empty_curves(plan, CurveKind::Online, learner);
    for (curve, cell) in curves.iter_mut().zip(&plan.cells) {
        let mut tally = Tally::default();
        for point in 0..points {
            let start = trials * point / points;
            let end = trials * (point + 1) / points;
            tally = tally + predictions.tally_of_part(cell.label, start..end);
            curve.points.push(CurvePoint { x: end, tally });
        }
    }
    curves
}

/// Trains on the period's first trials and searches the rest.
pub(super) fn learning(plan: &Plan<'_>, learner: Learner, dataset: &Dataset) -> Vec<Curve> {
    let (labels, own) = (&plan.data.labels, plan.data.tested());
    let mut curves = empty_curves(plan, CurveKind::Learning, learner);
    for &size in BTreeSet::from_iter(&plan.experiment.learning_curve) {
        if size >= own.len() {
            break;
        }
        let first_searched = own.start + size;
        let split = Split {
            train: (own.start..first_searched).collect(),
            test: (first_searched..own.end).collect(),
        };
        let scores = dataset.hold_out(labels, &split).scores;
        let predictions = Predictions::new(scores.view(), labels, first_searched);
        add_points(&mut curves, plan, size, &predictions);
    }
    curves.retain(|curve| !curve.points.is_empty());
    curves
}

/// Runs `tfidf` at each K, and so too any other of the experiment's learners that has a K.
pub(super) fn sweep(plan: &Plan<'_>, tokens: &Tokens) -> Result<Vec<Curve>, Error> {
    let experiment = plan.experiment;
    let mut families = vec![Learner::Tfidf(1).family()];
    for learner in &experiment.learners {
        if !families.contains(&learner.family()) {
            families.push(learner.family());
        }
    }

    let mut all = Vec::new();
    for family in families {
        let mut curves = empty_curves(plan, CurveKind::Sweep, family);
        for &k in BTreeSet::from_iter(&experiment.sweep) {
            let Some(learner) = family.with_k(k) else {
                break;
            };
            let dataset = Dataset::new(learner, experiment.settings, tokens)?;
            let predictions = plan.predictions(&plan.test(&dataset)?);
            add_points(&mut curves, plan, k, &predictions);
        }
        all.extend(curves);
    }
    all.retain(|curve| !curve.points.is_empty());
    Ok(all)
}

/// A curve for each of the plan's cells, with no points yet.
fn empty_curves(plan: &Plan<'_>, kind: CurveKind, learner: Learner) -> Vec<Curve> {
    let mut curves = Vec::new();
    for cell in &plan.cells {
        curves.push(Curve {
            kind,
            period: plan.data.period,
            offence: cell.offence.clone(),
            learner: learner.to_string(),
            points: Vec::new(),
        });
    }
    curves
}

fn add_points(curves: &mut [Curve], plan: &Plan<'_>, x: usize, predictions: &Predictions) {
    for (curve, cell) in curves.iter_mut().zip(&plan.cells) {
        let tally = predictions.tally(cell.label);
        curve.points.push(CurvePoint { x, tally });
    }
}
