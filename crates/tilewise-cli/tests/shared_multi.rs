//! Published costs in the multi-tile metric.

mod program;

use program::{run, shared};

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
