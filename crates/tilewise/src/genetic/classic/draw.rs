//! Several small random numbers for the price of one.

use crate::board::Random;

/// A random fraction of 64 bits.
pub(super) struct Draw(u64);

impl Draw {
    #[inline]
    pub fn new(random: &mut Random) -> Self {
        Self(random.bits())
    }

    /// Multiplies the fraction by `bound` and takes out the whole part. What is left is a random
    /// fraction again, with fewer bits.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}
