//! What a puzzle is, said once: its [`Geometry`], its [`Labels`] and its [`Metric`].
//!
//! Each of the three is an enum. What depends on one of them is its method, and what depends on
//! several is a `match` in this file. So a new kind of puzzle is a new case, and the compiler lists
//! the questions that it has to answer.

mod geometry;
mod labels;
mod metric;
#[cfg(test)]
mod tests;

pub(crate) use geometry::Geometry;
pub(crate) use labels::Labels;
pub(crate) use metric::Metric;

use crate::board::Puzzle;
use crate::{Board, Code, Failure, Goal, Moves, Size, Unsolvable};

/// The part of a problem that does not depend on its start, which many boards can share.
pub(crate) struct Rules {
    pub geometry: Geometry,
    pub labels: Labels,
    pub metric: Metric,
    /// As the user gave it.
    goal: Goal,
}

impl Rules {
    /// It fails for a written goal of another size.
    pub fn new(goal: &Goal, size: Size) -> Result<Self, Failure> {
        let (labels, goal) = (Labels::distinct(goal.fitted(size)?), goal.clone());
        Ok(Self { geometry: Geometry::Rectangle(size), labels, metric: Metric::Single, goal })
    }
}

/// A board, and the rules by which it is to be solved.
pub(crate) struct Problem<'a> {
    pub rules: &'a Rules,
    board: &'a Board,
    /// The board with each piece named by its label. Only [`Problem::as_permutation`] gives it out.
    start: Puzzle,
}

impl<'a> Problem<'a> {
    /// `board` has the size of the rules' geometry.
    #[inline]
    pub fn new(board: &'a Board, rules: &'a Rules) -> Self {
        let homes = rules.labels.of(board);
        Self { rules, board, start: Puzzle { size: board.size(), homes, blank: board.blank() } }
    }

    /// The label of the piece that starts on each cell.
    pub fn start(&self) -> &[u32] {
        &self.start.homes
    }

    /// The cell on which the blank starts.
    pub fn blank(&self) -> usize {
        self.start.blank
    }

    /// The problem as the fast engines and the tables need it, or the reason why it is not of
    /// their kind: a full rectangle, one blank, distinct tiles, and a cost of 1 for every move.
    #[inline]
    pub fn as_permutation(&self) -> Result<&Puzzle, Failure> {
        match (&self.rules.geometry, &self.rules.labels, &self.rules.metric) {
            (Geometry::Rectangle(_), Labels::Distinct { .. }, Metric::Single) => Ok(&self.start),
        }
    }

    /// Whether it takes no move.
    #[inline]
    pub fn is_solved(&self) -> bool {
        self.rules.labels.accept(self.board)
    }

    /// The proof that no moves solve it, if there is one.
    #[inline]
    pub fn why_unsolvable(&self) -> Option<Unsolvable> {
        match (&self.rules.geometry, &self.rules.labels) {
            (Geometry::Rectangle(_), Labels::Distinct { .. }) => {
                (!self.start.is_solvable()).then(|| Unsolvable::new(self.board, &self.rules.goal))
            }
        }
    }

    /// Raises a proven lower bound to the next cost that a solution can have.
    pub fn round_up(&self, bound: usize) -> usize {
        match (&self.rules.geometry, &self.rules.labels, &self.rules.metric) {
            // Each move changes the Manhattan distance by one, so every solution has its parity.
            (Geometry::Rectangle(_), Labels::Distinct { .. }, Metric::Single) => {
                let manhattan = self.start.manhattan();
                manhattan + bound.saturating_sub(manhattan).next_multiple_of(2)
            }
        }
    }

    /// The cost of `moves`, which fails unless they solve the problem. They are made on the user's
    /// own board, so that the check shares nothing with the methods.
    #[inline]
    pub fn replay(&self, moves: &Moves) -> Result<usize, Failure> {
        let Rules { geometry, labels, metric, .. } = self.rules;
        if !geometry.replay(self.board, moves).is_some_and(|end| labels.accept(&end)) {
            let fault = "the moves that were found do not reach the goal";
            return Err(Failure::new(Code::Internal, fault));
        }
        Ok(metric.total(moves))
    }
}
