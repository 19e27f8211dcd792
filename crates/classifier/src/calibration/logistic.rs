//! A small conditional logit model: the engine of calibration.
//!
//! It is fitted by Newton's method. Each step is found by conjugate gradients, so no matrix is
//! held however many options there are.

use ndarray::Array1;

/// Each option of a case is described by this many numbers.
const INPUTS: usize = 2;

/// Cases in which one of several options came true. An option's logit is the weighted sum of its
/// inputs, plus an intercept of its own.
pub(super) struct Cases {
    options: usize,
    /// Every case's options, end to end.
    inputs: Vec<[f32; INPUTS]>,
    outcomes: Vec<Outcome>,
}

struct Outcome {
    option: usize,
    weight: f64,
}

/// A normal prior on one parameter.
#[derive(Clone, Copy)]
pub(super) struct Normal {
    pub(super) mean: f64,
    pub(super) deviation: f64,
}

/// Something for each of the model's parameters.
pub(super) struct Parameters<T> {
    pub(super) weights: [T; INPUTS],
    pub(super) intercepts: Vec<T>,
}

/// The problem in hand. Its vectors hold the weights, and then the intercepts.
struct Objective<'a> {
    cases: &'a Cases,
    means: Array1<f64>,
    precisions: Array1<f64>,
    /// By option: how far its cases are doubted.
    doubts: Vec<f64>,
}

/// The objective at one point.
struct Point {
    parameters: Array1<f64>,
    loss: f64,
    gradient: Array1<f64>,
    /// The Hessian's diagonal.
    curvature: Array1<f64>,
    /// The probability of each option of each case.
    chances: Vec<f32>,
}

impl Cases {
    pub(super) fn new(options: usize) -> Self {
        Self {
            options,
            inputs: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    /// Adds a case, with the inputs of each option, in which `option` came true.
    pub(super) fn push(
        &mut self,
        inputs: impl IntoIterator<Item = [f32; INPUTS]>,
        option: usize,
        weight: f32,
    ) {
        self.inputs.extend(inputs);
        self.outcomes.push(Outcome {
            option,
            weight: weight.into(),
        });
    }

    /// The likeliest parameters, given a prior for each.
    pub(super) fn fit(&self, priors: &Parameters<Normal>) -> Parameters<f32> {
        const MOST_STEPS: usize = 60;
        let priors = priors.weights.iter().chain(&priors.intercepts);
        let objective = Objective {
            cases: self,
            means: priors.clone().map(|prior| prior.mean).collect(),
            precisions: priors.map(|prior| prior.deviation.powi(-2)).collect(),
            doubts: self.doubts(),
        };
        let mut point = objective.at(objective.means.clone());
        let mut step = objective.newton_step(&point);
        for _ in 0..MOST_STEPS {
            if step.dot(&point.gradient) < 1e-4 {
                break;
            }
            let proposal = objective.at(&point.parameters - &step);
            if proposal.loss < point.loss {
                point = proposal;
                step = objective.newton_step(&point);
            } else {
                step *= 0.25;
            }
        }
        let mut values: Vec<f32> = point.parameters.iter().map(|&value| value as f32).collect();
        let intercepts = values.split_off(INPUTS);
        Parameters {
            weights: [values[0], values[1]],
            intercepts,
        }
    }

    /// Platt's correction: n cases that all went one way justify (n + 1) / (n + 2), not certainty.
    /// With more than two options it is thinned, so that it always adds about two mistakes in all.
    fn doubts(&self) -> Vec<f64> {
        let mut counts = vec![0.0; self.options];
        for outcome in &self.outcomes {
            counts[outcome.option] += outcome.weight;
        }
        let thinning = 2.0 / self.options as f64;
        counts
            .iter()
            .map(|count| thinning / (count + 2.0))
            .collect()
    }
}

/// Each option's logit, with these weights and intercepts.
fn logits(parameters: &[f64], inputs: &[[f32; INPUTS]], logits: &mut Vec<f64>) {
    let (weights, intercepts) = parameters.split_at(INPUTS);
    logits.clear();
    logits.extend(inputs.iter().zip(intercepts).map(|(input, intercept)| {
        weights[0] * f64::from(input[0]) + weights[1] * f64::from(input[1]) + intercept
    }));
}

/// Adds `amount` of the derivative of one option's logit to `sums`.
#[inline]
fn add_derivative(sums: &mut [f64], option: usize, input: [f32; INPUTS], amount: f64) {
    sums[0] += amount * f64::from(input[0]);
    sums[1] += amount * f64::from(input[1]);
    sums[INPUTS + option] += amount;
}

impl Objective<'_> {
    /// The negative log posterior, and its derivatives.
    fn at(&self, parameters: Array1<f64>) -> Point {
        let Cases {
            options,
            inputs,
            outcomes,
        } = self.cases;
        let gaps = &parameters - &self.means;
        let mut gradient = (&gaps * &self.precisions).to_vec();
        let mut loss = 0.5 * gaps.dot(&(&gaps * &self.precisions));
        let mut curvature = self.precisions.to_vec();
        let mut chances = Vec::with_capacity(inputs.len());

        let values = parameters.to_vec();
        let (mut scores, mut odds) = (Vec::new(), Vec::new());
        for (inputs, outcome) in inputs.chunks(*options).zip(outcomes) {
            logits(&values, inputs, &mut scores);
            let highest = scores.iter().copied().fold(f64::MIN, f64::max);
            odds.clear();
            odds.extend(scores.iter().map(|score| (score - highest).exp()));
            let total: f64 = odds.iter().sum();
            loss += outcome.weight * (highest + total.ln());

            let doubt = self.doubts[outcome.option];
            let mut mean_input = [0.0; INPUTS];
            for (option, &input) in inputs.iter().enumerate() {
                let chance = odds[option] / total;
                let target = if option == outcome.option {
                    1.0 - doubt
                } else {
                    doubt / (options - 1) as f64
                };
                loss -= outcome.weight * target * scores[option];
                add_derivative(
                    &mut gradient,
                    option,
                    input,
                    outcome.weight * (chance - target),
                );
                curvature[INPUTS + option] += outcome.weight * chance * (1.0 - chance);
                for (at, input) in input.map(f64::from).into_iter().enumerate() {
                    mean_input[at] += chance * input;
                    curvature[at] += outcome.weight * chance * input * input;
                }
                chances.push(chance as f32);
            }
            for (at, mean) in mean_input.into_iter().enumerate() {
                curvature[at] -= outcome.weight * mean * mean;
            }
        }
        Point {
            parameters,
            loss,
            gradient: gradient.into(),
            curvature: curvature.into(),
            chances,
        }
    }

    /// The Hessian at `point`, times `direction`.
    fn hessian_times(&self, point: &Point, direction: &Array1<f64>) -> Array1<f64> {
        let Cases {
            options,
            inputs,
            outcomes,
        } = self.cases;
        let mut product = (direction * &self.precisions).to_vec();
        let direction = direction.to_vec();
        let mut changes = Vec::new();
        let cases = inputs.chunks(*options).zip(point.chances.chunks(*options));
        for ((inputs, chances), outcome) in cases.zip(outcomes) {
            logits(&direction, inputs, &mut changes);
            let mean: f64 = changes
                .iter()
                .zip(chances)
                .map(|(change, &chance)| change * f64::from(chance))
                .sum();
            for (option, &input) in inputs.iter().enumerate() {
                let amount = outcome.weight * f64::from(chances[option]) * (changes[option] - mean);
                add_derivative(&mut product, option, input, amount);
            }
        }
        product.into()
    }

    /// Solves Hessian × step = gradient, by conjugate gradients scaled by the Hessian's diagonal.
    fn newton_step(&self, point: &Point) -> Array1<f64> {
        const MOST_ITERATIONS: usize = 30;
        /// A rough step serves as well as an exact one.
        const TOLERANCE: f64 = 1e-3;
        let mut step = Array1::zeros(point.gradient.len());
        let mut residual = point.gradient.clone();
        let mut direction = &residual / &point.curvature;
        let mut size = residual.dot(&direction);
        let small_enough = TOLERANCE * size;
        for _ in 0..MOST_ITERATIONS {
            if size <= small_enough {
                break;
            }
            let product = self.hessian_times(point, &direction);
            let length = size / direction.dot(&product);
            step.scaled_add(length, &direction);
            residual.scaled_add(-length, &product);
            let scaled = &residual / &point.curvature;
            let new_size = residual.dot(&scaled);
            direction = scaled + direction * (new_size / size);
            size = new_size;
        }
        step
    }
}
