//! Boards and moves as text, through the public interface.

mod blocks;
mod combinations;
mod doubts;
mod forms;
mod hints;
mod limits;
mod moves;
mod pairs;
mod pieces;
mod round_trip;
mod streaming;
mod unsolvable;

use proptest::test_runner::{Config, RngSeed};
use tilewise::{Entry, Reader};

/// So many cases of a property test, the same ones in every run.
fn seeded(cases: u32, seed: u64) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// An entry as its board, as `board > goal`, or as `line N: cause`.
fn describe(entry: Entry) -> String {
    match entry.board {
        Ok(board) => {
            entry.goal.iter().fold(board.to_string(), |text, goal| format!("{text} > {goal}"))
        }
        Err(cause) => format!("line {}: {cause}", entry.error_line),
    }
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    Reader::new(text.as_ref()).map(describe).collect()
}

/// Each expectation is a whole entry, or the start of an error.
fn expect(reader: impl Fn(&[u8]) -> Reader<&[u8]>, cases: &[(&str, &[&str])]) {
    let mut wrong = Vec::new();
    for (text, expected) in cases {
        let found: Vec<_> = reader(text.as_bytes()).map(describe).collect();
        let agrees = |(found, &expected): (&String, &&str)| {
            found == expected || expected.starts_with("line") && found.starts_with(expected)
        };
        if found.len() != expected.len() || !found.iter().zip(*expected).all(agrees) {
            wrong.push(format!("{text:?}\n  gave {found:?}\n  not  {expected:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
