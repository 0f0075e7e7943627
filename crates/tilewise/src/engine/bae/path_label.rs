//! The label that a shortest-path search keeps for a state, in eight bytes: its g value, and the
//! step from its parent.
//!
//! BAE* and the bidirectional beam search both recover their paths from these labels.

use crate::model::problem::grid::Step;

/// The cost of a state that has not been reached. A cost has 48 bits, enough for 280 million slides
/// of the dearest tile. No cheapest path on 64 cells comes near that, since the diameter of such a
/// puzzle grows with the cube of its cells (Kornhauser, Miller and Spirakis, 1984).
pub(super) const UNREACHED: u64 = u64::MAX >> u16::BITS;

/// The cost of a path, and its last step unless that cost is 0. It is aligned as a 32-bit number
/// is, so that it needs no padding beside one.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct PathLabel(u64);

impl PathLabel {
    /// The label of a root.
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
