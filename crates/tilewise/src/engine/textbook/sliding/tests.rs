use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::heuristic::tests::{distances, goals, named};
use crate::{
    Board, Error, Goal, Heuristic, Limit, Method, Move, Observer, Options, Report, Scrambler, Size,
    Solver,
};

const TEXTBOOK: [Method; 8] = [
    Method::Astar,
    Method::Dijkstra,
    Method::Bfs,
    Method::Ida,
    Method::Greedy,
    Method::Dfs,
    Method::Ids,
    Method::Bidirectional,
];

/// Korf's first board, of 57 moves.
const HARD: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

/// The distance of every 3x3 board from the snail goal.
static SNAIL: LazyLock<HashMap<Board, usize>> =
    LazyLock::new(|| distances(&"1 2 3/8 0 4/7 6 5".parse().unwrap()));

fn options(goal: impl Into<Goal>, method: Method, heuristic: Option<Heuristic>) -> Options {
    Options { goal: goal.into(), method, heuristic, ..Options::default() }
}

fn length(report: &Report) -> usize {
    report.solution().unwrap().length()
}

/// Seeded 3x3 boards for the snail goal, with their distances.
fn sample(count: usize) -> Vec<(Board, usize)> {
    let boards = Scrambler::new(Size::new(3, 3).unwrap(), &Goal::Snail, Some(1)).unwrap();
    boards.take(count).map(|board| (board.clone(), SNAIL[&board])).collect()
}

fn noise(board: &Board) -> usize {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(board) as usize
}

#[test]
fn every_method_on_every_tiny_board_and_goal() {
    let solver = Solver::new();
    for goal in ["1x1", "4x1", "1x4", "2x2", "3x2", "2x3"].into_iter().flat_map(goals) {
        for (board, distance) in distances(&goal) {
            for method in TEXTBOOK {
                let report = solver.solve(&board, &options(goal.clone(), method, None)).unwrap();
                assert!(report.lower_bound().unwrap() <= distance, "{method} on {board}");
                if !matches!(method, Method::Greedy | Method::Dfs) {
                    assert_eq!((length(&report), report.lower_bound()), (distance, Some(distance)));
                }
            }
        }
    }
}

#[test]
fn heuristics_and_weights_keep_their_promises() {
    let solver = Solver::new();
    for (index, (board, distance)) in sample(100).into_iter().enumerate() {
        // Misplaced tiles are slow, so they get fewer boards.
        for heuristic in named().skip(usize::from(index >= 10)) {
            for method in [Method::Astar, Method::Ida] {
                for weight in [1.0, 1.3, 2.5] {
                    let mut options = options(Goal::Snail, method, Some(heuristic.clone()));
                    options.weight = Some(weight);
                    let report = solver.solve(&board, &options).unwrap();
                    let bound = report.lower_bound().unwrap();
                    assert!(bound <= distance, "{board}: {options:?}");
                    assert!(length(&report) as f64 <= weight * bound as f64, "{board} {options:?}");
                }
            }
        }
    }
}

#[test]
fn boards_of_several_words() {
    for size in ["6x3", "5x5", "17x16", "300x300"] {
        let mut board = Goal::BlankFirst.board(size.parse().unwrap()).unwrap();
        // Seven different tiles, each one step from home.
        for step in [2, 2, 0, 2, 0, 1, 1] {
            board.slide(Move::ALL[step]).unwrap();
        }
        // The uninformed searches would take seconds to copy so many huge boards.
        let informed = [Method::Astar, Method::Ida, Method::Greedy];
        for method in if size == "300x300" { &informed } else { &TEXTBOOK[..5] } {
            let report = Solver::new().solve(&board, &options(Goal::BlankFirst, *method, None));
            assert_eq!(length(&report.unwrap()), 7, "{method} on {size}");
        }
    }
}

#[test]
fn an_inconsistent_heuristic_still_gives_shortest_answers() {
    let erratic = Heuristic::custom(|board| SNAIL[board] * (noise(board) % 3) / 2, true);
    for (board, distance) in sample(40) {
        for method in [Method::Astar, Method::Ida] {
            let options = options(Goal::Snail, method, Some(erratic.clone()));
            let report = Solver::new().solve(&board, &options).unwrap();
            assert_eq!((length(&report), report.lower_bound()), (distance, Some(distance)));
        }
    }
}

#[test]
fn an_undeclared_heuristic_proves_nothing() {
    let (board, calls) = ("3 1 2/4 5 6/7 8 0".parse().unwrap(), Arc::new(AtomicU64::new(0)));
    let counter = calls.clone();
    let counted = move |_: &Board| {
        counter.fetch_add(1, Relaxed);
        0
    };
    let zero = Heuristic::custom(counted, false);
    let report = Solver::new().solve(&board, &options(Goal::Standard, Method::Astar, Some(zero)));
    let report = report.unwrap();
    assert_eq!((length(&report), report.lower_bound()), (16, Some(4)));
    // The start is estimated and not generated, and the goal the other way round.
    assert!((report.generated - 1..=report.generated).contains(&calls.load(Relaxed)));
}

#[test]
fn absurd_estimates_end_in_an_answer_a_limit_or_an_error() {
    let board = "4 5 0/1 2 3".parse().unwrap();
    let wild: [fn(&Board) -> usize; 3] = [|_| usize::MAX, noise, |board| noise(board) % 100_000];
    for estimate in wild {
        for method in [Method::Astar, Method::Greedy] {
            let solve = |declared| {
                let heuristic = Some(Heuristic::custom(estimate, declared));
                Solver::new().solve(&board, &options(Goal::Standard, method, heuristic))
            };
            assert!(length(&solve(false).unwrap()) >= 21);
            assert!(matches!(solve(true), Err(Error::Options(why)) if why.contains("declared")));
        }
    }
    // Under a bound of four billion, iterative deepening goes straight down.
    let board = "2 3 4/1 5 0/7 6 8".parse().unwrap();
    let falling =
        Heuristic::custom(|board| if board.tiles()[0] == 2 { usize::MAX } else { 0 }, false);
    let mut options = options(Goal::Standard, Method::Ida, Some(falling));
    options.memory_limit = Some(1 << 20);
    assert_eq!(Solver::new().solve(&board, &options).unwrap().limit, Some(Limit::Memory));
}

#[test]
fn the_memory_limit_stops_a_search_with_its_bound() {
    for memory in [1, 300, 5000, 100_000, 3_000_000] {
        for method in [Method::Astar, Method::Dijkstra, Method::Bfs, Method::Dfs] {
            let mut options = options(Goal::BlankFirst, method, None);
            options.memory_limit = Some(memory);
            let report = Solver::new().solve(&HARD.parse().unwrap(), &options).unwrap();
            assert_eq!((report.status(), report.limit), ("stopped", Some(Limit::Memory)));
            let least = if method == Method::Astar && memory > 100_000 { 47 } else { 41 };
            assert!((least..=57).contains(&report.lower_bound().unwrap()));
            assert!((memory / 200..=1 + memory / 32).contains(&report.most_held.unwrap()));
        }
    }
}

#[test]
fn the_node_limit_is_passed_by_less_than_one_expansion() {
    for limit in [1, 2, 100, 9000, 50_001] {
        for method in TEXTBOOK {
            let weak = (method == Method::Greedy).then(|| Heuristic::custom(|_| 1, false));
            let mut options = options(Goal::BlankFirst, method, weak);
            options.node_limit = Some(limit);
            let report = Solver::new().solve(&HARD.parse().unwrap(), &options).unwrap();
            assert_eq!((report.status(), report.limit), ("stopped", Some(Limit::Nodes)));
            assert!((limit..limit + 4).contains(&report.generated), "{method}: {report:?}");
            assert!((41..=57).contains(&report.lower_bound().unwrap()));
        }
    }
}

#[test]
fn cancelling_stops_every_method() {
    struct Impatient;
    impl Observer for Impatient {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let board = Scrambler::new(Size::new(9, 9).unwrap(), &Goal::Standard, Some(1)).unwrap().board();
    for method in TEXTBOOK {
        let options = options(Goal::Standard, method, None);
        let report = Solver::new().solve_observed(&board, &options, &Impatient).unwrap();
        assert_eq!(report.limit, Some(Limit::Cancelled));
    }
}

#[test]
fn a_solved_board_needs_no_tables_no_time_and_no_memory() {
    for size in ["1x1", "3x3", "4x4", "6x6", "7x7"] {
        let board = Goal::Standard.board(size.parse().unwrap()).unwrap();
        let methods = Method::NAMES.iter().map(|name| (name.parse().unwrap(), None));
        let informed = [Method::Astar, Method::Ida, Method::Greedy]
            .into_iter()
            .flat_map(|method| named().map(move |heuristic| (method, Some(heuristic))));
        for (method, heuristic) in methods.chain(informed) {
            let is_refused = matches!(
                (&heuristic, size),
                (Some(Heuristic::WalkingDistance), "6x6" | "7x7")
                    | (Some(Heuristic::Pattern), "7x7")
            );
            let mut options = options(Goal::Standard, method, heuristic);
            (options.time_limit, options.memory_limit) = (Some(Duration::from_nanos(1)), Some(1));
            match Solver::new().solve(&board, &options) {
                Err(error) => assert!(is_refused && error.to_string().contains(size), "{error}"),
                Ok(report) => {
                    let length = report.solution().map(|found| found.length());
                    assert_eq!((is_refused, length), (false, Some(0)), "{size} {options:?}");
                }
            }
        }
    }
}

#[test]
fn counts_match_a_search_by_hand() {
    // The blank's moves are 3, then 3 and 2 without the one that goes back.
    let board = "1 2 3/0 4 6/7 5 8".parse().unwrap();
    let report =
        Solver::new().solve(&board, &options(Goal::Standard, Method::Astar, None)).unwrap();
    assert_eq!((report.generated, report.expanded), (8, 3));
    assert_eq!((report.most_held, report.depth), (Some(9), Some(3)));
}

#[test]
fn scrambles_are_at_their_distance_and_impossible_ones_are_refused() {
    let solver = Solver::new();
    for goal in ["1x1", "5x1", "2x2", "3x2"].into_iter().flat_map(goals) {
        let (distances, size) = (distances(&goal), goal.size());
        let (options, farthest) =
            (options(goal, Method::Auto, None), *distances.values().max().unwrap());
        for distance in 0..=farthest {
            let boards = solver.scramble(size, distance, Some(1), &options, &()).unwrap();
            let boards: HashSet<_> = boards.take(600).flatten().collect();
            assert!(boards.iter().all(|board| distances[board] == distance));
            assert_eq!(boards.len(), distances.values().filter(|&&d| d == distance).count());
        }
        for distance in [farthest + 1, usize::MAX] {
            assert!(solver.scramble(size, distance, None, &options, &()).is_err());
        }
    }
}

#[test]
fn scrambles_of_larger_boards_agree_with_iterative_deepening() {
    let (solver, snail) = (Solver::new(), options(Goal::Snail, Method::Auto, None));
    let ida = options(Goal::Snail, Method::Ida, Some(Heuristic::LinearConflict));
    for (size, far) in [("4x3", 35), ("4x4", 32), ("2x9", 30), ("5x5", 31), ("12x9", 110)] {
        for distance in [0, 1, 7, 24, far] {
            let boards = solver.scramble(size.parse().unwrap(), distance, Some(3), &snail, &());
            for board in boards.unwrap().take(3) {
                assert_eq!(length(&solver.solve(&board.unwrap(), &ida).unwrap()), distance);
            }
        }
    }
}
