//! The tiers of one shape and goal, and which of them is in memory.

use std::sync::{Arc, Mutex};

use super::table::AbstractionTable;
use super::tier::MultiTileTier;
use crate::Size;
use crate::pdb::{Tables, TierCost, UpgradePolicy};
use crate::runtime::work::price;
use crate::runtime::{Run, lock};

/// A tier's number, and its tables for each ending.
pub(super) type Loaded = (usize, [Vec<Arc<AbstractionTable>>; 2]);

#[derive(Debug)]
pub(crate) struct Family {
    pub size: Size,
    pub tiers: Vec<MultiTileTier>,
    pub policy: UpgradePolicy,
    /// The strongest tier in memory.
    pub current: Mutex<Option<Arc<Loaded>>>,
}

impl Family {
    pub fn new(size: Size, tiers: Vec<MultiTileTier>, tables: &Tables) -> Self {
        let rung = |tier: &MultiTileTier| {
            let &MultiTileTier { bytes, peak, build_cost, load_cost, .. } = tier;
            let is_cached =
                tier.is_stored() && tier.abstractions.iter().all(|it| tables.has(it.key()));
            TierCost { bytes, peak, build_cost, load_cost, is_cached }
        };
        let policy = UpgradePolicy::new(tiers.iter().map(rung).collect(), price::MULTI_NODE);
        Self { size, tiers, policy, current: Mutex::new(None) }
    }

    /// The tier in memory, unless it is more than this run may use.
    pub fn current(&self, run: &Run) -> Option<Arc<Loaded>> {
        lock(&self.current).clone().filter(|it| self.tiers[it.0].bytes <= run.table_memory)
    }
}
