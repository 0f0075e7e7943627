//! `analyse` and `shorten`, as a user meets them.

use crate::program::{Sandbox, run};
use serde_json::json;

const EASY: &str = "1 2 3/0 4 6/7 5 8";

#[test]
fn a_file_gets_an_answer_for_each_board_past_a_bad_one() {
    let boards = "087632541\n112345670\n123456870\n123456780\n867254301\n";
    let ran = run(&["analyse", "--json"], boards);
    let found =
        Vec::from_iter(ran.json().iter().map(|it| json!([it["line"], it["status"], it["count"]])));
    let expected = json!([
        [1, "solved", 64],
        [2, "invalid", null],
        [3, "unsolvable", null],
        [4, "solved", 1],
        [5, "solved", 40]
    ]);
    assert_eq!((json!(found), ran.code), (expected, 2));

    let tables = run(&["analyse"], boards).out;
    let tables = Vec::from_iter(tables.split("\n\n"));
    assert_eq!((tables.len(), tables[1]), (5, "invalid"));
    assert!(tables[2].contains("\nunsolvable  ") && tables[3].contains("best moves  none"));
}

#[test]
fn each_listed_solution_is_verified_in_its_notation() {
    for notation in ["blank", "tile", "numbers", "cells"] {
        let ran =
            run(&["analyse", "087632541", "--solutions=3", "--json", "--notation", notation], "");
        let (answer, best) = (&ran.json()[0], ran.json()[0]["best_moves"].clone());
        assert_eq!(
            best,
            [("blank", "dr"), ("tile", "UL"), ("numbers", "6 8"), ("cells", "4-1 2-1")]
                .iter()
                .find(|it| it.0 == notation)
                .unwrap()
                .1
        );
        assert_eq!(answer["solutions"].as_array().unwrap().len(), 3);
        for moves in answer["solutions"].as_array().unwrap() {
            let verdict =
                run(&["verify", "087632541", moves.as_str().unwrap(), "--notation", notation], "");
            assert_eq!(verdict.lines(), [format!("solved in {} moves", answer["distance"])]);
        }
    }
}

#[test]
fn a_count_that_floating_point_would_round_is_a_string() {
    let count = |length: usize| {
        let corridors = |row: String| [&row[..]; 3].join(&format!("/{}/", "= ".repeat(length + 1)));
        let [start, goal] =
            [format!("A{}", " 0".repeat(length)), "0 ".repeat(length) + "A"].map(corridors);
        run(&["analyse", &start, "--goal", &goal, "--json"], "").json()[0]["count"].clone()
    };
    // (3n)! / n!³
    assert_eq!(count(12), json!(3_384_731_762_521_200_u64));
    assert_eq!(count(13), json!("84478098072866400"));
}

#[test]
fn mistakes_are_found_in_moves_of_any_notation_and_past_the_goal() {
    for (moves, input) in
        [("rrldru", ""), ("4 6 6 5 8 6", ""), ("-", "right, right, left, down, right, up")]
    {
        let answer = &run(&["analyse", EASY, "--moves", moves, "--json"], input).json()[0];
        assert_eq!(
            (&answer["mistakes"], &answer["better_moves"]),
            (&json!([2, 6]), &json!(["d", ""]))
        );
    }
}

#[test]
fn bad_moves_and_options_are_refused_with_the_cause() {
    for (args, cause) in [
        (&["analyse", EASY, "--moves", "rll"][..], "--moves: move 3"),
        (&["analyse", EASY, EASY, "--moves", "r"], "a second board, but --moves takes only one"),
        (&["analyse", "--moves", "-"], "only one of the board and the moves"),
        (&["analyse", EASY, "--solutions", "some"], "a whole number, or all"),
        (&["analyse", EASY, "--threads", "0"], "--threads must be"),
        (&["shorten", EASY, "rrr"], "move 3"),
        (&["shorten", EASY, "rq"], "character 2"),
        (&["shorten", EASY, "r", "--effort", "0"], "--effort must be"),
    ] {
        let ran = run(args, "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_built_solution_comes_back_shorter_whatever_the_limit() {
    let sandbox = Sandbox::new();
    let board = sandbox.run(&["scramble", "--size=12x9", "--seed=1"], "").out;
    let long = sandbox.run(&["solve", "--method=constructive"], &board).out;
    for (limit, share) in
        [("--effort=0.05", 0.6), ("--time-limit=1ms", 1.0), ("--memory-limit=1KiB", 1.0)]
    {
        let ran = sandbox.run(&["shorten", &board, "-", limit], &long);
        assert!(ran.code == 0 && ran.out.len() as f64 <= share * long.len() as f64, "{ran:?}");
        assert_eq!(sandbox.run(&["verify", &board, "-"], &ran.out).code, 0);
    }
}
