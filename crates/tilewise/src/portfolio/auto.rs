//! The `auto` method: which engine a board gets.

use super::{Options, optimal};
use crate::Failure;
use crate::api::checkpoint::Slot;
use crate::engine::ida::{self, Extent, MOST_CELLS_ALWAYS_PROVEN};
use crate::model::board::Puzzle;
use crate::pdb::{MAX_EXACT_CELLS, Tables};
use crate::portfolio::large;
use crate::runtime::work::budget;
use crate::runtime::{Found, Run};

pub(super) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    slot: Option<Slot>,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let cells = puzzle.size.cells();
    let is_searched = cells > MAX_EXACT_CELLS && !puzzle.size.is_line();
    let is_large = is_searched && cells > MOST_CELLS_ALWAYS_PROVEN;
    let mut found = match slot.filter(|_| options.optimal && is_searched) {
        None if !is_large => ida::shortest(puzzle, Extent::default(), tables, run),
        None if !options.optimal => large::anytime(puzzle, tables, run),
        slot => optimal::solve(puzzle, slot, tables, run)?,
    };
    if found.moves.is_none() && cells <= MOST_CELLS_ALWAYS_PROVEN {
        let unhurried = Run::new(&(), run.memory, 1);
        found.moves = large::short_solution(puzzle, budget::LAST_RESORT, tables, &unhurried).moves;
    }
    Ok(found)
}
