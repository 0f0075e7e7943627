//! Pattern databases (Culberson and Schaeffer, 1998), which the manual calls tables.
//!
//! There are three kinds: [`additive`] ones for ordinary and walled puzzles, domain abstractions for
//! the [`multi_tile`] metric, and databases for any other [`variant`]. Beside them stand the
//! [`automaton`] that prunes duplicate move sequences, and an [`exact`] table for the smallest boards.
//!
//! Engines get all of these from one [`provider`], [`Tables`], which decides when a table is worth
//! building, counts its memory, and keeps it in one [`store`] of files.

mod additive;
mod automaton;
mod cache;
mod exact;
pub(crate) mod multi_tile;
mod open_cells;
mod provider;
mod store;
#[cfg(test)]
mod tests;
pub(crate) mod variant;

use std::sync::{Arc, Mutex, Weak};

pub(crate) use additive::{
    AdditiveFamily, AdditiveHeuristic, Cursor, MASK_LANES, MASK_VIEWS, MaskCost, MaskStore,
    MaskedViews, NodeShape, PatternLanes, PatternSlide, Placement, Split, TableEntry, TableReader,
    TableRow, View, ViewLanes,
};
pub(crate) use automaton::{Transition, Transitions};
pub use cache::{StoredTable, TablePlan};
pub(crate) use exact::MAX_EXACT_CELLS;
pub(crate) use open_cells::OpenCells;
pub(crate) use provider::{Loader, Tier, TierCost};
pub(crate) use store::Store;
pub use store::TableStorage;

/// Additive pattern databases are made for boards of at most this many cells.
pub(crate) const MAX_CELLS: usize = 36;

/// A walled board of at most this many cells, walls included, is small. Its tables are so small
/// that a solver keeps them for later boards, as it does those of ordinary boards.
pub(crate) const MOST_SMALL_WALLED: usize = 12;

/// The provider of pattern databases: those that a solver has in memory, and where it stores them.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    shared: Arc<provider::Shared>,
    /// See [`Tables::isolated`].
    is_isolated: bool,
    families: provider::Families,
    in_use: provider::InUse,
    masks: Mutex<Weak<MaskStore>>,
    exact: Mutex<Vec<Arc<exact::ExactTable>>>,
    /// A thread holds this while it loads or builds a tier, because a build takes every core.
    turn: Mutex<()>,
}
