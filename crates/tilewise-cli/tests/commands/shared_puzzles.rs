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

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn small_boards_that_trap_a_beam_are_near_their_known_lengths() {
    let ran = run(&["solve", "--json", &shared("faults/devquiz-lost.txt")], "");
    assert_eq!((ran.code, ran.lines().len()), (0, 3), "{}", ran.err);
    for (answer, known) in ran.json().iter().zip([99, 95, 81]) {
        assert!(10 * answer["length"].as_u64().unwrap() <= 13 * known, "{answer}");
    }
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn walks_among_walls_are_taken_back_in_no_more_moves() {
    for (name, walk) in [("wall-9x9", 150), ("maze-30x30", 300), ("maze-30x30-blanks", 300)] {
        let goal = std::fs::read_to_string(shared(&format!("faults/{name}.goal"))).unwrap();
        let board = shared(&format!("faults/{name}.txt"));
        let ran = run(&["solve", "--json", "--pieces", "tiles", "--goal", goal.trim(), &board], "");
        assert!(ran.json()[0]["length"].as_u64().unwrap() <= walk, "{name}: {}", ran.err);
    }
}
