//! A sliding-tile puzzle solver for any size and any goal.
//!
//! ```
//! use tilewise::{Board, Options, Solver};
//!
//! let board: Board = "1 2 3/0 4 6/7 5 8".parse()?;
//! let report = Solver::new().solve(&board, &Options::default())?;
//! let solution = report.solution().expect("this board is solvable");
//! assert_eq!(solution.moves().to_string(), "rdr");
//! assert!(solution.is_optimal());
//! # Ok::<(), tilewise::Error>(())
//! ```
//!
//! Start at [`Solver`]. [`Options`] choose the goal, the method and the limits, and an
//! [`Observer`] watches or cancels a run. The library never prints, exits or reads environment
//! variables.

#![warn(missing_docs)]

// Each group uses only the groups above it.
mod arch;
mod board;
mod error;
mod run;

mod heuristic;
mod notation;
pub mod picture;
mod tables;

pub mod genetic;
mod large;
mod proof;
mod search;

mod solver;

pub use board::{Board, Goal, Move, Moves, Scrambler, Size, Unsolvable};
pub use error::Error;
pub use heuristic::exports::*;
pub use notation::exports::*;
pub use run::{Event, Expansion, Generation, Limit, Observer};
pub use solver::{Method, Options, Outcome, Report, Solution, Solver, Subtrees};
pub use tables::{StoredTable, TablePlan};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
