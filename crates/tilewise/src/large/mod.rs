//! Short solutions for boards that are too large for a proof.

use crate::Limit;
use crate::board::Puzzle;
use crate::run::{Found, Run};
use crate::tables::Tables;

pub(crate) fn beam(_puzzle: &Puzzle, _width: Option<usize>, _run: &Run) -> Found {
    Found::stopped(Limit::Work, 0)
}

pub(crate) fn constructive(_puzzle: &Puzzle, _run: &Run) -> Found {
    Found::stopped(Limit::Work, 0)
}

/// `auto` above 16 cells.
pub(crate) fn anytime(puzzle: &Puzzle, tables: &Tables, run: &Run) -> Found {
    let effort = crate::proof::Effort { known_length: None, nodes: Some(50_000_000) };
    crate::proof::shortest(puzzle, effort, tables, run)
}

/// A short solution from about `seconds` of one core's work, for a proof to start from.
pub(crate) fn short_solution(_puzzle: &Puzzle, _seconds: f64, _run: &Run) -> Found {
    Found::stopped(Limit::Work, 0)
}
