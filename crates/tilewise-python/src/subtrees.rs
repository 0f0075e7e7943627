//! A worker's piece of a proof on a cluster.

use std::time::Duration;

use pyo3::prelude::*;
use tilewise::Moves;
use tilewise::internal::{self, IterationPiece};

use crate::arrangement::Start;
use crate::exception;
use crate::request::Request;
use crate::watch::Watch;

/// Frees what `search_subtrees` keeps for its next call.
#[pyfunction]
pub fn forget_proofs(py: Python<'_>) {
    internal::forget_proofs(&Watch::new(py).solver);
}

/// A solution of `bound` moves if there is one, the subtrees left open, and the node counts.
/// The `share` is so many seconds, as one of so many workers.
#[pyfunction]
pub fn search_subtrees(
    py: Python<'_>,
    request: &Request,
    board: Start,
    bound: usize,
    subtrees: Vec<String>,
    share: (f64, usize),
    poll: Option<Py<PyAny>>,
) -> PyResult<(Option<String>, Vec<String>, u64, u64)> {
    let (subtrees, (seconds, sharers)) = (paths(&subtrees)?, share);
    let (watch, time) = (Watch::new(py), Duration::try_from_secs_f64(seconds));
    let piece = IterationPiece { bound, subtrees, time: time.unwrap_or_default(), sharers };
    let (board, _) = board.0.into_ordinary(None, "a cluster").map_err(exception)?;
    let found = watch.run(py, poll.as_ref(), || {
        internal::search_subtrees(&watch.solver, &board, &request.options, &piece, &watch)
    });
    let found = watch.finish(py).and(found.map_err(exception))?;
    let open = found.open.iter().map(Moves::to_string).collect();
    Ok((found.solution.as_ref().map(Moves::to_string), open, found.generated, found.expanded))
}

/// The moves that name each subtree.
pub fn paths(subtrees: &[String]) -> PyResult<Vec<Moves>> {
    subtrees.iter().map(|letters| letters.parse().map_err(exception)).collect()
}
