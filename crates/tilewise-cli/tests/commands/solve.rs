//! The contract of `solve`: order, streaming, limits and checkpoints.

use std::io::{BufRead, BufReader, Write};

use crate::program::{Sandbox, run};

/// No search proves this one within a test's time.
const HARD_5X5: &str = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0";

#[test]
fn each_board_gets_one_line_and_the_worst_exit_code() {
    let ran = run(
        &["solve"],
        "1 2 3 x 4 6 7 5 8\n1 2 3 4 5 6 7 7 x\n1 2 3 4 5 6 7 8 x\n1 2 3 4 5 6 8 7 x\n",
    );
    assert_eq!(ran.lines(), ["rdr", "invalid", "", "unsolvable"]);
    assert!(ran.err.contains("line 2: tile 7 appears twice and tile 8 is missing"), "{}", ran.err);
    assert_eq!(ran.code, 2);
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let scramble =
        |size, count| run(&["scramble", "--size", size, "--count", count, "--seed", "1"], "").out;
    let (small, larger) = (scramble("3x3", "5000"), scramble("4x3", "200"));
    for boards in [small, larger] {
        let alone = run(&["solve", "--threads", "1"], &boards);
        assert_eq!((alone.code, alone.lines().len()), (0, boards.lines().count()));
        assert_eq!(run(&["solve", "--threads", "7"], &boards).out, alone.out);
    }
}

#[test]
fn a_seed_gives_the_same_scramble_everywhere() {
    assert_eq!(
        run(&["scramble", "--size", "4x3", "--seed", "1"], "").out,
        "11 8 4 1/3 6 5 0/7 2 9 10\n"
    );
}

#[test]
fn an_option_of_another_method_is_an_error() {
    for option in
        [["--seed", "1"], ["--weight", "2"], ["--heuristic", "manhattan"], ["--threads", "0"]]
    {
        let ran = run(&["solve", "1 2/0 3", option[0], option[1]], "");
        assert_eq!((ran.code, ran.out.as_str()), (2, ""));
        assert!(ran.err.contains(option[0]), "{}", ran.err);
    }
}

#[test]
fn an_answer_comes_before_the_input_ends() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["solve"]).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        writeln!(input, "1 2 3/0 4 6/7 5 8").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), "rdr");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    let endless = ["scramble", "--count", "1000000000000"];
    for args in [&endless[..], &["solve", "--optimal", "1 2/0 3", HARD_5X5, HARD_5X5]] {
        let mut child = sandbox.command(args).stdout(std::io::pipe().unwrap().1).spawn().unwrap();
        drop(child.stdin.take());
        let ran = crate::program::Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    }
}

#[test]
fn a_proof_that_runs_out_of_time_gives_the_best_answer_and_its_bound() {
    let ran = run(&["solve", HARD_5X5, "--optimal", "--time-limit", "500ms", "--json"], "");
    let answer = &ran.json()[0];
    assert_eq!(
        (ran.code, &answer["status"], &answer["optimal"]),
        (3, &"solved".into(), &false.into())
    );
    assert!(ran.err.contains("not proven shortest"), "{}", ran.err);
    assert!(answer["lower_bound"].as_u64() < answer["length"].as_u64());
}

#[test]
fn a_proof_resumed_again_and_again_ends_with_the_same_length() {
    let sandbox = Sandbox::new();
    let board = run(&["scramble", "--size", "3x6", "--seed", "3"], "").out;
    let solve = ["solve", board.trim(), "--optimal", "--json", "--memory-limit", "30MiB"];
    let expected = sandbox.run(&solve, "").json().remove(0);
    assert_eq!(expected["optimal"], true);
    let resumed = (1..).find_map(|attempt| {
        let limit = format!("{}ms", 20 * attempt);
        let ran = sandbox
            .run(&[&solve[..], &["--checkpoint", "proof", "--time-limit", &limit]].concat(), "");
        assert!([0, 3].contains(&ran.code), "{ran:?}");
        (ran.code == 0).then(|| ran.json().remove(0))
    });
    assert_eq!(resumed.unwrap()["length"], expected["length"]);
}

#[test]
fn a_foreign_checkpoint_is_refused_and_left_untouched() {
    let sandbox = Sandbox::new();
    let solve = |board, file| sandbox.run(&["solve", board, "--optimal", "--checkpoint", file], "");
    let (one, other) = ("1 2 3 4/5 6 7 8/9 10 0 11", "1 2 3 4/5 6 7 8/9 0 10 11");
    assert_eq!(solve(one, "proof").out, "r\n");
    std::fs::write(sandbox.path("notes"), "my notes").unwrap();
    for (file, fault) in [("proof", "another board"), ("notes", "not a checkpoint")] {
        let before = std::fs::read(sandbox.path(file)).unwrap();
        let ran = solve(other, file);
        assert!(ran.code == 2 && ran.err.contains(fault), "{ran:?}");
        assert_eq!(std::fs::read(sandbox.path(file)).unwrap(), before);
    }
    assert_eq!(solve(one, "proof").out, "r\n");
    assert_eq!(solve("1 2/0 3", "notes").code, 2);
    assert_eq!(solve("1 2/0 3", "small").out, "r\n");
    assert_eq!(solve(one, "no/such/folder").code, 4);
}

#[cfg(target_os = "linux")]
#[test]
fn more_threads_than_the_address_space_holds_lose_no_answer() {
    let boards = run(&["scramble", "--count", "300", "--seed", "1"], "").out;
    let args = ["solve", "--threads", "64", "--time-limit", "3ms"];
    let sandbox = Sandbox::new();
    let ran = crate::program::feed(sandbox.limited("-v 1000000", &args), boards);
    assert_eq!((ran.code, ran.lines().len()), (0, 300), "{}", ran.err);
}

#[test]
fn a_checkpoint_that_fails_does_not_make_the_board_invalid() {
    let ran = run(&["solve", "1 2/0 3", "--optimal", "--checkpoint", "no/folder"], "");
    assert_eq!((ran.code, ran.out.as_str()), (4, ""));
    assert!(ran.err.starts_with("error: cannot write the checkpoint"), "{ran:?}");
}

#[test]
fn a_search_that_outgrows_its_share_of_memory_is_traced_once() {
    let sandbox = Sandbox::new();
    let flags = "--method astar --threads 2 --memory-limit 1MiB --json --trace trace";
    let args: Vec<_> = ["solve", "8 6 7/2 5 4/3 0 1"].into_iter().chain(flags.split(' ')).collect();
    assert_eq!(sandbox.run(&args, "").json()[0]["length"], 31);
    let trace = std::fs::read_to_string(sandbox.path("trace")).unwrap();
    assert_eq!(trace.matches(r#""parent":null"#).count(), 1);
}

#[test]
fn waiting_for_memory_loses_no_board_its_search() {
    let boards = run(&["scramble", "--seed", "3", "--count", "6"], "").out;
    let flags = "solve --method bfs --memory-limit 16MiB --time-limit 200ms --threads 2 --json";
    let answers = run(&flags.split(' ').collect::<Vec<_>>(), boards).json();
    assert_eq!(answers.len(), 6);
    assert!(answers.iter().all(|answer| answer["generated"].as_u64() > Some(0)), "{answers:?}");
}

#[test]
fn a_refused_run_leaves_an_earlier_trace() {
    let sandbox = Sandbox::new();
    std::fs::write(sandbox.path("trace"), "earlier").unwrap();
    let flags = ["--method", "astar", "--heuristic", "walking-distance", "--trace", "trace"];
    assert_eq!(sandbox.run(&[&["solve", HARD_5X5], &flags[..]].concat(), "").code, 2);
    assert_eq!(std::fs::read_to_string(sandbox.path("trace")).unwrap(), "earlier");
}

#[test]
fn a_file_that_cannot_be_written_is_refused_before_the_search() {
    let ran = run(&["solve", "1 2/0 3", "--method", "astar", "--trace", "."], "");
    assert_eq!((ran.code, ran.out.as_str()), (4, ""));
}

#[cfg(unix)]
#[test]
fn a_checkpoint_is_saved_through_a_link() {
    let sandbox = Sandbox::new();
    let solve = |file| sandbox.run(&["solve", "1 2/0 3", "--optimal", "--checkpoint", file], "");
    std::os::unix::fs::symlink("proof", sandbox.path("link")).unwrap();
    assert_eq!([solve("proof").out, solve("link").out], ["r\n", "r\n"]);
    assert!(sandbox.path("link").is_symlink());
}
