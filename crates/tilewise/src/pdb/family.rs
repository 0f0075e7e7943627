//! The tiers of one shape and goal, and which of their tables are in memory.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use super::additive::heuristic::AdditiveHeuristic;
use super::additive::pattern::PatternTable;
use super::additive::tier::AdditiveTier;
use super::bundle::TableSet;
use super::open_cells::OpenCells;
use super::store::Store;
use super::upgrade::{TierCost, UpgradePolicy};
use crate::runtime::work::price;
use crate::runtime::{Run, lock};

#[derive(Debug)]
pub(crate) struct Family {
    pub(super) open_cells: OpenCells,
    pub(super) tiers: Vec<AdditiveTier>,
    pub policy: UpgradePolicy,
    /// The strongest tier in memory.
    pub(super) current: Mutex<Option<(usize, Arc<AdditiveHeuristic>)>>,
    /// Tables that aim that tier at starts, and the nodes of the searches that went without one.
    pub(super) backward_tables: Mutex<Vec<Arc<PatternTable>>>,
    pub(super) unaided_nodes: AtomicU64,
    /// The tier of the `pattern` heuristic, once it has been asked for.
    pub(super) fixed: Mutex<Option<Arc<AdditiveHeuristic>>>,
}

impl Family {
    pub(super) fn new(open_cells: OpenCells, blank_home: usize, store: Option<&Store>) -> Self {
        let tiers = AdditiveTier::all(open_cells, blank_home);
        let rung = |tier: &AdditiveTier| {
            let TableSet { bytes, peak, build_cost, load_cost, .. } = tier.tables;
            let is_cached = tier.is_stored() && store.is_some_and(|store| store.has(&tier.tables));
            TierCost { bytes, peak, build_cost, load_cost, is_cached }
        };
        Self {
            open_cells,
            policy: UpgradePolicy::new(tiers.iter().map(rung).collect(), price::PROOF_NODE),
            current: Mutex::new(None),
            backward_tables: Mutex::default(),
            unaided_nodes: 0.into(),
            fixed: Mutex::new(None),
            tiers,
        }
    }

    pub(super) fn bytes_held(&self) -> u64 {
        let backward: usize =
            lock(&self.backward_tables).iter().map(|table| table.bits.bytes().len()).sum();
        lock(&self.current).as_ref().map_or(0, |(_, estimator)| estimator.bytes()) + backward as u64
    }

    /// The tier in memory, unless it is more than this run may use.
    pub(super) fn usable(&self, run: &Run) -> Option<(usize, Arc<AdditiveHeuristic>)> {
        lock(&self.current).clone().filter(|it| self.tiers[it.0].tables.bytes <= run.table_memory)
    }

    pub(super) fn replace_current(&self, tier: Option<(usize, Arc<AdditiveHeuristic>)>) {
        lock(&self.backward_tables).clear();
        *lock(&self.current) = tier;
    }
}
