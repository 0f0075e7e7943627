//! The schedule of one attempt: a solution of any ordinary puzzle from a given amount of work.
//!
//! A beam search with the fitted score solves a region of up to 688 cells, if the work pays for
//! a beam that is wide enough. Until then, other engines shrink the problem: sweeps bring the tiles
//! near home, and narrow beams peel off one row or column after another. If a beam loses its way,
//! another side is peeled off and a narrower beam tries again, so an attempt ends with a solution
//! unless a limit is reached, or the board has walls.

use crate::engine::beam::segments::solve_segments;
use crate::engine::beam::throttle::Throttle;
use crate::engine::beam::{BeamLimits, BeamWidth, fitted, peel, sweep};
use crate::engine::constructive;
use crate::engine::constructive::partial_solution::PartialSolution;
use crate::engine::constructive::region::Region;
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Moves};

/// The moves in each segment of the first pass of [`shorten`].
const SHORTEST_SEGMENT: usize = 60;

/// About the moves that peeling makes for each tile, besides its Manhattan distance.
const PEEL_MOVES: usize = 30;

/// From this width on, peeling beats sweeping for tiles that are only fairly far from home.
const WIDE_PEEL: usize = 32;

/// After peeling, the last beam gets as much of the work as this many cells would.
const LAST_BEAM_CELLS: f64 = 150.0;

/// On a side above 16, a narrower beam with the fitted score does no better than sweeping and peeling.
const NARROWEST_BIG_BEAM: usize = 48;

/// A beam is planned for at least this many layers. With fewer it would be wide enough to take
/// hundreds of megabytes, on a board that needs none.
const FEWEST_LAYERS: usize = 64;

/// Solves `puzzle`. The run's memory is for the answer and the beams together. The length of a
/// known solution helps a beam to plan its time. Among `walls`, which are in rising order, the moves
/// may leave some tiles misplaced.
pub(crate) fn attempt(
    puzzle: &Puzzle,
    walls: &[usize],
    beams: BeamWidth,
    known_length: Option<usize>,
    run: &Run,
) -> Result<Moves, Limit> {
    let mut partial = PartialSolution::new(puzzle, run.memory).among(walls);
    let mut region = Region::unsolved(puzzle);
    partial.reserve(expected_length(puzzle))?;
    if puzzle.size.is_line() {
        return constructive::finish(partial, region, run);
    }
    let mut distance = puzzle.manhattan();
    // The anytime schedule sweeps a big board once for all its attempts. This sweep serves an
    // attempt that stands alone, and a smaller board on which the beam is too narrow.
    let is_narrow = divide(beams, region, distance).0 < WIDE_PEEL;
    let wants_sweep = if is_narrow { sweep::helps } else { sweep::pays };
    if wants_sweep(region, distance) && !is_solved_whole(puzzle, region, beams, run) {
        drop(partial);
        partial = sweep::sweep(puzzle, walls, region, run)?;
        distance = partial.puzzle.manhattan();
    }
    let ((peel_width, last_beam), cells) = (divide(beams, region, distance), region.cells());
    let mut beams =
        if is_solved_whole(&partial.puzzle, region, beams, run) { beams } else { last_beam };
    let (mut throttle, mut peeled) = (Throttle::new(peel::NARROWEST, peel_width), 0);
    while region.longer_side() > 2 {
        if fitted::fits(region) {
            distance = partial.puzzle.manhattan();
        }
        // What is left of a longer strip of two cells is solved better by peeling, down to a short one.
        let is_rest_of_strip = region.cells() < cells
            && region.width.min(region.height) == 2
            && region.longer_side() > fitted::ANY_BOARD_SIDE;
        if !is_rest_of_strip
            && is_in_reach(region, distance, beams)
            && fitted::serves(&partial.puzzle, region, partial.spare_memory())
        {
            let (width, usual) = (width(region, distance, beams), beam_length(distance));
            let known = known_length.filter(|_| partial.moves.is_empty());
            let depth = known.map_or(usual, |length| length.min(usual + usual / 4));
            let limits = BeamLimits { width, depth, memory: partial.spare_memory() };
            if fitted::solve(&mut partial, region, limits, run)? {
                return Ok(partial.moves);
            }
            beams = BeamWidth::Fixed(width.div_ceil(3));
        }
        if region.longer_side() > 2 {
            let side = region.take_side(&partial.puzzle);
            let width = throttle.width(peeled, region.cells() + cells / 8, run);
            if !peel::peel(&mut partial, &side, width, run)? {
                break;
            }
            peeled = width.saturating_mul(side.length as usize);
            run.advanced(Some(1.0 - region.cells() as f64 / cells as f64));
        }
    }
    if partial.has_walls() { Ok(partial.moves) } else { constructive::finish(partial, region, run) }
}

/// One attempt at a puzzle that has a solution of a `known` length, perhaps from its goal.
pub(super) fn solve_again(
    puzzle: &Puzzle,
    backwards: bool,
    work: Work,
    known: usize,
    run: &Run,
) -> Result<Moves, Limit> {
    let solve = |puzzle: &Puzzle| attempt(puzzle, &[], BeamWidth::ForWork(work), Some(known), run);
    if backwards { Ok(solve(&puzzle.goal().towards(puzzle))?.reversed()) } else { solve(puzzle) }
}

/// Shortens `moves`, which solve `puzzle`, by attempts at their segments. Each pass takes a small part
/// of `work`, has longer segments than the one before, and solves them from the other end. What is
/// gained before a limit is kept.
pub(crate) fn shorten(
    puzzle: &Puzzle,
    moves: &mut Moves,
    work: Work,
    run: &Run,
) -> Result<(), Limit> {
    let (mut length, mut backwards) = (SHORTEST_SEGMENT, true);
    while length < moves.len() {
        let each = (work / 16).times(length as f64 / moves.len() as f64);
        solve_segments(puzzle, moves, length, |segment, known| {
            run.check()?;
            solve_again(segment, backwards, each, known, run)
        })?;
        (length, backwards) = (length * 3 / 2, !backwards);
    }
    Ok(())
}

/// The width for peeling `region`, and the work that is left for the last beam.
fn divide(beams: BeamWidth, region: Region, distance: usize) -> (usize, BeamWidth) {
    match beams {
        BeamWidth::Fixed(width) => (width, beams),
        BeamWidth::ForWork(work) => {
            let cells = region.cells();
            let last = work.times((LAST_BEAM_CELLS / cells as f64).min(0.7));
            let width =
                (work - last) / (price::PEEL_EXPANSION * (distance + PEEL_MOVES * cells) as u64);
            (saturated(width), BeamWidth::ForWork(last))
        }
    }
}

/// Whether one beam with the fitted score should solve all of `region`, whose Manhattan distance is `distance`.
/// The more cells there are, the wider a beam has to be to find its way.
fn is_in_reach(region: Region, distance: usize, beams: BeamWidth) -> bool {
    let is_big = region.longer_side() > fitted::ANY_BOARD_SIDE;
    let needed = if is_big { NARROWEST_BIG_BEAM } else { region.cells() * region.cells() / 800 };
    fitted::fits(region) && width(region, distance, beams) >= needed
}

/// Whether an attempt starts with one beam for all of `region`, without sweeping or peeling.
pub(super) fn is_solved_whole(
    puzzle: &Puzzle,
    region: Region,
    beams: BeamWidth,
    run: &Run,
) -> bool {
    fitted::fits(region)
        && is_in_reach(region, puzzle.manhattan(), beams)
        && fitted::serves(puzzle, region, run.memory)
}

/// The width of a beam with the fitted score that solves `region`.
fn width(region: Region, distance: usize, beams: BeamWidth) -> usize {
    match beams {
        BeamWidth::Fixed(width) => width,
        BeamWidth::ForWork(work) => {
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
pub(super) fn expected_length(puzzle: &Puzzle) -> usize {
    beam_length(puzzle.manhattan())
}
