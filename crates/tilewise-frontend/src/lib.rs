//! What the front ends must agree on: the table of options, the values and names of files that users
//! give, answers and progress as named fields and as JSON, and the requests of the page and of the
//! JavaScript package. It also finds the cache folder, since the library reads no environment.
//!
//! The front ends require this exact version, so anything here may change in any release.

pub mod fields;
pub mod json;
pub mod lists;
pub mod options;
mod progress;
pub mod requests;
pub mod scan;
mod target;
mod units;

use std::path::PathBuf;

use etcetera::BaseStrategy;
use tilewise::{Code, Failure, Solver};

pub use progress::Progress;
pub use target::Target;
pub use units::{bytes, distances, duration};

/// The folder for tables, unless the user has no home.
pub fn cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("TILEWISE_CACHE").filter(|folder| !folder.is_empty());
    let native = || etcetera::base_strategy::choose_native_strategy().ok();
    named.map(PathBuf::from).or_else(|| Some(native()?.cache_dir().join("tilewise")))
}

/// A solver that stores its tables in that folder.
pub fn solver() -> Solver {
    cache_folder().map_or_else(Solver::new, Solver::with_cache)
}

/// Why a comparison has no rows.
pub const NO_BOARD: &str = "there is no solvable board to compare the methods on";

/// Whether what was read from a text of homework takes a board's number. A student counts a mistyped
/// board, and no heading or other text between the boards.
pub fn is_numbered<T>(read: &Result<T, Failure>) -> bool {
    !read.as_ref().is_err_and(|failure| failure.code == Code::NoBoard)
}
