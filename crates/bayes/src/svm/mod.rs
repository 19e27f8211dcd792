//! NB-SVM (Wang and Manning, 2012): a linear classifier on features scaled by their naive Bayes
//! log-count ratios.

mod dense;
mod prefetch;
mod pruning;
mod ratios;
mod settings;
mod solver;
mod sparse;
mod table;
mod trimming;
mod weights;

use std::cmp::Reverse;

use rayon::prelude::*;

use self::dense::Block;
use self::pruning::{Column, prune, transpose};
use self::ratios::Problem;
pub use self::settings::NbSvm;
use self::solver::{Solved, solve};
pub(crate) use self::sparse::SparseWeights;
use self::table::{MOST_LANES, with_lanes};
use self::trimming::{Trimmed, trim};
pub(crate) use self::weights::Layout;
pub use self::weights::{Blend, Solution, Weights};
use crate::{Example, Labelling, UNTRAINED};

impl NbSvm {
    /// Trains a classifier for each label. One that can't be learned scores [`UNTRAINED`].
    pub fn fit(&self, examples: &[Example<'_>], labelling: Labelling) -> Solution {
        let mut problem = Problem::new(self, examples, labelling);
        let groups = groups_of_labels(&problem, labelling);
        let ratios = problem.share_ratios(&groups);
        let trimmed = trim(&problem);
        let trimmed: Option<Vec<_>> = trimmed
            .as_ref()
            .map(|all| all.iter().map(Trimmed::example).collect());
        tracing::debug!(examples = examples.len(), groups = groups.len(), "solving");

        let examples = trimmed.as_deref().unwrap_or(examples);
        let solve_group = |(labels, ratios): (&Vec<u32>, _)| {
            with_lanes!(labels, solve(&problem, examples, labels, ratios))
        };
        let solved = groups.par_iter().zip(ratios).map(solve_group);
        let labels = labelling.labels();
        let most_per_label = self.most_weights / labels.max(1);
        if problem.features() <= most_per_label {
            return dense_solution(solved.collect(), labels);
        }
        // Each group is pruned as soon as it is solved, which bounds memory.
        let columns: Vec<Column> = solved
            .flat_map_iter(|solved| prune(&solved, most_per_label))
            .collect();
        transpose(columns, labels, problem.needs_ratios)
    }
}

/// The labels that can be learned, in groups that are solved together. Rare labels share a group,
/// since most examples then leave the whole group unchanged.
fn groups_of_labels(problem: &Problem<'_>, labelling: Labelling) -> Vec<Vec<u32>> {
    let mut labels = Vec::new();
    for label in 0..labelling.labels() as u32 {
        if labelling.can_learn(problem.positives(label).len(), problem.examples.len()) {
            labels.push(label);
        }
    }
    labels.sort_by_key(|&label| Reverse(problem.positives(label).len()));
    labels.chunks(MOST_LANES).map(<[u32]>::to_vec).collect()
}

fn dense_solution(groups: Vec<Solved>, labels: usize) -> Solution {
    let mut biases = vec![UNTRAINED; labels];
    let (mut weights, mut ratios) = (Vec::new(), Vec::new());
    for group in groups {
        for (&label, &bias) in group.labels.iter().zip(&group.biases) {
            biases[label as usize] = bias;
        }
        if let Some(table) = group.ratios {
            ratios.push(Block {
                labels: group.labels.clone(),
                table,
            });
        }
        weights.push(Block {
            labels: group.labels,
            table: group.weights,
        });
    }
    let has_ratios = !ratios.is_empty();
    Solution {
        margins: Weights {
            biases,
            layout: Layout::Dense(weights),
        },
        naive: has_ratios.then(|| Weights {
            biases: vec![0.0; labels],
            layout: Layout::Dense(ratios),
        }),
    }
}
