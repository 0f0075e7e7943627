//! The `auto` method: which engine a board gets.

use super::{Options, optimal};
use crate::board::Puzzle;
use crate::proof::{self, Extent, MOST_CELLS_ALWAYS_PROVEN};
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::work::budget;
use crate::{Failure, large};

pub(super) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let cells = puzzle.size.cells();
    let is_large = cells > MOST_CELLS_ALWAYS_PROVEN && !puzzle.size.is_line();
    let mut found = match options.checkpoint.as_deref() {
        None if !is_large => proof::shortest(puzzle, Extent::default(), tables, run),
        None if !options.optimal => large::anytime(puzzle, tables, run),
        checkpoint => optimal::solve(puzzle, checkpoint, tables, run)?,
    };
    if found.moves.is_none() && cells <= MOST_CELLS_ALWAYS_PROVEN {
        let unhurried = Run::new(&(), run.memory, 1);
        found.moves = large::short_solution(puzzle, budget::LAST_RESORT, tables, &unhurried).moves;
    }
    Ok(found)
}
