//! IDA* (Korf, 1985) for the multi-tile metric, in which pushing any run of tiles along a row or a
//! column costs 1. It takes a solvable ordinary board of up to 16 cells, and returns a cheapest
//! solution, or a proven lower bound if a limit stops it.
//!
//! The boards that one push along a row or column turns into each other make a *station*. Each
//! board belongs to one station of a row and one of a column, and joins them. A solution alternates
//! between the axes, so it is a path through stations, and its cost is the number of those
//! stations.
//!
//! The search is on that graph. For each cost it first tries the solutions whose last push is along
//! a row, and then the same on the transposed puzzle. With the last axis fixed, a move changes the
//! distance from the goal by exactly 1, so a pattern database needs one bit for a station. Goals
//! that differ only by a push along the blank's row are in the same station, so one table serves
//! them all. It is also read for the mirror images of the puzzle, which are its *views*.
//!
//! An *ordinary* puzzle is a rectangle with one blank, distinct tiles and unit costs. A *tier* is
//! one level of strength of the pattern databases.

mod last_axis;
mod round;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::board::Puzzle;
use crate::pdb::Tables;
pub(crate) use crate::pdb::multi_tile::serves;
use crate::runtime::{Found, Run};
use last_axis::{LastAxis, MirrorView};
use round::{Interruption, ParallelIteration};

/// The search for one cost has about this many times the nodes of that for the cost before.
const GROWTH: u64 = 3;

/// The first of the cheapest solutions of a solvable puzzle whose size is [served](serves), in an
/// order that depends on neither tables nor threads. The lower bound counts pushes, as the cost does.
pub(crate) fn shortest(puzzle: &Puzzle, tables: &Tables, run: &Run) -> Found {
    if puzzle.is_solved() {
        return Found::shortest(crate::Moves::new());
    }
    tables.multi_tile_family(puzzle.size, puzzle.blank_home()).policy.count_a_board();
    search(puzzle, 1..=usize::MAX, tables, run)
}

/// A solution of this `cost`, if there is one. The caller knows that none costs less, and that the
/// cost is not 0.
pub(crate) fn of_cost(puzzle: &Puzzle, cost: usize, tables: &Tables, run: &Run) -> Found {
    search(puzzle, cost..=cost, tables, run)
}

fn search(puzzle: &Puzzle, costs: RangeInclusive<usize>, tables: &Tables, run: &Run) -> Found {
    let family = tables.multi_tile_family(puzzle.size, puzzle.blank_home());
    let axes = [false, true].map(|is_transposed| LastAxis::new(puzzle, is_transposed));
    // The views of the current tier for each last axis, and the nodes of its latest iteration.
    let (mut tier, mut views, mut nodes) = (None, [Vec::new(), Vec::new()], [0; 2]);
    let (mut bound, mut axis, mut upgrade_at) = (*costs.start(), 0, 0);
    while bound <= *costs.end() {
        if allow(&views[axis], bound) {
            let (best, until_upgrade) =
                match run.check().and_then(|()| tables.best(&family, (0, run.nodes_left()), run)) {
                    Ok(best) => best,
                    Err(limit) => return Found::stopped(limit, bound as u64),
                };
            upgrade_at = family.policy.searched(0).saturating_add(until_upgrade);
            if tier.replace(best.clone()).is_none_or(|old| !Arc::ptr_eq(&old, &best)) {
                views = [0, 1]
                    .map(|it| best[it].iter().flat_map(|table| axes[it].views(table)).collect());
            }
        }
        if allow(&views[axis], bound) {
            run.progress(bound as u64, Some(axis as f64 / 2.0));
            let is_upgrade_due = &|more: u64| family.policy.searched(more) >= upgrade_at;
            let (last_axis, views, expected_nodes) =
                (&axes[axis], &views[axis], GROWTH * nodes[axis]);
            let before = run.counts.generated.load(Relaxed);
            let (path, interruption) =
                ParallelIteration { last_axis, views, bound, expected_nodes, is_upgrade_due, run }
                    .search();
            let moves = path.map(|path| last_axis.moves(&path));
            match interruption {
                Some(Interruption::Upgrade) => continue,
                Some(Interruption::Limit(limit)) => {
                    return Found { moves, ..Found::stopped(limit, bound as u64) };
                }
                None if moves.is_some() => return Found { moves, ..Found::bounded(bound as u64) },
                None => nodes[axis] = run.counts.generated.load(Relaxed) - before,
            }
        }
        (bound, axis) = (bound + axis, 1 - axis);
    }
    Found::bounded(bound as u64)
}

/// Whether none of the `views` rules out a solution of this `cost`.
fn allow(views: &[MirrorView], cost: usize) -> bool {
    views.iter().all(|view| usize::from(view.starts[(cost - 1) % 2].distance) < cost)
}
