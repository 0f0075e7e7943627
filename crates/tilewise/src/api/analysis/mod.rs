//! All the cheapest solutions of a puzzle whose least cost is proven.
//!
//! They share most of their boards, so they are kept as a `graph`, and counted without being
//! listed. It is found by walking a `position` from the start, wherever a `oracle` says that the
//! goal is still in reach. The guide is the engine that proves such a puzzle.

mod count;
mod graph;

pub use count::Count;
pub(crate) use graph::{Depth, SolutionGraph};

use crate::model::problem::Problem;
use crate::pdb::Tables;
use crate::portfolio::oracle::Continuation;
use crate::runtime::Run;
use crate::{Limit, Slides};

/// A cheapest solution, from which the others are found.
pub(crate) struct Proven<'a> {
    pub slides: &'a Slides,
    pub cost: u64,
    /// Whether it is known to be the first of them.
    pub is_first: bool,
}

pub(crate) fn explore(
    problem: &Problem,
    proven: &Proven,
    depth: Depth,
    tables: &Tables,
    run: &Run,
) -> Result<SolutionGraph, Limit> {
    let way = Continuation::new(proven.slides.iter(), proven.is_first);
    let run = &run.holding(problem.footprint.total());
    crate::portfolio::oracle::with_oracle(problem, proven.cost, tables, run, |oracle, held| {
        let free = run.memory.saturating_sub(tables.bytes_held());
        let memory = free.saturating_sub(held).min(free / 2);
        SolutionGraph::new(problem, (way, proven.cost), depth, oracle, memory, run)
    })
}
