//! All the cheapest solutions of a puzzle whose least cost is proven.
//!
//! They share most of their boards, so they are kept as a `graph`, and counted without being
//! listed. It is found by walking a `position` from the start, wherever a `guide` says that the
//! goal is still in reach. The guide is the engine that proves such a puzzle.

mod count;
mod graph;
pub(crate) mod position;

pub use count::Count;
pub(crate) use graph::{Depth, Graph};

use crate::model::problem::Problem;
use crate::pdb::Tables;
use crate::portfolio::guide::Way;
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
) -> Result<Graph, Limit> {
    let way = Way::new(proven.slides.iter(), proven.is_first);
    let run = &run.holding(problem.footprint.total());
    crate::portfolio::guide::with_guide(problem, proven.cost, tables, run, |guide, held| {
        let free = run.memory.saturating_sub(tables.bytes_held());
        let memory = free.saturating_sub(held).min(free / 2);
        Graph::new(problem, (way, proven.cost), depth, guide, memory, run)
    })
}
