//! `compare` on more boards than it holds at once.

use crate::program::{Sandbox, run};

#[test]
fn the_rows_are_the_means_of_what_solve_gives() {
    let scramble =
        |size, count| run(&["scramble", "--size", size, "--count", count, "--seed=1"], "");
    let boards = scramble("3x2", "2100").out + &scramble("2x2", "400").out;
    let sum = |method, field: &str| {
        let answers = run(&["solve", "--json", "--method", method], &boards).json();
        answers.iter().map(|answer| answer[field].as_f64().unwrap()).sum::<f64>()
    };
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&["compare", "--json", "--method=dfs,greedy", "--plot=c.svg"], &boards);
    assert_eq!((ran.code, ran.lines().len()), (0, 2));
    let is_near =
        |figure: &serde_json::Value, to: f64| (figure.as_f64().unwrap() - to).abs() < 1e-9;
    for (row, method) in ran.json().iter().zip(["dfs", "greedy"]) {
        assert!(row["boards"] == 2500 && row["solved"] == 2500, "{row}");
        for field in ["length", "generated", "expanded", "most_held", "depth"] {
            assert!(is_near(&row[field], sum(method, field) / 2500.0), "{field}: {row}");
        }
        assert!(is_near(&row["length_ratio"], sum(method, "length") / sum("bfs", "length")));
    }
    let chart = std::fs::read_to_string(sandbox.path("c.svg")).unwrap();
    assert!(chart.contains("on 2500 boards") && !chart.contains("boards of"));
}

#[test]
fn a_method_says_its_error_once() {
    let board = "1 2 3 4 5 6 7/8 9 10 11 12 0 13\n";
    let ran = run(&["compare", "--json", "--method=ida:walking-distance"], board.repeat(2500));
    assert_eq!((ran.code, ran.err.lines().count()), (2, 1));
    assert_eq!(ran.json()[0]["reason"], "error on 2500");
    assert_eq!(ran.json()[0]["code"], "unsupported");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_stream() {
    use std::io::{BufRead, BufReader, Write};

    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&["compare", "--method=bfs", "--threads=1"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut peak_kib_after = |boards| {
        // The refusal of the last line shows that all have been read.
        writeln!(input, "{}1 2/3 3", "1 2/0 3\n".repeat(boards)).unwrap();
        errors.next().unwrap().unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    };
    let (early, late) = (peak_kib_after(10_000), peak_kib_after(100_000));
    // Keeping the boards alone would take 7 MiB more.
    assert!(late < early + 2048, "{early} KiB, then {late} KiB");
    drop(input);
    assert!(
        String::from_utf8(child.wait_with_output().unwrap().stdout)
            .unwrap()
            .contains("110000/110000")
    );
}
