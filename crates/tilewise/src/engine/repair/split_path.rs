//! Moves that bring the blank home but may leave tiles astray, opened at one place for changes.

use super::offset_board::OffsetBoard;
use crate::model::board::Puzzle;
use crate::{Move, Moves};

pub(super) struct SplitPath {
    /// Between the board after `before`, and the one that `after` would solve.
    pub board: OffsetBoard,
    pub before: Moves,
    /// The next move is the last.
    pub after: Moves,
}

impl SplitPath {
    /// No moves yet.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { board: OffsetBoard::new(puzzle), before: Moves::new(), after: Moves::new() }
    }

    /// Takes these `moves` in place of its own, and opens before the first.
    pub fn reset(&mut self, moves: &Moves) {
        while self.take_last().or_else(|| self.take_next()).is_some() {}
        moves.iter().rev().for_each(|step| self.prepend(step));
    }

    /// Adds a move to those before the gap.
    pub fn append(&mut self, step: Move) {
        self.board.slide(step);
        self.before.push_cancelling(step);
    }

    /// Adds a move to those after the gap.
    pub fn prepend(&mut self, step: Move) {
        self.board.slide_goal(step.opposite());
        self.after.push_cancelling(step);
    }

    /// Takes off the move that follows the gap.
    fn take_next(&mut self) -> Option<Move> {
        self.after.pop().inspect(|&step| self.board.slide_goal(step))
    }

    /// Takes off the move that leads up to the gap.
    fn take_last(&mut self) -> Option<Move> {
        self.before.pop().inspect(|step| self.board.slide(step.opposite()))
    }

    /// Opens it one move later, unless it is open at its end.
    pub fn advance(&mut self) -> bool {
        self.take_next().map(|step| self.append(step)).is_some()
    }

    pub fn retreat(&mut self) -> bool {
        self.take_last().map(|step| self.prepend(step)).is_some()
    }

    /// Opens it after so many moves, or else at its end.
    pub fn open_at(&mut self, time: usize) {
        while self.before.len() > time && self.retreat() {}
        while self.before.len() < time && self.advance() {}
    }

    /// Takes off the moves that follow the gap, up to `count`.
    pub fn take_some(&mut self, count: usize) -> Vec<Move> {
        std::iter::from_fn(|| self.take_next()).take(count).collect()
    }

    /// All its moves. The two blanks of the gap are on one cell.
    pub fn moves(&mut self) -> Moves {
        self.open_at(usize::MAX);
        self.before.clone()
    }
}
