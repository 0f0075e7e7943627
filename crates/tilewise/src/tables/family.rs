//! The tiers of one shape and goal, and when to move up.
//!
//! A first answer must not wait for big tables, and a long job must not go without them. So a
//! search starts with what builds in milliseconds, and a stronger tier is built once the search so
//! far, with what the batch is expected to bring, has taken about as long as building it would.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::estimator::Estimator;
use super::store::{Key, Store};
use super::tier::Tier;
use crate::Size;
use crate::run::{Run, lock};

/// What costs are reckoned in: the nodes that one thread searches in a second.
pub(crate) const NODES_A_SECOND: f64 = 40e6;

/// A tier in the cache is loaded this many times sooner than its cost would say. Loading is quick,
/// and whoever has such tables has hard boards.
const EAGERNESS: u64 = 64;

#[derive(Debug)]
pub(crate) struct Family {
    pub(super) size: Size,
    pub(super) tiers: Vec<Tier>,
    /// Whether the cache had all the files of each tier, when the family was first met.
    cached: Vec<bool>,
    /// The strongest tier in memory.
    pub(super) current: Mutex<Option<(usize, Arc<Estimator>)>>,
    /// The tier of the `pattern` heuristic, once it has been asked for.
    pub(super) fixed: Mutex<Option<Arc<Estimator>>>,
    /// The weakest tier for which the system has refused memory. It is not tried again.
    pub(super) ceiling: AtomicUsize,
    nodes: AtomicU64,
    boards: AtomicU64,
}

/// What a search should do about its tables.
pub(super) enum Advice {
    Get(usize),
    /// Keep the current tier for this many more nodes.
    Keep(Arc<Estimator>, u64),
    NothingFits,
}

impl Family {
    pub(super) fn new(size: Size, blank_home: usize, store: Option<&Store>) -> Self {
        let tiers = Tier::all(size, blank_home);
        let is_cached = |tier: &Tier| {
            // A missing automaton is built again in a fraction of the tables' time.
            let mut keys = tier.patterns.iter().map(|&pattern| Key::Pattern(pattern));
            tier.is_stored() && store.is_some_and(|store| keys.all(|key| store.path(key).exists()))
        };
        let cached = tiers.iter().map(is_cached).collect();
        Self {
            size,
            cached,
            current: Mutex::new(None),
            fixed: Mutex::new(None),
            ceiling: tiers.len().into(),
            nodes: 0.into(),
            boards: 0.into(),
            tiers,
        }
    }

    pub(super) fn bytes_held(&self) -> u64 {
        lock(&self.current).as_ref().map_or(0, |(_, estimator)| estimator.bytes())
    }

    /// Counts search that stronger tables would have shortened.
    pub fn searched(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn met_a_board(&self) {
        self.boards.fetch_add(1, Relaxed);
    }

    /// `most_nodes` bounds the search that the tables are for.
    pub(super) fn advise(&self, most_nodes: u64, run: &Run) -> Advice {
        let current = lock(&self.current).clone();
        let current = current.filter(|&(tier, _)| self.tiers[tier].bytes <= run.table_memory);
        let (nodes, boards) = (self.nodes.load(Relaxed), self.boards.load(Relaxed));
        // A few boards say little about the rest, so the forecast reaches only so far past them.
        let forecast = (run.boards_to_come as u64).min(8 * boards) * (nodes / boards.max(1));
        let work = nodes + forecast;
        let mut wait = u64::MAX;
        let stronger = current.as_ref().map_or(0, |(tier, _)| tier + 1)..self.ceiling.load(Relaxed);
        for number in stronger.rev() {
            let tier = &self.tiers[number];
            let (cost, due, memory) = match self.cached[number] {
                true => (tier.load_cost, tier.load_cost / EAGERNESS, tier.bytes),
                false => (tier.build_cost, tier.build_cost / 2, tier.peak),
            };
            let in_time = run
                .time_left()
                .is_none_or(|left| cost as f64 / NODES_A_SECOND < left.as_secs_f64() / 2.0);
            let fits = tier.bytes <= run.table_memory && memory <= run.memory;
            if fits && (number == 0 || in_time && cost <= most_nodes) {
                if number == 0 || due <= work {
                    return Advice::Get(number);
                }
                wait = wait.min(due - work);
            }
        }
        current.map_or(Advice::NothingFits, |(_, estimator)| Advice::Keep(estimator, wait))
    }
}
