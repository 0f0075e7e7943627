//! Solves a board as people do: a row or a column at a time, and tile by tile.
//!
//! Nothing is searched, so the time is proportional to the answer's length. That is about four
//! times the Manhattan distance: a tile advances one cell for every three moves on a diagonal and
//! every five on a straight line, and the blank has to fetch it first.

pub(crate) mod partial_solution;
pub(crate) mod region;
pub(crate) mod tile_mover;
pub(crate) mod variant;

use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::{Limit, Move, Moves, Size};
use partial_solution::Draft;
use region::Region;
use tile_mover::place_next;

/// An answer this short takes a millisecond or two, and is worth having whatever the limits say.
const ALWAYS_FINISHED: usize = 100_000;

/// About how many moves [`solve`] makes.
pub(crate) fn expected_length(puzzle: &Puzzle) -> usize {
    let (width, height) = (puzzle.size.width(), puzzle.size.height());
    // The tiles of a long board have no diagonals to travel on.
    let tenths = 40 + 30 * width.abs_diff(height) / width.max(height);
    let length = (puzzle.manhattan() as u64 / 2 * tenths as u64 / 5).min(isize::MAX as u64);
    if puzzle.size.is_line() { puzzle.manhattan() } else { length as usize }
}

pub(crate) fn solve(puzzle: &Puzzle, memory: u64, run: &Run) -> Result<Moves, Limit> {
    let mut draft = Draft::new(puzzle, memory);
    draft.reserve(expected_length(puzzle))?;
    finish(draft, Region::unsolved(puzzle), run)
}

/// Solves what is left.
pub(super) fn finish(mut draft: Draft, mut region: Region, run: &Run) -> Result<Moves, Limit> {
    if draft.puzzle.size.is_line() {
        draft.walk_to(draft.puzzle.blank_home());
        return Ok(draft.moves);
    }
    while region.longer_side() > 2 {
        let side = region.take_side(&draft.puzzle);
        let mut placed = draft.first_misplaced(&side, 0);
        while placed < side.length {
            place_next(&mut draft, &side, placed)?;
            placed = draft.first_misplaced(&side, placed.min(side.length - 2));
        }
        if draft.moves.len() > ALWAYS_FINISHED {
            run.delivering(draft.moves.len()).check()?;
        }
    }
    turn_last_square(&mut draft, region);
    Ok(draft.moves)
}

/// The twelve boards of a 2x2 square form one ring. This goes round it the shorter way.
fn turn_last_square(draft: &mut Draft, region: Region) {
    let size = draft.puzzle.size;
    let square = region.side(size, Move::Right, Move::Down);
    let spots = [(0, 0), (1, 0), (0, 1), (1, 1)];
    let index = |cell| spots.iter().position(|&spot| spot == square.spot(cell)).unwrap_or(0);
    let homes = spots.map(|spot| index(draft.puzzle.homes[square.cell(spot)] as usize) as u32);
    let size = Size::new(2, 2).unwrap_or(size);
    let ways = [
        [Move::Right, Move::Down, Move::Up, Move::Left],
        [Move::Down, Move::Left, Move::Right, Move::Up],
    ];
    let turn = |way: [Move; 4]| {
        let mut puzzle = Puzzle { size, homes: homes.to_vec(), blank: index(draft.puzzle.blank) };
        let next = || {
            let step = way[puzzle.blank];
            (!puzzle.is_solved() && puzzle.slide(step)).then_some(step)
        };
        std::iter::from_fn(next).take(12).collect::<Vec<_>>()
    };
    let steps = ways.map(turn).into_iter().min_by_key(Vec::len);
    steps.into_iter().flatten().for_each(|step| draft.slide(step));
}
