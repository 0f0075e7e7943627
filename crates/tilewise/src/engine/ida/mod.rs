//! Parallel IDA* (Korf, 1985) on additive pattern databases (Korf and Felner, 2002), from one end
//! or both. It takes a solvable puzzle with one blank and unit costs, and returns a shortest
//! solution, or a proven lower bound if a limit stops it. Up to 16 cells the solution is the
//! alphabetically first, whatever the tables and the threads.
//!
//! An [`Iteration`] asks whether there is a solution of exactly its bound. What is left of it is a
//! set of subtrees, which a [`round`] shares among threads and a checkpoint saves. Each subtree is
//! searched by the [`chunk`] kernel, by [`mask_search`] in a long iteration, or with
//! [`linear_conflict`] on a board too large for tables.
//! The [`Prover`] chooses the tables, and makes a [`plan`] for whether an iteration is
//! [`bidirectional`]. [`optimal_paths`] uses single iterations to tell which boards lie on a
//! shortest solution.
//!
//! *Tables* are pattern databases. Solutions are ordered *alphabetically*, by the letters of their
//! moves.

mod bidirectional;
mod child_batch;
mod chunk;
mod cut;
mod filter;
mod forecast;
mod iteration;
mod lanes;
mod linear_conflict;
mod mask_search;
mod node;
mod optimal_paths;
mod packed_path;
mod plan;
mod prover;
mod pruning;
mod root;
mod round;
mod rule;
mod side;
mod slice;
mod subtree_search;
#[cfg(test)]
mod tests;

pub(crate) use iteration::Iteration;
pub(crate) use optimal_paths::OptimalPathTest;
pub(crate) use plan::IterationPlan;
pub(crate) use prover::Prover;

use crate::model::board::Puzzle;
use crate::pdb::{MAX_CELLS, MAX_EXACT_CELLS, Tables};
use crate::runtime::{Found, Run};
use crate::{Move, Moves};

/// How often a proof in progress is written to a checkpoint.
pub(crate) const SAVE_INTERVAL: std::time::Duration = std::time::Duration::from_secs(1);

/// Up to this many cells, the algorithm `auto` proves its answer optimal, and gives the
/// alphabetically first of the shortest solutions.
pub const MOST_CELLS_ALWAYS_PROVEN: usize = 16;

/// How far a proof has to go. The default is all the way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ProofExtent {
    /// The length of a solution that the caller has. Only shorter ones are looked for.
    pub known_length: Option<usize>,
    /// The search gives up with `Limit::Work` after about this many nodes, and uses only one
    /// thread.
    pub nodes: Option<u64>,
}

/// A shortest solution of a solvable puzzle of any size.
///
/// Where none is shorter than `extent.known_length`, the result has no moves, no limit, and that
/// length as its lower bound.
pub(crate) fn shortest(puzzle: &Puzzle, extent: ProofExtent, tables: &Tables, run: &Run) -> Found {
    if puzzle.size.is_line() {
        return Found::shortest(along_the_line(puzzle));
    }
    if puzzle.size.cells() <= MAX_EXACT_CELLS {
        return Found::shortest(tables.exact(puzzle, run).solve(puzzle));
    }
    let mut prover = Prover::new(puzzle, extent.nodes, tables, run);
    let mut iteration = Iteration::new(puzzle.manhattan());
    while extent.known_length.is_none_or(|known| iteration.bound < known) {
        match prover.advance(&mut iteration) {
            Ok(None) => {}
            Ok(Some(moves)) => return Found::shortest(moves),
            Err(limit) => {
                let moves = iteration.solution.map(Moves::from_iter);
                return Found { moves, ..Found::stopped(limit, iteration.bound as u64) };
            }
        }
    }
    Found::bounded(iteration.bound as u64)
}

/// Whether an iteration for `puzzle` can have this `bound`. It checks bounds from checkpoints and
/// other machines.
pub(crate) fn is_possible_bound(puzzle: &Puzzle, bound: usize) -> bool {
    // The slack is the bound less the Manhattan distance. With tables, a node keeps up to half of
    // it in a byte. No real search could overflow that.
    let most = if puzzle.size.cells() <= MAX_CELLS { 2 * usize::from(u8::MAX) } else { usize::MAX };
    bound.checked_sub(puzzle.manhattan()).is_some_and(|slack| slack % 2 == 0 && slack <= most)
}

/// On a solvable line, the blank only has to go home.
fn along_the_line(puzzle: &Puzzle) -> Moves {
    let forth = if puzzle.size.height() == 1 { Move::Right } else { Move::Down };
    let step = if puzzle.blank < puzzle.blank_home() { forth } else { forth.opposite() };
    std::iter::repeat_n(step, puzzle.blank.abs_diff(puzzle.blank_home())).collect()
}
