//! The program as a user runs it. The tests share one binary, since each takes seconds to build.

#[path = "../program/mod.rs"]
mod program;

mod answers;
mod blocks;
mod checkpoints;
mod compare_stream;
mod course;
mod doubts;
#[allow(dead_code)]
#[path = "../../../tilewise/tests/scan/drawing.rs"]
mod drawing;
mod figures;
mod genetic;
mod input;
mod names;
mod picture;
mod puzzles;
mod scan;
mod serve;
mod shared_genetic;
mod shared_heuristics;
mod shared_input;
mod shared_puzzles;
mod shared_shortest;
mod solve;
mod studies;
mod surprises;
mod tables;
mod textbook;
mod work;
mod written;
