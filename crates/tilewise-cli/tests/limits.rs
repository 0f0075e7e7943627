//! No command aborts or overruns its memory limit, on any kind of puzzle.
//!
//! Only Linux tells the peak memory of a running process. `bench/limits.py` measures the time.

#![cfg(target_os = "linux")]

mod program;

use std::fs::{self, File};
use std::time::Duration;

use program::Sandbox;

/// For the small things that no limit counts.
const SLACK_MIB: u64 = 8;

const METHODS: &str = "auto constructive beam genetic astar dijkstra greedy dfs bfs ida ids \
                       bidirectional hill-climbing annealing";

const OTHER_COMMANDS: [&str; 13] = [
    "solve board --optimal",
    "solve board --method beam --beam-width 100000",
    "solve board --method genetic --preset classic",
    "solve board --method constructive --picture picture.svg",
    "solve board --method constructive --picture picture.gif",
    "solve board --method annealing --tree tree.svg",
    "solve board --method bfs --trace trace.dot",
    "shorten board moves.txt",
    "analyse board --solutions all",
    "analyse board --moves moves.txt",
    "scramble --distance 200 --seed 1",
    "compare board --method astar --method constructive",
    "verify board moves.txt",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Ordinary,
    Wall,
    Blanks,
    Colours,
    Partial,
    Heavy,
    Multi,
}

/// A seeded linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }
}

/// Writes the files `goal`, `board`, which is a walk of `length` moves away, and `moves.txt`, which
/// lead back. Gives the options that describe the puzzle.
fn pose(sandbox: &Sandbox, kind: Kind, side: usize, length: usize, random: &mut Random) -> String {
    let cells = side * side;
    let piece = |cell: usize| match kind {
        _ if cell == cells - 1 => "0".to_owned(),
        Kind::Wall if cell == side + 1 => "=".to_owned(),
        Kind::Blanks if cell == cells - 2 => "0".to_owned(),
        Kind::Colours => (1 + 3 * cell / cells).to_string(),
        _ => (cell + 1).to_string(),
    };
    let (mut sources, mut back) = (Vec::from_iter(0..cells), Vec::new());
    let mut blank = cells - 1;
    while back.len() < length {
        let next =
            blank.wrapping_add_signed([-1, 1, -(side as isize), side as isize][random.below(4)]);
        let is_beside =
            next < cells && (next / side == blank / side || next % side == blank % side);
        let is_back = back.last().is_some_and(|&(from, _)| from == next) && random.below(20) > 0;
        if is_beside && !is_back && !["0", "="].contains(&piece(sources[next]).as_str()) {
            sources.swap(blank, next);
            back.push((std::mem::replace(&mut blank, next), next));
        }
    }
    let write = |name: &str, piece: &dyn Fn(usize) -> String| {
        let word = |cell: usize| piece(cell) + if cell % side == side - 1 { "\n" } else { " " };
        fs::write(sandbox.path(name), String::from_iter((0..cells).map(word))).unwrap();
    };
    let is_free = |cell| kind == Kind::Partial && (side..cells - 2 * side).contains(&cell);
    write("goal", &|cell| if is_free(cell) { "?".to_owned() } else { piece(cell) });
    write("board", &|cell| piece(sources[cell]));
    let moves = back.iter().rev().map(|(from, to)| format!("{}-{} ", from + 1, to + 1));
    fs::write(sandbox.path("moves.txt"), String::from_iter(moves)).unwrap();
    match kind {
        Kind::Ordinary => format!("--size {side}x{side}"),
        Kind::Heavy => format!("--size {side}x{side} --metric heavy"),
        Kind::Multi => format!("--size {side}x{side} --metric multi"),
        _ => "--goal goal".to_owned(),
    }
}

struct Ended {
    code: i32,
    out: String,
    err: String,
    /// Without the program's own code.
    peak_mib: u64,
}

/// Runs a `command` in an address space of so many MB. It must end by itself, and not by a panic.
fn run(sandbox: &Sandbox, command: &str, space_mb: u64) -> Ended {
    let args = Vec::from_iter(command.split_whitespace());
    let [out, err] = ["out", "err"].map(|name| File::create(sandbox.path(name)).unwrap());
    let mut limited = sandbox.limited(&format!("-v {}", space_mb * 1000), &args);
    let (mut child, mut peak_kib) = (limited.stdout(out).stderr(err).spawn().unwrap(), 0);
    // The figure that `wait` could give would include this test's own memory.
    let status = loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = |key| status.split_once(key)?.1.split_whitespace().next()?.parse::<u64>().ok();
        let data = kib("VmHWM:").zip(kib("RssFile:")).map(|(all, code)| all.saturating_sub(code));
        peak_kib = peak_kib.max(data.unwrap_or(0));
        match child.try_wait().unwrap() {
            Some(status) => break status,
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    };
    let [out, err] = ["out", "err"].map(|name| fs::read_to_string(sandbox.path(name)).unwrap());
    let code = status.code().filter(|&code| code <= 3);
    let code = code.unwrap_or_else(|| panic!("{command}, in {space_mb} MB: {status}: {err}"));
    Ended { code, out, err, peak_mib: peak_kib >> 10 }
}

/// The same under a memory limit, which it must keep.
fn run_within(sandbox: &Sandbox, command: &str, memory_mib: u64, space_mb: u64) -> Ended {
    let ended = run(sandbox, &format!("{command} --memory-limit {memory_mib}MiB"), space_mb);
    let peak = ended.peak_mib;
    assert!(peak <= memory_mib + SLACK_MIB, "{command} took {peak} MiB of {memory_mib}");
    ended
}

/// Each command runs on a board that is small enough for all of them, or on a larger one.
fn every_command_keeps_its_limits(kind: Kind) {
    let mut random = Random(kind as u64);
    let shapes = [(5, 300), (10, 3000), (60, 40), (60, 30_000), (300, 40), (300, 100_000)];
    let puzzles = shapes.map(|(side, length)| {
        let sandbox = Sandbox::new();
        let options = pose(&sandbox, kind, side, length, &mut random);
        (sandbox, options)
    });
    let methods = METHODS.split_whitespace().map(|method| format!("solve board --method {method}"));
    for command in methods.chain(OTHER_COMMANDS.map(String::from)) {
        let is_drawn = ["--picture", "--tree", "--trace"].iter().any(|it| command.contains(it));
        let (sandbox, options) = &puzzles[random.below(if is_drawn { 2 } else { puzzles.len() })];
        let (memory, space) = ([6, 10, 16, 30][random.below(4)], [50, 100, 400][random.below(3)]);
        let command = format!("{command} {options}");
        let ended = match command.starts_with("verify") {
            true => run(sandbox, &command, space),
            false => run_within(sandbox, &format!("{command} --time-limit 100ms"), memory, space),
        };
        let refusals =
            ["needs an ordinary puzzle", "does not take walls", "out of reach", "more than"];
        let is_refused = refusals.iter().any(|words| ended.err.contains(words));
        assert!([0, 3].contains(&ended.code) || is_refused, "{command}: {}", ended.err);
    }
}

macro_rules! for_each_kind {
    ($($name:ident: $kind:ident),*) => {$(
        #[test]
        fn $name() {
            every_command_keeps_its_limits(Kind::$kind);
        }
    )*};
}

for_each_kind! {
    on_ordinary_boards: Ordinary,
    with_a_wall: Wall,
    with_several_blanks: Blanks,
    with_identical_tiles: Colours,
    with_a_partial_goal: Partial,
    with_tile_costs: Heavy,
    in_the_multi_tile_metric: Multi
}

#[test]
fn a_huge_board_near_its_goal_is_solved_in_little_memory_and_stopped_in_less() {
    let sandbox = Sandbox::new();
    pose(&sandbox, Kind::Wall, 1000, 40, &mut Random(1));
    let solved = run_within(&sandbox, "solve board --json", 100, 500);
    let answer: serde_json::Value = serde_json::from_str(&solved.out).unwrap();
    assert!(answer["length"].as_u64().is_some_and(|length| length <= 40), "{answer}");
    for command in ["solve board --json", "analyse board --json"] {
        let stopped = run(&sandbox, &format!("{command} --memory-limit 40MiB"), 500);
        assert_eq!(stopped.code, 3);
        assert!(stopped.out.contains(r#""code":"memory-limit""#), "{}", stopped.out);
    }
    let shortened = run(&sandbox, "shorten board moves.txt --memory-limit 40MiB", 500);
    assert_eq!((shortened.code, shortened.out.trim().len()), (0, 40));
}

#[test]
fn a_huge_board_is_verified_in_little_address_space_and_refused_in_less() {
    let sandbox = Sandbox::new();
    let options = pose(&sandbox, Kind::Blanks, 1000, 40, &mut Random(1));
    let command = format!("verify board moves.txt {options}");
    // Over 20 MB of each address space go to the unoptimised program's own code.
    assert_eq!(run(&sandbox, &command, 132).out, "solved in 40 moves\n");
    // A board that cannot even be read is invalid, as it is for `solve`.
    let scramble = "scramble --size 1000x1000 --goal rows";
    for (command, space, code) in [(&*command, 108, 3), (&*command, 76, 2), (scramble, 76, 3)] {
        let refused = run(&sandbox, command, space);
        assert!(refused.code == code && refused.err.contains("ulimit -v"), "{}", refused.err);
    }
}

#[test]
fn huge_boards_are_compared_within_the_memory_limit() {
    let sandbox = Sandbox::new();
    let options = pose(&sandbox, Kind::Wall, 1000, 40, &mut Random(1));
    let methods = "constructive,astar,greedy";
    let command = format!("compare board board {options} --method {methods} --time-limit 1s");
    // In so large an address space each thread has an arena of its own.
    assert_eq!(run_within(&sandbox, &command, 100, 4000).code, 0);
}

#[test]
fn a_scramble_that_does_not_fit_is_stopped_before_it_is_set_up() {
    for options in ["", "--metric multi", "--goal rows"] {
        let command = format!("scramble --size 1000x1000 --distance 50 {options}");
        assert_eq!(run_within(&Sandbox::new(), &command, 16, 500).code, 3);
    }
}

#[test]
fn a_million_moves_are_shortened_in_little_address_space() {
    for (kind, side) in [(Kind::Ordinary, 4), (Kind::Ordinary, 30), (Kind::Blanks, 30)] {
        let sandbox = Sandbox::new();
        let options = pose(&sandbox, kind, side, 1_000_000, &mut Random(1));
        let command = format!("shorten board moves.txt {options} --time-limit 1s --json");
        let answer: serde_json::Value =
            serde_json::from_str(&run(&sandbox, &command, 50).out).unwrap();
        assert!(answer["length"].as_u64().is_some_and(|length| length < 1_000_000));
    }
}

#[test]
fn a_tree_is_recorded_as_far_as_the_memory_allows() {
    let sandbox = Sandbox::new();
    pose(&sandbox, Kind::Ordinary, 10, 3000, &mut Random(1));
    let command = "solve board --method annealing --seed 1 --tree tree.jsonl";
    let ended = run_within(&sandbox, command, 8, 50);
    let recorded = fs::read_to_string(sandbox.path("tree.jsonl")).unwrap().lines().count();
    let note = format!("holds the first {recorded} of 1000001 nodes");
    assert!(recorded > 10_000 && ended.err.contains(&note), "{}", ended.err);
}
