//! The textbook searches. Each algorithm has a short file; `astar.rs` is the one to read first.
//!
//! They search any `domain`, and share the rest: `space` takes steps and counts them, `tree` keeps
//! the nodes and finds repeated states through `seen`, `queue` orders them, and `budget` keeps all
//! of it within the memory limit. `strategy` starts the one that was chosen, and `sketch` records it.
//! `batched` is A* for an estimate that takes many states at once.
//!
//! Only `sliding` knows of tiles: it makes a domain of an ordinary puzzle, and one of a variant.

mod annealing;
mod astar;
mod batched;
mod bfs;
mod bidirectional;
mod budget;
mod domain;
mod greedy;
mod hill_climbing;
mod ida;
mod node;
mod queue;
mod sketch;
mod sliding;
mod space;
mod state_table;
mod strategy;
#[cfg(test)]
mod tests;
mod tree;
mod weight;

pub(crate) use budget::MemoryBudget;
pub(crate) use sliding::{layer, solve, solve_variant};
pub(crate) use state_table::StateTable;
pub use strategy::{GoalTest, Ties};
pub(crate) use strategy::{Recipe, Strategy};
pub(crate) use weight::Weight;
