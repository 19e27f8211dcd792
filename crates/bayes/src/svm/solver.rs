//! Dual coordinate descent for the squared hinge (Hsieh and others, 2008), for `L` labels at once.
//!
//! Scaling a feature by s for one label is the same as multiplying its steps by s², so the rows
//! are never copied: each label only keeps a table of these step sizes.

use multiversion::multiversion;
use prefetch_index::prefetch_index;

use super::prefetch::{self, AHEAD, NextRow};
use super::ratios::{Problem, log_count_ratios};
use super::table::{Table, add_scaled, dot};
use crate::{Example, Random, Row};

/// In the second round, a step size is this much of the first round's, plus this much of the size
/// of the weight that the feature earned.
const KEPT_STEP: f32 = 0.1;
const REWARD: f32 = 4.0;

/// A first round that a second will follow only finds out which features matter. For that, this
/// many negatives and this many more for each positive are enough.
const SAMPLED_NEGATIVES: usize = 1000;
const SAMPLED_PER_POSITIVE: usize = 4;

/// Nor need it be as exact: its tolerance is this many times the last round's.
const ROUGHNESS: f32 = 2.0;

/// The last pass of a later round takes this much of each step. With whole steps, the weights of common
/// features would lean towards whichever examples happened to come last.
const LAST_PACE: f32 = 0.4;

/// Fewer examples than this need more passes, and can afford them.
const FEW_EXAMPLES: usize = 4000;

/// The classifiers of a group of labels, one in each lane.
pub(super) struct Solved {
    pub(super) labels: Vec<u32>,
    pub(super) weights: Table,
    pub(super) biases: Vec<f32>,
    pub(super) ratios: Option<Table>,
}

/// One example's dual variables.
#[derive(Clone)]
struct Dual<const L: usize> {
    /// One for a positive, minus one for a negative, and zero in a lane with no label.
    signs: [f32; L],
    values: [f32; L],
    /// The row's squared length under each label's scaling, once a step has needed it.
    lengths: Option<[f32; L]>,
}

impl<const L: usize> Dual<L> {
    #[inline(always)]
    fn prefetch(&self) {
        prefetch_index(self.signs.as_slice(), 0);
        prefetch_index(self.values.as_slice(), 0);
        prefetch_index(self.values.as_slice(), L - 1);
    }
}

struct Solver<'a, const L: usize> {
    steps: &'a mut [[f32; L]],
    weights: &'a mut [[f32; L]],
    biases: [f32; L],
    /// The inverse cost of a mistake on a positive.
    positive_ridges: [f32; L],
    /// The same on a negative.
    negative_ridges: [f32; L],
    /// That of the round in hand.
    tolerance: f32,
    /// How much of the way to its best value a dual is moved.
    pace: f32,
}

/// `examples` are the problem's, trimmed or whole.
#[multiversion(targets = "simd")]
pub(super) fn solve<const L: usize>(
    problem: &Problem<'_>,
    examples: &[Example<'_>],
    labels: &[u32],
    ratios: Option<Table>,
) -> Solved {
    let settings = problem.settings;
    let ratios = ratios.unwrap_or_else(|| log_count_ratios::<L>(problem, labels));
    let kept_ratios = problem.needs_ratios.then(|| ratios.clone());
    let mut steps = into_first_steps::<L>(problem, ratios);
    let mut weights = Table::zeros(problem.features(), L);
    let shares = problem.shares::<L>(labels);
    let ridge = |share: f32| 0.5 / settings.cost * (2.0 * share).powf(settings.balance);
    let mut solver = Solver {
        steps: steps.by_feature_mut(),
        weights: weights.by_feature_mut(),
        biases: [0.0; L],
        positive_ridges: shares.map(ridge),
        negative_ridges: shares.map(|share| ridge(1.0 - share) / settings.negative_cost),
        tolerance: settings.tolerance,
        pace: 1.0,
    };
    let mut duals = first_duals::<L>(problem, labels);
    let mut random = Random::new(settings.seed);

    let effort = if examples.len() < FEW_EXAMPLES { 2 } else { 1 };
    let everyone = || Vec::from_iter(0..examples.len());
    let mut active = everyone();
    for (round, &passes) in settings.passes.iter().enumerate() {
        let passes = effort * passes;
        let is_last_round = round + 1 == settings.passes.len();
        if round > 0 {
            solver.focus();
            for dual in &mut duals {
                dual.lengths = None;
            }
        } else if !is_last_round {
            keep_sample(&mut active, &duals, &mut random);
        }
        solver.tolerance = settings.tolerance * if is_last_round { 1.0 } else { ROUGHNESS };
        for pass in 0..passes {
            // Rescaling upsets every margin. The supporting examples mend that first, so that fewer of
            // the others then need a step.
            if round > 0 && pass == 1.min(passes - 1) {
                active = everyone();
            }
            if round > 0 && is_last_round && pass > 1 && pass + 1 == passes {
                solver.pace = LAST_PACE;
            }
            random.shuffle(&mut active);
            active = solver.pass(&active, examples, &mut duals);
        }
    }
    Solved {
        labels: labels.to_vec(),
        biases: solver.biases[..labels.len()].to_vec(),
        weights,
        ratios: kept_ratios,
    }
}

/// Each feature's squared scale.
#[inline(always)]
fn into_first_steps<const L: usize>(problem: &Problem<'_>, mut table: Table) -> Table {
    let settings = problem.settings;
    let features = table.by_feature_mut::<L>().iter_mut();
    for (ratios, largest) in features.zip(&problem.largest_squared_ratios) {
        *ratios = ratios.map(|ratio| settings.floor + settings.sharing * largest + ratio * ratio);
    }
    table
}

fn first_duals<const L: usize>(problem: &Problem<'_>, labels: &[u32]) -> Vec<Dual<L>> {
    let mut negative = Dual {
        signs: [0.0; L],
        values: [0.0; L],
        lengths: None,
    };
    negative.signs[..labels.len()].fill(-1.0);
    let mut duals = vec![negative; problem.examples.len()];
    for (lane, &label) in labels.iter().enumerate() {
        for &place in problem.positives(label) {
            duals[place].signs[lane] = 1.0;
        }
    }
    duals
}

/// Keeps every positive, and a random sample of the negatives.
fn keep_sample<const L: usize>(active: &mut Vec<usize>, duals: &[Dual<L>], random: &mut Random) {
    let is_positive = |place: &usize| duals[*place].signs.contains(&1.0);
    let positives = active.iter().copied().filter(is_positive).count();
    let wanted = SAMPLED_NEGATIVES + SAMPLED_PER_POSITIVE * positives;
    active.retain(|place| random.below(duals.len()) < wanted || is_positive(place));
}

impl<const L: usize> Solver<'_, L> {
    /// Visits the examples at these places in turn, and returns those that are worth another visit.
    #[inline(always)]
    fn pass(
        &mut self,
        order: &[usize],
        examples: &[Example<'_>],
        duals: &mut [Dual<L>],
    ) -> Vec<usize> {
        let mut active = Vec::new();
        for (turn, &place) in order.iter().enumerate() {
            // The order is random, so the processor must be told what it will need.
            let in_turn = |turn: usize| order.get(turn).copied().unwrap_or(place);
            let next = in_turn(turn + 1);
            prefetch_index(examples, in_turn(turn + 2));
            duals[next].prefetch();

            let (row, next_row) = (examples[place].row, NextRow::new(examples[next].row));
            let is_supporting = self.visit(row, &mut duals[place], next_row);
            // With no tolerance the exact optimum is wanted, so nothing is set aside.
            if is_supporting || self.tolerance == 0.0 {
                active.push(place);
            }
        }
        active
    }

    /// Moves one example's duals to their best values. Returns false if it is clear of every
    /// margin, and so not worth visiting again in this round.
    #[inline(always)]
    fn visit(&mut self, row: Row<'_>, dual: &mut Dual<L>, next: NextRow<'_>) -> bool {
        let products = dot(self.weights, row, |value| value, next);
        let tolerance = self.tolerance;
        let (mut slopes, mut ridges) = ([0.0; L], [0.0; L]);
        let (mut is_off, mut is_supporting) = (false, false);
        for lane in 0..L {
            let (sign, value) = (dual.signs[lane], dual.values[lane]);
            ridges[lane] = if sign > 0.0 {
                self.positive_ridges[lane]
            } else {
                self.negative_ridges[lane]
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
            None => *dual.lengths.insert(dot(
                self.steps,
                row,
                |value| value * value,
                NextRow::default(),
            )),
        };
        let mut moves = [0.0; L];
        for lane in 0..L {
            let old = dual.values[lane];
            let curvature = lengths[lane] + 1.0 + ridges[lane];
            let new = (old - self.pace * slopes[lane] / curvature).max(0.0);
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

#[multiversion(targets = "simd")]
#[inline(never)]
fn step<const L: usize>(
    weights: &mut [[f32; L]],
    steps: &[[f32; L]],
    row: Row<'_>,
    moves: [f32; L],
) {
    let steps = &steps[..weights.len()];
    // Backwards, since the row's end was read last and is still in the nearest cache. Its start, which
    // the next row shares, is then left there.
    for (place, (&feature, &value)) in row.features.iter().zip(row.values).enumerate().rev() {
        let feature = feature as usize;
        if place >= AHEAD {
            prefetch::numbers(steps, row.features[place - AHEAD]);
        }
        let mut change = steps[feature];
        for lane in 0..L {
            change[lane] *= moves[lane];
        }
        add_scaled(&mut weights[feature], value, change);
    }
}
