//! The textbook searches. Each algorithm has a short file, and `astar.rs` is the one to read first.
//!
//! | File | Job |
//! |---|---|
//! | `domain` | The interface of a state space, which is all that an algorithm knows of a puzzle |
//! | `recipe`, `explore` | The choice of an algorithm and its options; running the one that was chosen |
//! | `space` | Generates successors, counts them, checks the limits, and records the search if asked |
//! | `tree`, `node`, `state_table` | The stored nodes, and duplicate detection among them |
//! | `queue` | The open list |
//! | `budget` | Keeps all of those within the memory limit |
//! | `sliding` | The domains of an ordinary puzzle, of a variant and of rigid pieces. Nothing else here knows of tiles. |

mod annealing;
mod astar;
mod batched;
mod bfs;
mod bidirectional;
mod budget;
mod domain;
mod explore;
mod greedy;
mod hill_climbing;
mod ida;
mod node;
mod queue;
mod recipe;
mod sliding;
mod space;
mod state_table;
#[cfg(test)]
mod tests;
mod tree;
mod weight;

pub(crate) use budget::MemoryBudget;
pub use recipe::{GoalTest, Ties};
pub(crate) use recipe::{Recipe, Strategy};
pub(crate) use sliding::{layer, solve, solve_blocks, solve_variant};
pub(crate) use state_table::StateTable;
pub(crate) use weight::Weight;
