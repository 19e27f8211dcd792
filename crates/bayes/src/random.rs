//! Seeded random numbers that never change.

/// Wang Yi's wyrand generator.
///
/// Libraries may change their streams between releases. Published results depend on this one, so
/// everything that a seed decides comes from here, and a test pins its output.
#[derive(Clone, Debug)]
pub struct Random {
    state: u64,
}

impl Random {
    /// The stream for this seed.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
        const MASK: u64 = 0x8bb8_4b93_962e_acc9;
        self.state = self.state.wrapping_add(STEP);
        let product = u128::from(self.state) * u128::from(self.state ^ MASK);
        let (high, low) = ((product >> 64) as u64, product as u64);
        high ^ low
    }

    /// A whole number from zero up to `limit`, which it never reaches.
    #[inline]
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }

    /// A number from zero to one.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 1) as f32 / 2.0_f32.powi(63)
    }

    /// Puts `items` in a random order, by Fisher and Yates's method.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
