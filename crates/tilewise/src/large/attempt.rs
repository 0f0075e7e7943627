//! One solution of any board from a given amount of work: sweep, peel, then the network's beam.

use super::beam::Breadth;
use super::draft::Draft;
use super::pace::Pace;
use super::region::Region;
use super::{constructive, network, peel, sweep};
use crate::board::Puzzle;
use crate::{Limit, Moves};

/// How wide the beams of an attempt are.
#[derive(Clone, Copy, Debug)]
pub(super) enum Work {
    /// Each is this wide.
    Width(usize),
    /// Together they expand about this many boards.
    Boards(u64),
}

pub(super) fn attempt(
    puzzle: &Puzzle,
    work: Work,
    memory: u64,
    pace: &Pace,
) -> Result<Moves, Limit> {
    let size = puzzle.size;
    let mut draft = Draft::new(puzzle, memory);
    let mut region = Region::whole(size);
    if size.is_line() {
        constructive::finish(&mut draft, region, pace)?;
        return Ok(draft.moves);
    }
    draft.reserve(puzzle.manhattan())?;
    if puzzle.manhattan() as f64 > 10_f64 * size.cells() as f64 {
        sweep::sweep(&mut draft, pace)?;
    }
    let width = match work {
        Work::Width(width) => width,
        Work::Boards(boards) => (boards / expected_length(&draft.puzzle) as u64).max(1) as usize,
    };
    loop {
        if region.longer_side() <= network::LARGEST {
            let depth = expected_length(&draft.puzzle);
            let breadth = Breadth { width, depth, memory: draft.spare_memory() };
            if network::solve(&mut draft, region, breadth, pace)? {
                return Ok(draft.moves);
            }
        }
        if region.longer_side() == 2 {
            constructive::finish(&mut draft, region, pace)?;
            return Ok(draft.moves);
        }
        let side = region.take_side(&draft.puzzle);
        peel::peel(&mut draft, &side, width, pace)?;
    }
}

/// About how many moves the beams make.
pub(super) fn expected_length(puzzle: &Puzzle) -> usize {
    puzzle.manhattan() * 4 / 3 + 8
}
