//! Which engine an ordinary puzzle gets: a full rectangle, one blank, distinct tiles and unit costs.
//!
//! Up to 16 cells, `auto` is IDA* alone. Above that it is the [`anytime`](mod@anytime) schedule, or the
//! [`proof`] schedule if the caller asks for a proof. Both get their solutions from an [`attempt`].

mod anytime;
mod attempt;
mod proof;
#[cfg(test)]
mod tests;

pub(super) use attempt::{attempt, shorten};

use super::Portfolio;
use crate::engine::beam::BeamWidth;
use crate::engine::constructive::{self, partial_solution::packed_bytes};
use crate::engine::ida::{self, MOST_CELLS_ALWAYS_PROVEN, ProofExtent};
use crate::model::board::Puzzle;
use crate::pdb::{MAX_EXACT_CELLS, Tables};
use crate::runtime::memory::bytes_text;
use crate::runtime::work::{Work, budget};
use crate::runtime::{Found, Run};
use crate::{Failure, Limit, Moves};
use anytime::Anytime;

/// The method `auto`. Up to 16 cells it has a solution even if a limit ends the proof.
#[inline]
pub(super) fn auto(puzzle: &Puzzle, portfolio: &Portfolio) -> Result<Found, Failure> {
    let (&Portfolio { options, store, tables, run, .. }, cells) = (portfolio, puzzle.size.cells());
    let is_searched = cells > MAX_EXACT_CELLS && !puzzle.size.is_line();
    let is_large = is_searched && cells > MOST_CELLS_ALWAYS_PROVEN;
    let mut found = match store.filter(|_| is_searched) {
        None if !is_large => ida::shortest(puzzle, ProofExtent::default(), tables, run),
        None if !options.optimal => anytime(puzzle, tables, run),
        store => proof::prove(puzzle, store, tables, run)?,
    };
    if found.moves.is_none() && cells <= MOST_CELLS_ALWAYS_PROVEN {
        let unhurried = Run::new(&(), run.memory, 1);
        found.moves = short_solution(puzzle, budget::LAST_RESORT, tables, &unhurried).moves;
    }
    Ok(found)
}

/// The method `beam`: one attempt with beams of `width`, or else the anytime schedule without proofs.
pub(super) fn beam(puzzle: &Puzzle, width: Option<usize>, run: &Run) -> Found {
    let Some(width) = width.map(BeamWidth::Fixed) else {
        return improved(puzzle, &Tables::default(), run, |anytime| anytime.spend_effort(None));
    };
    run.progress(puzzle.manhattan() as u64, None);
    let length = attempt::expected_length(puzzle);
    let outcome = attempt(puzzle, &[], width, None, &run.delivering(length));
    unproven(outcome, length, run)
}

/// The method `constructive`.
pub(super) fn constructive(puzzle: &Puzzle, run: &Run) -> Found {
    unproven(constructive::solve(puzzle, run), constructive::expected_length(puzzle), run)
}

/// The method `auto` above 16 cells, where no proof is asked for.
pub(super) fn anytime(puzzle: &Puzzle, tables: &Tables, run: &Run) -> Found {
    improved(puzzle, tables, run, Anytime::improve)
}

/// A short solution from about the given `work`, for a proof to start from. The observer is told
/// nothing, since the proof may already have a better solution or bound.
fn short_solution(puzzle: &Puzzle, work: Work, tables: &Tables, run: &Run) -> Found {
    improved(puzzle, tables, &run.quiet(), |anytime| anytime.round(work))
}

/// The constructive solution, after `improve` has worked on it.
fn improved<'a>(
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    improve: impl FnOnce(&mut Anytime<'a>) -> Result<(), Limit>,
) -> Found {
    match constructive::solve(puzzle, run) {
        Ok(first) => {
            let mut anytime = Anytime::new(puzzle, first, tables, run);
            let outcome = improve(&mut anytime);
            anytime.incumbent.conclude(outcome)
        }
        stopped => unproven(stopped, constructive::expected_length(puzzle), run),
    }
}

/// The result of an engine that proves no bound, and expected an answer of `length` moves.
fn unproven(outcome: Result<Moves, Limit>, length: usize, run: &Run) -> Found {
    outcome.iter().for_each(|moves| run.held(1, moves.len() as u64));
    let detail = (outcome == Err(Limit::Memory)).then(|| {
        let bytes = bytes_text(packed_bytes(length));
        format!("the answer would have about {length} moves and take {bytes}").into()
    });
    Found { detail, ..outcome.into() }
}
