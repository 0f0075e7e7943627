//! What a scan returns.

use derive_more::Display;

use crate::{Arrangement, Goal, Task};

/// Whether a [`Scan`] can be trusted. It displays as `read` or `unsure`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display(rename_all = "lowercase")]
pub enum ScanStatus {
    /// Every cell is clear, and the board can be solved.
    Read,
    /// The board is the best guess, and someone should check its doubtful cells.
    Unsure,
}

/// What the tiles show. It displays as `numbers` or `picture`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TileKind {
    /// Each tile has its number, perhaps over a picture.
    Numbers,
    /// The tiles are the pieces of a picture.
    Picture,
}

/// The board that an image shows. Cells are counted row by row, from 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scan {
    /// `Unsure` exactly if there are doubts.
    pub status: ScanStatus,
    /// What was read.
    pub kind: TileKind,
    /// The pieces of a picture are numbered from 1 in the order of their homes. Those that look
    /// alike share the least of their numbers.
    pub board: Arrangement,
    /// The goal, unless it is the standard one.
    pub goal: Option<Arrangement>,
    /// The x and y of the grid's corners, in pixels of the upright image, clockwise from the
    /// board's top left. They lie half a gap outside the tiles, so equal cells fill them.
    pub corners: [[f32; 2]; 4],
    /// The cells to check, in order.
    pub doubts: Vec<usize>,
    /// For each cell, the cell in the goal where its piece, or the blank, belongs. Pieces that
    /// look alike may trade theirs.
    pub homes: Vec<usize>,
}

impl Scan {
    /// The board with its goal, for a [`Solver`](crate::Solver).
    pub fn task(&self) -> Task {
        let goal = self.goal.clone().map(|goal| match goal.as_board() {
            Some(board) => Goal::Board(board.clone()),
            None => Goal::Arrangement(goal),
        });
        Task::from(self.board.clone()).with_goal(goal)
    }
}
