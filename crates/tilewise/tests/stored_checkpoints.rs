//! Checkpoints that a release wrote. The files never change: every later release must resume them.

use std::path::Path;

use tilewise::{Board, Heuristic, Method, Observer, Options, Report, Solver};

struct Cancelled;

impl Observer for Cancelled {
    fn cancelled(&self) -> bool {
        true
    }
}

fn resume(name: &str, board: &Board, observer: &dyn Observer) -> Report {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    let copy = folder.path().join(name);
    std::fs::copy(Path::new("tests/format-1").join(name), &copy).unwrap();
    (options.optimal, options.checkpoint) = (true, Some(copy));
    Solver::new().solve_observed(board, &options, observer).unwrap()
}

fn by_textbook_search(board: &Board) -> Report {
    let mut options = Options::default();
    (options.method, options.heuristic) = (Method::Ida, Some(Heuristic::LinearConflict));
    Solver::new().solve(board, &options).unwrap()
}

#[test]
fn format_1_keeps_the_subtrees_of_the_last_iteration() {
    let board = "3 9 14 4/15 12 6 11/13 0 8 7/1 2 10 5".parse().unwrap();
    assert_eq!(resume("4x4.checkpoint", &board, &Cancelled).lower_bound(), Some(51));
    assert_eq!(resume("4x4.checkpoint", &board, &()).outcome, by_textbook_search(&board).outcome);
}

#[test]
fn format_1_keeps_the_bound_and_the_best_solution() {
    let board = "1 3 2 4 6 0/13 17 8 12 9 15/16 7 5 11 10 14".parse().unwrap();
    let figures =
        |report: Report| report.solution().map(|best| (best.lower_bound(), best.length()));
    assert_eq!(figures(resume("6x3.checkpoint", &board, &Cancelled)), Some((52, 54)));
    assert_eq!(figures(resume("6x3.checkpoint", &board, &())), figures(by_textbook_search(&board)));
}
