//! The tiers of one shape and goal, and which of them is in memory.

use std::sync::{Arc, Mutex};

use super::table::Table;
use super::tier::Tier;
use crate::Size;
use crate::pdb::{Ladder, Rung, Tables};
use crate::runtime::work::price;
use crate::runtime::{Run, lock};

/// A tier's number, and its tables for each ending.
pub(super) type Loaded = (usize, [Vec<Arc<Table>>; 2]);

#[derive(Debug)]
pub(crate) struct Family {
    pub size: Size,
    pub tiers: Vec<Tier>,
    pub ladder: Ladder,
    /// The strongest tier in memory.
    pub current: Mutex<Option<Arc<Loaded>>>,
}

impl Family {
    pub fn new(size: Size, tiers: Vec<Tier>, tables: &Tables) -> Self {
        let rung = |tier: &Tier| {
            let &Tier { bytes, peak, build_cost, load_cost, .. } = tier;
            let is_cached =
                tier.is_stored() && tier.colourings.iter().all(|it| tables.has(it.key()));
            Rung { bytes, peak, build_cost, load_cost, is_cached }
        };
        let ladder = Ladder::new(tiers.iter().map(rung).collect(), price::MULTI_NODE);
        Self { size, tiers, ladder, current: Mutex::new(None) }
    }

    /// The tier in memory, unless it is more than this run may use.
    pub fn current(&self, run: &Run) -> Option<Arc<Loaded>> {
        lock(&self.current).clone().filter(|it| self.tiers[it.0].bytes <= run.table_memory)
    }
}
