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
//! Start at [`Solver`]. Its calls take a [`Board`], an [`Arrangement`] with walls, identical tiles or
//! several blanks, or a [`Task`] that brings its own goal. [`Options`] choose the goal, the method and the
//! limits, and an [`Observer`] watches or cancels a run. The library never prints, exits or reads
//! environment variables.
//!
//! Unoptimised, the solver is tens of times slower. So put `opt-level = 3` under
//! `[profile.dev.package.tilewise]` in your `Cargo.toml`.

#![warn(missing_docs)]

// ARCHITECTURE.md gives the order of these layers.
mod api;
mod engine;
mod heuristic;
mod io;
mod model;
mod pdb;
mod portfolio;
mod runtime;

pub use api::{
    Analysis, Coach, Count, Distance, Hints, Mistake, Play, Questions, compare, grade, steps,
};
pub use api::{Counterexample, HeuristicCheck};
pub use api::{Method, Options, Outcome, Report, Solution, Solver};
pub use engine::genetic;
pub use engine::textbook::{GoalTest, Ties};
pub use heuristic::Heuristic;
pub use io::notation::{Arrival, Entry, Notation, Pair, ReadOptions, Reader, Reading, Verdict};
#[cfg(feature = "picture")]
pub use io::picture;
#[cfg(feature = "scan")]
pub use io::scan;
pub use model::board::{Arrangement, Piece, Pieces, Slide, Slides, Task, content};
pub use model::board::{Board, Goal, Move, MoveOrder, Moves, Scrambler, Size, Unsolvable};
pub use model::error::Error;
pub use model::failure::{Code, Failure};
use model::message::setting;
pub use model::message::{Message, Setting};
pub use model::problem::Metric;
pub use pdb::{StoredTable, TablePlan, TableStorage};
pub use runtime::{Event, Expansion, Generation, Limit, Observer, SearchTree};

/// For the command line and the packages, which require this exact version. It is no part of
/// the library's interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    // For the programs that fit the scores of the beam and of the repair.
    pub use crate::engine::beam::fitted::play;
    pub use crate::engine::repair::score::{FEATURES as REPAIR_FEATURES, RepairScore};
    pub use crate::engine::repair::training::TrainingSample;
    pub use crate::heuristic::fitted::weights::{
        decode as decode_weights, encode as encode_weights,
    };
    pub use crate::heuristic::fitted::{BoardFrame, FeatureSet, ScoredBoard, Scorer, Weights};
    // For Python's batches and its proofs on a cluster.
    pub use crate::api::{Checkpoint, SavedProof, check_ordinary};
    pub use crate::api::{IterationPiece, forget_proofs, search_subtrees};
    // For Python's arrays of distances and estimates.
    pub use crate::api::{Label, estimate_tasks, label_tasks};
    // For the page's colours, and for exact costs in WebAssembly.
    pub use crate::api::{groups, wide_lower_bound};
    // For the command line's `--trace`.
    pub use crate::io::search_tree::Trace;
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
