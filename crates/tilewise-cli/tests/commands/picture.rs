//! `tilewise solve --picture`.

use std::fs;

use crate::program::Sandbox;

const BOARD: &str = "1 2 3/0 4 6/7 5 8";

#[test]
fn the_name_chooses_the_format_and_the_answer_is_still_printed() {
    let sandbox = Sandbox::new();
    for name in ["moves.svg", "moves.GIF"] {
        let ran = sandbox.run(&["solve", BOARD, "--picture", name], "");
        assert_eq!((ran.code, ran.out.as_str()), (0, "rdr\n"), "{ran:?}");
    }
    let svg = fs::read_to_string(sandbox.path("moves.svg")).unwrap();
    assert_eq!(svg.matches("<animateTransform").count(), 3);
    let gif = gif::Decoder::new(fs::File::open(sandbox.path("moves.GIF")).unwrap()).unwrap();
    let hundredths: u16 = gif.into_iter().map(|frame| frame.unwrap().delay).sum();
    assert!(svg.contains(&format!("dur=\"{}s\"", f64::from(hundredths) / 100.0)));
}

#[test]
fn what_cannot_be_drawn_is_refused_before_the_search() {
    let sandbox = Sandbox::new();
    let wide = sandbox.run(&["scramble", "--size", "21x3"], "").out;
    for (args, code, message) in [
        (&["solve", BOARD, "--picture", "a.png"][..], 2, ".svg or .gif"),
        (&["solve", wide.trim(), "--picture", "a.svg"], 2, "up to 20 columns"),
        (&["solve", BOARD, BOARD, "--picture", "a.svg"], 2, "only one"),
        (&["solve", BOARD, "--picture", "missing/a.svg"], 4, "cannot write missing/a.svg"),
    ] {
        let ran = sandbox.run(args, "");
        assert_eq!((ran.code, ran.out.as_str()), (code, ""), "{ran:?}");
        assert!(ran.err.contains(message), "{ran:?}");
    }
    assert!(!sandbox.path("a.svg").exists());
}

#[test]
fn without_a_solution_an_old_picture_is_removed() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("a.svg"), "old").unwrap();
    let ran = sandbox.run(&["solve", "1 2 3/4 5 6/8 7 0", "--picture", "a.svg"], "");
    assert_eq!((ran.code, ran.out.as_str()), (0, "unsolvable\n"));
    assert!(ran.err.contains("a.svg was not written"), "{ran:?}");
    assert!(!sandbox.path("a.svg").exists());
}
