//! A small conditional logit model, fitted by Newton's method: the engine of calibration.

use ndarray::{Array1, Array2, s};

/// Each option of a case is described by this many numbers.
pub(crate) const INPUTS: usize = 2;

/// Cases in which one of several options came true. An option's logit is the weighted sum of its
/// inputs, plus an intercept of its own.
pub(crate) struct Cases {
    pub(crate) options: usize,
    /// Every case's options, end to end.
    pub(crate) inputs: Vec<[f64; INPUTS]>,
    pub(crate) outcomes: Vec<usize>,
}

/// A normal prior on one parameter.
#[derive(Clone, Copy)]
pub(crate) struct Belief {
    pub(crate) mean: f64,
    pub(crate) deviation: f64,
}

struct Fit {
    loss: f64,
    gradient: Array1<f64>,
    hessian: Array2<f64>,
}

impl Cases {
    /// The likeliest input weights and then intercepts, given a belief about each.
    pub(crate) fn fit(&self, beliefs: &[Belief]) -> Array1<f64> {
        const MOST_STEPS: usize = 60;
        let mut parameters = Array1::from_iter(beliefs.iter().map(|belief| belief.mean));
        let mut fit = self.measure(&parameters, beliefs);
        let mut step = solve(fit.hessian.clone(), fit.gradient.clone());
        for _ in 0..MOST_STEPS {
            if step.dot(&fit.gradient) < 1e-4 {
                break;
            }
            let proposal = &parameters - &step;
            let proposed = self.measure(&proposal, beliefs);
            if proposed.loss < fit.loss {
                step = solve(proposed.hessian.clone(), proposed.gradient.clone());
                (parameters, fit) = (proposal, proposed);
            } else {
                step *= 0.25;
            }
        }
        parameters
    }

    fn measure(&self, parameters: &Array1<f64>, beliefs: &[Belief]) -> Fit {
        /// Less likely options are left out of the Hessian's cross terms, which grow as the
        /// square of their number. That only makes the steps a little cautious.
        const NEGLIGIBLE: f64 = 0.01;
        /// With more options all are left out, or solving would take the cube of their number.
        const MOST_CROSSED: usize = 600;
        let size = parameters.len();
        let mut fit = Fit {
            loss: 0.0,
            gradient: Array1::zeros(size),
            hessian: Array2::zeros((size, size)),
        };
        for (at, belief) in beliefs.iter().enumerate() {
            let (gap, precision) = (parameters[at] - belief.mean, belief.deviation.powi(-2));
            fit.loss += 0.5 * precision * gap * gap;
            fit.gradient[at] = precision * gap;
            fit.hessian[[at, at]] = precision;
        }

        let (mut chances, mut likely) = (Vec::new(), Vec::new());
        for (inputs, &outcome) in self.inputs.chunks(self.options).zip(&self.outcomes) {
            let logit = |(option, input): (usize, &[f64; INPUTS])| {
                parameters[0] * input[0] + parameters[1] * input[1] + parameters[INPUTS + option]
            };
            chances.clear();
            chances.extend(inputs.iter().enumerate().map(logit));
            let highest = chances.iter().copied().fold(f64::MIN, f64::max);
            fit.loss += highest - chances[outcome];
            chances
                .iter_mut()
                .for_each(|logit| *logit = (*logit - highest).exp());
            let total: f64 = chances.iter().sum();
            chances.iter_mut().for_each(|chance| *chance /= total);
            fit.loss += total.ln();

            let mean = |input: usize| {
                inputs
                    .iter()
                    .zip(&chances)
                    .map(|(it, p)| p * it[input])
                    .sum()
            };
            let means: [f64; INPUTS] = std::array::from_fn(mean);
            likely.clear();
            for (option, (input, &chance)) in inputs.iter().zip(&chances).enumerate() {
                let (own, error) = (INPUTS + option, chance - f64::from(option == outcome));
                fit.gradient[own] += error;
                fit.hessian[[own, own]] += chance;
                for a in 0..INPUTS {
                    let spread = chance * (input[a] - means[a]);
                    fit.gradient[a] += error * input[a];
                    fit.hessian[[a, own]] += spread;
                    fit.hessian[[own, a]] += spread;
                    (0..INPUTS).for_each(|b| fit.hessian[[a, b]] += spread * (input[b] - means[b]));
                }
                if (chance > NEGLIGIBLE || self.options == 2) && self.options <= MOST_CROSSED {
                    likely.push((own, chance));
                }
            }
            for &(a, chance) in &likely {
                likely
                    .iter()
                    .for_each(|&(b, other)| fit.hessian[[a, b]] -= chance * other);
            }
        }
        fit
    }
}

/// Solves a positive definite system by elimination. Going from the last row to the first leaves
/// the two full rows of the inputs until the end, so that the rest stays sparse.
fn solve(mut matrix: Array2<f64>, mut vector: Array1<f64>) -> Array1<f64> {
    for pivot in (0..vector.len()).rev() {
        let pivot_row = matrix.slice(s![pivot, ..=pivot]).to_owned();
        for row in (0..pivot).filter(|&row| pivot_row[row] != 0.0) {
            let factor = pivot_row[row] / pivot_row[pivot];
            matrix
                .slice_mut(s![row, ..=pivot])
                .scaled_add(-factor, &pivot_row);
            vector[row] -= factor * vector[pivot];
        }
    }
    for row in 0..vector.len() {
        let known = matrix.slice(s![row, ..row]).dot(&vector.slice(s![..row]));
        vector[row] = (vector[row] - known) / matrix[[row, row]];
    }
    vector
}
