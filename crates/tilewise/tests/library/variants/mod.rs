//! Walls, identical tiles, several blanks, partial goals and other costs, in any mix.

mod answers;
mod costs;
mod huge;
mod plain;
mod walls;

use plain::{Case, random};
use tilewise::{Arrangement, Error, Goal, Heuristic, Method, Metric, Move, Options, Outcome};
use tilewise::{Piece, Pieces, Report, Size, Solution, Solver};

const SMALL: [&str; 10] = ["2x2", "3x2", "2x3", "4x2", "3x3", "3x3", "4x3", "3x4", "5x1", "5x2"];

fn bound(report: &Report) -> Option<u64> {
    report.lower_bound().map(|bound| bound as u64)
}

/// Checks all that `report` claims against the `least` cost, and returns the cost of its solution.
fn check(case: &Case, report: &Report, least: Option<u64>) -> Option<u64> {
    let about = format!("{} with {:?}", case.arrangement(), case.options);
    assert!(least.is_none() || !matches!(report.outcome, Outcome::Unsolvable(_)), "{about}");
    assert!(least.is_none() || bound(report) <= least, "{about}");
    let solution = report.solution()?;
    assert_eq!(case.replay(&Vec::from_iter(solution.slides().iter())), solution.cost(), "{about}");
    assert!(solution.lower_bound() as u64 <= solution.cost(), "{about}");
    Some(solution.cost())
}

fn solve(solver: &Solver, case: &Case, change: impl FnOnce(&mut Options)) -> Report {
    let mut options = case.options.clone();
    change(&mut options);
    let report = solver.solve_observed(&case.arrangement(), &options, &());
    report.unwrap_or_else(|error| panic!("{error}: {} with {options:?}", case.arrangement()))
}

fn check_proof(case: &Case, report: &Report, least: Option<u64>) {
    let about = format!("{} with {:?}", case.arrangement(), case.options);
    assert_eq!((check(case, report, least), bound(report)), (least, least), "{about}");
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

fn written(start: &str, goal: &str, change: impl FnOnce(&mut Options)) -> Result<Report, Error> {
    let mut options = Options::default();
    (options.goal, options.pieces) = (goal.parse()?, Some(Pieces::Tiles));
    change(&mut options);
    let start: Arrangement = start.parse()?;
    Solver::new().solve(&start, &options)
}

#[test]
fn published_costs_are_met() {
    let cost = |report: Result<Report, Error>| {
        report.unwrap().solution().filter(|it| it.is_optimal()).map(Solution::cost)
    };
    let flag =
        written("0 R B B/R R B B/R R B B/R R B B", "0 B R B/B R B R/R B R B/B R B R", |_| {});
    assert_eq!(cost(flag), Some(32));
    assert_eq!(
        cost(written("8 7 6/2 5 0/4 1 3", "standard", |it| it.metric = Some(Metric::Multi))),
        Some(19)
    );
    assert_eq!(
        cost(written("3 5 1/4 2 0", "standard", |it| it.metric = Some(Metric::Heavy))),
        Some(39)
    );
}

#[test]
fn breadth_first_search_proves_a_cost_only_where_all_tiles_cost_the_same() {
    let by_bfs = |costs: [u32; 5]| {
        written("4 2 0/5 1 3", "standard", |it| {
            (it.method, it.optimal, it.tile_costs) = (Method::Bfs, true, Some(costs.into()))
        })
    };
    assert_eq!(by_bfs([5; 5]).unwrap().lower_bound(), Some(35));
    assert!(by_bfs([5, 5, 5, 5, 1]).is_err());
}

/// Half of the cells are free, and each of thousands of labels has one tile that may end on any.
#[test]
fn spare_tiles_share_one_list_of_free_cells() {
    let size = Size::new(300, 300).unwrap();
    let half = size.cells() as u32 / 2;
    let tiles = || (1..=half).map(Piece::Tile);
    let start = tiles().chain(tiles().skip(1)).chain([Piece::Blank]);
    let goal = tiles().chain(tiles().map(|_| Piece::Any));
    let mut options = Options::default();
    options.goal = Arrangement::new(size, goal).unwrap().into();
    let report =
        Solver::new().solve_observed(&Arrangement::new(size, start).unwrap(), &options, &());
    assert_eq!(report.unwrap().solution().map(Solution::length), Some(0));
}

#[test]
fn auto_answers_a_board_that_is_too_wide_for_a_textbook_search() {
    let size = Size::new(400, 400).unwrap();
    let mut board = Goal::Standard.board(size).unwrap();
    [Move::Up, Move::Left, Move::Left].into_iter().for_each(|step| _ = board.slide(step));
    let mut options = Options::default();
    options.metric = Some(Metric::Multi);
    assert_eq!(
        Solver::new().solve(&board, &options).unwrap().solution().map(Solution::cost),
        Some(2)
    );
    options.method = Method::Astar;
    assert!(Solver::new().solve(&board, &options).is_err());
}

/// One blank, distinct tiles and walls: IDA*. A cost that differs by a thousandth
/// sends the same puzzle to the other search, and leaves its fewest moves the cheapest.
#[test]
fn both_engines_agree_between_walls() {
    let solver = Solver::new();
    for goal in [
        "1 2 3 4/5 = 6 7/8 9 10 0",
        "1 = 2 3/4 5 6 7/8 9 10 0",
        "1 2 3 4/5 6 7 =/8 9 10 0",
        "1 2 3/4 = 5/6 = 7/8 9 0",
        "1 2 3 4/5 = 6 7/8 9 10 11/12 13 0 14",
        "1 2 3 = 4/5 6 7 8 9/10 = 0 11 12",
        "1 2 3/4 = 5/6 7 8/9 10 11/= 0 =",
    ] {
        let (mut options, size) = (Options::default(), goal.parse::<Arrangement>().unwrap().size());
        options.goal = goal.parse().unwrap();
        let starts: Vec<_> =
            solver.scramble(size, None, Some(5), &options, &()).unwrap().take(6).collect();
        let mut uneven = options.clone();
        uneven.tile_costs = Some((1..size.cells() as u32).map(|tile| 1000 + tile / 9).collect());
        for start in starts.into_iter().map(Result::unwrap) {
            let [even, uneven] =
                [&options, &uneven].map(|it| solver.solve_observed(&start, it, &()).unwrap());
            let (even, uneven) = (even.solution().unwrap(), uneven.solution().unwrap());
            assert!(even.is_optimal() && uneven.is_optimal(), "{start}");
            assert_eq!(even.length(), uneven.length(), "{start}");
        }
    }
}

/// One solver meets puzzles whose tables differ only in their walls, their goal or their costs.
#[test]
fn an_answer_does_not_depend_on_the_boards_before_it() {
    let shared = Solver::new();
    for (goal, metric) in [
        ("1 2 3 4/5 = 6 7/8 9 10 0", Metric::Single),
        ("1 2 3 4/5 6 = 7/8 9 10 0", Metric::Single),
        ("1 2 3 4/5 6 = 7/8 9 10 0", Metric::Heavy),
        ("1 2 3 4/5 6 = 7/8 9 10 0", Metric::Multi),
        ("1 2 3 4/5 = 6 7/8 9 10 0", Metric::Multi),
        ("1 2 3 4/5 6 7 8/9 10 11 0", Metric::Heavy),
        ("0 1 2 3/4 5 6 7/8 9 10 11", Metric::Heavy),
        ("1 2 3 4 5/6 = 7 8 9/10 11 12 13 0", Metric::Single),
    ] {
        let (mut options, size) = (Options::default(), goal.parse::<Arrangement>().unwrap().size());
        (options.goal, options.metric) = (goal.parse().unwrap(), Some(metric));
        for start in shared.scramble(size, None, Some(7), &options, &()).unwrap().take(3) {
            let start = start.unwrap();
            let [after_others, alone] = [&shared, &Solver::new()]
                .map(|it| it.solve_observed(&start, &options, &()).unwrap());
            assert!(alone.solution().unwrap().is_optimal(), "{start}");
            assert_eq!(after_others.solution(), alone.solution(), "{start} {metric}");
        }
    }
}

#[test]
fn every_other_method_gives_legal_moves_or_refuses_walls() {
    let (solver, mut random) = (Solver::new(), random(5));
    for _ in 0..100 {
        let case = Case::draw(&SMALL, 7, &mut random);
        let least = case.dijkstra();
        let built = solve(&solver, &case, |it| it.method = Method::Constructive);
        assert_eq!(check(&case, &built, least).is_some(), least.is_some());
        check(
            &case,
            &solve(&solver, &case, |it| (it.method, it.beam_width) = (Method::Beam, Some(20))),
            least,
        );
        let mut options = case.options.clone();
        (options.method, options.seed) = (Method::Genetic, Some(1));
        match solver.solve_observed(&case.arrangement(), &options, &()) {
            Ok(report) => _ = check(&case, &report, least),
            Err(error) => assert!(case.start.contains(&Piece::Wall), "{error}"),
        }
    }
}
