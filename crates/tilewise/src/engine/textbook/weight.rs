//! The weight W in f = g + W × h.
//!
//! With an admissible h, weighted A* and weighted IDA* return a solution that costs at most W times
//! the least.

use super::domain::Cost;

/// How much more the estimate counts than the cost so far, from 1 to 1000, in millionths.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Weight(u64);

impl Weight {
    pub const ONE: Self = Self(1_000_000);

    /// Rounds down to millionths. A tiny amount is added first, so that 1.15, which is stored as
    /// 1.14999…, does not become 1.149999.
    pub fn new(weight: f64) -> Self {
        Self((weight * Self::ONE.0 as f64 + 1e-6) as u64)
    }

    pub fn factor(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// Raises `f` as far as the next bound of IDA* can go without losing its guarantee, given that
    /// solutions cost a multiple of `unit`. With `f` itself as the bound, each iteration on a
    /// heuristic with fractions would add only a few nodes.
    pub(super) fn bound(self, f: u64, unit: Cost) -> u64 {
        match self == Self::ONE {
            true => f.next_multiple_of(unit),
            false => (f / unit * unit).saturating_add(unit - 1),
        }
    }

    /// f = g + W × h, rounded down. Along a cheapest solution it is at most W times that cost.
    #[inline]
    pub(super) fn priority(self, g: Cost, h: Cost) -> u64 {
        if self == Self::ONE {
            return g + h;
        }
        std::hint::cold_path();
        // The product of the weight and all of h may not fit in 64 bits.
        let (millions, rest) = (h / Self::ONE.0, h % Self::ONE.0);
        self.0.saturating_mul(millions).saturating_add(g + self.0 * rest / Self::ONE.0)
    }
}
