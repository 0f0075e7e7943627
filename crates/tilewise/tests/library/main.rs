//! The library as a program uses it. The tests share one binary, since each takes seconds to build.

#![cfg(not(target_family = "wasm"))]

mod answers;
mod any_puzzle;
mod blocks;
mod coach;
mod course;
mod grading;
mod heuristic_checks;
mod imports;
mod plain_boards;
mod progress;
mod steps;
mod stored_checkpoints;
mod variants;
