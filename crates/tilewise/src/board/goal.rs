//! The arrangement to reach.

use std::fmt;

use super::{Board, Move, Size};
use crate::{Code, Error, Failure};

/// The arrangement to reach: a rule that fits any size, or a board written out.
///
/// ```
/// use tilewise::{Goal, Size};
///
/// assert_eq!(Goal::Snail.board(Size::new(3, 3)?)?.to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1 to N, then the blank.
    #[default]
    Standard,
    /// The blank, then 1 to N.
    BlankFirst,
    /// 1 to N clockwise from the top left, then the blank.
    Snail,
    /// Exactly this board.
    Board(Board),
}

impl Goal {
    /// The goals that have a name, which is how they display.
    pub(crate) const NAMED: [Self; 3] = [Self::Standard, Self::BlankFirst, Self::Snail];

    /// This goal on a board of `size`. It fails for a written goal of another size.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        Ok(self.fitted(size)?)
    }

    /// [`Goal::board`], for callers that pass the failure's code on.
    pub(crate) fn fitted(&self, size: Size) -> Result<Board, Failure> {
        let cells = size.cells() as u32;
        let tiles = match self {
            Self::Standard => (1..cells).chain([0]).collect(),
            Self::BlankFirst => (0..cells).collect(),
            Self::Snail => snail(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => {
                let cause = format!("the board is {size} but the goal is {}", board.size());
                return Err(Failure::new(Code::GoalMismatch, cause));
            }
        };
        Ok(Board::from_permutation(size, tiles))
    }
}

impl Board {
    /// Whether it is at `goal`. It never is at a goal of another size.
    pub fn is_solved(&self, goal: &Goal) -> bool {
        goal.board(self.size).as_ref() == Ok(self)
    }
}

fn snail(size: Size) -> Vec<u32> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles = vec![0; size.cells()];
    let (mut cell, mut heading) = (0, 0);
    for tile in 1..size.cells() as u32 {
        tiles[cell] = tile;
        for turn in [heading, (heading + 1) % 4] {
            if let Some(next) = size.neighbour(cell, CLOCKWISE[turn]).filter(|&to| tiles[to] == 0) {
                (cell, heading) = (next, turn);
                break;
            }
        }
    }
    tiles
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard"),
            Self::BlankFirst => f.write_str("blank-first"),
            Self::Snail => f.write_str("snail"),
            Self::Board(board) => board.fmt(f),
        }
    }
}
