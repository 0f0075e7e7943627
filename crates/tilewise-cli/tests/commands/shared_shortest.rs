//! Published shortest lengths, and the nodes that proving them takes.

use crate::program::{Sandbox, shared};

/// Solves the lines of a benchmark file that `keep` accepts, and returns the nodes generated.
fn prove(sandbox: &Sandbox, file: &str, goal: &str, keep: impl Fn(usize) -> bool) -> u64 {
    prove_within("600MiB", sandbox, file, goal, keep)
}

fn prove_within(
    memory: &str,
    sandbox: &Sandbox,
    file: &str,
    goal: &str,
    keep: impl Fn(usize) -> bool,
) -> u64 {
    let text = std::fs::read_to_string(shared(&format!("data/bench/{file}"))).unwrap();
    let lines: Vec<&str> =
        (1..).zip(text.lines()).filter(|&(number, _)| keep(number)).map(|(_, line)| line).collect();
    let ran = sandbox.run(
        &["solve", "--goal", goal, "--optimal", "--json", "--memory-limit", memory],
        lines.join("\n"),
    );
    assert_eq!((ran.code, ran.lines().len()), (0, lines.len()), "{}", ran.err);
    for (answer, line) in ran.json().iter().zip(lines) {
        assert_eq!(answer["length"].to_string(), line.split('\t').nth(1).unwrap(), "{line}");
        assert_eq!(answer["optimal"], true);
    }
    ran.json().iter().map(|answer| answer["generated"].as_u64().unwrap()).sum()
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn the_15_puzzle() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["tables", "build", "--size", "4x4"], "").code, 0);
    assert!(prove(&sandbox, "korf100.tsv", "blank-first", |_| true) <= 2_500_000);
    assert!(prove(&sandbox, "antipodes17.tsv", "standard", |_| true) <= 130_000_000);
    prove(&sandbox, "deepcubea-15.tsv", "standard", |_| true);
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn the_24_puzzle_from_an_empty_cache() {
    prove(&Sandbox::new(), "korf50-24.tsv", "blank-first", |line| [38, 40].contains(&line));
}

/// Together these boards are long enough for move masks and the deep automaton.
#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn the_24_puzzle_on_move_masks() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["tables", "build", "--size", "5x5"], "").code, 0);
    let lines = |line| [27, 41, 47].contains(&line);
    assert!(prove_within("8GiB", &sandbox, "korf50-24.tsv", "blank-first", lines) <= 1_300_000_000);
}
