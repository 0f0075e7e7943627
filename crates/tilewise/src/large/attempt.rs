//! One solution of any board from a given amount of work.
//!
//! A big board is swept, then its sides are peeled off, and a beam with the fitted score solves
//! the rest. A board of up to 16x16 needs only that last step.

use super::beam::Breadth;
use super::draft::Draft;
use super::pace::{Pace, Throttle};
use super::region::Region;
use super::{constructive, peel, score, sweep};
use crate::board::Puzzle;
use crate::{Limit, Moves};

/// How wide the beams of an attempt are.
#[derive(Clone, Copy, Debug)]
pub(super) enum Work {
    /// Each is this wide.
    Width(usize),
    /// Together they take about this long on one core. It is worked out from the board, not read
    /// from a clock, so the answer is the same on every machine.
    Seconds(f64),
}

/// The seconds that it takes to expand a board while peeling. They count double, because such
/// narrow beams leave a second core idle.
const PEEL_COST: f64 = 2.0 * 180e-9;

/// About the moves that peeling makes for each tile, besides its Manhattan distance.
const PEEL_MOVES: usize = 30;

/// From this width on, peeling beats sweeping for tiles that are only fairly far from home.
const WIDE_PEEL: usize = 32;

/// After peeling, the last beam gets as much of the work as this many cells would.
const LAST_BEAM_CELLS: f64 = 150.0;

/// The seconds to expand a board with the fitted score, which looks at every tile.
fn fitted_cost(region: Region) -> f64 {
    55e-9 + 3e-9 * region.cells() as f64
}

/// `memory` is for the answer and the beams together. The length of a known solution helps a beam
/// to plan its time.
pub(super) fn attempt(
    puzzle: &Puzzle,
    work: Work,
    known_length: Option<usize>,
    memory: u64,
    pace: &Pace,
) -> Result<Moves, Limit> {
    let mut draft = Draft::new(puzzle, memory);
    let mut region = Region::unsolved(puzzle);
    draft.reserve(expected_length(puzzle))?;
    if puzzle.size.is_line() {
        return constructive::finish(draft, region, pace);
    }
    let mut distance = puzzle.manhattan();
    let is_narrow = divide(work, region, distance).0 < WIDE_PEEL;
    let wants_sweep = if is_narrow { sweep::helps(puzzle) } else { sweep::pays(puzzle) };
    if wants_sweep && !is_in_reach(region, distance, work) {
        sweep::sweep(&mut draft, pace)?;
        (region, distance) = (Region::whole(puzzle.size), draft.puzzle.manhattan());
    }
    let ((peel_width, mut work), cells) = (divide(work, region, distance), region.cells());
    let (mut throttle, mut peeled) = (Throttle::new(peel::NARROWEST, peel_width), 0);
    while region.longer_side() > 2 {
        if region.longer_side() <= score::MAX_SIDE {
            distance = draft.puzzle.manhattan();
        }
        if is_in_reach(region, distance, work) {
            let (width, usual) = (width(region, distance, work), beam_length(distance));
            let known = known_length.filter(|_| draft.moves.is_empty());
            let depth = known.map_or(usual, |length| length.min(usual + usual / 4));
            let breadth = Breadth { width, depth, memory: draft.spare_memory() };
            if score::solve(&mut draft, region, breadth, pace)? {
                return Ok(draft.moves);
            }
            work = Work::Width(width.div_ceil(3));
        }
        if region.longer_side() > 2 {
            let side = region.take_side(&draft.puzzle);
            let width = throttle.width(peeled, region.cells() + cells / 8, pace);
            peel::peel(&mut draft, &side, width, pace)?;
            peeled = width.saturating_mul(side.length as usize);
            pace.progress(Some(1.0 - region.cells() as f64 / cells as f64));
        }
    }
    constructive::finish(draft, region, pace)
}

/// The width for peeling `region`, and the work that is left for the last beam.
fn divide(work: Work, region: Region, distance: usize) -> (usize, Work) {
    match work {
        Work::Width(width) => (width, work),
        Work::Seconds(seconds) => {
            let cells = region.cells();
            let last = seconds * (LAST_BEAM_CELLS / cells as f64).min(0.7);
            let width = (seconds - last) / PEEL_COST / (distance + PEEL_MOVES * cells) as f64;
            let all = is_in_reach(region, distance, work);
            (width as usize, if all { work } else { Work::Seconds(last) })
        }
    }
}

/// Whether the fitted score should have all of `region`, whose Manhattan distance is `distance`.
/// The more cells there are, the wider a beam has to be to find its way.
fn is_in_reach(region: Region, distance: usize, work: Work) -> bool {
    let needed = region.cells() * region.cells() / 800;
    region.longer_side() <= score::MAX_SIDE && width(region, distance, work) >= needed
}

fn width(region: Region, distance: usize, work: Work) -> usize {
    match work {
        Work::Width(width) => width,
        Work::Seconds(seconds) => {
            ((seconds / fitted_cost(region) / beam_length(distance) as f64) as usize).max(1)
        }
    }
}

/// About how many moves a beam makes for a Manhattan distance.
fn beam_length(distance: usize) -> usize {
    distance + distance / 3 + 4
}

/// A little less than the length of an attempt's answer.
pub(super) fn expected_length(puzzle: &Puzzle) -> usize {
    beam_length(puzzle.manhattan())
}
