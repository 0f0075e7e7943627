//! The options that say how to read a text.

use super::{Result, moves::Notation};
use crate::model::board::{ANY, check_size};
use crate::model::choice::choice;
use crate::{Arrangement, Code, Failure, Goal, Pieces, Size, setting};

choice! {
    /// What a text cannot show about its boards, for [`Reader::read`](super::Reader::read).
    Reading, "way to read":
    /// Boards come in twos: a start, then its goal.
    Pairs = "pairs",
    /// Boards and goals are written column by column.
    Columns = "columns",
    /// Each line is a scramble: moves from the goal.
    Moves = "moves",
    /// One board a line: integers, with or without `/` between rows. Nothing is skipped or guessed.
    Strict = "strict",
    /// Every board is one to solve, whatever stands round it.
    List = "list",
}

/// What the caller knows about a text, for [`Reader::puzzles`](super::Reader::puzzles). The fields
/// are the command line's `--size`, `--goal`, `--read`, `--notation` and `--pieces`.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The size of every board.
    pub size: Option<Size>,
    /// The goal of the boards. One that the text gives must then be the same.
    pub goal: Option<Goal>,
    /// The ways to read.
    pub ways: Vec<Reading>,
    /// The notation of scrambles, for [`Reading::Moves`].
    pub notation: Option<Notation>,
    /// What slides. Without it, that is tiles, but for Klotski's board without a goal and a line of
    /// Fogleman's Rush Hour database.
    pub pieces: Option<Pieces>,
}

impl ReadOptions {
    /// Fails before anything is read if the ways to read cannot be followed.
    pub fn checked(self) -> Result<Self> {
        let is_for_tiles = |way: &&Reading| !matches!(way, Reading::Pairs | Reading::List);
        if self.has(Reading::Pairs) && self.has(Reading::List) {
            let [pairs, list] = [Reading::Pairs, Reading::List].map(|way| setting("read").to(way));
            return Err(Failure::new(Code::BadOption, pairs + " does not go with " + list));
        } else if let Some((pieces, way)) = self.rigid().zip(self.ways.iter().find(is_for_tiles)) {
            let cause =
                setting("read").to(way) + " does not go with " + setting("pieces").to(pieces);
            return Err(Failure::new(Code::BadOption, cause));
        } else if self.has(Reading::Moves) {
            self.origin()?;
        }
        Ok(self)
    }

    /// A `start` that does not come from a text, with the kind of pieces that a text would give it.
    pub fn with_pieces(&self, start: Arrangement) -> Result<Arrangement> {
        let has_goal = self.goal.as_ref().is_some_and(|goal| *goal != Goal::Standard);
        match self.pieces {
            Some(pieces) if pieces != start.kind_of_pieces() => start.made_of(pieces),
            None if !has_goal && !start.is_rigid() && start.is_klotski() => {
                start.made_of(Pieces::Blocks)
            }
            _ => Ok(start),
        }
    }

    /// The kind of pieces, if blocks or cars are asked for.
    #[inline]
    pub(super) fn rigid(&self) -> Option<Pieces> {
        self.pieces.filter(|&pieces| pieces != Pieces::Tiles)
    }

    /// Fails if a notation is given but no scrambles are read. It is for a job that has no other moves.
    pub fn check_without_moves(&self) -> Result<()> {
        if self.notation.is_none() || self.has(Reading::Moves) {
            return Ok(());
        }
        let scrambles = setting("read").to(Reading::Moves);
        Err(Failure::new(Code::BadOption, setting("notation") + " applies only to " + scrambles))
    }

    /// Fails unless `goal` goes with `start`, and agrees with the goal of these options.
    pub fn check_pair(&self, start: &Arrangement, goal: &Goal) -> Result<()> {
        super::pairing::check_pair(start, goal, self.goal.as_ref())
    }

    /// The size that is given, or else that of a written goal.
    pub fn usual_size(&self) -> Option<Size> {
        self.size.or_else(|| Some(self.goal.as_ref()?.written()?.size()))
    }

    #[inline]
    pub(super) fn has(&self, way: Reading) -> bool {
        self.ways.contains(&way)
    }

    /// The board that scrambles start from.
    pub(super) fn origin(&self) -> Result<Arrangement> {
        let goal = self.goal.as_ref().unwrap_or(&Goal::Standard);
        let has_other = self.ways.iter().any(|it| !matches!(it, Reading::Moves | Reading::List));
        let cause = match (goal.written(), self.size) {
            _ if has_other => " goes with no other".into(),
            (Some(goal), _) if goal.codes().contains(&ANY) => " needs a goal without ?".into(),
            (Some(goal), size) => {
                check_size(size.unwrap_or(goal.size()), goal.size())?;
                return Ok(goal.into_owned());
            }
            (None, Some(size)) => {
                return Ok(goal.board(size).or_else(|_| Goal::Standard.board(size))?.into());
            }
            _ => " needs " + setting("size") + " or a written goal",
        };
        Err(Failure::new(Code::BadOption, setting("read").to(Reading::Moves) + cause))
    }
}
