//! Whether written moves solve a board.

use std::fmt;
use std::io::Read;

use super::counted;
use super::moves::Notation;
use super::replay::{Replay, read_steps};
use crate::model::problem::{Costs, Problem, Rules};
use crate::{Arrangement, Board, Error, Failure, Goal, Message, setting};

/// Whether written moves solve a board. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", self.message())]
#[display(bound(B: fmt::Display))]
#[non_exhaustive]
pub struct Verdict<B = Board> {
    /// Whether every move is legal and the last one ends at the goal.
    pub solved: bool,
    /// The single-tile moves that were made, before any illegal one.
    pub length: usize,
    /// What those moves cost, in a metric other than [`Metric::Single`](crate::Metric::Single).
    pub cost: Option<u64>,
    /// The board after those moves: a [`Board`] or an [`Arrangement`], as the start was.
    pub end: B,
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
        let (start, rules) =
            (self.clone().into(), Rules::new(goal, Costs::default(), self.size())?);
        let Verdict { solved, length, cost, end, illegal, solves_as } =
            verdict(&Problem::new(&start, &rules)?, notation, moves)?;
        let end = end.into_board().unwrap_or_else(|| self.clone());
        Ok(Verdict { solved, length, cost, end, illegal, solves_as })
    }
}

/// Whether `moves` solve `problem`.
pub(crate) fn verdict(
    problem: &Problem,
    notation: Option<Notation>,
    moves: impl Read,
) -> Result<Verdict<Arrangement>, Failure> {
    let (start, costs) = (problem.start, &problem.rules.costs);
    let mut readings = [Notation::Blank, Notation::Tile].map(|it| Replay::new(start, it, costs));
    if notation == Some(Notation::Tile) {
        readings.reverse();
    }
    read_steps(start, notation, moves, |step| {
        readings.iter_mut().for_each(|replay| replay.follow(step, |_| {}));
        readings.iter().any(|replay| replay.illegal.is_none())
    })?;
    let [chosen, opposite] = readings;
    let solved = chosen.solves(problem);
    let solves_as = (!solved && opposite.solves(problem)).then_some(opposite.notation);
    let Replay { board: end, length, cost, illegal, .. } = chosen;
    Ok(Verdict { solved, length, cost: costs.metric.priced(cost), end, illegal, solves_as })
}

impl<B: fmt::Display> Verdict<B> {
    /// The sentence that it displays as, in which a program can spell the options its own way.
    pub fn message(&self) -> Message {
        let moves = counted(self.length, "move");
        let message = Message::from(match (&self.illegal, self.solved, self.cost) {
            (Some(cause), ..) => format!("not solved: {cause}"),
            (_, true, Some(cost)) => format!("solved in {moves}, cost {cost}"),
            (_, true, None) => format!("solved in {moves}"),
            _ => format!("not solved: after {moves} the board is {}", self.end),
        });
        let Some(notation) = self.solves_as else { return message };
        let what = if notation == Notation::Tile { "tiles go" } else { "blank goes" };
        let message = message + format!("; read as the way the {what}, the moves solve it");
        message.advice(": use " + setting("notation").to(notation))
    }
}
