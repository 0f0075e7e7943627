//! `tilewise scan`, and images as the input of other commands.

use std::fs;

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;
use tilewise::{Arrangement, Goal, Options, Solver, Task};

use crate::drawing::{GAP, ORIGIN, TILE, file, numbered, scrambled, waves};
use crate::program::{Sandbox, run};

const EASY: &str = "1 2 3/0 4 6/7 5 8";
const UNSOLVABLE: &str = "1 2 3/0 4 6/7 8 5";

fn png(image: RgbImage) -> Vec<u8> {
    file(image, ImageFormat::Png)
}

#[test]
fn a_board_is_read_from_a_file_or_a_pipe_whatever_its_name() {
    let sandbox = Sandbox::new();
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let bytes = file(numbered(EASY), format);
        fs::write(sandbox.path("shot.txt"), &bytes).unwrap();
        for (words, out) in [
            (&["scan", "shot.txt"][..], EASY),
            (&["scan"], EASY),
            (&["solve", "shot.txt"], "rdr"),
            (&["solve", "--read", "columns"], "rdr"),
            (&["verify", "shot.txt", "rdr"], "solved in 3 moves"),
        ] {
            let ran = sandbox.run(words, &bytes);
            assert_eq!((ran.code, ran.out.trim()), (0, out), "{words:?}: {ran:?}");
            assert_eq!(ran.err.contains(&format!("the image shows {EASY}")), words[0] != "scan");
        }
    }
    assert_eq!(sandbox.run(&["analyse", "shot.txt", "--json"], "").json()[0]["distance"], 3);
}

#[test]
fn the_json_has_corners_that_read_back() {
    let image = png(numbered(EASY));
    let mut found = run(&["scan", "--json"], &image).json().remove(0);
    let corners = found.as_object_mut().unwrap().remove("corners").unwrap();
    assert_eq!(found, json!({ "status": "read", "board": EASY, "kind": "numbers" }));
    let corners: [[f32; 2]; 4] = serde_json::from_value(corners).unwrap();
    for (corner, cells) in corners.iter().zip([[0, 0], [3, 0], [3, 3], [0, 3]]) {
        let drawn = |axis: usize| (ORIGIN[axis] + cells[axis] * (TILE + GAP) - GAP / 2) as f32;
        assert!((0..2).all(|axis| (corner[axis] - drawn(axis)).abs() < 8.0), "{corners:?}");
    }
    let given = Vec::from_iter(corners.as_flattened().iter().map(f32::to_string)).join(",");
    assert_eq!(run(&["scan", "--size", "3x3", "--corners", &given], &image).lines(), [EASY]);
    for wrong in ["1,2,3", "-9000,0,9,0,9,9,0,9", "nan,0,9,0,9,9,0,9"] {
        let ran = run(&["scan", "--corners", wrong], &image);
        assert!(ran.code == 2 && ran.err.contains("--corners must"), "{ran:?}");
    }
}

#[test]
fn what_is_printed_reads_back_as_the_same_puzzle() {
    let whole = waves(1, 3 * TILE, 3 * TILE);
    let mut with_sky = whole.clone();
    let is_sky = |x: u32, y: u32| x < 2 * TILE && y < TILE;
    (with_sky.enumerate_pixels_mut().filter(|&(x, y, _)| is_sky(x, y)))
        .for_each(|(.., pixel)| *pixel = Rgb([110, 170, 240]));
    let sandbox = Sandbox::new();
    for (image, original, board, goal) in [
        (scrambled(&whole, "4 2 3/7 5 6/8 0 9"), whole, "3 1 2/6 4 5/7 0 8", "0 1 2/3 4 5/6 7 8"),
        (
            scrambled(&with_sky, "4 1 3/7 2 6/5 0 8"),
            with_sky,
            "4 1 3/7 1 6/5 0 8",
            "1 1 3/4 5 6/7 8 0",
        ),
        (
            numbered("2 8 3/1 0 4/7 6 5"),
            numbered("1 2 3/8 0 4/7 6 5"),
            "2 8 3/1 0 4/7 6 5",
            "1 2 3/8 0 4/7 6 5",
        ),
    ] {
        fs::write(sandbox.path("whole.png"), png(original)).unwrap();
        let printed = sandbox.run(&["scan", "--original", "whole.png"], png(image));
        assert_eq!((printed.code, printed.out.trim()), (0, &*format!("{board} -> {goal}")));
        let answer = sandbox.run(&["solve", "--json"], &printed.out).json();
        let task = Task::from(board.parse::<Arrangement>().unwrap());
        let task = task.with_goal(goal.parse::<Goal>().unwrap());
        let report = Solver::new().solve(&task, &Options::default()).unwrap();
        let moves = report.solution().unwrap().moves().to_string();
        assert_eq!((answer.len(), &answer[0]["goal"]), (1, &json!(goal)));
        assert_eq!(answer[0]["moves"], moves);
    }
}

#[test]
fn a_doubt_is_named_and_never_solved() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("odd.png"), png(numbered(UNSOLVABLE))).unwrap();
    let ran = sandbox.run(&["scan", "odd.png"], "");
    assert_eq!((ran.code, ran.lines()), (2, vec![UNSOLVABLE]));
    assert!(ran.err.starts_with("odd.png: unsure: check "), "{ran:?}");
    let found = sandbox.run(&["scan", "odd.png", "--json"], "").json().remove(0);
    let doubts: Vec<usize> = serde_json::from_value(found["doubts"].clone()).unwrap();
    assert!(found["status"] == "unsure" && !doubts.is_empty() && !doubts.contains(&0));

    let ran = sandbox.run(&["solve", "odd.png", EASY], "");
    assert_eq!((ran.code, ran.lines()), (2, vec!["invalid", "rdr"]));
    assert!(ran.err.contains(&format!("odd.png: the image may show '{UNSOLVABLE}'")), "{ran:?}");
}

#[test]
fn the_goal_in_force_decides_which_boards_are_in_doubt() {
    let (board, snail) = ("1 2 3/0 8 4/7 6 5", "1 2 3/8 0 4/7 6 5");
    let sandbox = Sandbox::new();
    for (name, board) in [("start.png", board), ("snail.png", snail), ("easy.png", EASY)] {
        fs::write(sandbox.path(name), png(numbered(board))).unwrap();
    }
    let answer = |words: &[&str]| sandbox.run(&[words, &["--json"]].concat(), "").json().remove(0);
    assert_eq!(answer(&["solve", "start.png"])["code"], "unclear-image");
    for goal in ["snail", snail, "snail.png"] {
        assert_eq!(answer(&["solve", "start.png", "--goal", goal])["moves"], "r", "{goal}");
        assert_eq!(answer(&["solve", "easy.png", "--goal", goal])["code"], "unclear-image");
        let ran = sandbox.run(&["scan", "start.png", "--goal", goal], "");
        assert_eq!((ran.code, ran.out.trim()), (0, &*format!("{board} -> {snail}")));
    }
    assert_eq!(answer(&["solve", "easy.png", "--goal", "? ? ?/4 ? ?/? ? ?"])["moves"], "r");
    assert_eq!(answer(&["solve", "easy.png", "easy.png", "--read", "pairs"])["code"], "unpaired");
}

#[test]
fn a_file_that_gives_no_board_is_refused_with_its_cause() {
    let (empty, whole) = (png(RgbImage::new(200, 200)), png(numbered(EASY)));
    for (bytes, code, cause) in [
        (&empty[..], "no-board", "no sliding puzzle"),
        (&whole[..200], "malformed", "cannot be decoded"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "other-format", "HEIC"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "other-format", "AVIF"),
        (b"GIF89a\n\0\n\0\0\0\0", "other-format", "GIF"),
        (b"BM6\x10\0\0\0\0\0\x006\0\0\0", "other-format", "BMP"),
        (b"II*\0\x08\0\0\0", "other-format", "TIFF"),
    ] {
        for command in ["scan", "solve"] {
            let ran = run(&[command, "--json"], bytes);
            let answer = &ran.json()[0];
            assert_eq!((&answer["status"], &answer["code"]), (&json!("invalid"), &json!(code)));
            assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
        }
    }
    assert!(run(&["scan"], EASY).err.contains("not a PNG, JPEG or WebP"));
    assert!(run(&["scan", "--original", "-"], "").err.contains("only one"));
    let missing = run(&["scan", "--original", "gone.png"], &whole);
    assert!(missing.code == 2 && missing.err.contains("--original: there is no such file"));
}
