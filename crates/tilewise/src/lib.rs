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
//!
//! Unoptimised, the solver is tens of times slower. So put `opt-level = 3` under
//! `[profile.dev.package.tilewise]` in your `Cargo.toml`.

#![warn(missing_docs)]

// ARCHITECTURE.md gives the layers that these groups stand for.
mod api;
mod engine;
mod heuristic;
mod io;
mod model;
mod pdb;
mod portfolio;
mod runtime;

pub use api::Count;
pub use api::{Analysis, Coach, Mistake, Questions};
pub use api::{Method, Options, Outcome, Report, Solution, Solver};
pub use engine::genetic;
pub use engine::textbook::{GoalTest, Ties};
pub use heuristic::Heuristic;
pub use io::notation::{Arrival, Entry, Notation, Pair, ReadOptions, Reader, Reading, Verdict};
pub use io::picture;
pub use model::board::{Arrangement, Piece, Pieces, Slide, Slides};
pub use model::board::{Board, Goal, Move, MoveOrder, Moves, Scrambler, Size, Unsolvable};
pub use model::error::Error;
pub use model::failure::{Code, Failure};
use model::message::setting;
pub use model::message::{Message, Setting};
pub use model::problem::Metric;
pub use runtime::{Event, Expansion, Generation, Limit, Observer, SearchTree};

/// For the command line and the packages, which require this exact version. It is no part of
/// the library's interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    /// For the programs that fit the beams' scores.
    pub mod score {
        pub use crate::engine::beam::fitted::play;
        pub use crate::engine::repair::score as repair;
        pub use crate::engine::repair::training::TrainingSample;
        pub use crate::heuristic::fitted::{Scorer, Trips, Weights, features, weights};
    }

    pub use crate::api::scramble_starts;
    pub use crate::api::{Checkpoint, SavedProof, answer_of_text, answer_text};
    pub use crate::api::{Field, failure_of, with_analysis_fields, with_fields};
    pub use crate::api::{IterationPiece, forget_proofs, search_subtrees};
    pub use crate::api::{Label, analyse, analyse_tasks, label_tasks, written_mistakes};
    pub use crate::api::{Task, check, no_scramble, only_for, solve, solve_task, solve_tasks};
    pub use crate::api::{check_ordinary, is_solvable, verify, why_unsolvable};
    pub use crate::api::{clear_tables, plan_tables, stored_tables, verify_tables};
    pub use crate::api::{coach, groups, plan_of, play, resume, shorten, solver_on};
    pub use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
    pub use crate::io::search_tree::Trace;
    pub use crate::pdb::{Shelf, StoredTable};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
