//! The `auto` method: which engine a board gets.

use super::Options;
use crate::board::Puzzle;
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Error, large, proof};

/// Up to this many cells, `auto` always proves its answer shortest.
pub(super) const ALWAYS_PROVEN: usize = 16;

pub(super) fn solve(
    puzzle: &Puzzle,
    options: &Options,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Error> {
    if puzzle.size.cells() <= ALWAYS_PROVEN || puzzle.size.is_line() || options.optimal {
        return Ok(proof::shortest(puzzle, proof::Effort::default(), tables, run));
    }
    Ok(large::anytime(puzzle, tables, run))
}
