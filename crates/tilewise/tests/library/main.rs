//! The library as a program uses it. The tests share one binary, since each takes seconds to build.

#![cfg(not(target_family = "wasm"))]

mod answers;
mod coach;
mod course;
mod progress;
mod stored_checkpoints;
mod variants;
