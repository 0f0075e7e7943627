//! Shortens a solution by solving stretches of it again.
//!
//! Any two boards on a path are a puzzle. It is smaller than the whole, so a beam comes nearer to
//! its shortest solution; and it can be solved from either end.

use std::ops::Range;

use super::attempt::{Allowance, attempt};
use crate::board::Puzzle;
use crate::run::Run;
use crate::{Limit, Move, Moves};

/// A solution that is being shortened.
pub(super) struct Route<'a> {
    start: &'a Puzzle,
    steps: Vec<Move>,
}

impl<'a> Route<'a> {
    pub fn new(start: &'a Puzzle, moves: &Moves) -> Self {
        Self { start, steps: moves.iter().collect() }
    }

    pub fn length(&self) -> usize {
        self.steps.len()
    }

    pub fn moves(&self) -> Moves {
        let mut moves = Moves::new();
        self.steps.iter().for_each(|&step| moves.push_cancelling(step));
        moves
    }

    /// Solves a stretch again, perhaps `backwards`, and keeps the result unless it is longer. An
    /// equally long one passes through other boards, which gives later stretches new ends.
    pub fn solve_again(
        &mut self,
        stretch: Range<usize>,
        backwards: bool,
        allowance: Allowance,
        memory: u64,
        run: &Run,
    ) -> Result<(), Limit> {
        let after = |count: usize| {
            let mut board = self.start.clone();
            self.steps[..count].iter().for_each(|&step| _ = board.slide(step));
            board
        };
        let (first, last) = (after(stretch.start), after(stretch.end));
        let puzzle = if backwards { last.towards(&first) } else { first.towards(&last) };
        if puzzle.manhattan() == stretch.len() {
            return Ok(());
        }
        let moves = attempt(&puzzle, allowance, Some(stretch.len()), memory, run)?;
        if moves.len() <= stretch.len() {
            let steps: Vec<Move> = match backwards {
                true => moves.iter().rev().map(Move::opposite).collect(),
                false => moves.iter().collect(),
            };
            self.steps.splice(stretch, steps);
        }
        Ok(())
    }
}
