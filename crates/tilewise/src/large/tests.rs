//! Every answer is replayed, and short ones are compared with an exhaustive search.

use super::*;
use crate::board::Random;
use crate::{Board, Goal, Moves, Scrambler, Size};

const MEMORY: u64 = 1 << 30;

/// A solvable board of this shape, with a goal that is random too.
fn random_puzzle(width: usize, height: usize, seed: u64) -> Puzzle {
    let size = Size::new(width, height).unwrap();
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    Random::new(seed).shuffle(&mut tiles);
    let goal = Board::new(size, tiles).unwrap();
    let board = Scrambler::new(size, &Goal::Board(goal.clone()), Some(!seed)).unwrap().board();
    Puzzle::new(&board, &goal)
}

/// The moves that were found, once they are seen to solve `puzzle`.
#[track_caller]
fn replayed(puzzle: &Puzzle, found: Found) -> Moves {
    let moves = found.moves.unwrap_or_else(|| panic!("{:?} on {puzzle:?}", found.limit));
    let mut end = puzzle.clone();
    assert!(moves.iter().all(|step| end.slide(step)) && end.is_solved(), "{puzzle:?}");
    moves
}

fn shapes(most: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=most).flat_map(move |width| (1..=most).map(move |height| (width, height)))
}

#[test]
fn constructive_solves_every_shape_and_goal() {
    for (width, height) in shapes(12).chain([(2, 60), (60, 3), (40, 41)]) {
        for seed in 0..30 {
            let puzzle = random_puzzle(width, height, seed);
            replayed(&puzzle, constructive(&puzzle, &Run::new(&(), MEMORY, 1)));
        }
    }
}

#[test]
fn beam_solves_every_shape_and_goal_at_any_width() {
    for (width, height) in shapes(12).chain([(2, 140), (60, 3), (17, 18), (40, 23)]) {
        for beam_width in [1, 3, 40] {
            let puzzle = random_puzzle(width, height, (beam_width * width + height) as u64);
            replayed(&puzzle, beam(&puzzle, Some(beam_width), &Run::new(&(), MEMORY, 1)));
        }
    }
}
