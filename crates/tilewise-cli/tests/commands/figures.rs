//! Figures that a user reads mean what they seem to.

use std::collections::HashSet;

use crate::program::{Sandbox, run};

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[test]
fn an_analysis_says_whether_the_moves_reach_the_goal() {
    for (moves, reaches) in [("rd", false), ("rdr", true), ("rdrl", false), ("udrdr", true)] {
        let command = ["analyse", "1 2 3/0 4 6/7 5 8", "--moves", moves];
        assert_eq!(run(&command, "").out.contains("the goal is not reached"), !reaches);
        assert_eq!(
            run(&[&command[..], &["--json"]].concat(), "").json()[0]["reaches_goal"],
            reaches
        );
    }
}

/// The counts are those of a breadth-first search from the goal, as in OEIS A089473 and A089484.
#[test]
fn a_scramble_repeats_no_board_while_another_is_left() {
    let sandbox = Sandbox::new();
    for (options, count) in [
        ("--size 3x3 --distance 8", 116),
        ("--size 3x3 --distance 31", 2),
        ("--size 4x4 --distance 5", 54),
        ("--size 5x5 --distance 3", 10),
        ("--size 5x1 --distance 2", 1),
        // From the corner there are four pushes, and after each of them two.
        ("--size 3x3 --metric multi --distance 2", 8),
        ("--size 3x3 --tile-costs 2,2,2,2,2,2,2,2 --distance 8", 16),
    ] {
        let command = format!("scramble {options} --seed 1 --count {}", count + 3);
        let ran = sandbox.run(&words(&command), "");
        let distinct = |lines: &[&str]| lines.iter().collect::<HashSet<_>>().len();
        assert_eq!((ran.code, ran.lines().len()), (0, count + 3), "{options}");
        assert_eq!(
            [distinct(&ran.lines()[..count]), distinct(&ran.lines())],
            [count; 2],
            "{options}"
        );
    }
}

#[test]
fn a_mean_length_is_over_the_same_boards_in_every_row() {
    let boards = "1 2 3/0 4 6/7 5 8\n8 6 7/2 5 4/3 0 1";
    let compare = |more: &str| run(&words(&format!("compare --node-limit 50000 {more}")), boards);
    let rows = compare("--method bfs,auto --json").json();
    assert_eq!((&rows[0]["solved"], &rows[0]["length_ratio"]), (&1.into(), &1.0.into()));
    assert_eq!([rows[0]["length"].as_f64(), rows[1]["length"].as_f64()], [None, Some(17.0)]);
    let rows = compare("--method bfs,dijkstra --json").json();
    assert!(rows.iter().all(|row| row["length"] == 3.0), "{rows:?}");
    assert!(compare("--method hill-climbing --metric heavy").out.contains("/cheapest"));
}

#[cfg(target_os = "linux")]
#[test]
fn columbias_memory_is_measured() {
    let figure = |method: &str| {
        let ran = run(&["judge", "columbia", "--method", method], "1,2,5,3,4,0,6,7,8");
        ran.out.split_once("max_ram_usage: ").expect(&ran.err).1.trim().parse::<f64>().unwrap()
    };
    // Any process takes a megabyte, and the depth-first search also holds 181,437 boards.
    let (few, many) = (figure("ast"), figure("dfs"));
    assert!(few > 1.0 && many > few + 2.0 && many < 200.0, "{few} {many}");
}
