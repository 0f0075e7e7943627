//! Walls, letters, identical tiles, partial goals and costs, through each command.

use crate::program::{Sandbox, run};

/// Starts, each with the options that make it a puzzle.
const PUZZLES: [(&str, &[&str]); 7] = [
    ("3,3,40=215=86", &[]),
    ("A B C/D _ F/G E H", &["--notation", "numbers"]),
    ("0 R B/R B B", &["--goal", "R R B/B B 0"]),
    ("0 2 0/1 2 =/3 1 3", &["--goal", "1 1 2/2 3 =/0 0 3", "--metric", "heavy"]),
    ("8 7 6/2 5 0/4 1 3", &["--goal", "1 2 3/? ? ?/? ? ?", "--metric", "multi"]),
    ("8 7 6/2 5 0/4 1 3", &["--goal", "fringe", "--notation", "cells"]),
    ("3 5 1/4 2 0", &["--tile-costs", "5,1,1,2,9", "--notation", "tile"]),
];

#[test]
fn verify_agrees_with_what_solve_prints() {
    for (start, options) in PUZZLES {
        let answer = &run(&[&["solve", start, "--json"], options].concat(), "").json()[0];
        assert_eq!(answer["optimal"], true, "{answer}");
        let moves = answer["moves"].as_str().unwrap();
        let cost = answer.get("cost").map(|cost| format!(", cost {cost}")).unwrap_or_default();
        let verdict = run(&[&["verify", start, moves], options].concat(), "");
        assert_eq!(verdict.out, format!("solved in {} moves{cost}\n", answer["length"]));
        assert_eq!(run(&[&["verify", start, ""], options].concat(), "").code, 1);
    }
}

#[test]
fn every_puzzle_is_shown_and_drawn() {
    let sandbox = Sandbox::new();
    for (start, options) in PUZZLES {
        for (file, head) in [("a.svg", "<svg"), ("a.gif", "GIF89a")] {
            let ran = sandbox
                .run(&[&["solve", start, "--show", "--picture", file], options].concat(), "");
            assert!(ran.code == 0 && ran.out.contains("\nmove 2: "), "{ran:?}");
            assert!(std::fs::read(sandbox.path(file)).unwrap().starts_with(head.as_bytes()));
        }
    }
    let shown = run(&["solve", "A 0/= 0", "--goal", "0 A/= 0", "--show"], "").out;
    assert_eq!(shown, "start\nA 0\n= 0\n\nmove 1: 1-2 (tile A goes right)\n0 A\n= 0\n\n");
}

#[test]
fn a_notation_that_cannot_name_the_move_costs_that_board_alone() {
    let input = "Start: 1 0/0 2\nGoal: 1 2/0 0\nStart: 1 1/0 2\nGoal: 1 1/2 0\nStart: 1 2/0 3";
    assert_eq!(run(&["solve"], input).lines(), ["4-2", "r", "r"]);
    assert_eq!(run(&["solve", "--notation", "tile"], input).lines(), ["invalid", "L", "L"]);
    let ran = run(&["solve", "--notation", "numbers"], input);
    assert_eq!((ran.code, ran.lines()), (2, vec!["invalid", "invalid", "3"]));
    assert!(ran.err.contains("use --notation cells"), "{ran:?}");
}

#[test]
fn a_goal_comes_from_a_file_and_a_line_of_walls_is_a_doubt() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("goal.csv"), "R,R,=\r\n?,?,?\r\n").unwrap();
    assert_eq!(sandbox.run(&["solve", "R 0 =/B R B", "--goal", "goal.csv"], "").out, "d\n");
    let text = "1 2 3\n= = =\n4 0 5";
    assert!(run(&["solve"], text).err.contains("--size 3x2 or --size 3x3"));
    for size in ["3x2", "3x3"] {
        assert_eq!(run(&["solve", "--size", size], text).code, 0, "{size}");
    }
    assert_eq!(run(&["solve"], "1 2 3\n=====\n4 0 5").err, "");
}

#[test]
fn scrambles_have_the_cost_that_was_asked_for() {
    let puzzle = ["--goal", "R R =/B B 0/B R G", "--metric", "multi"];
    let boards =
        run(&[&["scramble", "--distance", "6", "--count", "5"], &puzzle[..]].concat(), "").out;
    let answers = run(&[&["solve", "--json"], &puzzle[..]].concat(), &boards).json();
    assert_eq!(Vec::from_iter(answers.iter().map(|it| &it["cost"])), [6; 5]);
    assert_eq!(run(&[&["scramble"], &puzzle[..]].concat(), "").code, 2);
}

#[test]
fn a_comparison_is_of_costs_and_survives_a_refusal() {
    let methods = "astar:walking-distance,dijkstra";
    let args = [
        "compare",
        "0 R B/R B B",
        "--goal",
        "R R B/B B 0",
        "--metric",
        "heavy",
        "--method",
        methods,
    ];
    let ran = run(&[&args[..], &["--json"]].concat(), "");
    let [refused, proven] = &ran.json()[..] else { panic!("{ran:?}") };
    assert_eq!((ran.code, refused["reason"].as_str()), (0, Some("refused on 1")), "{ran:?}");
    let answer = &run(&[&["solve", "--json"], &args[1..6]].concat(), "").json()[0];
    assert_eq!(proven["cost"].as_f64(), answer["cost"].as_f64());
    assert_eq!((proven["proven"].as_u64(), proven["length_ratio"].as_f64()), (Some(1), Some(1.0)));
    assert!(run(&args, "").out.contains("cost  /cheapest"));
}

#[test]
fn a_repeat_names_the_goal_that_would_allow_it() {
    for board in ["1 2 2/3 4 0", "1 0 3/0 2 4", "1 2 2/3 = 0"] {
        let ran = run(&["solve"], board);
        assert_eq!(
            ran.err.matches("write out a --goal with the same pieces").count(),
            1,
            "{ran:?}"
        );
    }
    assert!(!run(&["solve", "--goal", "1 2/3 0"], "1 1/2 0").err.contains("--goal"));
    assert!(!run(&["judge", "poj1077"], "1 2 3 4 4 6 7 x 8").err.contains("goal"));
}

#[test]
fn a_size_that_may_be_a_row_is_a_doubt() {
    let text = "Start:\n2 2\n1 2\n0 3\nGoal:\n2 2\n1 2\n3 0";
    let ran = run(&["solve"], text);
    assert!(ran.code == 2 && ran.err.contains("--size 2x2 or --size 2x3"), "{ran:?}");
    for size in ["2x2", "2x3"] {
        assert_eq!(run(&["solve", "--size", size], text).out, "r\n", "{size}");
    }
    assert_eq!(run(&["solve"], "2 2\n1 2\n0 3").err, "");
}

#[test]
fn tables_are_described_for_their_metric() {
    let build =
        |size| Sandbox::new().run(&["tables", "build", "--size", size, "--metric", "multi"], "");
    assert!(build("4x3").err.contains("tables for the multi-tile metric"));
    assert!(build("5x5").err.contains("16 with --metric multi"));
}

#[test]
fn a_judge_takes_only_ordinary_boards() {
    let ran = run(&["judge", "poj1077"], "1 2 3 4 = 6 7 x 8");
    assert!(ran.code == 2 && ran.out == "invalid\n" && ran.err.contains("ordinary"), "{ran:?}");
}
