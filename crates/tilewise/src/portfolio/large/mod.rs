//! Short solutions for boards that are too large for a proof.
//!
//! [`anytime`](mod@anytime) starts from the `constructive` solution and makes `attempt`s with more
//! and more work. An attempt extends a `partial`: it may `sweep` a big board and `peel` sides off
//! its unsolved `region`, and ends with a `beam` that is guided by the fitted `score`. A board
//! that is mostly in order is left to `repair` instead.

mod anytime;
mod bound;
#[cfg(test)]
mod tests;

pub(crate) use crate::engine::beam::stretches::Route;

use crate::Limit;
use crate::engine::beam::attempt::{Allowance, attempt};
use crate::model::board::Puzzle;
use crate::pdb::Tables;
use crate::runtime::work::Work;
use crate::runtime::{Found, Run};
use anytime::Anytime;

/// One attempt with beams of `width`. Without a width, the best that the default work gives.
pub(crate) fn beam(puzzle: &Puzzle, width: Option<usize>, run: &Run) -> Found {
    if let Some(width) = width {
        run.progress(puzzle.manhattan() as u64, None);
        let length = crate::engine::beam::attempt::expected_length(puzzle);
        let allowance = Allowance::Width(width);
        let outcome = attempt(puzzle, allowance, None, run.memory, &run.delivering(length));
        return crate::engine::constructive::partial_solution::conclude(outcome, length, run);
    }
    improved(puzzle, &Tables::default(), run, |best| best.do_the_work(None))
}

pub(crate) fn constructive(puzzle: &Puzzle, run: &Run) -> Found {
    let outcome = crate::engine::constructive::solve(puzzle, run.memory, run);
    crate::engine::constructive::partial_solution::conclude(
        outcome,
        crate::engine::constructive::expected_length(puzzle),
        run,
    )
}

/// `auto` above 16 cells.
pub(crate) fn anytime(puzzle: &Puzzle, tables: &Tables, run: &Run) -> Found {
    improved(puzzle, tables, run, Anytime::improve)
}

/// A short solution from about so much `work`, for a proof to start from. It tells
/// the observer nothing, since the proof may know better.
pub(crate) fn short_solution(puzzle: &Puzzle, work: Work, tables: &Tables, run: &Run) -> Found {
    improved(puzzle, tables, &run.quiet(), |best| best.search(work))
}

/// The constructive solution, after `improve` has worked on it.
fn improved<'a>(
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    improve: impl FnOnce(&mut Anytime<'a>) -> Result<(), Limit>,
) -> Found {
    match Anytime::new(puzzle, tables, run) {
        Ok(mut best) => {
            let outcome = improve(&mut best);
            best.conclude(outcome)
        }
        Err(limit) => crate::engine::constructive::partial_solution::conclude(
            Err(limit),
            crate::engine::constructive::expected_length(puzzle),
            run,
        ),
    }
}
