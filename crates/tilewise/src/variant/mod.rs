//! Engines for puzzles that are more than one permutation with unit costs.
//!
//! A `quest` holds the best solution and the best bound, and each engine adds to it. On a `grid` of
//! up to 64 open cells, `rounds` take turns between a `beam` and a proof. The proof is the chunked
//! engine's for a puzzle that is only `walled`. Any other gets the `exact` search, whose two ends
//! `meet`, each guided by an `estimate` from a `table` for each of its `patterns`.

mod beam;
mod estimate;
mod exact;
mod grid;
mod meet;
mod patterns;
mod quest;
mod rounds;
mod states;
mod table;
mod trails;
mod walled;

pub(crate) use grid::MAX_OPEN;

use grid::Grid;
use quest::Quest;

use crate::Slides;
use crate::problem::Variant;
use crate::proof::MOST_CELLS_ALWAYS_PROVEN;
use crate::run::{Found, Run};
use crate::tables::Tables;

pub(crate) fn auto(variant: &Variant, optimal: bool, tables: &Tables, run: &Run) -> Found<Slides> {
    let mut quest = Quest::new(variant, tables, run);
    let outcome = match Grid::new(variant) {
        Some(grid) => {
            rounds::improve(&mut quest, &grid, optimal || grid.len() <= MOST_CELLS_ALWAYS_PROVEN)
        }
        None => Ok(()),
    };
    quest.conclude(outcome)
}
