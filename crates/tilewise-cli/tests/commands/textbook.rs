//! The textbook methods through the command line: compare, traces, plots, scrambles and limits.

use std::collections::HashMap;
use std::fs;

use crate::program::{Sandbox, run};
use serde_json::Value;
use tilewise::{Board, Move};

/// Korf's first board: 57 moves from the blank-first goal, with a Manhattan distance of 41.
const HARD: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
/// 19 moves.
const SAMPLE: &str = "2 3 4/1 5 0/7 6 8";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap_or_else(|| panic!("no {field} in {row}"))
}

#[test]
fn compare_shows_the_textbook_order() {
    for size in ["3x3", "4x4"] {
        let scramble = format!("scramble --distance 12 --count 100 --seed 1 --size {size}");
        let boards = run(&words(&scramble), "").out;
        let ran = run(&words("compare --json --method bfs,astar:misplaced,astar"), boards);
        let rows = ran.json();
        assert_eq!((ran.code, rows.len()), (0, 3));
        for row in &rows {
            let figures = ["solved", "proven", "length", "length_ratio"].map(|f| number(row, f));
            assert_eq!(figures, [100.0, 100.0, 12.0, 1.0]);
        }
        for pair in rows.windows(2) {
            assert!(number(&pair[0], "generated") > 2.0 * number(&pair[1], "generated"));
            assert!(number(&pair[0], "branching_factor") > number(&pair[1], "branching_factor"));
        }
    }
}

#[test]
fn compare_measures_lengths_against_a_proof_that_no_row_gave() {
    let row = &run(&["compare", SAMPLE, "--method", "dfs", "--json"], "").json()[0];
    assert_eq!(number(row, "proven"), 0.0);
    assert!((number(row, "length_ratio") - number(row, "length") / 19.0).abs() < 1e-9);
    assert_eq!(row["length_ratio_exact"], true);
}

#[test]
fn a_limit_is_a_row_in_every_format() {
    let sandbox = Sandbox::new();
    let args = words("compare --goal blank-first --memory-limit 1MiB --method bfs --plot c.svg");
    let table = sandbox.run(&args, HARD);
    assert_eq!(table.code, 0);
    assert!(table.lines()[1].contains(" 0/1 ") && table.lines()[1].ends_with("memory limit on 1"));
    assert!(fs::read_to_string(sandbox.path("c.svg")).unwrap().contains("bfs (0/1)"));
    let csv = sandbox.run(&[&args[..], &["--csv"]].concat(), HARD);
    let fields: HashMap<_, _> = csv.lines()[0].split(',').zip(csv.lines()[1].split(',')).collect();
    let figures = ["method", "solved", "length", "reason"].map(|name| fields[name]);
    assert_eq!(figures, ["bfs", "0", "", "memory limit on 1"]);
}

#[test]
fn compare_goes_on_past_bad_boards() {
    let boards = format!("1 2 3/4 5 6/8 7 0\n1 2 3/4 5 6/7 7 0\n{SAMPLE}\n");
    let ran = run(&words("compare --json --method astar"), boards);
    assert_eq!((ran.code, number(&ran.json()[0], "boards")), (2, 1.0));
    assert!(ran.err.contains("unsolvable") && ran.err.contains("line 2"), "{}", ran.err);
}

#[test]
fn senseless_requests_are_refused() {
    for (command, cause) in [
        ("compare --method bfs:manhattan", "does not apply"),
        ("compare --method astar:euclid", "unknown heuristic"),
        ("compare --method astar:0.5", "from 1"),
        ("compare --method astar:misplaced:manhattan", "repeats"),
        ("compare --seed 1", "genetic"),
        ("compare --plot chart.png", ".svg"),
        ("solve --trace t.dot", "does not apply"),
        ("solve --method astar --plot p.svg", "does not apply"),
        ("scramble --size 3x3 --distance 32", "the farthest is 31"),
        ("scramble --distance 81", "out of reach"),
        ("scramble --size 9x2 --distance 300", "out of reach"),
        ("scramble --time-limit 1s", "--distance"),
    ] {
        let ran = run(&words(command), SAMPLE);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{command}");
        assert!(ran.err.contains(cause), "{command}: {}", ran.err);
    }
}

#[test]
fn the_two_hardest_3x3_boards_are_drawn() {
    let ran = run(&words("scramble --size 3x3 --distance 31 --count 30 --seed 1"), "");
    let mut boards = ran.lines();
    boards.sort_unstable();
    boards.dedup();
    assert_eq!(boards, ["6 4 7/8 5 0/3 2 1", "8 6 7/2 5 4/3 0 1"]);
}

#[test]
fn scrambles_do_not_depend_on_threads_or_the_cache() {
    let sandbox = Sandbox::new();
    for size in ["4x4", "5x5"] {
        let args = format!("scramble --size {size} --distance 34 --count 5 --seed 9 --threads");
        let [one, two] = ["1", "2"].map(|n| sandbox.run(&[&words(&args)[..], &[n]].concat(), ""));
        assert_eq!((one.lines().len(), &one.out), (5, &two.out));
    }
}

#[test]
fn a_trace_is_a_tree_from_the_start_to_the_goal() {
    let sandbox = Sandbox::new();
    let solve =
        |file| sandbox.run(&["solve", SAMPLE, "--method=astar", "--json", "--trace", file], "");
    let expanded = number(&solve("trace.jsonl").json()[0], "expanded") as usize;
    let text = fs::read_to_string(sandbox.path("trace.jsonl")).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), expanded + 1);
    assert!(lines.is_sorted_by_key(|line| line["f"].as_u64()));
    assert!(lines[0]["board"] == SAMPLE && lines[0]["parent"].is_null());
    assert!(lines[expanded]["board"] == "1 2 3/4 5 6/7 8 0" && lines[expanded]["g"] == 19);
    for line in &lines[1..] {
        let parent = lines.iter().find(|other| other["id"] == line["parent"]).unwrap();
        let mut board: Board = parent["board"].as_str().unwrap().parse().unwrap();
        board.slide(Move::ALL["dlru".find(line["move"].as_str().unwrap()).unwrap()]);
        assert_eq!(line["board"], board.to_string());
        assert_eq!(number(line, "g"), number(parent, "g") + 1.0);
        assert_eq!(number(line, "f"), number(line, "g") + number(line, "h"));
    }

    solve("trace.dot");
    let graph = fs::read_to_string(sandbox.path("trace.dot")).unwrap();
    assert_eq!((graph.matches("->").count(), graph.matches("penwidth").count()), (expanded, 20));
}

#[test]
fn a_long_trace_is_cut_and_says_so() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&words("solve --method bfs --trace t.dot"), SAMPLE);
    assert!(ran.code == 0 && ran.err.contains("the first 1000 of"), "{}", ran.err);
    let graph = fs::read_to_string(sandbox.path("t.dot")).unwrap();
    assert!(graph.matches("->").count() == 999 && graph.ends_with("}\n"));
    assert_eq!(sandbox.run(&words("solve --method bfs --trace no/t.dot"), SAMPLE).code, 4);
}

#[test]
fn the_fitness_plot_names_its_run() {
    let sandbox = Sandbox::new();
    let args = words("solve --method genetic --preset classic --seed 5 --json --plot f.svg");
    let answer = &sandbox.run(&args, SAMPLE).json()[0];
    let svg = fs::read_to_string(sandbox.path("f.svg")).unwrap();
    assert!(svg.contains("3x3 board, seed 5"));
    // Best, mean and diversity have a point for each generation.
    let points = number(answer, "generations") as usize + 1;
    let curves = svg.lines().filter(|line| line.contains("stroke-width=\"2\" points="));
    assert_eq!(curves.map(|line| line.matches(',').count()).collect::<Vec<_>>(), [points; 3]);
}

#[cfg(target_os = "linux")]
#[test]
fn astar_stops_within_the_address_space() {
    let args = words("solve --method astar --goal blank-first --json");
    let ran = crate::program::feed(
        Sandbox::new().limited("-v 300000", &args),
        format!("{HARD}\n{HARD}\n"),
    );
    assert_eq!((ran.code, ran.lines().len()), (3, 2), "{}", ran.err);
    for answer in ran.json() {
        assert!(answer["reason"].as_str().unwrap().contains("memory limit"));
        assert!((45.0..=57.0).contains(&number(&answer, "lower_bound")));
    }
}

#[test]
fn columbias_assignment_is_reproduced() {
    const BOARD: &str = "1,2,5,3,4,0,6,7,8";
    for (method, expanded, depth) in [("bfs", 10, 4), ("dfs", 181_437, 66_125)] {
        let rules = "--goal blank-first --move-order udlr --goal-test removed --json";
        let report =
            &run(&words(&format!("solve {BOARD} --method {method} {rules}")), "").json()[0];
        assert_eq!((&report["expanded"], &report["depth"]), (&expanded.into(), &depth.into()));
        let judged = run(&["judge", "columbia", "--method", method], BOARD).out;
        let expected = format!(
            "path_to_goal: ['Up', 'Left', 'Left']\ncost_of_path: 3\nnodes_expanded: {expanded}\n\
             search_depth: 3\nmax_search_depth: {depth}\nrunning_time: "
        );
        assert!(judged.starts_with(&expected), "{judged}");
    }
}

#[test]
fn course_options_that_make_no_sense_are_refused_by_name() {
    for (command, message) in [
        ("solve 1203 --method bfs --move-order udl", "each of d, l, r and u once"),
        ("solve 1203 --method bfs --move-order uudl", "each of d, l, r and u once"),
        ("solve 1203 --move-order udlr", "--move-order does not apply to the method auto"),
        ("solve 1203 --method ida --goal-test removed", "--goal-test does not apply"),
        ("solve 1203 --method dfs --ties oldest", "--ties does not apply"),
        ("solve 1203 --method astar --goal-test generated --optimal", "proves nothing"),
        ("solve 1203 --method annealing --optimal", "--optimal does not apply"),
        ("solve 1203 --method bfs --tree tree.png", ".svg, .dot or .jsonl"),
        ("solve 1203 --method beam --tree tree.svg", "--tree does not apply"),
        ("solve 1203 --method bfs --metric multi --tree tree.svg", "a tree"),
        ("solve 1203 --method bidirectional --metric multi", "bidirectional"),
        ("compare 1203 --method ids --ties oldest", "--ties applies to none"),
        ("judge columbia", "needs --method"),
        ("judge poj1077 --method bfs", "--method does not apply"),
    ] {
        let ran = run(&words(command), "");
        assert!(ran.code == 2 && ran.err.contains(message), "{command}: {ran:?}");
    }
}

#[test]
fn a_large_tree_is_cut_with_a_note() {
    let sandbox = Sandbox::new();
    for (name, edge) in [("tree.svg", "<path"), ("tree.DOT", " -> ")] {
        let ran = sandbox.run(&["solve", SAMPLE, "--method", "bfs", "--tree", name], "");
        assert!(ran.err.contains("holds the first 1000 of"), "{ran:?}");
        assert_eq!(fs::read_to_string(sandbox.path(name)).unwrap().matches(edge).count(), 999);
    }
}
