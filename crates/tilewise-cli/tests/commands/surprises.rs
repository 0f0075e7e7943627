//! No unit, file name or old file is taken for something else than the user meant.

use std::fs;

use crate::program::{Ran, Sandbox};

const EASY: &str = "1 2 3/0 4 6/7 5 8";
const TRACE: &str = "solve --method astar --trace";
const HISTORY: &str = "solve --method genetic --seed 1 --history";
const CHECKPOINT: &str = "solve --optimal --checkpoint";

fn run(sandbox: &Sandbox, command: &str, more: &[&str], board: &str) -> Ran {
    sandbox.run(&[&Vec::from_iter(command.split(' ')), more].concat(), board)
}

#[test]
fn every_command_refuses_a_doubtful_unit_with_the_spelling_to_use() {
    let sandbox = Sandbox::new();
    for command in ["solve", "analyse", "compare", "scramble --size 3x3 --distance 2"] {
        for (option, doubtful, advised) in [
            ("--time-limit", "2M", "2m"),
            ("--time-limit", "1 30s", "1m 30s"),
            ("--memory-limit", "1Gb", "1GB"),
            ("--memory-limit", "512", "512MiB"),
        ] {
            let refused = run(&sandbox, command, &[option, doubtful], EASY);
            assert!(refused.code == 2 && refused.err.contains(advised), "{refused:?}");
            let ran = run(&sandbox, command, &[option, advised], EASY);
            assert_eq!((ran.code, ran.err.as_str()), (0, ""));
        }
    }
    let huge = run(&sandbox, "solve --time-limit", &["18446744073709551615s 1000ms"], EASY);
    assert!(huge.code == 2 && huge.err.contains("too long"), "{huge:?}");
}

#[test]
fn a_file_holds_the_format_that_its_name_says() {
    for (command, start, refused, taken) in [
        (TRACE, "{\"id\"", ["tree.svg", "t.PNG", "t.json", "-"], ["t.jsonl", "t", "t.1"]),
        (HISTORY, "generation,", ["h.svg", "h.xlsx", "h.csv.gz", "-"], ["h.CSV", "h", "h.txt"]),
        (CHECKPOINT, "tilewise", ["p.json", "p.zip", "p.csv", "-"], ["p.proof", "p", ".p"]),
    ] {
        let sandbox = Sandbox::new();
        for name in refused {
            let ran = run(&sandbox, command, &[name], EASY);
            assert!(ran.code == 2 && ran.err.contains(&format!(", not {name}")), "{ran:?}");
            assert!(!sandbox.path(name).exists());
        }
        for name in taken {
            assert_eq!(run(&sandbox, command, &[name], EASY).code, 0);
            assert!(fs::read_to_string(sandbox.path(name)).unwrap().starts_with(start));
        }
    }
}

#[test]
fn a_checkpoint_that_exists_opens_under_any_name() {
    let sandbox = Sandbox::new();
    run(&sandbox, CHECKPOINT, &["proof"], EASY);
    fs::rename(sandbox.path("proof"), sandbox.path("proof.json")).unwrap();
    assert_eq!(run(&sandbox, CHECKPOINT, &["proof.json"], EASY).out, "rdr\n");
}

#[test]
fn no_file_of_an_earlier_run_passes_for_the_result() {
    let (unsolvable, hard) = ("1 2 3/4 5 6/8 7 0", "8 6 7/2 5 4/3 0 1");
    for (command, name, board) in [
        ("solve --picture", "a.svg", unsolvable),
        ("solve --method bfs --node-limit 50 --picture", "a.gif", hard),
        ("solve --method bfs --tree", "a.dot", unsolvable),
        ("solve --method genetic --seed 1 --plot", "a.svg", unsolvable),
        ("compare --method bfs --plot", "a.svg", unsolvable),
        (TRACE, "a.jsonl", unsolvable),
        (HISTORY, "a.csv", unsolvable),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(run(&sandbox, command, &[name], EASY).code, 0);
        let earlier = fs::read(sandbox.path(name)).unwrap();
        run(&sandbox, command, &[name], board);
        assert!(fs::read(sandbox.path(name)).ok() != Some(earlier), "{command}");
    }
}
