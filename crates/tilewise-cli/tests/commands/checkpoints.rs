//! A batch that is killed at any moment goes on from its checkpoint.

use std::time::{Duration, Instant};

use crate::program::{Ran, Sandbox};
use serde_json::Value;

fn field(ran: &Ran, name: &str) -> Vec<Value> {
    ran.json().iter().map(|answer| answer[name].clone()).collect()
}

/// Runs `command` until it has been killed 20 times, at scattered moments within the time of an unbroken
/// run, and then once to its end.
fn killed_often(sandbox: &Sandbox, command: &[&str], unbroken: Duration) -> Ran {
    let command = [command, &["--checkpoint", "batch"]].concat();
    for kill in 1..=20 {
        // Multiples of the golden ratio fall evenly, and in no order.
        let share = (f64::from(kill) * 0.618).fract() / 6.0;
        let mut child = sandbox.command(&command).spawn().unwrap();
        std::thread::sleep(unbroken.mul_f64(share));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    sandbox.run(&command, "")
}

#[test]
fn proofs_of_5x5_boards_end_with_the_lengths_that_the_boards_were_made_with() {
    let sandbox = Sandbox::new();
    let scramble = |distance: u64| {
        let distance = distance.to_string();
        sandbox.run(&["scramble", "--size", "5x5", "--seed", "1", "--distance", &distance], "").out
    };
    let distances = Vec::from_iter(40..56);
    std::fs::write(
        sandbox.path("boards"),
        String::from_iter(distances.iter().copied().map(scramble)),
    )
    .unwrap();
    let (command, started) = (["solve", "boards", "--optimal", "--json"], Instant::now());
    assert_eq!(field(&sandbox.run(&command, ""), "length"), distances);
    let resumed = killed_often(&sandbox, &command, started.elapsed());
    assert_eq!(
        (resumed.code, field(&resumed, "length")),
        (0, distances.iter().map(|&it| it.into()).collect())
    );
    assert!(field(&resumed, "optimal").iter().all(|it| it == true));
}

#[test]
fn any_method_ends_with_the_output_of_an_unbroken_run() {
    for method in [&["astar"][..], &["genetic", "--seed", "1"]] {
        let sandbox = Sandbox::new();
        let boards =
            sandbox.run(&["scramble", "--size", "3x3", "--count", "150", "--seed", "1"], "");
        std::fs::write(sandbox.path("boards"), format!("1 2/3 3\n2 1/3 0\n{}", boards.out))
            .unwrap();
        let (command, started) =
            ([&["solve", "boards", "--method"], method].concat(), Instant::now());
        let unbroken = sandbox.run(&command, "");
        let resumed = killed_often(&sandbox, &command, started.elapsed());
        assert_eq!((resumed.code, resumed.out), (unbroken.code, unbroken.out));
    }
}

#[test]
fn a_search_that_comes_from_a_checkpoint_cannot_be_recorded() {
    let command = ["solve", "1203", "--method", "bfs", "--checkpoint", "batch"];
    for record in [["--trace", "a.jsonl"], ["--tree", "a.svg"]] {
        let ran = Sandbox::new().run(&[&command[..], &record].concat(), "");
        assert!(ran.code == 2 && ran.err.contains("--checkpoint"), "{ran:?}");
    }
}

#[test]
fn the_proof_of_a_variant_keeps_its_bound_and_its_solution() {
    let goal = "1 2 3 4/5 = 7 8/9 10 11 12/13 14 15 0";
    let walled = ["14 7 4 1/3 = 11 8/12 2 15 9/0 5 13 10", "--goal", goal];
    for puzzle in [walled, ["11 8 4 1/3 6 5 0/7 2 9 10", "--metric", "heavy"]] {
        let sandbox = Sandbox::new();
        let bounds = |more: &str| {
            let options = format!("--optimal --json --threads 1 {more}");
            let options = Vec::from_iter(options.split_whitespace());
            let answer = &sandbox.run(&[&["solve"], &puzzle[..], &options].concat(), "").json()[0];
            let cost = answer.get("cost").unwrap_or(&answer["length"]);
            [&answer["lower_bound"], cost].map(|it| it.as_u64().unwrap())
        };
        let (first, cut) = (bounds("--node-limit 1"), bounds("--node-limit 50000 --checkpoint c"));
        assert!(first[0] < cut[0] && cut[0] < cut[1] && cut[1] <= first[1], "{first:?} {cut:?}");
        assert_eq!(bounds("--node-limit 1 --checkpoint c"), cut);
        if puzzle == walled {
            let later = (0..5).map(|_| bounds("--node-limit 50000 --checkpoint c")[0]).max();
            assert!(later > Some(cut[0]), "short jobs do not add up");
        }
        assert_eq!(bounds("--checkpoint c"), bounds(""));
    }
}
