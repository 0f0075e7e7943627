//! Boards, goals and moves as courses, contests and bug reports write them.

use std::fs;

use crate::program::{Sandbox, run};

const INDENTED: &str = r#"{
  "n": 3,
  "start": [
    [
      3,
      1,
      2
    ],
    [
      4,
      0,
      5
    ],
    [
      6,
      7,
      8
    ]
  ],
  "goal": [
    [
      0,
      1,
      2
    ],
    [
      3,
      4,
      5
    ],
    [
      6,
      7,
      8
    ]
  ]
}
"#;

/// The arguments, the input, and each board's length or status, perhaps followed by its moves.
const KINDS: &[(&[&str], &str, &str)] = &[
    (&["solve"], "Start: 2 8 3 1 6 4 7 0 5\nGoal: 1 2 3 8 0 4 7 6 5\n", "5"),
    (&["solve"], "Initial state:\n1 3 4\n8 6 2\n7 0 5\n\nGoal state:\n1 2 3\n8 0 4\n7 6 5\n", "5"),
    (&["solve"], "初始状态：\n2 8 3\n1 0 4\n7 6 5\n目标状态：\n1 2 3\n8 0 4\n7 6 5\n", "4"),
    (&["solve", "--read", "pairs"], "12345678.\n123.46758\n13524678.\n46758123.\n", "3 22"),
    (&["solve"], "2 8 3      1 2 3\n1 6 4  ->  8 _ 4\n7 _ 5      7 6 5\n", "5"),
    (&["solve"], "4 4\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n", "2"),
    (&["solve"], "3 x 3\n1 2 3\n0 4 6\n7 5 8\n", "3"),
    (&["solve"], "8\n1 2 3\n4 5 6\n0 7 8\n", "2"),
    (&["solve"], "-3\n1 2 3\n4 5 6\n7 0 8\n", "invalid"),
    (&["solve"], "123 046 758\n", "3"),
    (&["solve"], "1 2 3\nb 4 6\n7 5 8\n", "3"),
    (&["solve"], "1 2 3 4\n5 6 16 8\n9 10 7 11\n13 14 15 12\n", "3"),
    (&["solve", "--size", "3x3"], "1/2/3/4/5/6/7/0/8\n", "1 r"),
    (&["solve", "--read", "columns"], "1 0 7 2 4 5 3 6 8\n", "3 rdr"),
    (&["solve"], INDENTED, "2"),
    (&["solve", "--goal", "blank-first"], "3\n1\n4\n2\n3\n0\n5\n6\n7\n8\n", "2 ul"),
    (&["solve"], "[[[1 2 3]\n  [4 5 6]\n  [7 0 8]]\n\n [[1 2 3]\n  [0 4 6]\n  [7 5 8]]]\n", "1 3"),
    (&["solve", "-13425786"], "", "4"),
    (&["solve", "--read", "moves", "--size", "4x4", "--notation", "tile"], "D2 R3 U L\n", "7"),
    (&["verify", "123046758", "Right, Down, Right"], "", "solves"),
    (&["verify", "123046758", "→↓→"], "", "solves"),
    (
        &["solve"],
        "(define (problem small)
 (:domain tiles)
 (:objects t1 t2 t3 p1 p2)
 (:init (at t1 p1 p1) (at t2 p2 p1)
  (at t3 p2 p2) (blank p1 p2))
 (:goal (and (at t1 p1 p1) (at t2 p2 p1) (at t3 p1 p2))))
",
        "invalid",
    ),
];

#[test]
fn each_kind_gets_its_answers() {
    let sandbox = Sandbox::new();
    for &(arguments, input, expected) in KINDS {
        if expected == "solves" {
            assert_eq!(sandbox.run(arguments, input).code, 0, "{arguments:?}");
            continue;
        }
        let ran = sandbox.run(&[arguments, &["--json"]].concat(), input);
        let answers = ran.json();
        let field = |answer: &serde_json::Value, name| {
            answer.get(name).map(|it| it.to_string().replace('"', ""))
        };
        let mut found: Vec<_> =
            answers.iter().filter_map(|it| field(it, "length").or(field(it, "status"))).collect();
        found.extend(
            field(&answers[0], "moves")
                .filter(|_| expected.ends_with(['d', 'l', 'r', 'u']) && expected != "invalid"),
        );
        let code = if expected == "invalid" { 2 } else { 0 };
        assert_eq!((&*found.join(" "), ran.code), (expected, code), "{input}: {ran:?}");
    }
}

#[test]
fn notes_and_refusals_name_their_cause() {
    for (arguments, input, code, said) in [
        ("", "1/2/3/4/0/5", Some("unclear-shape"), "--size"),
        ("", "1 2 3 4 5 6 7 9 8", None, "note: line 1: read 9 as the blank"),
        ("", "(define (problem p))", Some("other-format"), "PDDL"),
        ("", "Goal: 123046758\nGoal: 123456780\nGoal: 1230", Some("unpaired"), "--read list"),
        ("--goal standard", "Start: 283164705\nGoal: 123804765", Some("goal-mismatch"), "--goal"),
        ("", "4 3\n1 2 3 4 5 6 7 8 9 10 0 11", Some("unclear-shape"), "4x3 or 3x4"),
        (
            "",
            "1,2,3\n4,#REF!,6\n7,8,0",
            Some("not-a-tile"),
            "line 2: \"#REF!\" is a spreadsheet's error",
        ),
        ("--read moves --size 3x3", "r", Some("illegal-move"), "move 1"),
        ("", "words", Some("no-board"), "no board"),
        ("", "\0", Some("not-text"), "binary"),
    ] {
        let arguments: Vec<_> =
            ["solve", "--json"].into_iter().chain(arguments.split_whitespace()).collect();
        let ran = run(&arguments, input);
        let found = ran.json().pop().unwrap();
        assert!(found["code"].as_str() == code && ran.err.contains(said), "{input}: {ran:?}");
    }
    let ran = run(&["solve", "--read", "moves"], "u");
    assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("needs --size"), "{ran:?}");
}

#[test]
fn every_command_takes_a_pair() {
    let (sandbox, pair) = (Sandbox::new(), "Start: 283164705\nGoal: 123804765\n");
    fs::write(sandbox.path("pair.txt"), pair).unwrap();
    let answer = &sandbox.run(&["solve", "--json", "--goal", "snail", "pair.txt"], "").json()[0];
    assert!(answer["goal"] == "1 2 3/8 0 4/7 6 5" && answer["moves"] == "uuldr", "{answer}");
    assert_eq!(sandbox.run(&["verify", "pair.txt", "uuldr"], "").code, 0);
    assert_eq!(
        sandbox.run(&["verify", "-", "uuldr", "--read", "pairs"], "283164705\n123804765").code,
        0
    );
    assert_eq!(sandbox.run(&["verify", "pair.txt", "uuldr", "--goal", "standard"], "").code, 2);
    assert_eq!(sandbox.run(&["solve", "283164705", "--goal", "pair.txt"], "").out, "uuldr\n");
    let row = &sandbox
        .run(&["compare", "--json", "--method", "bfs", "pair.txt", "123456708"], "")
        .json()[0];
    assert!(row["solved"] == 2 && row["length"] == 3.0, "{row}");
    assert_eq!(
        sandbox.run(&["solve", "283164705", "123804765", "--read", "pairs"], "").out,
        "uuldr\n"
    );
}

#[test]
fn moves_come_from_a_file_and_no_record_overwrites_another_file() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("board.txt"), "123046758").unwrap();
    std::fs::write(sandbox.path("moves.txt"), "right\ndown\nright\n").unwrap();
    assert_eq!(sandbox.run(&["verify", "board.txt", "moves.txt"], "").out, "solved in 3 moves\n");
    for files in [&["--trace", "./board.txt"][..], &["--tree", "one.svg", "--picture", "./one.svg"]]
    {
        let ran = sandbox.run(&[&["solve", "board.txt", "--method", "astar"], files].concat(), "");
        assert!(ran.code == 2 && ran.err.contains("named twice"), "{ran:?}");
    }
    assert_eq!(std::fs::read(sandbox.path("board.txt")).unwrap(), b"123046758");
}

#[test]
fn a_board_may_start_with_a_dash() {
    for board in [
        &["-13425786"][..],
        &["- 1 3/4 2 5/7 8 6"],
        &["-1", "1", "3", "4", "2", "5", "7", "8", "6"],
        &["--", "-13425786"],
    ] {
        assert_eq!(
            run(&[&["solve", "--notation", "numbers"], board].concat(), "").out,
            "1 2 5 6\n"
        );
    }
    assert_eq!(run(&["verify", "-13425786", "rdrd", "--goal", "standard"], "").code, 0);
    assert_eq!(run(&["solve", "1-3425786", "--goal", "-13425786"], "").out, "l\n");
    assert!(run(&["solve", "-13425786", "--jsno"], "").err.contains("--jsno"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_name_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let (sandbox, name) = (Sandbox::new(), std::ffi::OsStr::from_bytes(b"caf\xe9.txt"));
    fs::write(sandbox.path("").join(name), "1 2\n0 3\n").unwrap();
    for (before, after, out) in [
        (&["solve"][..], &[][..], "r\n"),
        (&["verify"], &["r"], "solved in 1 move\n"),
        (&["solve", "1230", "--goal"], &[], "l\n"),
    ] {
        let mut command = sandbox.command(before);
        command.arg(name).args(after);
        assert_eq!(crate::program::feed(command, "").out, out);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_largest_board_in_little_memory_is_refused_by_the_limit_that_applied() {
    let sandbox = Sandbox::new();
    let board = sandbox.run(&["scramble", "--size", "1000x1000", "--seed", "1"], "").out;
    for between_rows in ["/", " ", "\n"] {
        fs::write(sandbox.path("large.txt"), board.replace('/', between_rows)).unwrap();
        for ulimit in ["-v 60000", "-v 45000", "-v 100000"] {
            let arguments = ["solve", "--json", "--memory-limit", "4GiB", "large.txt"];
            let ran = crate::program::feed(sandbox.limited(ulimit, &arguments), "");
            let [answer] = &ran.json()[..] else { panic!("{ran:?}") };
            assert!(answer["code"] == "memory-limit" && ran.err.contains("ulimit -v"), "{ran:?}");
        }
    }
}
