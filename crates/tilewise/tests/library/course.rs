//! The searches of a course, against a plain search written as students write theirs.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use tilewise::{Board, Goal, GoalTest, Heuristic, Limit, Method, Move, Options, Report};
use tilewise::{Scrambler, Solver, Ties};

fn options(method: Method) -> Options {
    let mut options = Options::default();
    options.method = method;
    options
}

fn solve(board: &Board, options: &Options) -> Report {
    Solver::new().solve(board, options).unwrap()
}

fn boards(size: &str) -> Scrambler {
    Scrambler::new(size.parse().unwrap(), &Goal::Standard, Some(1)).unwrap()
}

fn after(board: &Board, letter: char) -> Option<Board> {
    let (mut next, step) = (board.clone(), Move::ALL["dlru".find(letter).unwrap()]);
    next.slide(step).map(|_| next)
}

fn manhattan(board: &Board) -> usize {
    let width = board.size().width();
    let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
    let homes = tiles.map(|(cell, &tile)| (cell, tile as usize - 1));
    homes.map(|(a, b)| (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width)).sum()
}

/// The moves and the expansions of a search whose frontier is a list.
fn by_the_book(
    start: &Board,
    method: Method,
    order: &str,
    test: GoalTest,
    ties: Ties,
) -> (String, u64) {
    let priority = |board: &Board, way: &str| match method {
        Method::Astar => way.len() + manhattan(board),
        Method::Greedy => manhattan(board),
        Method::Dfs => 0,
        _ => way.len(),
    };
    let (mut frontier, mut expanded) = (vec![(start.clone(), String::new())], 0);
    let mut best = HashMap::from([(start.clone(), 0)]);
    loop {
        let place = |at: usize| if ties == Ties::Newest { usize::MAX - at } else { at };
        let first = (0..frontier.len())
            .min_by_key(|&at| (priority(&frontier[at].0, &frontier[at].1), place(at)));
        let (board, way) = frontier.remove(first.unwrap());
        if manhattan(&board) == 0 {
            return (way, expanded);
        }
        expanded += 1;
        let letters: String =
            if ties == Ties::Newest { order.chars().rev().collect() } else { order.into() };
        for (letter, child) in
            letters.chars().filter_map(|letter| Some((letter, after(&board, letter)?)))
        {
            let way = format!("{way}{letter}");
            if best.get(&child).is_some_and(|&known| method != Method::Astar || known <= way.len())
            {
                continue;
            } else if test == GoalTest::Generated && manhattan(&child) == 0 {
                return (way, expanded);
            }
            best.insert(child.clone(), way.len());
            frontier.retain(|(other, _)| *other != child);
            frontier.push((child, way));
        }
    }
}

#[test]
fn every_order_goal_test_and_tie_rule_counts_as_the_book_does() {
    use {Method::*, Ties::*};
    let kinds = [(Bfs, Oldest), (Dfs, Newest)].into_iter();
    let kinds = kinds
        .chain([Astar, Dijkstra, Greedy].into_iter().flat_map(|it| [(it, Oldest), (it, Newest)]));
    for (method, ties) in kinds {
        let size = if matches!(method, Astar | Greedy) { "3x3" } else { "3x2" };
        for (board, order) in boards(size).zip(["udlr", "dlru", "rlud", "ludr"].repeat(4)) {
            for test in [GoalTest::Generated, GoalTest::Removed] {
                let mut options = options(method);
                (options.move_order, options.goal_test) = (order.parse().ok(), Some(test));
                options.ties = (!matches!(method, Bfs | Dfs)).then_some(ties);
                let report = solve(&board, &options);
                let solution = report.solution().unwrap();
                let expected = by_the_book(&board, method, order, test, ties);
                assert_eq!(
                    (solution.moves().to_string(), report.expanded),
                    expected,
                    "{options:?}"
                );
                let is_proven =
                    matches!((method, test), (Bfs | Dijkstra, _) | (Astar, GoalTest::Removed));
                assert_eq!(
                    solution.is_optimal(),
                    is_proven || solution.length() == manhattan(&board)
                );
            }
        }
    }
}

#[test]
fn bidirectional_expands_under_a_tenth_of_what_bfs_does() {
    let length = |report: &Report| report.solution().unwrap().length();
    let far = boards("3x3").filter(|board| length(&solve(board, &Options::default())) >= 24);
    for board in far.take(20).chain(["867254301".parse().unwrap()]) {
        let [both, one] =
            [Method::Bidirectional, Method::Bfs].map(|it| solve(&board, &options(it)));
        assert!(10 * both.expanded < one.expanded && both.solution().unwrap().is_optimal());
        assert_eq!(length(&both), length(&one));
    }
}

#[test]
fn ids_expands_the_paths_below_each_limit() {
    fn limited(board: &Board, barred: char, limit: usize, expanded: &mut u64) -> bool {
        if limit == 0 {
            return manhattan(board) == 0;
        }
        *expanded += 1;
        "dlru".chars().zip("urld".chars()).filter(|&(letter, _)| letter != barred).any(
            |(letter, back)| {
                after(board, letter).is_some_and(|child| limited(&child, back, limit - 1, expanded))
            },
        )
    }
    for board in boards("3x2").take(20) {
        let mut expanded = 0;
        let length = (0..).find(|&limit| limited(&board, ' ', limit, &mut expanded));
        let report = solve(&board, &options(Method::Ids));
        assert_eq!((report.lower_bound(), report.expanded), (length, expanded));
    }
}

#[test]
fn local_searches_solve_or_say_that_they_are_stuck() {
    let climb = |board: &str| solve(&board.parse().unwrap(), &options(Method::HillClimbing));
    assert_eq!(climb("4 1 3/7 2 6/0 5 8").solution().unwrap().moves().to_string(), "uurddr");
    // Each move takes a tile from its home.
    let stuck = climb("2 3 1/4 5 6/7 8 0");
    assert_eq!((stuck.status(), stuck.code(), stuck.expanded), ("stopped", Some("stuck"), 1));

    let mut annealing = options(Method::Annealing);
    annealing.seed = Some(1);
    for board in boards("3x3").take(10) {
        let [first, second] = [(); 2].map(|()| solve(&board, &annealing));
        assert!(first.solution().is_some() && first.outcome == second.outcome);
    }
    (annealing.effort, annealing.heuristic) = (Some(0.001), Some(Heuristic::Misplaced));
    let frozen = solve(&boards("5x5").board(), &annealing);
    assert_eq!((frozen.limit, frozen.generated, frozen.seed), (Some(Limit::Stuck), 1000, Some(1)));
}

#[test]
fn a_tree_has_every_child_with_its_board_and_costs() {
    use Method::*;
    for method in
        [Astar, Dijkstra, Bfs, Dfs, Greedy, Ida, Ids, Bidirectional, HillClimbing, Annealing]
    {
        let mut repeats = 0;
        for start in boards("3x2").take(8) {
            let mut options = options(method);
            (options.tree, options.seed) = (true, (method == Annealing).then_some(1));
            let report = solve(&start, &options);
            let lines = report.tree.as_ref().unwrap().json_lines().to_string();
            let nodes: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
            let number = |node: &Value, field: &str| node[field].as_u64().unwrap() as usize;
            let board = |node: &Value| node["board"].as_str().unwrap().parse::<Board>().unwrap();
            let is_informed = matches!(method, Astar | Greedy | Ida | HillClimbing | Annealing);
            let (mut seen, mut children) = (HashSet::new(), 0);
            for node in &nodes {
                assert_eq!(
                    number(node, "h"),
                    if is_informed { manhattan(&board(node)) } else { 0 }
                );
                assert_eq!(number(node, "f"), number(node, "g") + number(node, "h"));
                let is_new = seen.insert(board(node));
                assert!(node["repeat"] == false || !is_new && node["turn"].is_null());
                repeats += usize::from(node["repeat"] == true);
                let Some(parent) = node["parent"].as_u64().map(|id| &nodes[id as usize]) else {
                    continue;
                };
                let letter = node["move"].as_str().unwrap().parse().unwrap();
                assert_eq!(after(&board(parent), letter), Some(board(node)));
                assert!(number(node, "g") == number(parent, "g") + 1 && !parent["turn"].is_null());
                children += 1;
            }
            assert_eq!(children, report.generated, "{method}");
            let expanded = nodes.iter().filter(|node| !node["turn"].is_null()).count() as u64;
            assert!(expanded == report.expanded || method == Annealing);
            let marked = nodes.iter().filter(|node| node["solution"] == true).count();
            let length = report.solution().map(|solution| solution.length());
            assert!(method == Bidirectional || marked == length.map_or(0, |length| length + 1));
        }
        assert!(repeats > 0 || !matches!(method, Dijkstra | Bfs | Dfs));
    }
}
