//! The `auto` method: which engine a board gets.

use super::{Options, optimal};
use crate::board::Puzzle;
use crate::proof::{self, ALWAYS_PROVEN, Effort};
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Error, large};

/// The work, in seconds, on a stand-in for a proof that was cut short.
const LAST_RESORT: f64 = 0.002;

pub(super) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Error> {
    let cells = puzzle.size.cells();
    let is_large = cells > ALWAYS_PROVEN && !puzzle.size.is_line();
    let mut found = match options.checkpoint.as_deref() {
        None if !is_large => proof::shortest(puzzle, Effort::default(), tables, run),
        None if !options.optimal => large::anytime(puzzle, tables, run),
        checkpoint => optimal::solve(puzzle, checkpoint, tables, run)?,
    };
    if found.moves.is_none() && cells <= ALWAYS_PROVEN {
        let unhurried = Run::new(&(), run.memory, 1);
        found.moves = large::short_solution(puzzle, LAST_RESORT, tables, &unhurried).moves;
    }
    Ok(found)
}
