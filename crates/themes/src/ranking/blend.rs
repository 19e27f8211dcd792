//! How far to trust each of two models: as far as it has been right about documents that it never saw.
//!
//! This is a logistic regression of relevance on their standardised, held-out scores, with a Gaussian
//! prior on each weight.

use super::examples::{Examples, Kind, Opinion};

/// No model is ever silenced altogether.
const LEAST_WEIGHT: f32 = 0.02;
const SWEEPS: usize = 12;
/// Newton's method can overshoot while it is far from the answer.
const LONGEST_STEP: f32 = 0.5;

/// What is expected of two models before there is evidence.
#[derive(Clone, Copy)]
pub(super) struct Prior {
    pub weights: [f32; 2],
    /// The inverse of each weight's variance. The higher it is, the more evidence it takes to move them.
    pub precision: f32,
}

pub(super) struct Blend {
    pub opinion: Opinion,
    /// The second model's share in it.
    pub share_of_second: f32,
    pub calibration: Calibration,
}

/// Turns a blended score into a rough chance that its document is relevant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Calibration {
    intercept: f32,
    slope: f32,
}

impl Calibration {
    pub(super) fn chance(self, score: f32) -> f32 {
        logistic(self.intercept + self.slope * score)
    }
}

fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) fn blend(mut opinions: [Opinion; 2], prior: Prior, examples: &Examples) -> Blend {
    for opinion in &mut opinions {
        standardise(opinion);
    }
    let mut regression = Regression::new(&opinions, prior, examples);
    // With one find, no relevant document has been held out.
    if examples.relevant > 1 {
        for _ in 0..SWEEPS {
            regression.step_intercept();
            regression.step_weight(0);
            regression.step_weight(1);
        }
    }
    let [first_weight, second_weight] = regression.weights;
    let share = second_weight / (first_weight + second_weight);

    let [first, second] = opinions;
    let mix = |first: Vec<f32>, second: Vec<f32>| {
        let pairs = first.into_iter().zip(second);
        pairs
            .map(|(first, second)| (1.0 - share) * first + share * second)
            .collect()
    };
    Blend {
        opinion: Opinion {
            scores: mix(first.scores, second.scores),
            held_out: mix(first.held_out, second.held_out),
        },
        share_of_second: share,
        calibration: Calibration {
            intercept: regression.intercept,
            slope: first_weight + second_weight,
        },
    }
}

fn standardise(opinion: &mut Opinion) {
    let count = opinion.scores.len() as f64;
    let scores = || opinion.scores.iter().map(|&it| f64::from(it));
    let mean = scores().sum::<f64>() / count;
    let variance = scores().map(|it| (it - mean).powi(2)).sum::<f64>() / count;
    let (mean, deviation) = (mean as f32, variance.sqrt().max(1e-9) as f32);
    for score in opinion.scores.iter_mut().chain(&mut opinion.held_out) {
        *score = (*score - mean) / deviation;
    }
}

/// One example that was held out.
struct Case {
    scores: [f32; 2],
    is_relevant: bool,
    logit: f32,
}

impl Case {
    /// The first and second derivative of its loss, by its logit.
    fn slope_and_curvature(&self) -> (f32, f32) {
        let probability = logistic(self.logit);
        let curvature = (probability * (1.0 - probability)).max(1e-4);
        (probability - f32::from(self.is_relevant), curvature)
    }
}

struct Regression {
    cases: Vec<Case>,
    intercept: f32,
    weights: [f32; 2],
    prior: Prior,
}

impl Regression {
    fn new(opinions: &[Opinion; 2], prior: Prior, examples: &Examples) -> Self {
        const FIRST_INTERCEPT: f32 = -4.0;
        let weights = prior.weights;
        let mut cases = Vec::new();
        for (place, example) in examples.all.iter().enumerate() {
            if example.fold.is_some() {
                let scores = [0, 1].map(|model| opinions[model].held_out[place]);
                cases.push(Case {
                    scores,
                    is_relevant: example.kind == Kind::Relevant,
                    logit: FIRST_INTERCEPT + weights[0] * scores[0] + weights[1] * scores[1],
                });
            }
        }
        Self {
            cases,
            intercept: FIRST_INTERCEPT,
            weights,
            prior,
        }
    }

    fn step_intercept(&mut self) {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for (its_slope, its_curvature) in self.cases.iter().map(Case::slope_and_curvature) {
            slope += its_slope;
            curvature += its_curvature;
        }
        let step = (-slope / curvature).clamp(-2.0 * LONGEST_STEP, 2.0 * LONGEST_STEP);
        self.intercept += step;
        for case in &mut self.cases {
            case.logit += step;
        }
    }

    /// Scores are taken about their centre, so that a weight does not have to wait for the intercept.
    fn step_weight(&mut self, model: usize) {
        let derivatives: Vec<(f32, f32)> =
            self.cases.iter().map(Case::slope_and_curvature).collect();
        let (mut total, mut moment) = (0.0, 0.0);
        for (case, (_, curvature)) in self.cases.iter().zip(&derivatives) {
            total += curvature;
            moment += curvature * case.scores[model];
        }
        let centre = moment / total;

        let mut slope = self.prior.precision * (self.weights[model] - self.prior.weights[model]);
        let mut curvature = self.prior.precision;
        for (case, (its_slope, its_curvature)) in self.cases.iter().zip(derivatives) {
            let score = case.scores[model] - centre;
            slope += its_slope * score;
            curvature += its_curvature * score * score;
        }
        let step = (-slope / curvature).clamp(-LONGEST_STEP, LONGEST_STEP);
        let step = step.max(LEAST_WEIGHT - self.weights[model]);
        self.weights[model] += step;
        self.intercept -= step * centre;
        for case in &mut self.cases {
            case.logit += step * (case.scores[model] - centre);
        }
    }
}
