//! Blocks and cars, through each command.

use crate::program::{Sandbox, run, shared};

const KLOTSKI: &str = "ABBC/ABBC/DEEF/DGHF/I..J";
const RUSH: &str = "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332";
const SHAPES: [&str; 5] =
    ["AA.B/A.CB/..C=/....", "--pieces", "blocks", "--goal", "??AA/??A?/????/????"];

#[test]
fn what_solve_prints_is_verified_shortened_and_graded() {
    for (puzzle, cost) in [(&[KLOTSKI][..], 81), (&[RUSH], 60), (&SHAPES, 3)] {
        let with = |command, more: &[&str]| {
            [&[command], puzzle, more].concat().into_iter().map(String::from).collect::<Vec<_>>()
        };
        let run = |words: Vec<String>, input: &str| {
            run(&Vec::from_iter(words.iter().map(String::as_str)), input)
        };
        let answer = &run(with("solve", &["--json"]), "").json()[0];
        assert_eq!((&answer["cost"], &answer["optimal"]), (&cost.into(), &true.into()));
        let moves = answer["moves"].as_str().unwrap();
        assert_eq!(moves.split(' ').count(), cost);
        let verdict = format!("solved in {} moves, cost {cost}\n", answer["length"]);
        assert_eq!(run(with("verify", &[moves]), "").out, verdict);
        assert_eq!(run(with("verify", &[moves.rsplit_once(' ').unwrap().0]), "").code, 1);
        assert_eq!(run(with("shorten", &[moves, "--json"]), "").json()[0]["cost"], cost);
        assert_eq!(run(with("analyse", &["--json"]), "").json()[0]["distance"], cost);
        assert_eq!(run(with("grade", &["-", "--json"]), moves).json()[0]["verdict"], "shortest");
        assert_eq!(
            run(with("compare", &["--method=auto", "--method=bfs", "--json"]), "").json()[1]["cost"],
            cost as f64
        );
    }
}

#[test]
fn answers_to_several_boards_are_graded() {
    let sandbox = Sandbox::new();
    std::fs::write(
        sandbox.path("set.txt"),
        "AA.B/...B\nAAB./..B.\nAA../....\nAA.B/...B\n".replace("\n", "/....\n"),
    )
    .unwrap();
    let answers = "Name: N\n1. B:d A:r B:u\n2. unsolvable\n3. A:rr A:l\n4. A:rr\n";
    let ran = sandbox.run(&["grade", "set.txt", "-", "--pieces", "cars", "--json"], answers);
    let verdicts = Vec::from_iter(ran.json().iter().map(|it| it["verdict"].clone()));
    assert_eq!(verdicts, ["unfinished", "wrong", "unfinished", "illegal"], "{ran:?}");
}

#[test]
fn a_board_that_could_be_either_names_both_options() {
    let ran = run(&["solve", KLOTSKI, "--goal", "????/????/????/?BB?/?BB?", "--json"], "");
    assert_eq!((ran.code, &ran.json()[0]["code"]), (2, &"unclear-pieces".into()));
    assert!(ran.err.contains("--pieces tiles") && ran.err.contains("--pieces blocks"), "{ran:?}");
}

#[test]
fn a_solution_is_shown_and_drawn() {
    let sandbox = Sandbox::new();
    for (file, head) in [("a.svg", "<svg"), ("a.gif", "GIF89a")] {
        let ran = sandbox.run(
            &["solve", "aa./..b", "--pieces=blocks", "--goal=b??/?aa", "--show", "--picture", file],
            "",
        );
        assert!(
            ran.out.ends_with("b . .\n. a a\n\n") && ran.out.contains(" (block b goes "),
            "{ran:?}"
        );
        assert!(std::fs::read(sandbox.path(file)).unwrap().starts_with(head.as_bytes()));
    }
    let svg = std::fs::read_to_string(sandbox.path("a.svg")).unwrap();
    assert_eq!((svg.matches("<text").count(), svg.matches("<animateTransform").count()), (2, 2));
}

#[test]
fn a_scramble_is_solved_at_its_distance() {
    let whole = ["--pieces", "blocks", "--goal", "AAB./C.BD/C..D"];
    for (board, options, distance) in [
        (&[KLOTSKI][..], &[][..], "90"),
        (&[], &whole, "4"),
        (&[RUSH], &["--pieces", "cars"], "20"),
    ] {
        let boards = run(
            &[&["scramble", "--count=3", "--seed=1", "--distance", distance], board, options]
                .concat(),
            "",
        );
        let answers = run(&[&["solve", "--json"], options].concat(), &boards.out).json();
        assert_eq!(
            Vec::from_iter(answers.iter().map(|it| it["cost"].to_string())),
            [distance; 3],
            "{boards:?}"
        );
    }
    assert_eq!(run(&["scramble", KLOTSKI, "--distance", "500"], "").code, 2);
    assert_eq!(run(&["scramble", KLOTSKI], "").code, 2);
}

#[test]
fn a_checkpoint_keeps_the_answers_for_one_kind_of_pieces() {
    let (sandbox, boards) =
        (Sandbox::new(), "AAB./..B./.... > ??AA/????/????\nAA../BB../.... > ????/????/??AA\n");
    let solve = |pieces| {
        sandbox.run(&["solve", "--json", "--checkpoint", "kept", "--pieces", pieces], boards)
    };
    let first = solve("cars");
    assert_eq!(
        (&first.json()[0]["moves"], &first.json()[1]["code"]),
        (&"B:d A:rr".into(), &"confined".into())
    );
    assert_eq!(solve("cars").out, first.out);
    assert_eq!(solve("blocks").code, 2);
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn shared_puzzles_are_proven_at_their_published_lengths() {
    for (name, options, column) in [
        ("rush.txt", &[][..], 0),
        ("klotski.tsv", &["--pieces=blocks"], 2),
        ("shapes.tsv", &["--pieces=blocks"], 2),
    ] {
        let file = shared(&format!("data/blocks/{name}"));
        let ran = run(&[&["solve", "--json", &file], options].concat(), "");
        let text = std::fs::read_to_string(file).unwrap();
        assert_eq!((ran.code, ran.lines().len()), (0, text.lines().count()), "{}", ran.err);
        for (answer, line) in ran.json().iter().zip(text.lines()) {
            let length: u64 = line.split_whitespace().nth(column).unwrap().parse().unwrap();
            assert!(answer["cost"] == length && answer["optimal"] == true, "{line}: {answer}");
        }
    }
}
