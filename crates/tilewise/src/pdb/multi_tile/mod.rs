//! Pattern databases for the multi-tile metric, by domain abstraction (Hernádvölgyi and Holte, 2000).
//!
//! One move pushes several tiles for the price of one, so the databases of disjoint patterns do not
//! add up. Each table therefore holds all the tiles, but tells only their *colours* apart, and the
//! heuristic is the maximum over the tables.
//!
//! An entry is for a *station*: the set of boards that differ only by a push along the blank's row,
//! or only by one along its column. A move leads from a row's station to a column's, or back.

mod abstraction;
mod build;
mod edges;
mod graph;
mod table;
mod tier;
mod word;

use std::sync::Arc;

pub(crate) use table::{AbstractionTable, Reading};
pub(crate) use tier::MultiTileTier;
pub(crate) use word::Word;

use super::Tables;
use super::provider::Family;
use crate::Size;

/// Whether boards of this size have such tables.
pub(crate) fn serves(size: Size) -> bool {
    !size.is_line() && size.cells() <= 16
}

impl Tables {
    /// The multi-tile tiers for a goal whose size is [served](serves).
    pub fn multi_tile_family(&self, size: Size, blank_home: usize) -> Arc<Family<MultiTileTier>> {
        self.family_of((size.into(), blank_home), || MultiTileTier::all(size, blank_home))
    }
}
