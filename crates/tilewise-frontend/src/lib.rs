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
use tilewise::{Code, Failure, Solver, Task};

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

/// The boards of a homework by their numbers, and what the caller has made of each fault. Where there
/// are faults and no sound board, there are no boards.
///
/// A student counts a mistyped board, and each item where the input `is_list`, but no heading or other
/// text between the boards.
pub fn set_boards<E>(
    read: impl IntoIterator<Item = Result<Task, (Failure, E)>>,
    is_list: bool,
) -> (Option<Vec<Result<Task, Failure>>>, Vec<E>) {
    let (mut tasks, mut faults) = (Vec::new(), Vec::new());
    for board in read {
        match board {
            Ok(task) => tasks.push(Ok(task)),
            Err((failure, fault)) => {
                faults.push(fault);
                tasks.extend((is_list || failure.code != Code::NoBoard).then_some(Err(failure)));
            }
        }
    }
    ((faults.is_empty() || tasks.iter().any(Result::is_ok)).then_some(tasks), faults)
}
