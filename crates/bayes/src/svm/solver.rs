//! Dual coordinate descent for the squared hinge (Hsieh and others, 2008), for `L` labels at once.
//!
//! Scaling a feature by s for one label is the same as multiplying its steps by s², so the rows
//! are never copied: each label only keeps a table of these step sizes.

use multiversion::multiversion;

use super::NbSvm;
use super::ratios::{Problem, has, log_count_ratios};
use super::table::{Table, add_scaled, dot, product};
use crate::Row;

/// In the second round, a step size is this much of the first round's, plus this much of the size
/// of the weight that the feature earned.
const KEPT_STEP: f32 = 0.1;
const REWARD: f32 = 4.0;

/// A first round that a second will follow only finds out which features matter. For that, this
/// many negatives and this many more for each positive are enough.
const SAMPLE: (usize, usize) = (1000, 4);

/// The classifiers of up to `L` labels.
pub(super) struct Solved<const L: usize> {
    pub(super) weights: Table<L>,
    pub(super) biases: [f32; L],
    pub(super) ratios: Table<L>,
}

impl<const L: usize> Solved<L> {
    pub(super) fn margins(&self, row: Row<'_>) -> [f32; L] {
        let mut margins = product(&self.weights, row);
        add_scaled(&mut margins, 1.0, self.biases);
        margins
    }
}

/// One example's dual variables.
struct Dual<const L: usize> {
    /// One for a positive, minus one for a negative, and zero in a lane with no label.
    signs: [f32; L],
    values: [f32; L],
    /// The row's squared length under each label's scaling, once a step has needed it.
    lengths: Option<[f32; L]>,
}

struct Solver<'a, const L: usize> {
    settings: &'a NbSvm,
    steps: &'a mut [[f32; L]],
    weights: &'a mut [[f32; L]],
    biases: [f32; L],
    /// The inverse costs of a mistake on a positive, and on a negative.
    ridges: [[f32; L]; 2],
}

#[multiversion(targets = "simd")]
pub(super) fn solve<const L: usize>(problem: &Problem<'_>, labels: &[u32]) -> Solved<L> {
    let Problem {
        settings, examples, ..
    } = *problem;
    let (shares, ratios) = log_count_ratios::<L>(problem, labels);
    let [mut steps, mut weights] = [(); 2].map(|()| Table::<L>::zeros(ratios.len()));
    for ((steps, ratios), relevance) in steps.iter_mut().zip(&*ratios).zip(&problem.relevance) {
        *steps = ratios.map(|ratio| settings.floor + settings.sharing * relevance + ratio * ratio);
    }
    let ridge = |share: f32| 0.5 / settings.cost * (2.0 * share).powf(settings.balance);
    let ridges = [shares.map(ridge), shares.map(|share| ridge(1.0 - share))];
    let mut solver = Solver {
        settings,
        steps: &mut steps,
        weights: &mut weights,
        biases: [0.0; L],
        ridges,
    };

    let start = |example| {
        let mut signs = has::<L>(example, labels).map(|has| 2.0 * has - 1.0);
        signs[labels.len()..].fill(0.0);
        Dual {
            signs,
            values: [0.0; L],
            lengths: None,
        }
    };
    let mut duals: Vec<Dual<L>> = examples.iter().map(start).collect();
    let mut random = fastrand::Rng::with_seed(settings.seed);

    let rounds = settings.rounds(examples.len());
    for (round, &passes) in rounds.iter().enumerate() {
        let mut active: Vec<usize> = (0..examples.len()).collect();
        if round > 0 {
            solver.focus();
            duals.iter_mut().for_each(|dual| dual.lengths = None);
        } else if rounds.len() > 1 {
            let is_positive = |&at: &usize| duals[at].signs.contains(&1.0);
            let wanted = SAMPLE.0 + SAMPLE.1 * active.iter().copied().filter(is_positive).count();
            active.retain(|at| random.usize(..examples.len()) < wanted || is_positive(at));
        }
        for _ in 0..passes {
            random.shuffle(&mut active);
            // Not `retain`, whose closure would be compiled without the vector instructions.
            for at in std::mem::take(&mut active) {
                if solver.visit(examples[at].row, &mut duals[at]) {
                    active.push(at);
                }
            }
        }
    }
    let biases = solver.biases;
    Solved {
        weights,
        biases,
        ratios,
    }
}

impl<const L: usize> Solver<'_, L> {
    /// Moves one example's duals to their best values. Returns false if it is clear of every
    /// margin, and so not worth visiting again in this round.
    #[inline(always)]
    fn visit(&mut self, row: Row<'_>, dual: &mut Dual<L>) -> bool {
        let (products, tolerance) = (
            dot(self.weights, row, |value| value),
            self.settings.tolerance,
        );
        let (mut slopes, mut ridges) = ([0.0; L], [0.0; L]);
        let (mut is_off, mut is_supporting) = (false, false);
        for lane in 0..L {
            let (sign, value) = (dual.signs[lane], dual.values[lane]);
            ridges[lane] = if sign > 0.0 {
                self.ridges[0][lane]
            } else {
                self.ridges[1][lane]
            };
            slopes[lane] =
                sign * (products[lane] + self.biases[lane] - sign) + ridges[lane] * value;
            is_off |= (slopes[lane] < -tolerance) | ((value > 0.0) & (slopes[lane] > tolerance));
            is_supporting |= value > 0.0;
        }
        if !is_off {
            return is_supporting;
        }

        let lengths = match dual.lengths {
            Some(lengths) => lengths,
            None => *dual
                .lengths
                .insert(dot(self.steps, row, |value| value * value)),
        };
        let mut moves = [0.0; L];
        for lane in 0..L {
            let old = dual.values[lane];
            let new = (old - slopes[lane] / (lengths[lane] + 1.0 + ridges[lane])).max(0.0);
            (dual.values[lane], moves[lane]) = (new, (new - old) * dual.signs[lane]);
        }
        add_scaled(&mut self.biases, 1.0, moves);
        step(self.weights, self.steps, row, moves);
        true
    }

    /// Gives larger steps to the features that have earned weight, as the adaptive lasso does. A
    /// few decisive words then outweigh the many that merely accompany them. The duals stay valid.
    #[inline(always)]
    fn focus(&mut self) {
        for (steps, weights) in self.steps.iter_mut().zip(&mut *self.weights) {
            let (mut new_steps, mut new_weights) = (*steps, *weights);
            for lane in 0..L {
                let growth = KEPT_STEP + REWARD * new_weights[lane].abs() / new_steps[lane];
                new_steps[lane] *= growth;
                new_weights[lane] *= growth;
            }
            (*steps, *weights) = (new_steps, new_weights);
        }
    }
}

#[inline(always)]
fn step<const L: usize>(
    weights: &mut [[f32; L]],
    steps: &[[f32; L]],
    row: Row<'_>,
    moves: [f32; L],
) {
    let steps = &steps[..weights.len()];
    for (feature, value) in row.entries() {
        let mut change = steps[feature];
        for lane in 0..L {
            change[lane] *= moves[lane];
        }
        add_scaled(&mut weights[feature], value, change);
    }
}
