//! Short solutions for boards that are too large for a proof.

mod attempt;
mod beam;
mod constructive;
mod draft;
mod network;
mod pace;
mod peel;
mod potential;
mod region;
mod sweep;
#[cfg(test)]
mod tests;

use self::attempt::{Work, attempt};
use self::pace::Pace;
use crate::board::Puzzle;
use crate::run::{Found, Run};
use crate::tables::Tables;

/// The boards that one core expands in a second.
const BOARDS_PER_SECOND: u64 = 10_000_000;

pub(crate) fn beam(puzzle: &Puzzle, width: Option<usize>, run: &Run) -> Found {
    let work = width.map_or(Work::Boards(BOARDS_PER_SECOND), Work::Width);
    let outcome = attempt(puzzle, work, run.memory, &Pace::new(run));
    draft::conclude(outcome, attempt::expected_length(puzzle), run)
}

pub(crate) fn constructive(puzzle: &Puzzle, run: &Run) -> Found {
    let outcome = constructive::solve(puzzle, run.memory, &Pace::new(run));
    draft::conclude(outcome, constructive::expected_length(puzzle), run)
}

/// `auto` above 16 cells.
pub(crate) fn anytime(puzzle: &Puzzle, tables: &Tables, run: &Run) -> Found {
    let mut found = short_solution(puzzle, 0.5, run);
    if let Some(moves) = found.moves.as_ref().filter(|moves| moves.len() < 100) {
        let effort = crate::proof::Effort { known_length: Some(moves.len()), nodes: Some(500_000) };
        let proof = crate::proof::shortest(puzzle, effort, tables, run);
        (found.moves, found.lower_bound) = (proof.moves.or(found.moves), proof.lower_bound);
    }
    found
}

/// A short solution from about `seconds` of one core's work, for a proof to start from.
pub(crate) fn short_solution(puzzle: &Puzzle, seconds: f64, run: &Run) -> Found {
    let work = Work::Boards((seconds * BOARDS_PER_SECOND as f64) as u64);
    match attempt(puzzle, work, run.memory, &Pace::new(run)) {
        Ok(moves) => Found { moves: Some(moves), ..Found::default() },
        Err(limit) => Found { limit: Some(limit), ..constructive(puzzle, run) },
    }
}
