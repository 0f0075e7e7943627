//! Walls, identical tiles, several blanks, partial goals and other costs, in any mix.

#![cfg(not(target_family = "wasm"))]

mod plain;

use plain::{Case, random};
use tilewise::{Heuristic, Method, Options, Outcome, Report, Solver};

const SMALL: [&str; 10] = ["2x2", "3x2", "2x3", "4x2", "3x3", "3x3", "4x3", "3x4", "5x1", "5x2"];

/// Checks all that `report` claims against the `least` cost, and returns the cost of its solution.
fn check(case: &Case, report: &Report, least: Option<u64>) -> Option<u64> {
    let about = format!("{} with {:?}", case.arrangement(), case.options);
    assert!(least.is_none() || !matches!(report.outcome, Outcome::Unsolvable(_)), "{about}");
    assert!(least.is_none() || report.cost_bound() <= least, "{about}");
    let solution = report.solution()?;
    assert_eq!(case.replay(&Vec::from_iter(solution.slides().iter())), solution.cost(), "{about}");
    assert!(solution.lower_bound() <= solution.length(), "{about}");
    Some(solution.cost())
}

fn solve(solver: &Solver, case: &Case, change: impl FnOnce(&mut Options)) -> Report {
    let mut options = case.options.clone();
    change(&mut options);
    let report = solver.solve_arrangement(&case.arrangement(), &options, &());
    report.unwrap_or_else(|error| panic!("{error}: {} with {options:?}", case.arrangement()))
}

fn check_proof(case: &Case, report: &Report, least: Option<u64>) {
    let about = format!("{} with {:?}", case.arrangement(), case.options);
    assert_eq!((check(case, report, least), report.cost_bound()), (least, least), "{about}");
}

#[test]
fn auto_agrees_with_dijkstra_on_solvability_and_cost() {
    let (solver, mut random, mut unsolvable) = (Solver::new(), random(1), 0);
    for _ in 0..1500 {
        let case = Case::draw(&SMALL, 7, &mut random);
        let least = case.dijkstra();
        check_proof(&case, &solve(&solver, &case, |_| {}), least);
        unsolvable += usize::from(least.is_none());
    }
    assert!((200..1000).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn the_textbook_methods_agree_with_dijkstra() {
    let (solver, mut random) = (Solver::new(), random(2));
    for _ in 0..300 {
        let case = Case::draw(&SMALL, 7, &mut random);
        let least = case.dijkstra();
        let by = |method, heuristic, nodes| {
            solve(&solver, &case, |it| {
                (it.method, it.heuristic, it.node_limit) = (method, heuristic, nodes)
            })
        };
        check_proof(&case, &by(Method::Astar, None, None), least);
        check_proof(&case, &by(Method::Astar, Some(Heuristic::Misplaced), None), least);
        check_proof(&case, &by(Method::Dijkstra, None, None), least);
        for method in [Method::Bfs, Method::Dfs, Method::Greedy] {
            assert_eq!(check(&case, &by(method, None, None), least).is_some(), least.is_some());
        }
        let cost = check(&case, &by(Method::Ida, None, Some(20_000)), least);
        assert!(cost.is_none() || cost == least);
    }
}

/// These are beyond a plain search in a test, so the textbook A* stands in for it. They are large
/// enough for tables, and for the chunked engine where there are only walls.
#[test]
fn auto_agrees_with_astar_on_larger_puzzles() {
    let (solver, mut random, mut compared) = (Solver::new(), random(3), 0);
    for _ in 0..250 {
        let case = Case::draw(&["4x3", "3x4", "4x4", "5x3", "6x2", "5x4"], 13, &mut random);
        let astar =
            solve(&solver, &case, |it| (it.method, it.node_limit) = (Method::Astar, Some(100_000)));
        if let Some(solution) = astar.solution() {
            check_proof(&case, &solve(&solver, &case, |_| {}), Some(solution.cost()));
            compared += 1;
        }
    }
    assert!(compared > 80, "{compared}");
}

#[test]
fn a_limit_leaves_an_honest_bound() {
    let (solver, mut random) = (Solver::new(), random(4));
    for number in 0..400 {
        let case = Case::draw(&SMALL, 7, &mut random);
        let limited = |options: &mut Options| match number % 2 {
            0 => options.node_limit = Some(1 + number),
            _ => options.memory_limit = Some(100 * number),
        };
        check(&case, &solve(&solver, &case, limited), case.dijkstra());
    }
}
