//! Published costs in the multi-tile metric, and published lengths between walls.

use crate::program::{run, shared};

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn korfs_boards_from_an_empty_cache() {
    let file = shared("data/bench/korf100.tsv");
    let ran = run(&["solve", "--metric", "multi", "--goal", "blank-first", "--json", &file], "");
    assert_eq!((ran.code, ran.lines().len()), (0, 100), "{}", ran.err);
    let answers = ran.json();
    assert!(answers.iter().all(|answer| answer["optimal"] == true));
    assert_eq!(answers.iter().map(|answer| answer["cost"].as_u64().unwrap()).sum::<u64>(), 3206);
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn no_bound_between_walls_exceeds_a_known_length() {
    let file = std::fs::read_to_string(shared("data/bench/devquiz2011.tsv")).unwrap();
    let lines: Vec<&str> = file.lines().take(80).collect();
    let ran = run(&["solve", "--json", "--effort", "0.1"], lines.join("\n"));
    assert_eq!((ran.code, ran.lines().len()), (0, 80), "{}", ran.err);
    for (answer, line) in ran.json().iter().zip(&lines) {
        let known: u64 = line.split('\t').nth(1).unwrap().parse().unwrap();
        assert!(answer["lower_bound"].as_u64().unwrap() <= known, "{line}");
    }
    assert!(ran.json().iter().filter(|answer| answer["optimal"] == true).count() >= 48);
}
