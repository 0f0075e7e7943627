//! Which homes a piece accepts.

use crate::Board;

/// Each piece, tile or blank, has a label, and each cell asks for one. A piece accepts as its home
/// any cell that asks for its label. Labels are less than the number of cells.
pub(crate) enum Labels {
    /// Each piece has a single home, and that cell is its label.
    Distinct { goal: Board, home_of: Vec<u32> },
}

impl Labels {
    pub(super) fn distinct(goal: Board) -> Self {
        Self::Distinct { home_of: goal.cell_of_each_tile(), goal }
    }

    /// The label of the piece on each cell of `board`.
    #[inline]
    pub(super) fn of(&self, board: &Board) -> Vec<u32> {
        match self {
            Self::Distinct { home_of, .. } => board.renamed(home_of),
        }
    }

    /// The label that `cell` asks for.
    pub fn wanted(&self, cell: usize) -> usize {
        match self {
            Self::Distinct { .. } => cell,
        }
    }

    /// Whether every piece of `board` is on a home.
    #[inline]
    pub(super) fn accept(&self, board: &Board) -> bool {
        board == self.goal()
    }

    /// A board that is solved, in the user's tiles.
    #[inline]
    pub fn goal(&self) -> &Board {
        match self {
            Self::Distinct { goal, .. } => goal,
        }
    }

    /// The board that has these labels on its cells, in the user's tiles.
    pub fn board(&self, label_at: impl Fn(usize) -> usize) -> Board {
        match self {
            Self::Distinct { goal, .. } => goal.rearranged(label_at),
        }
    }
}
