//! The boards that were set, and what a file says about each.

use crate::io::notation::moves::Notation;
use crate::io::notation::verdict::verdict;
use crate::model::problem::Problem;
use crate::{Arrangement, Failure, Message, Verdict};

/// What a file says about one board.
#[derive(Clone, PartialEq)]
pub(crate) enum Said {
    /// Moves that solve it.
    Solution {
        length: usize,
        cost: u64,
    },
    /// That it cannot be solved.
    Unsolvable,
    /// So many legal moves, which end elsewhere.
    Unfinished(usize, Message),
    Illegal(Message),
    Unreadable(Message),
    Missing(Message),
}

/// The answer to one board, and the line where it starts.
#[derive(Clone)]
pub(crate) struct Attempted {
    pub said: Said,
    pub line: Option<usize>,
}

/// One reading of a file: an answer for each board, and what its reader should know.
#[derive(Default)]
pub(crate) struct Sheet {
    pub answers: Vec<Attempted>,
    pub notes: Vec<Message>,
}

/// One of the boards that were set.
#[derive(Clone, Copy)]
pub(crate) struct SetProblem<'a> {
    pub problem: &'a Problem<'a>,
    /// Whether it is known to have no solution.
    pub is_unsolvable: bool,
    /// Whether the board itself is malformed. `problem` is then another's, which serves only to tell
    /// moves from other text, and nothing solves it.
    pub is_malformed: bool,
}

/// The boards, and how moves on them are read.
pub(super) struct Exercise<'a> {
    pub problems: &'a [SetProblem<'a>],
    pub notation: Option<Notation>,
}

/// Moves that fail on their own board are tried on so many boards before and after it.
const REACH: usize = 40;

impl From<Verdict<Arrangement>> for Said {
    fn from(verdict: Verdict<Arrangement>) -> Self {
        let length = verdict.length;
        match (verdict.solved, &verdict.illegal) {
            (true, _) => Self::Solution { length, cost: verdict.cost.unwrap_or(length as u64) },
            (_, None) => Self::Unfinished(length, verdict.message()),
            _ => Self::Illegal(verdict.message()),
        }
    }
}

impl Attempted {
    pub(super) fn unreadable(line: usize, cause: impl Into<Message>) -> Self {
        Self { said: Said::Unreadable(cause.into()), line: Some(line) }
    }

    pub(super) fn missing(cause: impl Into<Message>) -> Self {
        Self { said: Said::Missing(cause.into()), line: None }
    }

    pub(super) fn solves(&self) -> bool {
        matches!(self.said, Said::Solution { .. })
    }

    /// Whether it has moves, or may have, that do not solve the board.
    pub(super) fn has_failed(&self) -> bool {
        matches!(self.said, Said::Unfinished(..) | Said::Illegal(_) | Said::Unreadable(_))
    }

    /// The same, with `change` made to its reason if it has one.
    pub(super) fn reworded(mut self, change: impl FnOnce(Message) -> Message) -> Self {
        use Said::{Illegal, Missing, Unfinished, Unreadable};
        if let Unfinished(_, why) | Illegal(why) | Unreadable(why) | Missing(why) = &mut self.said {
            *why = change(std::mem::take(why));
        }
        self
    }
}

impl Sheet {
    /// How many boards it solves by at least one move.
    pub(super) fn solved(&self) -> usize {
        self.answers
            .iter()
            .filter(|it| matches!(it.said, Said::Solution { length: 1.., .. }))
            .count()
    }
}

impl Exercise<'_> {
    pub fn start(&self, board: usize) -> &Arrangement {
        self.problems[board].problem.start
    }

    /// What `moves` do to this `board`. It fails for text that is not moves.
    pub fn verdict(&self, board: usize, moves: &str) -> Result<Verdict<Arrangement>, Failure> {
        let SetProblem { problem, is_malformed, .. } = self.problems[board];
        let verdict = verdict(problem, self.notation, moves.as_bytes())?;
        Ok(Verdict { solved: verdict.solved && !is_malformed, ..verdict })
    }

    pub fn is_solved_by(&self, board: usize, moves: &str) -> bool {
        self.verdict(board, moves).is_ok_and(|verdict| verdict.solved)
    }

    /// The board that at least one move of `moves` solves, and that is nearest to the `expected` one.
    pub fn solved_near(&self, expected: usize, moves: &str) -> Option<usize> {
        let others = (1..=REACH).flat_map(|by| [Some(expected + by), expected.checked_sub(by)]);
        let boards = [expected].into_iter().chain(others.flatten());
        let solves = |board| self.verdict(board, moves).is_ok_and(|it| it.solved && it.length > 0);
        boards.filter(|&board| board < self.problems.len()).find(|&board| solves(board))
    }
}
