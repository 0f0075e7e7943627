//! The tiers of one shape and goal, and which of their tables are in memory.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex};

use super::additive::estimator::Estimator;
use super::additive::open_cells::Floor;
use super::additive::pattern::PatternTable;
use super::additive::tier::Tier;
use super::bundle::Bundle;
use super::store::Store;
use super::upgrade::{Ladder, Rung};
use crate::runtime::work::price;
use crate::runtime::{Run, lock};

#[derive(Debug)]
pub(crate) struct Family {
    pub(super) floor: Floor,
    pub(super) tiers: Vec<Tier>,
    pub ladder: Ladder,
    /// The strongest tier in memory.
    pub(super) current: Mutex<Option<(usize, Arc<Estimator>)>>,
    /// Tables that aim that tier at starts, and the nodes of the searches that went without one.
    pub(super) paving_tables: Mutex<Vec<Arc<PatternTable>>>,
    pub(super) unaided_nodes: AtomicU64,
    /// The tier of the `pattern` heuristic, once it has been asked for.
    pub(super) fixed: Mutex<Option<Arc<Estimator>>>,
}

impl Family {
    pub(super) fn new(floor: Floor, blank_home: usize, store: Option<&Store>) -> Self {
        let tiers = Tier::all(floor, blank_home);
        let rung = |tier: &Tier| {
            let Bundle { bytes, peak, build_cost, load_cost, .. } = tier.tables;
            let is_cached = tier.is_stored() && store.is_some_and(|store| store.has(&tier.tables));
            Rung { bytes, peak, build_cost, load_cost, is_cached }
        };
        Self {
            floor,
            ladder: Ladder::new(tiers.iter().map(rung).collect(), price::PROOF_NODE),
            current: Mutex::new(None),
            paving_tables: Mutex::default(),
            unaided_nodes: 0.into(),
            fixed: Mutex::new(None),
            tiers,
        }
    }

    pub(super) fn bytes_held(&self) -> u64 {
        let paving: usize =
            lock(&self.paving_tables).iter().map(|table| table.bits.bytes().len()).sum();
        lock(&self.current).as_ref().map_or(0, |(_, estimator)| estimator.bytes()) + paving as u64
    }

    /// The tier in memory, unless it is more than this run may use.
    pub(super) fn usable(&self, run: &Run) -> Option<(usize, Arc<Estimator>)> {
        lock(&self.current).clone().filter(|it| self.tiers[it.0].tables.bytes <= run.table_memory)
    }

    pub(super) fn replace_current(&self, tier: Option<(usize, Arc<Estimator>)>) {
        lock(&self.paving_tables).clear();
        *lock(&self.current) = tier;
    }
}
