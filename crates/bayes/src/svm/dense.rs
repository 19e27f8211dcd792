//! Weights as the solver leaves them: one for every feature and label.

use super::prefetch::NextRow;
use super::table::{Table, dot, with_lanes};
use crate::Row;

/// The weights of the labels that were solved together.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// The label in each of the table's first lanes.
    pub(super) labels: Vec<u32>,
    pub(super) table: Table,
}

impl Block {
    /// Adds the row's weighted sum to the score of each of the block's labels.
    pub(super) fn add_scores(&self, row: Row<'_>, scores: &mut [f32]) {
        with_lanes!(self.labels, add_scores(self, row, scores));
    }
}

fn add_scores<const L: usize>(block: &Block, row: Row<'_>, scores: &mut [f32]) {
    let sums = dot::<L>(
        block.table.by_feature(),
        row,
        |value| value,
        NextRow::default(),
    );
    for (&label, sum) in block.labels.iter().zip(sums) {
        scores[label as usize] += sum;
    }
}
