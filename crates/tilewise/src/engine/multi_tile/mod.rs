//! Cheapest solutions in the multi-tile metric, with proof, on up to 16 cells.
//!
//! The boards that one push along a row or column turns into each other make a *station*. Each
//! board belongs to one station of a row and one of a column, and joins them. A solution alternates
//! between the axes, so it is a path through stations, and costs as much as it has stations.
//!
//! The search is IDA* on that graph. For each cost it tries the solutions that end along a row,
//! and then those that do so on the transposed puzzle: the two *endings*. With the last axis fixed,
//! a move changes the distance from the goal by exactly 1, so a table needs one bit for a station.
//! The goal's station is the same wherever in its row the blank is at home, so one table serves
//! all those goals, and also their mirror images, which are its *views*.
//!
//! A push moves several tiles for the price of one, so tables of different tiles do not add. A
//! table holds all the tiles instead, but tells only their colours apart.

mod last_axis;
mod round;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::board::Puzzle;
use crate::pdb::multi_tile::provider::Supply;
use crate::pdb::{TablePlan, Tables};
use crate::runtime::{Found, Run};
use crate::{Error, Limit, Size};
use last_axis::{LastAxis, MirrorView};
use round::{Interruption, ParallelIteration};

/// The search for one cost has about this many times the nodes of that for the cost before.
const GROWTH: u64 = 3;

/// Whether boards of this size can be solved here.
pub(crate) fn serves(size: Size) -> bool {
    !size.is_line() && size.cells() <= 16
}

/// The first of the cheapest solutions of a solvable puzzle whose size is [served](serves), in an
/// order that depends on neither tables nor threads. The lower bound is a cost.
pub(crate) fn shortest(puzzle: &Puzzle, tables: &Tables, run: &Run) -> Found {
    if puzzle.is_solved() {
        return Found::shortest(crate::Moves::new());
    }
    let supply = Supply::new(puzzle.size, puzzle.blank_home(), tables);
    supply.family.policy.met_a_board();
    search(puzzle, 1..=usize::MAX, &supply, run)
}

/// A solution of this `cost`, which is not 0, if there is one. None costs less.
pub(crate) fn of_cost(puzzle: &Puzzle, cost: usize, tables: &Tables, run: &Run) -> Found {
    search(puzzle, cost..=cost, &Supply::new(puzzle.size, puzzle.blank_home(), tables), run)
}

fn search(puzzle: &Puzzle, costs: RangeInclusive<usize>, supply: &Supply, run: &Run) -> Found {
    let axes = [false, true].map(|is_transposed| LastAxis::new(puzzle, is_transposed));
    let (mut start, mut nodes) = (StartViews::default(), [0; 2]);
    let (mut bound, mut turn) = (*costs.start(), 0);
    while bound <= *costs.end() {
        let last_axis = &axes[turn];
        if start.allows(turn, bound)
            && let Err(limit) = run.check().and_then(|()| start.renew(&axes, supply, run))
        {
            return Found::stopped(limit, bound as u64);
        }
        if start.allows(turn, bound) {
            run.progress(bound as u64, Some(turn as f64 / 2.0));
            let outgrows = |more: u64| supply.family.policy.searched(more) >= start.until;
            let (views, expected_nodes) = (&start.views[turn], GROWTH * nodes[turn]);
            let before = run.counts.generated.load(Relaxed);
            let (path, halt) = ParallelIteration {
                last_axis,
                views,
                bound,
                expected_nodes,
                outgrows: &outgrows,
                run,
            }
            .search();
            let found = |limit| {
                let moves = path.as_ref().map(|path| last_axis.moves(path));
                Found { moves, lower_bound: bound as u64, limit, detail: None }
            };
            match halt {
                Some(Interruption::Outgrown) => continue,
                Some(Interruption::Limit(limit)) => return found(Some(limit)),
                None if path.is_some() => return found(None),
                None => nodes[turn] = run.counts.generated.load(Relaxed) - before,
            }
        }
        (bound, turn) = (bound + turn, 1 - turn);
    }
    Found::bounded(bound as u64)
}

/// The start as one tier sees it.
#[derive(Default)]
struct StartViews {
    tier: Option<usize>,
    /// For each ending.
    views: [Vec<MirrorView>; 2],
    /// The family's nodes at which a stronger tier may be due.
    until: u64,
}

impl StartViews {
    /// Whether no view rules out a solution of this ending and cost.
    fn allows(&self, last_axis: usize, cost: usize) -> bool {
        let distance = |view: &MirrorView| usize::from(view.starts[(cost - 1) % 2].distance);
        self.views[last_axis].iter().all(|view| distance(view) < cost)
    }

    /// Changes to the best tier for now.
    fn renew(&mut self, axes: &[LastAxis; 2], supply: &Supply, run: &Run) -> Result<(), Limit> {
        let (loaded, until) = supply.best(run)?;
        let (tier, tables) = &*loaded;
        self.until = until;
        if self.tier.replace(*tier) != Some(*tier) {
            let views =
                |it: usize| tables[it].iter().flat_map(|table| axes[it].views(table)).collect();
            self.views = [0, 1].map(views);
        }
        Ok(())
    }
}

/// What [`build_tables`] would take. `None` where no table is worth storing.
pub(crate) fn plan_tables(
    size: Size,
    blank_home: usize,
    tables: &Tables,
    run: &Run,
) -> Option<TablePlan> {
    serves(size).then(|| Supply::new(size, blank_home, tables).plan(run))?
}

/// Builds the strongest tables that fit, for a size that is [served](serves).
pub(crate) fn build_tables(
    size: Size,
    blank_home: usize,
    tables: &Tables,
    run: &Run,
) -> Result<Result<(), Limit>, Error> {
    Supply::new(size, blank_home, tables).build(run)
}
