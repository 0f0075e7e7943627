//! The cells, and which of them are neighbours.

use crate::{Board, Moves, Size};

/// Where the blank can go. Cells are numbered row by row.
pub(crate) enum Geometry {
    /// Every cell is open, and has the cells beside, above and below it for neighbours.
    Rectangle(Size),
}

impl Geometry {
    /// The rectangle in which the cells are numbered.
    #[inline]
    pub fn size(&self) -> Size {
        match self {
            Self::Rectangle(size) => *size,
        }
    }

    /// The moves that lead from `cell` to a neighbour, as a set: a bit for each move.
    pub fn exits(&self, cell: usize) -> u8 {
        match self {
            Self::Rectangle(size) => size.legal_moves(cell),
        }
    }

    /// The board after `moves`, if each of them leads to a neighbour.
    #[inline]
    pub(super) fn replay(&self, board: &Board, moves: &Moves) -> Option<Board> {
        match self {
            Self::Rectangle(_) => board.replay(moves).ok(),
        }
    }
}
