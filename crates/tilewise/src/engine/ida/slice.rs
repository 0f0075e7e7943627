//! The unit of work in parallel IDA*: how a subtree is named, and what a *slice*, a search of one
//! that may be paused, hands back.
//!
//! *Tables* are pattern databases. Paths are ordered *alphabetically* by the letters of their
//! moves: D, L, R, U. A *root* is a board that the search starts from.

use crate::Move;

/// Moves from the start. A path names the *subtree* of all the paths that begin with it, whatever
/// the tables, so threads, checkpoints and other machines can pass subtrees around.
pub(crate) type MovePath = Vec<Move>;

/// What came of some work on a subtree.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Slice {
    pub solution: Option<MovePath>,
    /// The subtrees that cover what is left. The alphabetically first solution is wanted, so those
    /// that come after this one are left out.
    pub open: Vec<MovePath>,
    /// If there were several roots, these are the numbers of those that lead to a solution.
    pub solved_roots: Vec<usize>,
    pub generated: u64,
    pub expanded: u64,
}
