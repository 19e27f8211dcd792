//! A number for each feature and each of a few labels, and its products with sparse rows.

use std::ops::{Deref, DerefMut};

use multiversion::multiversion;

use crate::Row;

const CACHE_LINE: usize = 64;

/// Each feature's `L` numbers lie together, never across two cache lines: one fetch and one
/// vector instruction serve all the labels.
pub(super) struct Table<const L: usize> {
    numbers: Vec<f32>,
    start: usize,
    features: usize,
}

impl<const L: usize> Table<L> {
    pub(super) fn zeros(features: usize) -> Self {
        let numbers = vec![0.0_f32; features * L + CACHE_LINE];
        let start = numbers.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        Self {
            numbers,
            start,
            features,
        }
    }
}

impl<const L: usize> Deref for Table<L> {
    type Target = [[f32; L]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.numbers[self.start..].as_chunks().0[..self.features]
    }
}

impl<const L: usize> DerefMut for Table<L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.numbers[self.start..].as_chunks_mut().0[..self.features]
    }
}

#[inline(always)]
pub(super) fn add_scaled<const L: usize>(sums: &mut [f32; L], scale: f32, numbers: [f32; L]) {
    let mut result = *sums;
    for lane in 0..L {
        result[lane] += scale * numbers[lane];
    }
    *sums = result;
}

/// Σ value × the feature's numbers, for callers that are not themselves vectorised.
#[multiversion(targets = "simd")]
pub(super) fn product<const L: usize>(table: &[[f32; L]], row: Row<'_>) -> [f32; L] {
    dot(table, row, |value| value)
}

/// Σ transform(value) × the feature's numbers. Features past the table's end count as zero.
#[inline(always)]
pub(super) fn dot<const L: usize>(
    table: &[[f32; L]],
    row: Row<'_>,
    transform: impl Fn(f32) -> f32,
) -> [f32; L] {
    let add = |sums: &mut [f32; L], feature: u32, value: f32| {
        if let Some(&numbers) = table.get(feature as usize) {
            add_scaled(sums, transform(value), numbers);
        }
    };
    // Separate sums, so that each addition need not wait for the one before.
    let (mut even, mut odd) = ([0.0; L], [0.0; L]);
    let (features, last_feature) = row.features.as_chunks::<2>();
    let (values, last_value) = row.values.as_chunks::<2>();
    for (features, values) in features.iter().zip(values) {
        add(&mut even, features[0], values[0]);
        add(&mut odd, features[1], values[1]);
    }
    if let ([feature], [value]) = (last_feature, last_value) {
        add(&mut even, *feature, *value);
    }
    add_scaled(&mut even, 1.0, odd);
    even
}
