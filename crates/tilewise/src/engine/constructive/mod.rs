//! The constructive method: solves a board as people do, a row or a column at a time, and tile by
//! tile (Parberry 1995).
//!
//! It takes any solvable ordinary puzzle, and always finds a solution unless a limit is reached.
//! Nothing is searched, so the time is proportional to the answer's length. On a random square
//! board that is about four times the Manhattan distance: a tile advances one cell for every three
//! moves on a diagonal and every five on a straight line, and the blank has to fetch it first.
//!
//! An *ordinary* puzzle is a rectangle with one blank, distinct tiles and unit costs. The solution
//! is not optimal.

pub(crate) mod partial_solution;
pub(crate) mod region;
pub(crate) mod tile_mover;
pub(crate) mod variant;

use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::{Limit, Move, Moves, Size};
use partial_solution::PartialSolution;
use region::{Region, straight};
use tile_mover::place_next;

/// A solution of up to this many moves takes a millisecond or two, so it is finished even if a
/// limit has been reached.
const ALWAYS_FINISHED: usize = 100_000;

/// About how many moves [`solve`] makes.
pub(crate) fn expected_length(puzzle: &Puzzle) -> usize {
    let (width, height) = (puzzle.size.width(), puzzle.size.height());
    // On a long, narrow board, tiles travel mostly in straight lines, which takes more moves than
    // along diagonals.
    let tenths = 40 + 30 * width.abs_diff(height) / width.max(height);
    let length = (puzzle.manhattan() as u64 / 2 * tenths as u64 / 5).min(isize::MAX as u64);
    if puzzle.size.is_line() { puzzle.manhattan() } else { length as usize }
}

pub(crate) fn solve(puzzle: &Puzzle, run: &Run) -> Result<Moves, Limit> {
    let mut partial = PartialSolution::new(puzzle, run.memory);
    partial.reserve(expected_length(puzzle))?;
    finish(partial, Region::unsolved(puzzle), run)
}

/// Completes a `partial` solution, whose misplaced tiles are all in `region`.
pub(crate) fn finish(
    mut partial: PartialSolution,
    mut region: Region,
    run: &Run,
) -> Result<Moves, Limit> {
    if partial.puzzle.size.is_line() {
        let ahead = partial.puzzle.blank_home() as isize - partial.puzzle.blank as isize;
        let route = if partial.puzzle.size.height() == 1 { (ahead, 0) } else { (0, ahead) };
        straight(route).for_each(|step| partial.slide(step));
        return Ok(partial.moves);
    }
    while region.longer_side() > 2 {
        let side = region.take_side(&partial.puzzle);
        let mut placed = partial.first_misplaced(&side, 0);
        while placed < side.length {
            place_next(&mut partial, &side, placed)?;
            placed = partial.first_misplaced(&side, placed.min(side.length - 2));
        }
        if partial.moves.len() > ALWAYS_FINISHED {
            run.delivering(partial.moves.len()).check()?;
        }
    }
    turn_last_square(&mut partial, region);
    Ok(partial.moves)
}

/// The twelve solvable boards of a 2x2 square form one cycle. This goes round it the shorter way.
fn turn_last_square(partial: &mut PartialSolution, region: Region) {
    let size = partial.puzzle.size;
    let square = region.side(size, Move::Right, Move::Down);
    let spots = [(0, 0), (1, 0), (0, 1), (1, 1)];
    let index = |cell| spots.iter().position(|&spot| spot == square.spot(cell)).unwrap_or(0);
    let homes = spots.map(|spot| index(partial.puzzle.homes[square.cell(spot)] as usize) as u32);
    let size = Size::new(2, 2).unwrap_or(size);
    let ways = [
        [Move::Right, Move::Down, Move::Up, Move::Left],
        [Move::Down, Move::Left, Move::Right, Move::Up],
    ];
    let turn = |way: [Move; 4]| {
        let mut puzzle = Puzzle { size, homes: homes.to_vec(), blank: index(partial.puzzle.blank) };
        let next = || {
            let step = way[puzzle.blank];
            (!puzzle.is_solved() && puzzle.slide(step)).then_some(step)
        };
        std::iter::from_fn(next).take(12).collect::<Vec<_>>()
    };
    let steps = ways.map(turn).into_iter().min_by_key(Vec::len);
    steps.into_iter().flatten().for_each(|step| partial.slide(step));
}
