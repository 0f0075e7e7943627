//! One solution of any board from a given amount of work.
//!
//! A big board is swept, then its sides are peeled off, and a beam with the fitted score solves
//! the rest. A board of up to 16x16 needs only that last step.

use super::BeamLimits;
use super::throttle::Throttle;
use super::{peel, sweep};
use crate::engine::constructive;
use crate::engine::constructive::partial_solution::PartialSolution;
use crate::engine::constructive::region::Region;
use crate::heuristic::fitted;
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Moves};

/// How wide the beams of an attempt are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Allowance {
    /// Each is this wide.
    Width(usize),
    /// Together they take about this much work.
    Work(Work),
}

/// About the moves that peeling makes for each tile, besides its Manhattan distance.
const PEEL_MOVES: usize = 30;

/// From this width on, peeling beats sweeping for tiles that are only fairly far from home.
const WIDE_PEEL: usize = 32;

/// After peeling, the last beam gets as much of the work as this many cells would.
const LAST_BEAM_CELLS: f64 = 150.0;

/// A beam is planned for at least so many layers. With fewer it would be wide enough to take
/// hundreds of megabytes, on a board that needs none.
const FEWEST_LAYERS: usize = 64;

/// `memory` is for the answer and the beams together. The length of a known solution helps a beam
/// to plan its time.
pub(crate) fn attempt(
    puzzle: &Puzzle,
    allowance: Allowance,
    known_length: Option<usize>,
    memory: u64,
    run: &Run,
) -> Result<Moves, Limit> {
    let mut partial = PartialSolution::new(puzzle, memory);
    let mut region = Region::unsolved(puzzle);
    partial.reserve(expected_length(puzzle))?;
    if puzzle.size.is_line() {
        return constructive::finish(partial, region, run);
    }
    let mut distance = puzzle.manhattan();
    let is_narrow = divide(allowance, region, distance).0 < WIDE_PEEL;
    let wants_sweep = if is_narrow { sweep::helps } else { sweep::pays };
    if wants_sweep(region, distance) && !is_in_reach(region, distance, allowance) {
        drop(partial);
        partial = sweep::sweep(puzzle, region, memory, run)?;
        distance = partial.puzzle.manhattan();
    }
    let ((peel_width, mut allowance), cells) =
        (divide(allowance, region, distance), region.cells());
    let (mut throttle, mut peeled) = (Throttle::new(peel::NARROWEST, peel_width), 0);
    while region.longer_side() > 2 {
        if region.longer_side() <= fitted::MAX_SIDE {
            distance = partial.puzzle.manhattan();
        }
        if is_in_reach(region, distance, allowance) {
            let (width, usual) = (width(region, distance, allowance), beam_length(distance));
            let known = known_length.filter(|_| partial.moves.is_empty());
            let depth = known.map_or(usual, |length| length.min(usual + usual / 4));
            let limits = BeamLimits { width, depth, memory: partial.spare_memory() };
            if fitted::solve(&mut partial, region, limits, run)? {
                return Ok(partial.moves);
            }
            allowance = Allowance::Width(width.div_ceil(3));
        }
        if region.longer_side() > 2 {
            let side = region.take_side(&partial.puzzle);
            let width = throttle.width(peeled, region.cells() + cells / 8, run);
            peel::peel(&mut partial, &side, width, run)?;
            peeled = width.saturating_mul(side.length as usize);
            run.advanced(Some(1.0 - region.cells() as f64 / cells as f64));
        }
    }
    constructive::finish(partial, region, run)
}

/// The width for peeling `region`, and the work that is left for the last beam.
fn divide(allowance: Allowance, region: Region, distance: usize) -> (usize, Allowance) {
    match allowance {
        Allowance::Width(width) => (width, allowance),
        Allowance::Work(work) => {
            let cells = region.cells();
            let last = work.times((LAST_BEAM_CELLS / cells as f64).min(0.7));
            let width =
                (work - last) / (price::PEEL_EXPANSION * (distance + PEEL_MOVES * cells) as u64);
            let all = is_in_reach(region, distance, allowance);
            (saturated(width), if all { allowance } else { Allowance::Work(last) })
        }
    }
}

/// Whether the fitted score should have all of `region`, whose Manhattan distance is `distance`.
/// The more cells there are, the wider a beam has to be to find its way.
fn is_in_reach(region: Region, distance: usize, allowance: Allowance) -> bool {
    let needed = region.cells() * region.cells() / 800;
    region.longer_side() <= fitted::MAX_SIDE && width(region, distance, allowance) >= needed
}

fn width(region: Region, distance: usize, allowance: Allowance) -> usize {
    match allowance {
        Allowance::Width(width) => width,
        Allowance::Work(work) => {
            let column = price::fitted_expansion(region.cells())
                * beam_length(distance).max(FEWEST_LAYERS) as u64;
            saturated(work / column).max(1)
        }
    }
}

fn saturated(width: u64) -> usize {
    width.try_into().unwrap_or(usize::MAX)
}

/// About how many moves a beam makes for a Manhattan distance.
fn beam_length(distance: usize) -> usize {
    distance + distance / 3 + 4
}

/// A little less than the length of an attempt's answer.
pub(crate) fn expected_length(puzzle: &Puzzle) -> usize {
    beam_length(puzzle.manhattan())
}
