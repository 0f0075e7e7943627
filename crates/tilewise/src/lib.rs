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
mod arch;
mod atomic_file;
mod board;
mod choice;
mod error;
mod failure;
mod message;
mod run;
mod search_tree;
mod work;

mod problem;

mod notation;
pub mod picture;
mod tables;

mod heuristic;

mod multi;
mod proof;
mod search;

mod large;

pub mod genetic;

mod variant;

mod analysis;

mod solver;

pub use analysis::Count;
pub use board::{Arrangement, Piece, Pieces, Slide, Slides};
pub use board::{Board, Goal, Move, MoveOrder, Moves, Scrambler, Size, Unsolvable};
pub use error::Error;
use failure::{Code, Failure};
pub use heuristic::Heuristic;
use message::{Message, setting};
pub use notation::{Entry, Notation, Reader, Reading, Verdict};
pub use problem::Metric;
pub use run::{Event, Expansion, Generation, Limit, Observer};
pub use search::{GoalTest, Ties};
pub use search_tree::SearchTree;
pub use solver::{Analysis, Coach, Mistake, Questions};
pub use solver::{Method, Options, Outcome, Report, Solution, Solver};

/// For the command line and the packages, which require this exact version. It is no part of
/// the library's interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::failure::{Code, Failure};
    /// For the programs that fit the beams' scores.
    pub mod score {
        pub use crate::large::mend::{lesson::Lesson, tangle};
        pub use crate::large::score::{Scorer, Trips, Weights, features, play, weights};
    }

    pub use crate::message::{Message, Setting, setting};
    pub use crate::notation::{Arrival, from_pipe, one_line};
    pub use crate::notation::{
        Hints, Pair, goes_with, is_blank, ordinary, paired, verdict_message,
    };
    pub use crate::notation::{goal_of_name, notation_for, piece_name, written, written_slide};
    pub use crate::notation::{
        read_count, read_goal, read_next, read_pieces, read_single, read_slides,
    };
    pub use crate::proof::MOST_CELLS_ALWAYS_PROVEN;
    pub use crate::search_tree::{MOST_DRAWN, MOST_NODES, MOST_TREE_CELLS};
    pub use crate::solver::scramble_starts;
    pub use crate::solver::{Checkpoint, SavedProof, answer_of_text, answer_text};
    pub use crate::solver::{Field, failure_of, with_analysis_fields, with_fields};
    pub use crate::solver::{IterationPiece, forget_proofs, search_subtrees};
    pub use crate::solver::{Label, analyse, analyse_tasks, label_tasks, written_mistakes};
    pub use crate::solver::{Task, check, no_scramble, only_for, solve, solve_task, solve_tasks};
    pub use crate::solver::{check_ordinary, is_solvable, verify, why_unsolvable};
    pub use crate::solver::{clear_tables, plan_tables, stored_tables, verify_tables};
    pub use crate::solver::{coach, groups, plan_of, play, resume, shorten, solver_on};
    pub use crate::tables::{Shelf, StoredTable};
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryPage;
