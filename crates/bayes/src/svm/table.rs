//! A number for each feature and each of a few labels, and its products with sparse rows.

use multiversion::multiversion;

use super::prefetch::{self, AHEAD, NextRow};
use crate::Row;

const CACHE_LINE: usize = 64;

/// Sixteen labels fill a cache line. Larger sets are solved in groups, which bounds memory.
pub(super) const MOST_LANES: usize = 16;

/// Calls a function that is generic over the number of lanes, with as few as hold the labels.
macro_rules! with_lanes {
    ($labels:expr, $function:ident($($argument:expr),*)) => {
        match $labels.len() {
            1 => $function::<1>($($argument),*),
            2..=4 => $function::<4>($($argument),*),
            5..=8 => $function::<8>($($argument),*),
            _ => $function::<{ $crate::svm::table::MOST_LANES }>($($argument),*),
        }
    };
}
pub(super) use with_lanes;

/// A feature's numbers lie together, one in each lane, and never across two cache lines: one fetch
/// and one vector instruction serve all the labels.
#[derive(Clone, Debug)]
pub(super) struct Table {
    buffer: Vec<f32>,
    /// Where in the buffer a cache line starts.
    start: usize,
    features: usize,
    lanes: usize,
}

impl Table {
    pub(super) fn zeros(features: usize, lanes: usize) -> Self {
        let buffer = vec![0.0_f32; features * lanes + CACHE_LINE];
        let start = buffer.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        Self {
            buffer,
            start,
            features,
            lanes,
        }
    }

    pub(super) fn features(&self) -> usize {
        self.features
    }

    #[inline(always)]
    pub(super) fn numbers(&self) -> &[f32] {
        &self.buffer[self.start..][..self.features * self.lanes]
    }

    #[inline(always)]
    pub(super) fn numbers_mut(&mut self) -> &mut [f32] {
        &mut self.buffer[self.start..][..self.features * self.lanes]
    }

    /// One feature's number in each lane.
    #[inline(always)]
    pub(super) fn of(&self, feature: usize) -> &[f32] {
        &self.numbers()[feature * self.lanes..][..self.lanes]
    }

    /// The numbers as vectors. `L` is the number of lanes.
    #[inline(always)]
    pub(super) fn by_feature<const L: usize>(&self) -> &[[f32; L]] {
        debug_assert_eq!(L, self.lanes);
        self.numbers().as_chunks().0
    }

    #[inline(always)]
    pub(super) fn by_feature_mut<const L: usize>(&mut self) -> &mut [[f32; L]] {
        debug_assert_eq!(L, self.lanes);
        self.numbers_mut().as_chunks_mut().0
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

/// Σ transform(value) × the feature's numbers. Features past the table's end count as zero.
///
/// The `next` row is fetched from memory meanwhile, a cache line for each line of this one.
// By itself, its loop has all the registers.
#[multiversion(targets = "simd")]
#[inline(never)]
pub(super) fn dot<const L: usize>(
    table: &[[f32; L]],
    row: Row<'_>,
    transform: impl Fn(f32) -> f32,
    next: NextRow<'_>,
) -> [f32; L] {
    const LINE: usize = CACHE_LINE / size_of::<u32>();
    let mut lines_of_next = (0..next.len()).step_by(LINE);
    // Separate sums for even and odd places, so that each addition need not wait for the one before.
    let mut sums = [[0.0; L]; 2];
    let (lines, last_features) = row.features.as_chunks::<LINE>();
    let (values, last_values) = row.values.as_chunks::<LINE>();
    for (line, (features, values)) in lines.iter().zip(values).enumerate() {
        if let Some(later) = lines.get(line + AHEAD / LINE) {
            for &feature in later {
                prefetch::numbers(table, feature);
            }
        }
        if let Some(place) = lines_of_next.next() {
            next.prefetch(place);
        }
        add_products(&mut sums, table, features, values, &transform);
    }
    for place in lines_of_next {
        next.prefetch(place);
    }
    add_products(&mut sums, table, last_features, last_values, &transform);

    let [mut even, odd] = sums;
    add_scaled(&mut even, 1.0, odd);
    even
}

#[inline(always)]
fn add_products<const L: usize>(
    [even, odd]: &mut [[f32; L]; 2],
    table: &[[f32; L]],
    features: &[u32],
    values: &[f32],
    transform: impl Fn(f32) -> f32,
) {
    let add = |sums: &mut [f32; L], feature: u32, value: f32| {
        if let Some(&numbers) = table.get(feature as usize) {
            add_scaled(sums, transform(value), numbers);
        }
    };
    let (features, last_feature) = features.as_chunks::<2>();
    let (values, last_value) = values.as_chunks::<2>();
    for (features, values) in features.iter().zip(values) {
        add(even, features[0], values[0]);
        add(odd, features[1], values[1]);
    }
    if let ([feature], [value]) = (last_feature, last_value) {
        add(even, *feature, *value);
    }
}
