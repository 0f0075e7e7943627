//! What a move costs.

use crate::Moves;

/// The cost of moves. "Shortest" and "lower bound" speak of it.
pub(crate) enum Metric {
    /// Every move of one tile costs 1.
    Single,
}

impl Metric {
    /// The cost of sliding a tile with this label by one cell.
    #[inline]
    pub fn cost(&self, _label: usize) -> u32 {
        match self {
            Self::Single => 1,
        }
    }

    /// The cost of all of `moves`.
    #[inline]
    pub(super) fn total(&self, moves: &Moves) -> usize {
        match self {
            Self::Single => moves.len(),
        }
    }
}
