use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use super::*;
use crate::model::board::Random;
use crate::pdb::Tier;
use crate::pdb::multi_tile::MultiTileTier;
use crate::runtime::lock;
use crate::{Board, Event, Goal, Metric, Move, Moves, Observer, Options, Scrambler, Solver};
use crate::{Limit, Size};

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
    assert_eq!((runs, None), (found.lower_bound as usize, found.limit));
    (moves, runs)
}

/// Tables that have no other tier for this goal.
fn forced(goal: &Puzzle, tier: MultiTileTier) -> Tables {
    let tables = Tables::default();
    tables.family_of((goal.size.into(), goal.blank_home()), || vec![tier]);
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
        let tiers = MultiTileTier::all(goal.size, blank).into_iter();
        for tier in tiers.filter(|tier| tier.abstractions[0].bytes() < 2 << 20) {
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
    assert_eq!(proven(&puzzle, &Tables::default(), &Run::new(&(), MEMORY, 1)).1, 19);
}

#[test]
fn every_shape_and_goal_has_a_first_tier_that_is_not_worth_storing() {
    let sizes =
        (2..=8).flat_map(|width| (2..=16 / width).map(move |height| Size::new(width, height)));
    for size in sizes.map(Result::unwrap) {
        assert!(serves(size));
        assert!(
            (0..size.cells()).all(|blank| !MultiTileTier::all(size, blank)[0].cost().is_stored()),
            "{size}"
        );
    }
    assert!(!serves(Size::new(5, 1).unwrap()) && !serves(Size::new(6, 3).unwrap()));
}

#[test]
fn threads_and_a_change_of_tier_leave_the_moves_as_they_are() {
    let puzzles = &random_puzzles("4x4", 3)[1..];
    let tier =
        MultiTileTier::all(puzzles[0].size, 15).into_iter().find(|tier| tier.cost().is_stored());
    let fixed = forced(&puzzles[0], tier.unwrap());
    let mut most_nodes = 0;
    for puzzle in puzzles {
        let [alone, shared, growing] = [1, 3, 2].map(|threads| Run::new(&(), MEMORY, threads));
        let answer = proven(puzzle, &fixed, &alone);
        assert_eq!(proven(puzzle, &fixed, &shared), answer);
        assert_eq!(proven(puzzle, &Tables::default(), &growing), answer);
        most_nodes = most_nodes.max(alone.counts.generated.load(Relaxed));
    }
    assert!(most_nodes > 1 << 19, "{most_nodes} nodes are too few to be shared");
}

#[test]
fn a_limit_leaves_a_true_bound() {
    let puzzle = &random_puzzles("4x4", 2)[1];
    let cost = proven(puzzle, &Tables::default(), &Run::new(&(), MEMORY, 2)).1;
    let mut hurried = Run::new(&(), MEMORY, 2);
    hurried.node_limit = 50_000;
    let found = shortest(puzzle, &Tables::default(), &hurried);
    assert_eq!((found.moves, found.limit), (None, Some(Limit::Nodes)));
    assert!((10..=cost).contains(&(found.lower_bound as usize)));
    assert!(hurried.counts.generated.load(Relaxed) < 100_000);

    let found = shortest(puzzle, &Tables::default(), &Run::new(&(), 1000, 1));
    assert_eq!(found, Found::stopped(Limit::Memory, 1));
}

/// The names of the tables that are built.
#[derive(Default)]
struct Builds(Mutex<Vec<String>>);

impl Observer for Builds {
    fn event(&self, event: &Event<'_>) {
        if let Event::Building { name, .. } = event {
            lock(&self.0).push(name.to_string());
        }
    }
}

#[test]
fn stored_tables_are_used_and_a_damaged_one_is_built_again() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(4, 4).unwrap());
    let options =
        Options { metric: Some(Metric::Multi), memory_limit: Some(32 << 20), ..Options::default() };
    let solver = || Solver::with_cache(folder.path());
    let plan = solver().plan_tables(size, &options).unwrap().unwrap();
    assert_eq!(solver().build_tables(size, &options, &()), Ok(None));
    let stored = solver().verify_tables(&()).unwrap();
    assert_eq!(stored.len(), plan.patterns.len());
    assert_eq!(stored.iter().map(|it| it.bytes - 40).sum::<u64>(), plan.bytes);
    // Users keep these files, so a change of their names or bits needs a new format version.
    let pinned = stored.iter().map(|table| {
        let hash = twox_hash::XxHash3_64::oneshot(&std::fs::read(&table.path).unwrap());
        format!("{} {hash:x}", table.path.file_name().unwrap().display())
    });
    assert_eq!(
        Vec::from_iter(pinned),
        [
            "4x4-multi-0-19c08b00a000000.v1.table acf3fd541308b21e",
            "4x4-multi-0-c0009b0018a.v1.table 15b011e6969bf088"
        ]
    );

    let board = Scrambler::new(size, &Goal::Standard, Some(1)).unwrap().board();
    let solve = || {
        let builds = Builds::default();
        let report = solver().solve_observed(&board, &options, &builds).unwrap();
        let is_built = |table: &&_| lock(&builds.0).contains(table);
        let built = stored.iter().map(|it| &it.description).filter(is_built).count();
        (report.solution().unwrap().moves().clone(), built)
    };
    let (moves, built) = solve();
    assert_eq!(built, 0);
    let mut bytes = std::fs::read(&stored[0].path).unwrap();
    bytes[1000] ^= 1;
    std::fs::write(&stored[0].path, bytes).unwrap();
    assert!(solver().verify_tables(&()).unwrap()[0].damage.is_some());
    assert_eq!(solve(), (moves, 1));
    assert!(solver().clear_tables().unwrap() > plan.bytes);
    assert!(solver().verify_tables(&()).unwrap().is_empty());
}

#[test]
fn heavy_tiles_and_partial_goals_have_nothing_to_store() {
    let heavy = Options { metric: Some(Metric::Heavy), ..Options::default() };
    for options in [heavy, Options { goal: Goal::Rows, ..Options::default() }] {
        assert_eq!(Solver::new().plan_tables(Size::new(4, 4).unwrap(), &options), Ok(None));
    }
}
