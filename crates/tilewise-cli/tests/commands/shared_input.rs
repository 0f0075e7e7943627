//! Real files of courses, benchmarks and judges.

use std::fs;

use crate::program::{Sandbox, shared};
use tilewise::Reader;

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn course_files_get_their_expected_answers() {
    let sandbox = Sandbox::new();
    let table = fs::read_to_string(shared("data/files/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 115);
    for row in table.lines() {
        let [file, goal, size, expected, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let is_small = ["2x2", "3x3", "4x4"].contains(&size);
        let length = expected.parse::<u64>().ok().filter(|_| is_small);
        let method = if length.is_some() { "auto" } else { "constructive" };
        let path = shared(&format!("data/files/{file}"));
        let ran = sandbox.run(&["solve", "--json", "--goal", goal, "--method", method, &path], "");
        let [answer] = &ran.json()[..] else { panic!("{file}: {ran:?}") };
        let status =
            if ["unsolvable", "invalid"].contains(&expected) { expected } else { "solved" };
        assert_eq!(answer["status"], status, "{file}");
        assert!(length.is_none_or(|length| answer["length"] == length), "{file}: {answer}");
    }
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn every_layout_of_korfs_boards_holds_the_same_boards() {
    let table = fs::read_to_string(shared("data/bench/korf100.tsv")).unwrap();
    let expected: Vec<_> = table.lines().filter_map(|line| line.split('\t').next()).collect();
    let layouts = ["bare.txt", "header.csv", "indexed-crlf.txt", "length-last.txt"];
    for path in layouts
        .map(|name| format!("files/korf-layouts/{name}"))
        .into_iter()
        .chain(["bench/korf100.tsv".into()])
    {
        let reader = Reader::new(fs::File::open(shared(&format!("data/{path}"))).unwrap());
        let found: Vec<_> =
            reader.map(|entry| entry.board.unwrap().to_string().replace('/', " ")).collect();
        assert_eq!(found, expected, "{path}");
    }
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn each_judge_answers_its_sample() {
    let sandbox = Sandbox::new();
    let exact =
        ["acwing845", "aizu-13b", "aizu-13c", "hdu3567", "leetcode773", "luogu-p1379", "uva10181"];
    for name in exact.into_iter().chain(["acwing179", "hdu1043", "poj1077", "uva652"]) {
        let sample = |ending| {
            fs::read_to_string(shared(&format!("data/files/judges/{name}.{ending}"))).unwrap()
        };
        let (input, expected) = (sample("in"), sample("out"));
        let ran = sandbox.run(&["judge", name], &input);
        if exact.contains(&name) {
            assert_eq!(ran.out, expected, "{name}");
        } else {
            assert_eq!(ran.out.len(), expected.len(), "{name}");
            let board = input.lines().last().unwrap();
            assert_eq!(sandbox.run(&["verify", board, &ran.out], "").code, 0, "{name}");
        }
    }
}
