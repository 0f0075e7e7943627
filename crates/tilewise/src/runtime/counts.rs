//! What is counted during the work on one board.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::history::History;
use super::search_tree::SearchTree;

#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub generated: AtomicU64,
    pub expanded: AtomicU64,
    pub most_held: AtomicU64,
    pub depth: AtomicU64,
    pub generations: AtomicU64,
    pub history: Mutex<History>,
    pub tree: Mutex<Option<SearchTree>>,
    /// The highest lower bound that the observer has been told.
    pub(super) lower_bound: AtomicU64,
    /// The least cost of a solution that the observer has been told.
    pub(super) best: Mutex<Option<u64>>,
    /// Time spent building or loading tables, which is not search time.
    pub(super) table_nanos: AtomicU64,
    /// Time spent on behalf of the whole batch, which does not count against the time limit.
    pub(super) batch_nanos: AtomicU64,
}
