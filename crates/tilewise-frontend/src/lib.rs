//! What the front ends share: options, lists and names of files as users give them, the methods to
//! compare, answers as JSON, and the requests of the page and of the JavaScript package.
//!
//! They must agree on these, and the library reads no environment. All require this exact version,
//! so anything here may change in any release.

pub mod compare;
pub mod json;
pub mod lists;
pub mod options;
mod progress;
pub mod requests;
mod target;
mod tree_file;
mod units;

use std::path::PathBuf;

use etcetera::BaseStrategy;
use tilewise::Solver;

pub use progress::Progress;
pub use target::Target;
pub use tree_file::TreeFile;
pub use units::{bytes, duration};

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
