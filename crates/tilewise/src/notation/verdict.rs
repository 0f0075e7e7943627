//! Replays written moves on a board.

use std::fmt;
use std::io::Read;

use super::counted;
use super::moves::Notation;
use super::steps::{Step, Steps};
use crate::board::{at_edge, illegal_move};
use crate::{Board, Error, Failure, Goal, Message, Move, Moves, setting};

/// A board that follows steps until one is illegal.
struct Replay {
    board: Board,
    notation: Notation,
    length: usize,
    illegal: Option<String>,
}

impl Replay {
    fn new(board: &Board, notation: Notation) -> Self {
        Self { board: board.clone(), notation, length: 0, illegal: None }
    }

    /// Makes the moves of `step`, and tells `made` of each.
    fn follow(&mut self, step: Step, mut made: impl FnMut(Move)) {
        if self.illegal.is_some() {
            return;
        }
        let (way, count) = match step {
            Step::Letter(way, count) if self.notation == Notation::Tile => (way.opposite(), count),
            Step::Letter(way, count) => (way, count),
            Step::Tile(tile) => match self.board.move_of(tile) {
                Some(way) => (way, 1),
                None if tile == 0 || tile as usize >= self.board.tiles().len() => {
                    return self.refuse(&format!("there is no tile {tile}"));
                }
                None => return self.refuse(&format!("tile {tile} is not next to the blank")),
            },
        };
        for _ in 0..count {
            if self.board.slide(way).is_none() {
                return self.refuse(&at_edge(way));
            }
            self.length += 1;
            made(way);
        }
    }

    fn refuse(&mut self, cause: &str) {
        self.illegal = Some(illegal_move(self.length + 1, cause));
    }

    fn reaches(&self, goal: &Board) -> bool {
        self.illegal.is_none() && self.board == *goal
    }
}

impl Notation {
    /// The moves that `text` makes from `board`, or an error that names the first malformed or
    /// illegal one. Letters may be in either case, and have repeat counts.
    pub fn parse(self, board: &Board, text: &str) -> Result<Moves, Error> {
        let mut moves = Moves::new();
        follow(board, text, Some(self), |way| moves.push(way))?;
        Ok(moves)
    }
}

/// The board after the moves of `text`, each of which must be legal and is told to `made`.
pub(super) fn follow(
    board: &Board,
    text: &str,
    notation: Option<Notation>,
    mut made: impl FnMut(Move),
) -> Result<Board, Failure> {
    let mut steps = Steps::new(text.as_bytes(), notation);
    let mut replay = Replay::new(board, notation.unwrap_or_default());
    while replay.illegal.is_none()
        && let Some(step) = steps.next()?
    {
        replay.follow(step, &mut made);
    }
    replay.illegal.map_or(Ok(replay.board), |cause| Err(failure!(IllegalMove, "{cause}")))
}

/// Whether written moves solve a board. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether every move is legal and the last one ends at the goal.
    pub solved: bool,
    /// The single-tile moves that were made, before any illegal one.
    pub length: usize,
    /// The board after those moves.
    pub end: Board,
    /// Which move is the first illegal one, and why.
    pub illegal: Option<String>,
    /// The opposite notation, if the moves fail as they were read but succeed in that one.
    pub solves_as: Option<Notation>,
}

impl Board {
    /// Replays `moves` while reading them. Without a `notation` they are numbers, or else the way
    /// the blank goes. It fails for text that is not moves, and for a goal of another size.
    ///
    /// ```
    /// use tilewise::{Board, Goal, Notation};
    ///
    /// let board: Board = "1 2 3/0 4 6/7 5 8".parse()?;
    /// assert!(board.verify(&Goal::Standard, None, "4 5 8".as_bytes())?.solved);
    /// let verdict = board.verify(&Goal::Standard, None, "LUL".as_bytes())?;
    /// assert_eq!((verdict.solved, verdict.solves_as), (false, Some(Notation::Tile)));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn verify(
        &self,
        goal: &Goal,
        notation: Option<Notation>,
        moves: impl Read,
    ) -> Result<Verdict, Error> {
        let goal = goal.board(self.size())?;
        let mut steps = Steps::new(moves, notation);
        let mut readings =
            [Notation::Blank, Notation::Tile].map(|notation| Replay::new(self, notation));
        if notation == Some(Notation::Tile) {
            readings.reverse();
        }
        while readings.iter().any(|replay| replay.illegal.is_none())
            && let Some(step) = steps.next()?
        {
            readings.iter_mut().for_each(|replay| replay.follow(step, |_| {}));
        }
        let [chosen, opposite] = readings;
        let solved = chosen.reaches(&goal);
        let solves_as = (!solved && opposite.reaches(&goal)).then_some(opposite.notation);
        let Replay { board: end, length, illegal, .. } = chosen;
        Ok(Verdict { solved, length, end, illegal, solves_as })
    }
}

/// What `verdict` displays as, for a front end to word.
pub fn verdict_message(verdict: &Verdict) -> Message {
    let moves = counted(verdict.length, "move");
    let message = Message::from(match &verdict.illegal {
        Some(cause) => format!("not solved: {cause}"),
        None if verdict.solved => format!("solved in {moves}"),
        None => format!("not solved: after {moves} the board is {}", verdict.end),
    });
    let Some(notation) = verdict.solves_as else { return message };
    let what = if notation == Notation::Tile { "tiles go" } else { "blank goes" };
    let message = message + format!("; read as the way the {what}, the moves solve it");
    message.advice(": use " + setting("notation").to(notation))
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        verdict_message(self).fmt(f)
    }
}
