//! NB-SVM (Wang and Manning, 2012): a linear classifier on features scaled by their naive Bayes
//! log-count ratios.

mod ratios;
mod solver;
mod table;
mod weights;

use ndarray::Array2;
use rayon::prelude::*;

use self::ratios::{Problem, log_count_ratios};
use self::solver::{Solved, solve};
use self::table::product;
use self::weights::Column;
pub use self::weights::{Hyperplane, Solution, Weights};
use crate::data::{feature_count, positives};
use crate::telling::Shortlists;
use crate::{Example, HeldOut, Labelling, Row, UNTRAINED};

/// Sixteen labels fill a cache line. Larger sets are solved in groups, which bounds memory.
const GROUP: usize = 16;

/// The settings of an NB-SVM. Each label is learned against all the rest.
#[derive(Clone, Debug, PartialEq)]
pub struct NbSvm {
    /// What a margin violation costs.
    cost: f32,
    /// How far the costs of the two sides are evened out: 0 not at all, 1 fully.
    balance: f32,
    /// A feature's squared scale is its squared ratio + `floor` + `sharing` × the largest squared
    /// ratio of any label: a word that tells one label apart often helps with another.
    floor: f32,
    sharing: f32,
    /// An example that is within this of its best margins takes no step.
    tolerance: f32,
    /// The passes over the examples in each round.
    passes: &'static [usize],
    seed: u64,
}

/// Calls a function that is generic over the number of lanes, with as few as hold the labels.
macro_rules! with_lanes {
    ($labels:expr, $function:ident($($argument:expr),*)) => {
        match $labels.len() {
            1 => $function::<1>($($argument),*),
            2..=4 => $function::<4>($($argument),*),
            _ => $function::<GROUP>($($argument),*),
        }
    };
}

impl NbSvm {
    /// The settings for rows of about unit length. `seed` orders the examples.
    pub fn new(seed: u64) -> Self {
        Self {
            cost: 0.25,
            balance: 0.5,
            floor: 0.3,
            sharing: 0.2,
            tolerance: 0.15,
            passes: &[2, 4],
            seed,
        }
    }

    /// The settings for ranking from a handful of positives, which are too few to show which
    /// features deserve a second round.
    pub fn for_few_labels(seed: u64) -> Self {
        Self {
            cost: 0.07,
            balance: 1.0,
            floor: 0.05,
            sharing: 0.0,
            tolerance: 0.02,
            passes: &[3],
            seed,
        }
    }

    /// The passes in each round. Few examples need more, and can afford them.
    fn rounds(&self, examples: usize) -> Vec<usize> {
        const FEW: usize = 4000;
        self.passes
            .iter()
            .map(|passes| if examples < FEW { 2 * passes } else { *passes })
            .collect()
    }

    /// Trains on `train` and scores `test`, keeping `telling` features for each label. Beside the
    /// margins come the scores that the log-count ratios give alone, which is naive Bayes.
    pub fn hold_out(
        &self,
        train: &[Example<'_>],
        test: &[Row<'_>],
        labelling: Labelling,
        telling: usize,
    ) -> (HeldOut, Array2<f32>) {
        let columns = self.solve_each(train, labelling, |problem, labels| {
            with_lanes!(labels, score_group(problem, labels, test, telling))
        });
        let shape = (test.len(), labelling.labels());
        let mut held_out = HeldOut {
            scores: Array2::from_elem(shape, UNTRAINED),
            telling: Vec::new(),
        };
        let mut naive = Array2::zeros(shape);
        for (label, column) in columns.into_iter().enumerate() {
            let (scores, telling) = column.unwrap_or_default();
            for (document, (margin, ratio)) in scores.into_iter().enumerate() {
                (held_out.scores[[document, label]], naive[[document, label]]) = (margin, ratio);
            }
            held_out.telling.push(telling);
        }
        (held_out, naive)
    }

    /// Trains on `examples`, and keeps no more than `most_weights`, shared evenly by the labels.
    pub fn fit(
        &self,
        examples: &[Example<'_>],
        labelling: Labelling,
        most_weights: usize,
    ) -> Solution {
        let most = most_weights / labelling.labels().max(1);
        let with_ratios = matches!(labelling, Labelling::Classes(_));
        let columns = self.solve_each(examples, labelling, |problem, labels| {
            with_lanes!(labels, prune_group(problem, labels, most, with_ratios))
        });
        Solution::new(columns)
    }

    /// Trains one classifier, of the examples that have label 0 against those that don't.
    pub fn separate(&self, examples: &[Example<'_>]) -> Hyperplane {
        let solved = solve::<1>(&self.problem(examples, &[vec![0]]), &[0]);
        Hyperplane {
            weights: solved.weights.to_vec(),
            bias: solved.biases[0],
        }
    }

    /// What `work` gives for each label that can be learned, called on a group at a time.
    fn solve_each<T: Send>(
        &self,
        examples: &[Example<'_>],
        labelling: Labelling,
        work: impl Fn(&Problem<'_>, &[u32]) -> Vec<T> + Sync,
    ) -> Vec<Option<T>> {
        let positives = positives(examples, labelling);
        let can_learn =
            |&label: &u32| labelling.can_learn(positives[label as usize], examples.len());
        let mut labels: Vec<u32> = (0..positives.len() as u32).filter(can_learn).collect();
        // Rare labels go together: most examples then leave their whole group unchanged.
        labels.sort_by_key(|&label| std::cmp::Reverse(positives[label as usize]));
        let groups: Vec<_> = labels.chunks(GROUP).map(<[u32]>::to_vec).collect();
        tracing::debug!(examples = examples.len(), labels = labels.len(), "solving");

        let problem = self.problem(examples, &groups);
        let results: Vec<_> = groups
            .par_iter()
            .flat_map_iter(|group| work(&problem, group))
            .collect();
        let mut by_label: Vec<_> = positives.iter().map(|_| None).collect();
        labels
            .iter()
            .zip(results)
            .for_each(|(&label, result)| by_label[label as usize] = Some(result));
        by_label
    }

    fn problem<'a>(&'a self, examples: &'a [Example<'a>], groups: &[Vec<u32>]) -> Problem<'a> {
        let mut frequencies = vec![0.0; feature_count(examples)];
        examples
            .iter()
            .flat_map(|it| it.row.features)
            .for_each(|&it| frequencies[it as usize] += 1.0);
        let relevance = vec![0.0; frequencies.len()];
        let mut problem = Problem {
            settings: self,
            examples,
            frequencies,
            relevance,
        };
        if self.sharing > 0.0 {
            let larger =
                |a: Vec<f32>, b: Vec<f32>| a.iter().zip(b).map(|(a, b)| a.max(b)).collect();
            let of_group =
                |labels: &Vec<u32>| with_lanes!(labels, largest_squared_ratios(&problem, labels));
            problem.relevance = groups
                .par_iter()
                .map(of_group)
                .reduce_with(larger)
                .unwrap_or_default();
        }
        problem
    }
}

fn largest_squared_ratios<const L: usize>(problem: &Problem<'_>, labels: &[u32]) -> Vec<f32> {
    let largest = |ratios: &[f32; L]| {
        ratios[..labels.len()]
            .iter()
            .map(|it| it * it)
            .fold(0.0, f32::max)
    };
    log_count_ratios::<L>(problem, labels)
        .1
        .iter()
        .map(largest)
        .collect()
}

/// For each label: each test row's (margin, naive Bayes score), and the telling features.
fn score_group<const L: usize>(
    problem: &Problem<'_>,
    labels: &[u32],
    test: &[Row<'_>],
    telling: usize,
) -> Vec<(Vec<(f32, f32)>, crate::Telling)> {
    let solved = solve::<L>(problem, labels);
    let score = |&row: &Row<'_>| (solved.margins(row), product(&solved.ratios, row));
    let scores: Vec<_> = test.iter().map(score).collect();
    let mut lists = Shortlists::new(labels.len(), telling);
    for (feature, weights) in solved
        .weights
        .iter()
        .enumerate()
        .take_while(|_| telling > 0)
    {
        for (lane, &weight) in weights[..labels.len()].iter().enumerate() {
            lists.offer(lane, feature, weight.into(), weight.into());
        }
    }
    let column = |lane: usize| scores.iter().map(|it| (it.0[lane], it.1[lane])).collect();
    lists
        .finish()
        .into_iter()
        .enumerate()
        .map(|(lane, telling)| (column(lane), telling))
        .collect()
}

fn prune_group<const L: usize>(
    problem: &Problem<'_>,
    labels: &[u32],
    most: usize,
    with_ratios: bool,
) -> Vec<Column> {
    let Solved {
        weights,
        biases,
        ratios,
    } = solve::<L>(problem, labels);
    let column = |lane: usize| {
        let ratio = |ratios: &[f32; L]| if with_ratios { ratios[lane] } else { 0.0 };
        let entries = weights
            .iter()
            .map(|it| it[lane])
            .zip(ratios.iter().map(ratio));
        Column::strongest(entries, biases[lane], most)
    };
    (0..labels.len()).into_par_iter().map(column).collect()
}
