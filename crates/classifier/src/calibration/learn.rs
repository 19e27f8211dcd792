//! Fitting a calibration to held-out scores.

use std::ops::Range;

use oldbailey_bayes::{Blend, Labelling, NbSvm, UNTRAINED, is_trained};
use oldbailey_features::Copies;
use rayon::prelude::*;

use super::held_out::{self, Scored};
use super::logistic::{Cases, Normal, Parameters};
use super::{Calibration, Line};
use crate::training::Training;

/// Labels that tell nothing, or a handful of documents, can suggest that a higher margin means a
/// less likely label. That is never so.
const FLATTEST: Normal = Normal {
    mean: 0.05,
    deviation: 1e-6,
};

/// What is expected before any held-out document is seen.
const CLASS_MARGIN_WEIGHT: Normal = Normal {
    mean: 2.5,
    deviation: 1.2,
};
const CLASS_NAIVE_WEIGHT: Normal = Normal {
    mean: 0.0,
    deviation: 0.1,
};
const CLASS_INTERCEPT: Normal = Normal {
    mean: 0.0,
    deviation: 0.5,
};
/// When nothing could be held out, a margin is trusted only so far.
const UNTESTED: Blend = Blend {
    margin: 1.0,
    naive: 0.0,
};
const SET_SLOPE: f32 = 4.0;
/// How far the line shared by a set's labels may stray from that, and each label's own from it.
const SHARED_DEVIATION: f64 = 1.0;
const OWN_DEVIATION: f64 = 0.5;

pub(crate) struct Learned {
    pub(crate) blend: Blend,
    pub(crate) calibration: Calibration,
}

/// Fits the blend and the lines on folds held out from the training documents.
pub(crate) fn learn(svm: &NbSvm, training: Training<'_>, copies: &Copies) -> Learned {
    let _span = tracing::debug_span!("calibrate").entered();
    let scored = held_out::score(svm, training, copies);
    let mut calibration = Calibration::fixed(training.labels);
    calibration.priors = Some(priors(training));
    let mut blend = Blend {
        margin: 1.0,
        naive: 0.0,
    };
    match training.labels.labelling() {
        Labelling::Classes(_) => blend = fit_classes(&mut calibration.lines, &scored),
        Labelling::Sets(_) => fit_sets(&mut calibration, &scored),
    }
    tracing::debug!(held_out = scored.len(), ?blend, "calibrated");
    Learned { blend, calibration }
}

fn priors(training: Training<'_>) -> Vec<f32> {
    let (labelling, documents) = (training.labels.labelling(), training.documents.len());
    let prior = |count: usize| {
        let others = match labelling {
            _ if !labelling.can_learn(count, documents) => return UNTRAINED,
            Labelling::Classes(_) => documents,
            Labelling::Sets(_) => documents - count,
        };
        (count as f64 / others as f64).ln() as f32
    };
    let counts = training.labels.counts(training.documents.iter().copied());
    counts.into_iter().map(prior).collect()
}

/// Naive Bayes beats the SVM on few or short documents, so the blend is learned too.
fn fit_classes(lines: &mut [Line], scored: &[Scored<'_>]) -> Blend {
    let is_trained = |class: usize| {
        scored
            .first()
            .is_some_and(|first| is_trained(first.margins[class]))
    };
    let classes: Vec<usize> = (0..lines.len())
        .filter(|&class| is_trained(class))
        .collect();
    if classes.len() < 2 {
        return UNTESTED;
    }
    let mut cases = Cases::new(classes.len());
    for document in scored {
        let inputs = classes
            .iter()
            .map(|&class| [document.margins[class], document.naive[class]]);
        let outcome = classes.partition_point(|&class| class < document.labels[0] as usize);
        cases.push(inputs, outcome, document.weight);
    }
    let priors = Parameters {
        weights: [CLASS_MARGIN_WEIGHT, CLASS_NAIVE_WEIGHT],
        intercepts: vec![CLASS_INTERCEPT; classes.len()],
    };
    let fitted = fit_rising(&cases, priors);
    for (class, intercept) in classes.into_iter().zip(fitted.intercepts) {
        lines[class].intercept = intercept;
    }
    let [margin, naive] = fitted.weights;
    Blend { margin, naive }
}

/// Fits one line to all labels, and then each label's own as far as its documents justify.
fn fit_sets(calibration: &mut Calibration, scored: &[Scored<'_>]) {
    let shortfalls: Vec<_> = scored
        .iter()
        .map(|document| calibration.shortfalls(&document.margins))
        .collect();
    let fit_line = |labels: Range<usize>, expected: Line, deviation: f64| {
        // The two options are no, whose logit is always zero, and yes.
        let mut cases = Cases::new(2);
        for (document, shortfalls) in scored.iter().zip(&shortfalls) {
            for label in labels
                .clone()
                .filter(|&label| is_trained(document.margins[label]))
            {
                let inputs = [[0.0; 2], [document.margins[label], shortfalls[label]]];
                let has_label = document.labels.contains(&(label as u32));
                cases.push(inputs, has_label.into(), document.weight);
            }
        }
        let around = |mean: f32| Normal {
            mean: mean.into(),
            deviation,
        };
        let zero = Normal {
            mean: 0.0,
            ..FLATTEST
        };
        let fitted = fit_rising(
            &cases,
            Parameters {
                weights: [around(expected.slope), around(expected.lift)],
                intercepts: vec![zero, around(expected.intercept)],
            },
        );
        let [slope, lift] = fitted.weights;
        Line {
            slope,
            lift,
            intercept: fitted.intercepts[1],
            ..expected
        }
    };

    let lines = &mut calibration.lines;
    let expected = Line {
        slope: SET_SLOPE,
        lift: 0.0,
        intercept: 0.0,
        family: 0,
    };
    let shared = fit_line(0..lines.len(), expected, SHARED_DEVIATION);
    lines.par_iter_mut().enumerate().for_each(|(label, line)| {
        let expected = Line {
            family: line.family,
            ..shared
        };
        *line = fit_line(label..label + 1, expected, OWN_DEVIATION);
    });
}

/// Fits the cases, with a positive weight on the first input.
fn fit_rising(cases: &Cases, mut priors: Parameters<Normal>) -> Parameters<f32> {
    let fitted = cases.fit(&priors);
    if f64::from(fitted.weights[0]) >= FLATTEST.mean {
        return fitted;
    }
    priors.weights[0] = FLATTEST;
    cases.fit(&priors)
}
