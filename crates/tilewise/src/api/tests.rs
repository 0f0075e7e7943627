//! Every board of the smallest shapes, against a plain breadth-first search.

use std::collections::{HashMap, HashSet};

use crate::heuristic::tests::{distances, goals};
use crate::{Board, Goal, Move, Options, Outcome, Scrambler, Size, Solver};

fn every_board(size: Size) -> impl Iterator<Item = Board> {
    (0..(1..=size.cells()).product()).map(move |mut number: usize| {
        let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
        for last in 1..size.cells() {
            tiles.swap(last, number % (last + 1));
            number /= last + 1;
        }
        Board::new(size, tiles).unwrap()
    })
}

/// Returns the lengths of the solvable boards.
fn check_every_board(goal: &Board) -> Vec<usize> {
    let (solver, distances) = (Solver::new(), distances(goal));
    let options = Options { goal: goal.clone().into(), ..Options::default() };
    let check = |board: Board| match solver.solve(&board, &options).unwrap().outcome {
        Outcome::Solved(solution) => {
            assert!(solution.is_optimal());
            assert_eq!(solution.length(), distances[&board], "{board}");
            // If each board's first move is the earliest downhill, each whole solution is first.
            let downhill = Move::ALL.into_iter().find(|&step| {
                let mut next = board.clone();
                next.slide(step).is_some() && distances[&next] < solution.length()
            });
            assert_eq!(solution.moves().iter().next(), downhill, "{board}");
            Some(solution.length())
        }
        outcome => {
            assert!(matches!(outcome, Outcome::Unsolvable(_)) && !distances.contains_key(&board));
            None
        }
    };
    every_board(goal.size()).filter_map(check).collect()
}

#[test]
fn every_3x3_board() {
    let lengths = check_every_board(&Goal::Standard.board(Size::new(3, 3).unwrap()).unwrap());
    assert_eq!(lengths.len(), 181_440);
    assert_eq!(lengths.iter().sum::<usize>(), 3_986_672);
    assert_eq!(lengths.iter().max(), Some(&31));
}

#[test]
fn every_smaller_board_for_the_blank_in_each_cell() {
    for goal in ["1x1", "1x4", "5x1", "2x2", "2x3", "3x2", "2x4"].into_iter().flat_map(goals) {
        assert!(!check_every_board(&goal).is_empty());
    }
}

#[test]
fn scrambles_are_the_solvable_boards_evenly() {
    for size in ["1x1", "4x1", "2x2", "3x2"] {
        let size: Size = size.parse().unwrap();
        let solvable: HashSet<Board> =
            distances(&Goal::Snail.board(size).unwrap()).into_keys().collect();
        let mut counts: HashMap<Board, usize> = HashMap::new();
        for board in Scrambler::new(size, &Goal::Snail, Some(1)).unwrap().take(200 * solvable.len())
        {
            *counts.entry(board).or_default() += 1;
        }
        assert!(counts.values().all(|count| (140..260).contains(count)), "{size}");
        assert_eq!(counts.into_keys().collect::<HashSet<_>>(), solvable);
    }
}
