//! The arrangement to reach.

use std::borrow::Cow;

use super::{Arrangement, Board, Move, Size};
use crate::{Code, Error, Failure};

/// The arrangement to reach: a rule that fits any size, or a board written out.
///
/// ```
/// use tilewise::{Goal, Size};
///
/// assert_eq!(Goal::Snail.board(Size::new(3, 3)?)?.to_string(), "1 2 3/8 0 4/7 6 5");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, derive_more::Display, derive_more::From)]
#[display(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// 1 to N, then the blank. For blocks it is the 2×2 one at the bottom centre, and for cars X,
    /// or else A, at the right edge.
    #[default]
    Standard,
    /// The blank, then 1 to N.
    BlankFirst,
    /// 1 to N clockwise from the top left, then the blank.
    Snail,
    /// Exactly this board.
    #[from]
    Board(Board),
    /// Every tile, and the blank, in the row that it has in the standard goal.
    Rows,
    /// The same for columns.
    Columns,
    /// The same for fringes. A cell's fringe is the lesser of its row and its column.
    Fringe,
    /// These pieces, where `?` takes any that are left over.
    Arrangement(Arrangement),
}

impl Goal {
    /// The goals that have a name, which is how they display.
    pub(crate) const NAMED: [Self; 6] =
        [Self::Standard, Self::BlankFirst, Self::Snail, Self::Rows, Self::Columns, Self::Fringe];

    /// Its pieces, if it is written out and not named.
    pub(crate) fn written(&self) -> Option<Cow<'_, Arrangement>> {
        match self {
            Self::Board(board) => Some(Cow::Owned(board.clone().into())),
            Self::Arrangement(pieces) => Some(Cow::Borrowed(pieces)),
            _ => None,
        }
    }

    /// Whether it is a single [`Board`], on a rectangle without walls.
    pub(crate) fn is_one_board(&self) -> bool {
        match self {
            Self::Standard | Self::BlankFirst | Self::Snail | Self::Board(_) => true,
            Self::Arrangement(pieces) => pieces.as_board().is_some(),
            Self::Rows | Self::Columns | Self::Fringe => false,
        }
    }

    /// This goal on a board of `size`. It fails for a written goal of another size, and for a goal
    /// that is not one board.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        let cells = size.cells() as u32;
        let named = |tiles| Ok(Board::from_permutation(size, tiles));
        let board = match self {
            Self::Standard => return named((1..cells).chain([0]).collect()),
            Self::BlankFirst => return named((0..cells).collect()),
            Self::Snail => return named(snail(size)),
            Self::Board(board) => Some(board),
            Self::Arrangement(pieces) => pieces.as_board(),
            Self::Rows | Self::Columns | Self::Fringe => None,
        };
        let board = board.ok_or_else(not_one_board)?;
        check_size(size, board.size())?;
        Ok(board.clone())
    }
}

impl Board {
    /// Whether it is at `goal`. It never is at a goal of another size.
    pub fn is_solved(&self, goal: &Goal) -> bool {
        goal.board(self.size()).as_ref() == Ok(self)
    }
}

/// The refusal of a goal where only a plain board will do.
pub(crate) fn not_one_board() -> Error {
    Error::new(Code::Unsupported, "the goal is not one board of the tiles 1 to N and a blank")
}

/// Fails unless a board and its goal are of one size.
pub(crate) fn check_size(board: Size, goal: Size) -> Result<(), Failure> {
    if board == goal {
        return Ok(());
    }
    Err(Failure::new(Code::GoalMismatch, format!("the board is {board} but the goal is {goal}")))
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

impl From<Arrangement> for Goal {
    /// A plain board of numbers becomes [`Goal::Board`].
    fn from(pieces: Arrangement) -> Self {
        match pieces.as_board().filter(|_| !pieces.is_lettered() && !pieces.counts_from_zero()) {
            Some(board) => Self::Board(board.clone()),
            None => Self::Arrangement(pieces),
        }
    }
}
