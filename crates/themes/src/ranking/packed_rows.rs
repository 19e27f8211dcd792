//! Sparse rows in half the usual memory, as bytes that the cache can keep and give back as they are.
//!
//! Features are numbered from the commonest, so most fit in 16 bits, and so do the values.

use oldbailey_features::Row;

/// Every layered value is below 4.
const VALUE_STEP: f32 = 4.0 / 65_536.0;
const ROWS_PER_BLOCK: usize = 1024;

/// A 16-bit feature and its value.
const COMMON_BYTES: usize = 4;
/// A 32-bit feature and its value.
const RARE_BYTES: usize = 6;
/// A row starts with the number of each.
const HEADER_BYTES: usize = 8;

pub(super) struct PackedRows {
    blocks: Vec<Vec<u8>>,
    /// By row: where it starts in its block.
    starts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct PackedRow<'a> {
    common: &'a [[u8; COMMON_BYTES]],
    rare: &'a [[u8; RARE_BYTES]],
}

impl PackedRows {
    /// The blocks that [`new`](Self::new) takes.
    pub(super) fn pack(rows: Vec<Row>) -> Vec<Vec<u8>> {
        use rayon::prelude::*;

        let pack_block = |rows: Vec<Row>| {
            let mut block = Vec::new();
            for row in rows {
                pack_row(&row, &mut block);
            }
            block.shrink_to_fit();
            block
        };
        let blocks = rows.into_par_iter().chunks(ROWS_PER_BLOCK);
        blocks.map(pack_block).collect()
    }

    pub(super) fn new(blocks: Vec<Vec<u8>>) -> Self {
        let mut starts = Vec::new();
        for block in &blocks {
            let mut start = 0;
            while start < block.len() {
                starts.push(start);
                start += PackedRow::at(&block[start..]).bytes();
            }
        }
        Self { blocks, starts }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn row(&self, index: usize) -> PackedRow<'_> {
        PackedRow::at(&self.blocks[index / ROWS_PER_BLOCK][self.starts[index]..])
    }
}

fn pack_row(row: &Row, block: &mut Vec<u8>) {
    let header = block.len();
    block.extend([0; HEADER_BYTES]);
    let mut rare = Vec::new();
    for (&feature, value) in row.features.iter().zip(&row.values) {
        let steps = ((value / VALUE_STEP + 0.5) as u16).to_le_bytes();
        if let Ok(feature) = u16::try_from(feature) {
            block.extend([feature.to_le_bytes(), steps].as_flattened());
        } else {
            rare.extend(feature.to_le_bytes());
            rare.extend(steps);
        }
    }
    let rare_count = rare.len() / RARE_BYTES;
    let counts = [row.features.len() - rare_count, rare_count].map(|it| (it as u32).to_le_bytes());
    block[header..][..HEADER_BYTES].copy_from_slice(counts.as_flattened());
    block.extend(rare);
}

impl<'a> PackedRow<'a> {
    fn at(bytes: &'a [u8]) -> Self {
        let (header, rest) = bytes.split_at(HEADER_BYTES);
        let count = |which: usize| u32::from_le_bytes(header.as_chunks().0[which]) as usize;
        let (common, rest) = rest.split_at(count(0) * COMMON_BYTES);
        Self {
            common: common.as_chunks().0,
            rare: rest[..count(1) * RARE_BYTES].as_chunks().0,
        }
    }

    fn bytes(self) -> usize {
        HEADER_BYTES + self.common.len() * COMMON_BYTES + self.rare.len() * RARE_BYTES
    }

    /// Each feature, with its value in steps.
    fn entries(self) -> impl Iterator<Item = (u32, f32)> {
        let value = |low, high| f32::from(u16::from_le_bytes([low, high]));
        let common = self.common.iter().map(move |&[a, b, low, high]| {
            (u32::from(u16::from_le_bytes([a, b])), value(low, high))
        });
        let rare = self.rare.iter().map(move |&[a, b, c, d, low, high]| {
            (u32::from_le_bytes([a, b, c, d]), value(low, high))
        });
        common.chain(rare)
    }

    /// The sum of its values times their weights. Features past the last weight count for nothing.
    pub(super) fn dot(self, weights: &[f32]) -> f32 {
        let weight_of = |feature: u32| weights.get(feature as usize).unwrap_or(&0.0);
        let terms = self
            .entries()
            .map(|(feature, steps)| steps * weight_of(feature));
        terms.sum::<f32>() * VALUE_STEP
    }

    pub(super) fn unpack(self) -> Row {
        let entries = self
            .entries()
            .map(|(feature, steps)| (feature, steps * VALUE_STEP));
        let (features, values): (Vec<u32>, Vec<f32>) = entries.unzip();
        Row {
            features: features.into(),
            values: values.into(),
        }
    }
}
