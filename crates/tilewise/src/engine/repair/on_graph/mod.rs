//! Repair on a graph: local search over partial solutions, for boards with corridors or many blanks.
//!
//! It takes any walls, blanks and identical tiles, once each piece has been assigned a home, and works
//! on the few thousand cells around the disorder. It offers ever shorter solutions, but it proves no
//! bound and may find only the start of one. It counts slides, whatever they cost.
//!
//! All its methods edit a [`SplitPlan`]: slides from the start and from the goal, with a gap between them.
//!
//! - Many blanks with short ways close the gap by [`annealing`], again and again and ever more slowly.
//! - Few blanks with long ways get their paths from a wide [`beam`], and then [`editing`].
//! - Any tiles that remain are brought home by the [`insertion`] of commutators.

mod annealing;
mod beam;
mod commutator;
mod editing;
mod gap;
mod insertion;
mod plan;
mod region;
mod schedule;
mod setup;
#[cfg(test)]
mod tests;

use crate::model::problem::Geometry;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Slides};
use gap::Gap;
use plan::SplitPlan;
use region::Subgraph;
pub(crate) use schedule::has_short_ways;

/// The most cells of a region. The distances among them may take a quarter of a gigabyte.
const MOST_CELLS: usize = 8192;

/// A puzzle in which each piece has a home.
#[derive(Clone, Copy)]
pub(crate) struct Assigned<'a> {
    pub geometry: &'a Geometry,
    /// For each cell, the home of the tile or blank on it. A wall's is its own cell.
    pub homes: &'a [u32],
    /// The cells of the blanks, in ascending order.
    pub blanks: &'a [usize],
    /// For each home, a number that is the same for tiles which may take each other's homes. It is
    /// empty if no two may.
    pub groups: &'a [u32],
}

/// Searches for about the given `work`, or up to twice that to finish a solution. `offer` gets each
/// solution, and says whether a shorter one may exist. The result is the slides of an unfinished
/// plan, if that is more promising than any solution. There is neither if the disorder is too wide for
/// the work or the memory.
pub(crate) fn improve(
    puzzle: Assigned,
    work: Work,
    run: &Run,
    offer: impl FnMut(Slides) -> bool,
) -> Result<Option<Slides>, Limit> {
    let Assigned { geometry: Geometry { size, .. }, homes, blanks, groups } = puzzle;
    let mut seeds = Vec::from_iter((0..homes.len()).filter(|&cell| homes[cell] as usize != cell));
    let Some(&first) = seeds.first() else { return Ok(None) };
    seeds.extend(blanks.iter().min_by_key(|&&blank| size.distance(blank, first)));
    // The distances to about twice as many cells as the seeds are needed.
    let affordable = (work / (price::GRAPH_DISTANCE * (2 * seeds.len() as u64))) as usize;
    let most = affordable.min(MOST_CELLS).min(Subgraph::most_cells(run.memory / 2));
    if seeds.len() > most {
        return Ok(None);
    }
    let most = most.min((affordable / 8).max(2 * seeds.len()));
    let region = &Subgraph::new(puzzle.geometry, &seeds, most, blanks.len() > 1);
    let home = |cell: &usize| {
        region.vertex(homes[*cell] as usize).filter(|_| blanks.binary_search(cell).is_err())
    };
    let homes = Vec::from_iter(region.cells.iter().map(home));
    for cell in seeds.iter().filter_map(|&cell| region.vertex(cell)) {
        run.check().map(|()| region.ways_to(cell))?;
    }
    let groups = region.cells.iter().filter_map(|&cell| groups.get(cell).copied()).collect();
    let Some(gap) = Gap::new(region, &homes, groups, size.width()) else { return Ok(None) };
    let (mut empty, run) = (SplitPlan::new(gap), &run.holding(Subgraph::bytes(region.cells.len())));
    (0..3).for_each(|_| empty.rematch());
    schedule::improve(&empty, *size, work, run, offer)
}
