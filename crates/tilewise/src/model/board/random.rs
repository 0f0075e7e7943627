//! Random numbers whose stream for a seed is the same on every platform.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The random numbers of a seeded run. They are the same on every platform.
// Numbers in a range are derived here, since general libraries may change theirs between versions.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed that differs from call to call, small enough to type and to survive JSON.
    pub(crate) fn fresh_seed() -> u64 {
        // Without randomness from the system, any seed still serves.
        getrandom::u32().unwrap_or_default().into()
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`. The bias is below `bound / 2^64`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.dice().below(bound)
    }

    /// One draw of 64 bits, from which several small random numbers can be taken.
    #[inline]
    pub(crate) fn dice(&mut self) -> Dice {
        Dice(self.bits())
    }

    /// A number from 0 up to, and not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A random fraction of 64 bits.
pub(crate) struct Dice(u64);

impl Dice {
    /// Multiplies the fraction by `bound` and takes out the whole part. What is left is a random
    /// fraction again, with fewer bits.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}
