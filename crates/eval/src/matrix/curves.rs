//! Turkel's later experiments, in which one thing varies.

use oldbailey_classifier::{Dataset, Learner, Split, Tokens};

use super::answers::Answers;
use super::{Experiment, Span, row};
use crate::{Curve, CurveKind, CurvePoint, Error, Tally};

const ONLINE_POINTS: usize = 20;

/// A curve for each of `labels`, with no points yet.
fn start(kind: CurveKind, span: &Span<'_>, labels: &[usize], learner: &str) -> Vec<Curve> {
    let curve = |&label: &usize| Curve {
        kind,
        period: span.period,
        offence: span.labels.names()[label].clone(),
        learner: learner.to_owned(),
        points: Vec::new(),
    };
    labels.iter().map(curve).collect()
}

fn add_points(curves: &mut [Curve], labels: &[usize], x: usize, answers: &Answers) {
    for (curve, &label) in curves.iter_mut().zip(labels) {
        curve.points.push(CurvePoint {
            x,
            tally: answers.tally(label, answers.tested.clone()),
        });
    }
}

fn rising(values: &[usize]) -> impl Iterator<Item = usize> + use<> {
    std::collections::BTreeSet::from_iter(values.iter().copied()).into_iter()
}

/// The running totals of an online test.
pub(super) fn online(
    span: &Span<'_>,
    labels: &[usize],
    learner: Learner,
    answers: &Answers,
) -> Vec<Curve> {
    let trials = span.tested().len();
    let points = ONLINE_POINTS.min(trials);
    let mut curves = start(CurveKind::Online, span, labels, &learner.to_string());
    for (curve, &label) in curves.iter_mut().zip(labels) {
        let mut tally = Tally::default();
        for point in 0..points {
            let (from, x) = (trials * point / points, trials * (point + 1) / points);
            tally = tally + answers.tally(label, from..x);
            curve.points.push(CurvePoint { x, tally });
        }
    }
    curves
}

/// Trains on the period's first trials and searches the rest.
pub(super) fn learning(
    experiment: &Experiment,
    span: &Span<'_>,
    labels: &[usize],
    learner: Learner,
    dataset: &Dataset,
) -> Vec<Curve> {
    let tested = Vec::from_iter(span.tested());
    let mut curves = start(CurveKind::Learning, span, labels, &learner.to_string());
    for size in rising(&experiment.learning_curve).filter(|&size| size < tested.len()) {
        let (train, rest) = tested.split_at(size);
        let split = Split {
            train: train.to_vec(),
            test: rest.to_vec(),
        };
        let scores = dataset.hold_out(&span.labels, &split).scores;
        add_points(
            &mut curves,
            labels,
            size,
            &Answers::new(scores.view(), &span.labels, rest[0]),
        );
    }
    curves.retain(|curve| !curve.points.is_empty());
    curves
}

/// Runs `tfidf` at each K, and `tfidf-bigrams` too if it is among the learners.
pub(super) fn sweep(
    experiment: &Experiment,
    span: &Span<'_>,
    labels: &[usize],
    tokens: &Tokens,
) -> Result<Vec<Curve>, Error> {
    let has_pairs = experiment
        .learners
        .iter()
        .any(|it| matches!(it, Learner::TfidfBigrams(_)));
    let families = [
        ("tfidf", Learner::Tfidf as fn(usize) -> Learner),
        ("tfidf-bigrams", Learner::TfidfBigrams),
    ];
    let mut all = Vec::new();
    for (name, with_k) in families.into_iter().take(1 + usize::from(has_pairs)) {
        let mut curves = start(CurveKind::Sweep, span, labels, name);
        for k in rising(&experiment.sweep) {
            let dataset = Dataset::new(with_k(k), experiment.settings, tokens)?;
            let scores = row::test(experiment, span, &dataset)?.scores;
            add_points(
                &mut curves,
                labels,
                k,
                &Answers::new(scores.view(), &span.labels, span.tested().start),
            );
        }
        all.extend(curves.into_iter().filter(|curve| !curve.points.is_empty()));
    }
    Ok(all)
}
