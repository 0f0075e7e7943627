use std::collections::{HashMap, VecDeque};

use super::tier::Tier;
use super::*;
use crate::board::Random;
use crate::{Board, Goal, Move, Moves, Scrambler};

const MEMORY: u64 = 1 << 30;

fn goal(size: Size, blank: usize) -> Puzzle {
    Puzzle { size, homes: (0..size.cells() as u32).collect(), blank }
}

/// The boards nearest to `goal` with their costs, by plain breadth-first search.
fn nearest(goal: &Puzzle, most: usize) -> Vec<(Puzzle, usize)> {
    let mut costs = HashMap::from([(goal.clone(), 0)]);
    let (mut queue, mut found) = (VecDeque::from([goal.clone()]), Vec::new());
    while let Some(board) = queue.pop_front().filter(|_| found.len() < most) {
        let cost = costs[&board];
        for step in Move::ALL {
            let mut next = board.clone();
            while next.slide(step) {
                costs.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next.clone());
                    cost + 1
                });
            }
        }
        found.push((board, cost));
    }
    found
}

/// The moves and the cost of a proof, after a replay.
fn proven(puzzle: &Puzzle, tables: &Tables, run: &Run) -> (Moves, usize) {
    let found = shortest(puzzle, tables, run);
    let (moves, mut board) = (found.moves.unwrap(), puzzle.clone());
    assert!(moves.iter().all(|step| board.slide(step)) && board.is_solved());
    let runs = moves.iter().collect::<Vec<_>>().chunk_by(Move::eq).count();
    assert_eq!((runs, None), (found.lower_bound, found.limit));
    (moves, runs)
}

/// Tables that have no other tier for this goal.
fn forced(goal: &Puzzle, tier: Tier) -> Tables {
    let tables = Tables::new(None);
    Supply::with_tiers(goal.size, goal.blank_home(), &tables, || vec![tier]);
    tables
}

fn random_puzzles(size: &str, count: usize) -> Vec<Puzzle> {
    let size = size.parse().unwrap();
    let mut scrambler = Scrambler::new(size, &Goal::Standard, Some(1)).unwrap();
    (0..count)
        .map(|_| Puzzle::new(&scrambler.board(), &Goal::Standard.board(size).unwrap()))
        .collect()
}

#[test]
fn every_quick_tier_gives_the_same_moves_at_the_cost_that_plain_search_finds() {
    let (mut random, run) = (Random::new(1), Run::new(&(), MEMORY, 2));
    let small = [("2x2", 1), ("3x2", 0), ("2x3", 3), ("4x2", 6), ("3x3", 4), ("3x3", 5)];
    let large = [("2x5", 4), ("4x3", 6), ("2x7", 9), ("5x3", 7), ("4x4", 4), ("8x2", 11)];
    for (size, blank) in small.into_iter().chain(large) {
        let goal = goal(size.parse().unwrap(), blank);
        let mut boards = nearest(&goal, if goal.size.cells() > 9 { 20_000 } else { usize::MAX });
        let farthest = boards.last().unwrap().clone();
        random.shuffle(&mut boards[40.min(farthest.1)..]);
        boards.truncate(100);
        boards.push(farthest);
        let mut first_answers = None;
        let tiers = Tier::all(goal.size, blank).into_iter();
        for tier in tiers.filter(|tier| tier.colourings[0].bytes() < 2 << 20) {
            let tables = forced(&goal, tier);
            let answers: Vec<_> =
                boards.iter().map(|(board, _)| proven(board, &tables, &run)).collect();
            assert!(answers.iter().map(|it| it.1).eq(boards.iter().map(|it| it.1)), "{size}");
            assert_eq!(*first_answers.get_or_insert(answers.clone()), answers, "{size}");
        }
        assert!(first_answers.is_some());
    }
}

#[test]
fn pushing_rows_solves_a_board_of_29_moves_in_19() {
    let board: Board = "8 7 6/2 5 0/4 1 3".parse().unwrap();
    let puzzle = Puzzle::new(&board, &Goal::Standard.board(board.size()).unwrap());
    assert_eq!(proven(&puzzle, &Tables::new(None), &Run::new(&(), MEMORY, 1)).1, 19);
}
