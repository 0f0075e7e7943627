//! The search algorithms. None of them chooses another: the crate's `portfolio` module, which
//! decides what to run for a puzzle, does that.

pub(crate) mod bae;
pub(crate) mod beam;
pub(crate) mod blocks;
pub(crate) mod constructive;
pub mod genetic;
pub(crate) mod ida;
pub(crate) mod multi_tile;
pub(crate) mod repair;
pub(crate) mod solvability;
pub(crate) mod textbook;
