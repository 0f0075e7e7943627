//! Checkpoints that a release wrote. The files never change: every later release must resume them.

use std::ops::ControlFlow;
use std::path::Path;

use tempfile::TempDir;
use tilewise::{
    Arrangement, Board, Goal, Heuristic, Method, Observer, Options, Report, Solver, Task,
};

struct Cancelled;

impl Observer for Cancelled {
    fn cancelled(&self) -> bool {
        true
    }
}

/// Options for a proof with a copy of the stored `file`, which lasts as long as the folder.
fn with_copy_of(file: &str) -> (Options, TempDir) {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    let copy = folder.path().join("copy");
    std::fs::copy(Path::new("tests").join(file), &copy).unwrap();
    (options.optimal, options.checkpoint) = (true, Some(copy));
    (options, folder)
}

fn resume(name: &str, board: &Board, observer: &dyn Observer) -> Report {
    let (options, _folder) = with_copy_of(&format!("format-1/{name}"));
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

#[test]
fn format_2_keeps_the_answers_and_the_proof_of_a_batch() {
    let last: Board = "1 3 2 4 6 0/13 17 8 12 9 15/16 7 5 11 10 14".parse().unwrap();
    let (mut options, _folder) = with_copy_of("format-2/proofs.checkpoint");
    let colours = Task::from("0 R B/R B B".parse::<Arrangement>().unwrap());
    let colours = colours.with_goal("R R B/B B 0".parse::<Goal>().unwrap());
    let ordinary = |board: &str| Task::from(board.parse::<Board>().unwrap());
    let tasks = [ordinary("1 2 3/0 4 6/7 5 8"), ordinary("2 1/3 0"), colours, last.clone().into()];
    let solve = |options: &Options| {
        let (tasks, mut reports) = (tasks.iter().map(|task| ((), Ok(task.clone()))), Vec::new());
        let keep = |(), report: Result<Report, _>| {
            reports.push(report.unwrap());
            ControlFlow::Continue(())
        };
        Solver::new().solve_many(tasks, options, &(), keep).unwrap();
        reports
    };
    options.node_limit = Some(1);
    let stopped = solve(&options);
    // No new search would take exactly these times again.
    let times = Vec::from_iter(stopped[..3].iter().map(|report| report.time.as_nanos()));
    assert_eq!(times, [54_562, 34_906, 150_232]);
    assert_eq!(stopped[2].solution().unwrap().moves().to_string(), "drr");
    assert_eq!(stopped[3].solution().map(|it| (it.lower_bound(), it.length())), Some((44, 54)));
    options.node_limit = None;
    assert_eq!(solve(&options)[3].lower_bound(), by_textbook_search(&last).lower_bound());
}

#[test]
fn format_2_keeps_the_seed_that_was_drawn() {
    let (mut options, _folder) = with_copy_of("format-2/annealing.checkpoint");
    (options.method, options.optimal) = (Method::Annealing, false);
    let report = Solver::new().solve(&"8 6 7/2 5 4/3 0 1".parse().unwrap(), &options).unwrap();
    assert_eq!((report.seed, report.solution().unwrap().length()), (Some(1_369_773_536), 1139));
}

#[test]
fn format_2_keeps_the_bound_and_the_best_solution_of_a_variant() {
    let (mut options, _folder) = with_copy_of("format-2/heavy.checkpoint");
    (options.metric, options.node_limit) = (Some(tilewise::Metric::Heavy), Some(1));
    let report =
        Solver::new().solve(&"4 7 3 1/5 0 9 2/10 6 11 8".parse().unwrap(), &options).unwrap();
    assert_eq!(report.solution().map(|best| (best.lower_bound(), best.cost())), Some((126, 128)));
}
