//! Decides when a search moves up from one tier of pattern databases to a stronger one.
//!
//! A first answer must not wait for big tables, and a long job must not go without them. This is the
//! ski-rental problem. A search starts with tables that build in milliseconds, and a stronger tier
//! is built once the search so far, with what the batch is expected to bring, has taken half as long
//! as building it would.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::Limit;
use crate::runtime::work::{Work, budget};
use crate::runtime::{Run, TABLE_MEMORY, lock};

/// A tier in the cache is loaded this many times sooner than its cost would say. Loading is quick,
/// and whoever has such tables has hard boards.
const EAGERNESS: u64 = 64;

/// While another process holds the lock, a tier is put off this many times, each for a quarter of
/// its cost in search. Then it is built without the lock.
const MOST_DELAYS: u32 = 8;

/// The memory and the work that a set of tables takes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TierCost {
    /// The bytes that the tables take in memory.
    pub bytes: u64,
    /// The most bytes that are in use while they are built.
    pub peak: u64,
    pub build_cost: Work,
    pub load_cost: Work,
}

impl TierCost {
    /// Whether the tables take long enough to build to be worth files in the cache.
    pub fn is_stored(self) -> bool {
        self.build_cost > budget::UNSTORED_TABLES
    }

    /// The work and the memory that getting the tables takes. `None` if that work would use up more
    /// than half of the time that is left.
    pub fn to_get(self, is_cached: bool, run: &Run) -> Option<(Work, u64)> {
        let (work, memory, time) = match is_cached {
            true => (self.load_cost, self.bytes, run.with_batch_time().time_to_spend()),
            false => (self.build_cost, self.peak, run.time_to_spend()),
        };
        time.is_none_or(|left| work < Work::in_time(left / 2)).then_some((work, memory))
    }
}

/// Counts the search that a family of tiers has served, and weighs it against their costs.
#[derive(Debug)]
pub(crate) struct UpgradePolicy {
    /// For each tier: its cost, and whether the cache had all its files when this was made.
    tiers: Vec<(TierCost, bool)>,
    node_price: Work,
    /// The weakest tier for which the system has refused memory. It is not tried again.
    ceiling: AtomicUsize,
    /// For each tier: how often it was put off, and the count of nodes until which it is.
    delays: Mutex<Vec<(u32, u64)>>,
    nodes: AtomicU64,
    boards: AtomicU64,
    /// The nodes of the searches that went without backward databases since some were last loaded.
    pub unaided_nodes: AtomicU64,
}

/// What a search should do about its tables.
pub(super) enum Advice {
    /// Change to this tier now.
    Get { number: usize, is_cached: bool },
    /// Keep the current tier for this many more nodes. If a stronger one is due but does not fit,
    /// `too_large` is the memory that it needs.
    Keep { nodes: u64, too_large: Option<u64> },
}

impl UpgradePolicy {
    pub(super) fn new(tiers: Vec<(TierCost, bool)>, node_price: Work) -> Self {
        let (ceiling, delays) = (tiers.len().into(), Mutex::new(vec![(0, 0); tiers.len()]));
        let (nodes, boards, unaided_nodes) = Default::default();
        Self { tiers, node_price, ceiling, delays, nodes, boards, unaided_nodes }
    }

    /// Counts nodes that stronger tables would have saved in part. Returns the total so far.
    pub fn searched(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn count_a_board(&self) {
        self.boards.fetch_add(1, Relaxed);
    }

    /// Does without this tier and all above it, because the system has no memory for it. It fails
    /// for the first tier, which is small, and worth asking for again.
    pub(super) fn give_up(&self, number: usize) -> Result<(), Limit> {
        (number > 0).then(|| self.ceiling.store(number, Relaxed)).ok_or(Limit::Memory)
    }

    /// Does without a tier for a while. Returns false if it is the first, or has been put off too often.
    pub(super) fn put_off(&self, number: usize) -> bool {
        let (times, until) = &mut lock(&self.delays)[number];
        *times += 1;
        let may_wait = number > 0 && *times <= MOST_DELAYS;
        if may_wait {
            *until = self.searched(0) + self.tiers[number].0.build_cost / 4 / self.node_price;
        }
        may_wait
    }

    /// Advises a search that has the `current` tier, and between `coming` and `most_nodes` to go.
    pub(super) fn advise(
        &self,
        current: Option<usize>,
        (coming, most_nodes): (u64, u64),
        boards_to_come: u64,
        run: &Run,
    ) -> Advice {
        let (nodes, boards) = (self.nodes.load(Relaxed), self.boards.load(Relaxed));
        // A few boards say little about the rest, so the forecast reaches only so far past them.
        let forecast = boards_to_come.min(8 * boards) * (nodes / boards.max(1));
        let work = (nodes + forecast).saturating_add(coming);
        let (mut wait, mut too_large) = (u64::MAX, None);
        for number in (current.map_or(0, |tier| tier + 1)..self.ceiling.load(Relaxed)).rev() {
            let (tier, is_cached) = self.tiers[number];
            let (until_due, memory) = match tier.to_get(is_cached, run) {
                // A search cannot start without the first tier.
                _ if number == 0 => (0, if is_cached { tier.bytes } else { tier.peak }),
                Some((cost, memory)) if cost / self.node_price <= most_nodes => {
                    let due = cost / self.node_price / if is_cached { EAGERNESS } else { 2 };
                    let delay = lock(&self.delays)[number].1.saturating_sub(nodes);
                    (due.saturating_sub(work).max(delay), memory)
                }
                _ => continue,
            };
            match (tier.bytes <= run.table_memory && memory <= run.memory, until_due) {
                (true, 0) => return Advice::Get { number, is_cached },
                (true, _) => wait = wait.min(until_due),
                (false, 0) if tier.bytes <= run.table_memory.max(TABLE_MEMORY) => {
                    too_large = Some(memory)
                }
                (false, _) => {}
            }
        }
        Advice::Keep { nodes: wait, too_large }
    }
}
