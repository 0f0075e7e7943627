//! A sequence of moves that is split at one point for editing, like the gap buffer of a text
//! editor.
//!
//! The moves bring the blank home, but may leave tiles misplaced. The path keeps the puzzle that
//! moves inserted at the split would have to solve, so the effect of an edit on the final board is
//! known at once. Moving the split by one move takes constant time.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. The blank's *home* is its goal cell.

use super::offset_board::OffsetBoard;
use crate::{Move, Moves};

pub(super) struct SplitPath {
    /// The puzzle from the board after the moves `before`, to the board that the moves `after`
    /// would solve.
    pub board: OffsetBoard,
    pub before: Moves,
    /// The moves after the split, in reverse order: the next one is the last of these.
    pub after: Moves,
}

impl SplitPath {
    /// The empty path.
    pub fn new(board: OffsetBoard) -> Self {
        Self { board, before: Moves::new(), after: Moves::new() }
    }

    /// Replaces the path with `moves`, split before the first.
    pub fn reset(&mut self, moves: &Moves) {
        while self.take_last().or_else(|| self.take_next()).is_some() {}
        moves.iter().rev().for_each(|step| self.prepend(step));
    }

    /// Adds a move just before the split.
    pub fn append(&mut self, step: Move) {
        self.board.slide(step);
        self.before.push_cancelling(step);
    }

    /// Adds a move just after the split.
    pub fn prepend(&mut self, step: Move) {
        self.board.slide_goal(step.opposite());
        self.after.push_cancelling(step);
    }

    /// Removes the move that follows the split.
    fn take_next(&mut self) -> Option<Move> {
        self.after.pop().inspect(|&step| self.board.slide_goal(step))
    }

    /// Removes the move that leads up to the split.
    fn take_last(&mut self) -> Option<Move> {
        self.before.pop().inspect(|step| self.board.slide(step.opposite()))
    }

    /// Puts the split one move later. It returns false if the split is at the end.
    pub fn advance(&mut self) -> bool {
        self.take_next().map(|step| self.append(step)).is_some()
    }

    pub fn retreat(&mut self) -> bool {
        self.take_last().map(|step| self.prepend(step)).is_some()
    }

    /// Puts the split after `time` moves, or at the end if the path is shorter.
    pub fn open_at(&mut self, time: usize) {
        while self.before.len() > time && self.retreat() {}
        while self.before.len() < time && self.advance() {}
    }

    /// Puts the split at the first point where the blank is nearest to `cell`.
    pub fn open_nearest_to(&mut self, cell: usize) {
        let away = |path: &Self| path.board.steps_between(path.board.blank, cell);
        self.open_at(usize::MAX);
        let mut least = away(self);
        while self.retreat() {
            least = least.min(away(self));
        }
        while away(self) > least && self.advance() {}
    }

    /// Removes the moves that follow the split, up to `count`.
    pub fn take_some(&mut self, count: usize) -> Vec<Move> {
        std::iter::from_fn(|| self.take_next()).take(count).collect()
    }

    /// All its moves. The two halves must join: the blank of `board` must be on its home.
    pub fn moves(&mut self) -> Moves {
        self.open_at(usize::MAX);
        self.before.clone()
    }
}
