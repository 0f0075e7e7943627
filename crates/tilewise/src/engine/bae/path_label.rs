//! The way to an arrangement from one end of a search, in eight bytes.

use crate::model::problem::grid::Step;

/// The cost of a state that an end has not reached. It takes 48 bits, and pays for 280 million
/// slides of the dearest tile. No cheapest way on 64 cells comes near that, since the diameter of
/// such a puzzle grows with the cube of its cells (Kornhauser, Miller and Spirakis 1984).
pub(super) const UNREACHED: u64 = u64::MAX >> u16::BITS;

/// The cost of a way, and its last step unless that cost is 0. It is aligned as a 32-bit number
/// is, so that it needs no padding beside one.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct PathLabel(u64);

impl PathLabel {
    /// The way to the end itself.
    pub const EMPTY: Self = Self::new(0, Step::NONE);
    pub const UNKNOWN: Self = Self::new(UNREACHED, Step::NONE);

    #[inline(always)]
    pub const fn new(cost: u64, step: Step) -> Self {
        Self(cost << u16::BITS | step.to_bits() as u64)
    }

    #[inline(always)]
    pub fn cost(self) -> u64 {
        self.0 >> u16::BITS
    }

    #[inline(always)]
    pub fn step(self) -> Step {
        Step::from_bits(self.0 as u16)
    }
}
