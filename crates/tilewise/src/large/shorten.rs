//! Shortens a solution by solving stretches of it again.
//!
//! Any two boards on a path are a puzzle. It is smaller than the whole, so a beam comes nearer to
//! its shortest solution; and it can be solved from either end.

use std::ops::Range;

use super::attempt::{Work, attempt};
use super::pace::Pace;
use crate::board::Puzzle;
use crate::{Limit, Move, Moves};

/// A solution that is being shortened.
pub(super) struct Path<'a> {
    start: &'a Puzzle,
    steps: Vec<Move>,
}

impl<'a> Path<'a> {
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
        work: Work,
        memory: u64,
        pace: &Pace,
    ) -> Result<(), Limit> {
        let after = |count: usize| {
            let mut board = self.start.clone();
            self.steps[..count].iter().for_each(|&step| _ = board.slide(step));
            board
        };
        let (first, last) = (after(stretch.start), after(stretch.end));
        let puzzle = if backwards { between(&last, &first) } else { between(&first, &last) };
        if puzzle.manhattan() == stretch.len() {
            return Ok(());
        }
        let moves = attempt(&puzzle, work, Some(stretch.len()), memory, pace)?;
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

/// The puzzle of getting from one board of a path to another.
fn between(from: &Puzzle, to: &Puzzle) -> Puzzle {
    let mut cells = vec![0; to.homes.len()];
    for (cell, &tile) in (0..).zip(&to.homes) {
        cells[tile as usize] = cell;
    }
    Puzzle { homes: from.homes.iter().map(|&tile| cells[tile as usize]).collect(), ..*from }
}
