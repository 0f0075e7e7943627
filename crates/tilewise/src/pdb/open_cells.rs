//! The cells of a rectangle that tiles can stand on.

use crate::model::board::Symmetry;
use crate::{Move, Size};

/// A rectangle of up to 64 cells, less its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpenCells {
    pub size: Size,
    /// The set of the cells that are walls.
    pub walls: u64,
}

impl From<Size> for OpenCells {
    fn from(size: Size) -> Self {
        Self { size, walls: 0 }
    }
}

impl OpenCells {
    /// The set of the open cells.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.size.cells()) & !self.walls
    }

    pub fn count(self) -> usize {
        self.mask().count_ones() as usize
    }

    pub fn contains(self, cell: usize) -> bool {
        self.walls >> cell & 1 == 0
    }

    /// The cell one step from `cell`, if both are open.
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        self.size.neighbour(cell, step).filter(|&to| self.contains(cell) && self.contains(to))
    }

    /// The symmetries that tables make use of. Walls are seldom symmetric, so a walled board has
    /// only the identity.
    pub(super) fn turns(self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().take(if self.walls == 0 { usize::MAX } else { 1 })
    }

    /// The open cells after one of those symmetries.
    pub(super) fn turned(self, turn: Symmetry) -> Self {
        Self { size: turn.size(self.size), ..self }
    }
}
