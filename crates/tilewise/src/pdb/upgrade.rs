//! When to move up from one tier of tables to a stronger one.
//!
//! A first answer must not wait for big tables, and a long job must not go without them. So a
//! search starts with what builds in milliseconds, and a stronger tier is built once the search so
//! far, with what the batch is expected to bring, has taken about as long as building it would.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::runtime::work::Work;
use crate::runtime::{Run, TABLE_MEMORY, lock};

/// A tier in the cache is loaded this many times sooner than its cost would say. Loading is quick,
/// and whoever has such tables has hard boards.
const EAGERNESS: u64 = 64;

/// While another process holds the lock, a tier is put off this many times, each for a quarter of
/// its cost in search. Then it is built without the lock.
const MOST_DELAYS: u32 = 8;

/// What one tier takes.
#[derive(Debug)]
pub(crate) struct TierCost {
    /// In memory: once it is there, and the most while it is built.
    pub bytes: u64,
    pub peak: u64,
    pub build_cost: Work,
    pub load_cost: Work,
    /// Whether the cache had all its files, when the ladder was made.
    pub is_cached: bool,
}

/// The tiers of one shape and goal, the weakest first, and the search that they have served.
#[derive(Debug)]
pub(crate) struct UpgradePolicy {
    rungs: Vec<TierCost>,
    node_price: Work,
    /// The weakest tier for which the system has refused memory. It is not tried again.
    ceiling: AtomicUsize,
    /// For each tier: how often it was put off, and until how many nodes.
    delays: Mutex<Vec<(u32, u64)>>,
    nodes: AtomicU64,
    boards: AtomicU64,
}

/// What a search should do about its tables.
pub(crate) enum Advice {
    Get {
        number: usize,
        is_cached: bool,
    },
    /// Keep the current tier for this many more nodes. A stronger one would have been due, had it
    /// not needed `too_large` a number of bytes.
    Keep {
        nodes: u64,
        too_large: Option<u64>,
    },
}

impl UpgradePolicy {
    pub fn new(rungs: Vec<TierCost>, node_price: Work) -> Self {
        let (ceiling, delays) = (rungs.len().into(), Mutex::new(vec![(0, 0); rungs.len()]));
        Self { rungs, node_price, ceiling, delays, nodes: 0.into(), boards: 0.into() }
    }

    /// Counts search that stronger tables would have shortened. Returns all such nodes so far.
    pub fn searched(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn met_a_board(&self) {
        self.boards.fetch_add(1, Relaxed);
    }

    /// Does without this tier and all above it, for which the system has no memory.
    pub fn give_up(&self, number: usize) {
        self.ceiling.store(number, Relaxed);
    }

    /// Does without a tier for a while, unless it has been put off often enough or is the first.
    pub(super) fn put_off(&self, number: usize) -> bool {
        let (times, until) = &mut lock(&self.delays)[number];
        *times += 1;
        let may_wait = number > 0 && *times <= MOST_DELAYS;
        if may_wait {
            *until = self.nodes.load(Relaxed) + self.rungs[number].build_cost / 4 / self.node_price;
        }
        may_wait
    }

    /// For a search that has the `current` tier, `coming` nodes ahead, and no more than `most_nodes`.
    pub fn advise(
        &self,
        current: Option<usize>,
        (coming, most_nodes): (u64, u64),
        run: &Run,
    ) -> Advice {
        let (nodes, boards) = (self.nodes.load(Relaxed), self.boards.load(Relaxed));
        // A few boards say little about the rest, so the forecast reaches only so far past them.
        let forecast = (run.boards_to_come as u64).min(8 * boards) * (nodes / boards.max(1));
        let work = (nodes + forecast).saturating_add(coming);
        let (mut wait, mut too_large) = (u64::MAX, None);
        for number in (current.map_or(0, |tier| tier + 1)..self.ceiling.load(Relaxed)).rev() {
            let &TierCost { bytes, peak, build_cost, load_cost, is_cached } = &self.rungs[number];
            let (cost, eagerness, memory, time) = match is_cached {
                true => (load_cost, EAGERNESS, bytes, run.with_batch_time().time_to_spend()),
                false => (build_cost, 2, peak, run.time_to_spend()),
            };
            let (in_time, cost) =
                (time.is_none_or(|left| cost < Work::in_time(left / 2)), cost / self.node_price);
            let until_due = match number {
                0 => 0,
                _ if !in_time || cost > most_nodes => continue,
                _ => (cost / eagerness)
                    .saturating_sub(work)
                    .max(lock(&self.delays)[number].1.saturating_sub(nodes)),
            };
            match (bytes <= run.table_memory && memory <= run.memory, until_due) {
                (true, 0) => return Advice::Get { number, is_cached },
                (true, _) => wait = wait.min(until_due),
                (false, 0) if bytes <= run.table_memory.max(TABLE_MEMORY) => {
                    too_large = Some(memory)
                }
                (false, _) => {}
            }
        }
        Advice::Keep { nodes: wait, too_large }
    }
}
