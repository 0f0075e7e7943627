use std::collections::{HashMap, VecDeque};

use super::*;
use crate::model::board::Random;
use crate::model::problem::{Problem, Rules};
use crate::{Board, Goal, Options, Scrambler, Size, Solver};

/// Every board that can reach `goal`, with its distance, by the plainest breadth-first search.
pub(crate) fn distances(goal: &Board) -> HashMap<Board, usize> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for step in Move::ALL {
            let mut next = board.clone();
            if next.slide(step).is_some() && !distances.contains_key(&next) {
                distances.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// For each cell, a goal with the blank there and the tiles in falling order.
pub(crate) fn goals(size: &str) -> impl Iterator<Item = Board> + use<> {
    let size: Size = size.parse().unwrap();
    (0..size.cells()).map(move |blank| {
        let mut tiles: Vec<u32> = (1..size.cells() as u32).rev().collect();
        tiles.insert(blank, 0);
        Board::new(size, tiles).unwrap()
    })
}

pub(crate) fn named() -> impl Iterator<Item = Heuristic> {
    Heuristic::NAMES.iter().map(|name| name.parse().unwrap())
}

fn estimates(solver: &Solver, board: &Board, goal: &Goal) -> Vec<usize> {
    let options = Options { goal: goal.clone(), ..Options::default() };
    named().map(|heuristic| solver.estimate(board, &heuristic, &options).unwrap()).collect()
}

#[test]
fn none_overestimates_on_any_small_board() {
    let standard = Goal::Standard.board("3x3".parse().unwrap()).unwrap();
    let solver = Solver::new();
    for goal in ["2x2", "3x2", "2x3", "1x5"].into_iter().flat_map(goals).chain([standard]) {
        let (distances, goal) = (distances(&goal), Goal::Board(goal));
        for (board, &distance) in &distances {
            let estimates = estimates(&solver, board, &goal);
            assert!(estimates.iter().all(|&h| h <= distance), "{board}: {estimates:?}");
            let (misplaced, manhattan) = (estimates[0], estimates[1]);
            assert!(misplaced <= manhattan && (misplaced == 0) == (distance == 0), "{board}");
            assert!(estimates[2..].iter().all(|&h| h >= manhattan), "{board}: {estimates:?}");
        }
    }
}

#[test]
fn known_values() {
    for (board, heuristic, expected) in [
        ("3 1 2/4 5 6/7 8 0", Heuristic::Misplaced, 3),
        ("3 1 2/4 5 6/7 8 0", Heuristic::Manhattan, 4),
        // One tile leaves the row, though two pairs are in conflict.
        ("3 1 2/4 5 6/7 8 0", Heuristic::LinearConflict, 6),
        ("2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0", Heuristic::Manhattan, 4),
        ("2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0", Heuristic::LinearConflict, 8),
        ("7 2 3/1 5 6/4 8 0", Heuristic::LinearConflict, 6),
        // Four tiles change columns, and the blank takes two moves to get to them and back.
        ("2 1 3/4 5 6/8 7 0", Heuristic::WalkingDistance, 6),
    ] {
        let found =
            Solver::new().estimate(&board.parse().unwrap(), &heuristic, &Options::default());
        assert_eq!(found, Ok(expected), "{heuristic} of {board}");
    }
}

/// Walks at random, and compares each update with a fresh start.
struct Walk(Puzzle);

impl InformedJob for Walk {
    type Output = ();

    fn run<H: Incremental>(self, mut heuristic: H, mut memo: H::Memo) {
        let (mut puzzle, mut random) = (self.0, Random::new(1));
        for _ in 0..2000 {
            let (step, to) = (Move::ALL[random.below(4)], puzzle.blank);
            if puzzle.slide(step) {
                let slide =
                    TileMove { step, home: puzzle.homes[to] as usize, from: puzzle.blank, to };
                memo = heuristic.update(&memo, slide, |cell| puzzle.homes[cell] as usize);
                assert_eq!(H::estimate(&memo), H::estimate(&heuristic.start(&puzzle)));
            }
        }
    }
}

#[test]
fn updates_agree_with_fresh_estimates() {
    let (tables, run) = (Tables::default(), Run::new(&(), 1 << 30, 1));
    for (size, goal) in [("4x4", Goal::Snail), ("3x4", Goal::Standard), ("5x2", Goal::BlankFirst)] {
        let size = size.parse().unwrap();
        let board = Scrambler::new(size, &goal, Some(2)).unwrap().board();
        let rules = Rules::new(&goal, Default::default(), size).unwrap();
        let start = board.into();
        let problem = Problem::new(&start, &rules).unwrap();
        let problem = problem.as_ordinary("this test").unwrap();
        for heuristic in named() {
            let walked = heuristic.apply(problem, &tables, &run, Walk(problem.puzzle.clone()));
            assert_eq!(walked, Ok(Ok(())));
        }
    }
}

#[test]
fn walking_distance_refuses_large_shapes() {
    for size in ["5x5", "5x4", "2x7"] {
        let board = Goal::Standard.board(size.parse().unwrap()).unwrap();
        let found =
            Solver::new().estimate(&board, &Heuristic::WalkingDistance, &Options::default());
        assert!(matches!(found, Err(Error::Options(why)) if why.contains(size)));
    }
}

#[test]
fn pattern_refuses_large_shapes() {
    let board = Goal::Standard.board("7x6".parse().unwrap()).unwrap();
    let found = Solver::new().estimate(&board, &Heuristic::Pattern, &Options::default());
    assert!(matches!(found, Err(Error::Options(why)) if why.contains("7x6")));
}

#[test]
fn names_round_trip() {
    assert_eq!(
        named().map(|heuristic| heuristic.to_string()).collect::<Vec<_>>(),
        Heuristic::NAMES
    );
    assert!("custom".parse::<Heuristic>().is_err());
}
