//! `--effort`, `--node-limit`, and the codes that say why there is no solution.

use crate::program::run;
use serde_json::Value;
use tilewise::Code;

fn scrambled(size: &str, count: &str) -> String {
    run(&["scramble", "--size", size, "--count", count, "--seed", "13"], "").out
}

fn solved(options: &str, boards: &str) -> Vec<Value> {
    run(&Vec::from_iter(["solve", "--json"].into_iter().chain(options.split(' '))), boards).json()
}

fn total(answers: &[Value], field: &str) -> f64 {
    answers.iter().map(|answer| answer[field].as_f64().unwrap()).sum()
}

fn moves(answers: &[Value]) -> Vec<&str> {
    answers.iter().map(|answer| answer["moves"].as_str().unwrap()).collect()
}

#[test]
fn more_effort_gives_shorter_answers_whatever_the_threads_and_the_time_limit() {
    let boards = scrambled("7x7", "4");
    for method in ["auto", "beam"] {
        let with = |options| solved(&format!("--method {method} {options}"), &boards);
        let (less, more) = (with("--effort 0.002"), with("--effort 0.125 --threads 1"));
        assert!(total(&more, "length") < total(&less, "length"));
        let growth = total(&more, "generated") / total(&less, "generated");
        assert!((40.0..90.0).contains(&growth), "{method}: {growth}");
        assert_eq!(moves(&with("--effort 0.125 --threads 3 --time-limit 1h")), moves(&more));
    }
}

#[test]
fn an_effort_of_one_is_the_default() {
    let board = scrambled("3x4", "1");
    let genetic = |options| solved(&format!("--method genetic --seed 1 {options}"), &board);
    let usual = genetic("--threads 1");
    assert_eq!(genetic("--effort 1 --time-limit 1h")[0]["generated"], usual[0]["generated"]);
    let growth = total(&genetic("--effort 6"), "generated") / total(&usual, "generated");
    assert!((4.0..9.0).contains(&growth), "{growth}");
    let classic = solved("--method genetic --preset classic --effort 0.02", &scrambled("4x3", "1"));
    assert_eq!((&classic[0]["generations"], &classic[0]["code"]), (&20.into(), &"budget".into()));
}

#[test]
fn an_effort_too_small_for_the_board_is_named() {
    let answer = &solved("--method genetic --effort 0.001", &scrambled("4x4", "1"))[0];
    let reason = answer["reason"].as_str().unwrap();
    assert!(reason.contains("raise --effort") && !reason.contains("--time-limit"), "{reason}");
}

#[test]
fn a_time_limit_cuts_an_effort_short() {
    let answer = &solved("--effort 1000000 --time-limit 300ms", &scrambled("7x7", "1"))[0];
    assert_eq!((&answer["status"], &answer["optimal"]), (&"solved".into(), &false.into()));
}

#[test]
fn a_time_limit_beyond_any_clock_is_none() {
    let board = scrambled("3x4", "1");
    // The node limit ends a run that would spend the time.
    let options = "--method genetic --seed 1 --node-limit 20000000";
    let usual = total(&solved(options, &board), "generations");
    for seconds in [i64::MAX as u64, u64::MAX] {
        let answers = solved(&format!("{options} --time-limit {seconds}s"), &board);
        assert_eq!(total(&answers, "generations"), usual);
    }
}

#[test]
fn every_search_stops_near_the_node_limit() {
    let board = scrambled("6x6", "1");
    let textbook = ["astar", "dijkstra", "bfs", "dfs", "ida", "greedy --heuristic misplaced"];
    let others = [
        "auto",
        "auto --optimal",
        "beam",
        "genetic",
        "genetic --preset classic --genome-length 300",
    ];
    for method in textbook.into_iter().chain(others) {
        let answer = &solved(&format!("--node-limit 100000 --method {method}"), &board)[0];
        let generated = answer["generated"].as_u64().unwrap();
        assert!((100_000..130_000).contains(&generated), "{method}: {generated}");
        assert!(answer["status"] == "solved" || answer["code"] == "node-limit", "{answer}");
    }
}

#[test]
fn a_comparison_names_the_node_limit() {
    let options = ["compare", "--json", "--method", "bfs", "--node-limit", "100"];
    let row = &run(&options, scrambled("4x4", "2")).json()[0];
    assert!(row["reason"] == "node limit on 2" && row["code"] == "node-limit", "{row}");
}

#[test]
fn work_that_cannot_apply_is_refused() {
    for (options, named) in [
        ("--effort 2 --method astar", "--effort"),
        ("--effort 2 --optimal", "--optimal"),
        ("--effort 2 --method beam --beam-width 5", "--beam-width"),
        ("--effort 2 --method genetic --generations 5", "--generations"),
        ("--effort 0", "--effort"),
        ("--effort NaN", "--effort"),
        ("--node-limit 0", "--node-limit"),
        ("--node-limit 5 --method constructive", "--node-limit"),
    ] {
        let ran = run(&Vec::from_iter(["solve"].into_iter().chain(options.split(' '))), "1 2/0 3");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(named), "{ran:?}");
    }
    assert_eq!(run(&["compare", "--effort", "2", "1 2/0 3"], "").code, 2);
    assert_eq!(run(&["compare", "--effort", "2", "--method", "bfs,beam", "1 2/0 3"], "").code, 0);
}

#[test]
fn every_reason_has_its_code() {
    let (hard, wide) = (scrambled("5x5", "1"), scrambled("7x7", "1"));
    for (options, board, code) in [
        ("--threads 1", "1 2 3/4 5 6/8 7 0", "parity"),
        ("--size 3x1", "2 1 0", "order"),
        ("--method ida --time-limit 10ms", &hard, "time-limit"),
        ("--method bfs --memory-limit 1MiB", &hard, "memory-limit"),
        ("--method genetic --population 99999999 --memory-limit 9MiB", &hard, "memory-limit"),
        ("--method astar --node-limit 10", &hard, "node-limit"),
        ("--method genetic --genome-length 5", &hard, "budget"),
        ("--threads 1", "1 2 3/4 5 6/7 7 0", "repeated-tile"),
        ("--threads 1", "1 2 3/4 5 6/7 12 0", "tile-out-of-range"),
        ("--size 4x4", "1 2 3/4 5 6/7 8 0", "wrong-size"),
        ("--goal 1,2/3,0", "1 2 3/4 5 6/7 8 0", "goal-mismatch"),
        ("--method astar --heuristic pattern", &wide, "unsupported"),
    ] {
        let answer = &solved(options, board)[0];
        assert!(answer["code"] == code && answer["reason"].is_string(), "{options}: {answer}");
    }
    assert!(solved("--threads 1", "1 2/0 3")[0].get("code").is_none());
}

#[test]
fn the_manual_lists_every_code() {
    let page = include_str!("../../../../docs/command-line.md");
    let table = page.split("### Codes").nth(1).unwrap().split("\n## ").next().unwrap();
    for code in Code::ALL {
        assert!(table.contains(&format!("`{}`", code.word())), "{code:?}");
    }
}
