//! The tiers of one shape and goal, and when to move up.
//!
//! A first answer must not wait for big tables, and a long job must not go without them. So a
//! search starts with what builds in milliseconds, and a stronger tier is built once the search so
//! far, with what the batch is expected to bring, has taken about as long as building it would.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::estimator::Estimator;
use super::floor::Floor;
use super::pattern::PatternTable;
use super::store::Store;
use super::tier::Tier;
use crate::run::{Run, TABLE_MEMORY, lock};
use crate::work::{Work, price};

/// A tier in the cache is loaded this many times sooner than its cost would say. Loading is quick,
/// and whoever has such tables has hard boards.
const EAGERNESS: u64 = 64;

/// While another process holds the lock, a tier is put off this many times, each for a quarter of
/// its cost in search. Then it is built without the lock.
const MOST_DELAYS: u32 = 8;

#[derive(Debug)]
pub(crate) struct Family {
    pub(super) floor: Floor,
    pub(super) tiers: Vec<Tier>,
    /// Whether the cache had all the files of each tier, when the family was first met.
    cached: Vec<bool>,
    /// The strongest tier in memory.
    pub(super) current: Mutex<Option<(usize, Arc<Estimator>)>>,
    /// Tables that aim that tier at starts, and the nodes of the searches that went without one.
    pub(super) paving_tables: Mutex<Vec<Arc<PatternTable>>>,
    pub(super) unaided_nodes: AtomicU64,
    /// The tier of the `pattern` heuristic, once it has been asked for.
    pub(super) fixed: Mutex<Option<Arc<Estimator>>>,
    /// The weakest tier for which the system has refused memory. It is not tried again.
    pub(super) ceiling: AtomicUsize,
    /// For each tier: how often it was put off, and until how many nodes.
    delays: Mutex<Vec<(u32, u64)>>,
    nodes: AtomicU64,
    boards: AtomicU64,
}

/// What a search should do about its tables.
pub(super) enum Advice {
    Get {
        number: usize,
        is_cached: bool,
    },
    /// Keep the current tier for this many more nodes. A stronger one would have been due, had it
    /// not needed `too_large` a number of bytes.
    Keep {
        estimator: Arc<Estimator>,
        nodes: u64,
        too_large: Option<u64>,
    },
    NothingFits,
}

impl Family {
    pub(super) fn new(floor: Floor, blank_home: usize, store: Option<&Store>) -> Self {
        let tiers = Tier::all(floor, blank_home);
        let is_cached =
            |tier: &Tier| tier.is_stored() && store.is_some_and(|store| store.has(&tier.tables));
        let cached = tiers.iter().map(is_cached).collect();
        Self {
            floor,
            cached,
            current: Mutex::new(None),
            paving_tables: Mutex::default(),
            unaided_nodes: 0.into(),
            fixed: Mutex::new(None),
            ceiling: tiers.len().into(),
            delays: Mutex::new(vec![(0, 0); tiers.len()]),
            nodes: 0.into(),
            boards: 0.into(),
            tiers,
        }
    }

    pub(super) fn bytes_held(&self) -> u64 {
        let paving: usize =
            lock(&self.paving_tables).iter().map(|table| table.bits.bytes().len()).sum();
        lock(&self.current).as_ref().map_or(0, |(_, estimator)| estimator.bytes()) + paving as u64
    }

    pub(super) fn replace_current(&self, tier: Option<(usize, Arc<Estimator>)>) {
        lock(&self.paving_tables).clear();
        *lock(&self.current) = tier;
    }

    /// Counts search that stronger tables would have shortened.
    pub fn searched(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn met_a_board(&self) {
        self.boards.fetch_add(1, Relaxed);
    }

    /// Does without a tier for a while, unless it has been put off often enough or is the first.
    pub(super) fn put_off(&self, number: usize) -> bool {
        let (times, until) = &mut lock(&self.delays)[number];
        *times += 1;
        let may_wait = number > 0 && *times <= MOST_DELAYS;
        if may_wait {
            *until = self.nodes.load(Relaxed)
                + self.tiers[number].tables.build_cost / 4 / price::PROOF_NODE;
        }
        may_wait
    }

    /// The search that the tables are for has `coming` nodes ahead, and no more than `most_nodes`.
    pub(super) fn advise(&self, (coming, most_nodes): (u64, u64), run: &Run) -> Advice {
        let current = lock(&self.current).clone();
        let current =
            current.filter(|&(tier, _)| self.tiers[tier].tables.bytes <= run.table_memory);
        let (nodes, boards) = (self.nodes.load(Relaxed), self.boards.load(Relaxed));
        // A few boards say little about the rest, so the forecast reaches only so far past them.
        let forecast = (run.boards_to_come as u64).min(8 * boards) * (nodes / boards.max(1));
        let work = (nodes + forecast).saturating_add(coming);
        let (mut wait, mut too_large) = (u64::MAX, None);
        let stronger = current.as_ref().map_or(0, |(tier, _)| tier + 1)..self.ceiling.load(Relaxed);
        for number in stronger.rev() {
            let tier = &self.tiers[number];
            let is_cached = self.cached[number];
            let (cost, eagerness, memory, time) = match is_cached {
                true => (
                    tier.tables.load_cost,
                    EAGERNESS,
                    tier.tables.bytes,
                    run.with_batch_time().time_to_spend(),
                ),
                false => (tier.tables.build_cost, 2, tier.tables.peak, run.time_to_spend()),
            };
            let (in_time, cost) =
                (time.is_none_or(|left| cost < Work::in_time(left / 2)), cost / price::PROOF_NODE);
            let until_due = match number {
                0 => 0,
                _ if !in_time || cost > most_nodes => continue,
                _ => (cost / eagerness)
                    .saturating_sub(work)
                    .max(lock(&self.delays)[number].1.saturating_sub(nodes)),
            };
            match (tier.tables.bytes <= run.table_memory && memory <= run.memory, until_due) {
                (true, 0) => return Advice::Get { number, is_cached },
                (true, _) => wait = wait.min(until_due),
                (false, 0) if tier.tables.bytes <= run.table_memory.max(TABLE_MEMORY) => {
                    too_large = Some(memory)
                }
                (false, _) => {}
            }
        }
        match current {
            Some((_, estimator)) => Advice::Keep { estimator, nodes: wait, too_large },
            None => Advice::NothingFits,
        }
    }
}
