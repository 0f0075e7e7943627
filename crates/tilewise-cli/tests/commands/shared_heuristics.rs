//! The heuristics against published shortest lengths.

use tilewise::{Board, Goal, Heuristic, Method, Options, Solver};

fn published(file: &str) -> Vec<(Board, usize)> {
    let text = std::fs::read_to_string(crate::program::shared(file)).unwrap();
    let rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    rows.map(|fields| (fields[0].parse().unwrap(), fields[1].parse().unwrap())).collect()
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn no_heuristic_overestimates_a_published_length() {
    let (solver, mut options) = (Solver::new(), Options::default());
    for (file, goal, count) in [
        ("data/bench/deepcubea-15.tsv", Goal::Standard, 250),
        ("data/bench/korf100.tsv", Goal::BlankFirst, 100),
    ] {
        options.goal = goal;
        let boards = published(file);
        assert_eq!(boards.len(), count);
        for name in Heuristic::NAMES {
            for (board, length) in &boards {
                let estimate = solver.estimate(board, &name.parse().unwrap(), &options).unwrap();
                assert!(estimate <= *length, "{name} gives {estimate} for {board}");
            }
        }
    }
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn informed_searches_find_published_lengths() {
    let mut boards = published("data/bench/deepcubea-15.tsv");
    boards.sort_by_key(|&(_, length)| length);
    let (solver, mut options) = (Solver::new(), Options::default());
    for method in [Method::Astar, Method::Ida] {
        for name in &Heuristic::NAMES[1..] {
            (options.method, options.heuristic) = (method, Some(name.parse().unwrap()));
            for (board, length) in &boards[..5] {
                let report = solver.solve(board, &options).unwrap();
                let found = report.solution().map(|found| (found.length(), found.is_optimal()));
                assert_eq!(found, Some((*length, true)), "{method} with {name} on {board}");
            }
        }
    }
}
