//! Whether a start and a goal go together, which decides whether a repeat is a typing mistake.

use super::Result;
use crate::model::board::{ANY, check_size};
use crate::model::problem::blocks::Blocks;
use crate::model::problem::{Geometry, Labels, only_ordinary};
use crate::{Arrangement, Board, Code, Failure, Goal, setting};

/// A start, and the goal that its text gives it.
pub type Pair = (Arrangement, Option<Goal>);

/// A failure, and the line to blame.
pub type Fault = (u64, Failure);

/// The [`Draft::blank`] of a board that holds 1 to N, where N stands for the blank.
pub const HIGHEST: u8 = b'N';

/// The [`Draft::blank`] of Klotski's board, which is one of blocks if it gets no goal.
pub const KLOTSKI: u8 = b'K';

/// A board as it was read, before it has met its start or its goal.
#[derive(Clone)]
pub struct Draft {
    pub pieces: Arrangement,
    /// What is wrong with it, unless a written goal has the same pieces.
    pub flaw: Option<Box<Fault>>,
    /// The sign of its blank.
    pub blank: Option<u8>,
    /// Whether it has letters among digits that make no whole board, as a typo does.
    pub is_mixed: bool,
}

impl From<Arrangement> for Draft {
    #[inline]
    fn from(pieces: Arrangement) -> Self {
        Self { pieces, flaw: None, blank: Some(b'0'), is_mixed: false }
    }
}

impl Draft {
    /// Whether it has the blank, or a place for it.
    pub fn has_room(&self) -> bool {
        self.blank.is_some() || self.pieces.codes().contains(&ANY)
    }

    /// Whether it is a board only because its highest tile is taken for the blank.
    pub fn lacks_blank(&self) -> bool {
        self.blank == Some(HIGHEST)
    }

    /// Whether it is also so small that it may be there by chance.
    pub fn is_slight(&self) -> bool {
        self.lacks_blank() && self.pieces.size().cells() < 9
    }

    /// Whether `goal` has the last word on its pieces. A goal with `?` would take a typo too.
    pub fn is_compared_with(&self, goal: &Goal) -> bool {
        matches!(goal, Goal::Arrangement(it) if !(self.is_mixed && it.codes().contains(&ANY)))
    }

    /// Its pieces, as those of a start on `line` that is to reach `goal`.
    #[inline]
    pub fn start(self, line: u64, goal: &Goal) -> Result<Arrangement, Fault> {
        let is_compared = self.is_compared_with(goal);
        match self.flaw {
            Some(flaw) if !is_compared => Err(*flaw),
            _ if self.pieces.as_board().is_some() && !is_compared => Ok(self.pieces),
            _ => self.pieces.check_goal(goal).map(|()| self.pieces).map_err(|it| (line, it)),
        }
    }
}

/// Fails unless `goal` goes with `start`, and is the one that was `given`.
pub fn check_pair(start: &Arrangement, goal: &Goal, given: Option<&Goal>) -> Result<()> {
    start.check_goal(goal)?;
    let codes = |goal: &Goal| match goal.written() {
        _ if start.is_rigid() => Blocks::homes(start, goal).ok().map(|homes| {
            (start.size(), homes.iter().map(|home| home.map_or(ANY, |cell| cell as u32)).collect())
        }),
        Some(pieces) => Some((pieces.size(), pieces.codes().to_vec())),
        None => goal.board(start.size()).ok().map(|it| (it.size(), it.tiles().to_vec())),
    };
    if given.is_some_and(|it| it != goal && (codes(it).is_none() || codes(it) != codes(goal))) {
        let message = "the goal in the text differs from " + setting("goal") + ": leave one out";
        return Err(Failure::new(Code::GoalMismatch, message));
    }
    Ok(())
}

impl Arrangement {
    /// Fails unless it has the size, the walls and the pieces that `goal` asks for.
    pub fn check_goal(&self, goal: &Goal) -> Result<()> {
        let is_numbers = !self.is_lettered() && self.codes().iter().all(|&code| code < ANY);
        // A whole permutation is clear in any names. Other numbers could be meant either way.
        let is_unclear =
            |it: &Self| it.as_board().is_none() && it.counts_from_zero() != self.counts_from_zero();
        const FROM_ZERO: &str = "only one of the board and the goal shows that its tiles count from 0: \
            write the tile 0 and the blank -1 in both, or count from 1";
        match goal {
            _ if self.is_rigid() => Blocks::homes(self, goal).map(drop),
            Goal::Arrangement(it) if is_unclear(it) => Err(failure!(GoalMismatch, "{FROM_ZERO}")),
            Goal::Board(it) if self.as_board().is_some() => check_size(self.size(), it.size()),
            Goal::Arrangement(_) => Labels::codes(self, goal, &Geometry::of(self)).map(drop),
            _ if self.as_board().is_some() => Ok(()),
            _ if is_numbers => Ok(Board::new(self.size(), self.codes().into()).map(drop)?),
            _ => Labels::codes(self, goal, &Geometry::of(self)).map(drop),
        }
    }

    /// This start and its `goal` as boards. It fails for any other kind of puzzle, and then says
    /// that `what` takes no such.
    pub fn into_ordinary(self, goal: Option<Goal>, what: &str) -> Result<(Board, Option<Board>)> {
        let is_ordinary = goal.as_ref().is_none_or(Goal::is_one_board);
        let start = self.into_board().filter(|_| is_ordinary).ok_or_else(|| only_ordinary(what))?;
        let goal = goal.map(|goal| goal.board(start.size())).transpose()?;
        Ok((start, goal))
    }
}
