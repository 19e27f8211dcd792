//! Dual coordinate descent for the squared hinge (Hsieh and others, 2008), for `L` labels at once.
//!
//! Scaling a feature by s for one label is the same as multiplying its steps by s², so the rows
//! are never copied: each label only keeps a table of these step sizes.

use multiversion::multiversion;

use super::NbSvm;
use super::table::{Table, add_scaled, dot};
use crate::log::ln_ratio;
use crate::{Example, Row};

/// What all labels have in common.
pub(super) struct Problem<'a> {
    pub(super) settings: &'a NbSvm,
    pub(super) examples: &'a [Example<'a>],
    /// By feature: the examples that have it.
    pub(super) frequencies: Vec<f32>,
    /// By feature: the largest squared ratio of any label.
    pub(super) relevance: Vec<f32>,
}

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

#[multiversion(targets = "simd")]
pub(super) fn product<const L: usize>(table: &[[f32; L]], row: Row<'_>) -> [f32; L] {
    dot(table, row, |value| value)
}

/// One in each lane whose label the example has, and zero in the others.
#[inline(always)]
fn has<const L: usize>(example: &Example<'_>, labels: &[u32]) -> [f32; L] {
    std::array::from_fn(|lane| {
        f32::from(labels.get(lane).is_some_and(|it| example.labels.contains(it)))
    })
}

/// Each label's share of the examples, and each feature's naive Bayes log-count ratio for it.
///
/// Counts are smoothed around what the label's share predicts, so a feature with little evidence
/// has a ratio near zero however rare the label is.
#[multiversion(targets = "simd")]
pub(super) fn log_count_ratios<const L: usize>(
    problem: &Problem<'_>,
    labels: &[u32],
) -> ([f32; L], Table<L>) {
    let mut table = Table::<L>::zeros(problem.frequencies.len());
    let counts = &mut *table;
    let mut positives = [0.0; L];
    for example in problem.examples {
        let has = has::<L>(example, labels);
        if has != [0.0; L] {
            add_scaled(&mut positives, 1.0, has);
            for &feature in example.row.features {
                add_scaled(&mut counts[feature as usize], 1.0, has);
            }
        }
    }
    let shares = positives.map(|it| (it + 0.5) / (problem.examples.len() as f32 + 1.0));
    for (counts, &total) in counts.iter_mut().zip(&problem.frequencies) {
        if total > 0.0 {
            let mut ratios = *counts;
            for lane in 0..L {
                let (seen, expected) = (ratios[lane], total * shares[lane]);
                let above = (seen + 1.0) * (total - expected + 1.0);
                let below = (expected + 1.0) * (total - seen + 1.0);
                ratios[lane] = ln_ratio(above.into(), below.into()) as f32;
            }
            *counts = ratios;
        }
    }
    (shares, table)
}

/// The state of one example's dual variables.
#[derive(Clone, Copy)]
struct Dual<const L: usize> {
    /// One for a positive, minus one for a negative.
    signs: [f32; L],
    values: [f32; L],
    /// The row's squared length under each label's scaling.
    lengths: [f32; L],
}

#[multiversion(targets = "simd")]
pub(super) fn solve<const L: usize>(problem: &Problem<'_>, labels: &[u32]) -> Solved<L> {
    let Problem { settings, examples, .. } = *problem;
    let (shares, ratios) = log_count_ratios::<L>(problem, labels);
    let (mut step_table, mut weight_table) =
        (Table::<L>::zeros(ratios.len()), Table::<L>::zeros(ratios.len()));
    let (steps, weights) = (&mut *step_table, &mut *weight_table);
    for ((steps, ratios), relevance) in steps.iter_mut().zip(&*ratios).zip(&problem.relevance) {
        let floor = settings.floor + settings.sharing * relevance;
        *steps = ratios.map(|ratio| floor + settings.contrast * ratio * ratio);
    }
    // A mistake on the rarer side costs more; in the dual, that is a smaller ridge.
    let ridge = |share: f32| 0.5 / settings.cost * (2.0 * share).powf(settings.balance);
    let (ridge_yes, ridge_no) = (shares.map(ridge), shares.map(|share| ridge(1.0 - share)));
    let in_use: [f32; L] = std::array::from_fn(|lane| f32::from(lane < labels.len()));

    let start = |example| Dual {
        signs: has::<L>(example, labels).map(|has| 2.0 * has - 1.0),
        values: [0.0; L],
        lengths: [0.0; L],
    };
    let mut duals: Vec<Dual<L>> = examples.iter().map(start).collect();
    let mut biases = [0.0; L];
    let mut order: Vec<usize> = (0..examples.len()).collect();
    let mut random = fastrand::Rng::with_seed(settings.seed);

    for (round, &passes) in
        settings.passes(examples.len()).iter().enumerate().filter(|it| *it.1 > 0)
    {
        if round > 0 {
            focus(steps, weights, settings);
        }
        for pass in 0..passes {
            random.shuffle(&mut order);
            for &at in &order {
                let (row, mut dual) = (examples[at].row, duals[at]);
                if pass == 0 {
                    dual.lengths = dot(steps, row, |value| value * value);
                }
                let products = dot(weights, row, |value| value);
                let mut moves = [0.0; L];
                for lane in 0..L {
                    let (sign, old) = (dual.signs[lane], dual.values[lane]);
                    let ridge = if sign > 0.0 { ridge_yes[lane] } else { ridge_no[lane] };
                    let slope = sign * (products[lane] + biases[lane]) - 1.0 + ridge * old;
                    let new =
                        (old - slope / (dual.lengths[lane] + 1.0 + ridge)).max(0.0) * in_use[lane];
                    (dual.values[lane], moves[lane]) = (new, (new - old) * sign);
                }
                duals[at] = dual;
                if moves != [0.0; L] {
                    add_scaled(&mut biases, 1.0, moves);
                    step(weights, steps, row, moves);
                }
            }
        }
    }
    Solved { weights: weight_table, biases, ratios }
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

/// Gives larger steps to the features that have earned weight, as the adaptive lasso does. A few
/// decisive words then outweigh the many that merely accompany them. The duals stay valid.
#[inline(always)]
fn focus<const L: usize>(steps: &mut [[f32; L]], weights: &mut [[f32; L]], settings: &NbSvm) {
    for (steps, weights) in steps.iter_mut().zip(weights) {
        let (mut new_steps, mut new_weights) = (*steps, *weights);
        for lane in 0..L {
            let growth =
                settings.keep + settings.reward * new_weights[lane].abs() / new_steps[lane];
            new_steps[lane] *= growth;
            new_weights[lane] *= growth;
        }
        (*steps, *weights) = (new_steps, new_weights);
    }
}
