//! The tiers of one shape and goal, and when to move up: once the search so far, with what the
//! batch is expected to bring, has taken about half as long as getting the next tier would.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::table::Table;
use super::tier::Tier;
use crate::Size;
use crate::run::{Run, TABLE_MEMORY, lock};
use crate::tables::Tables;
use crate::work::{Work, price};

/// How many times sooner than its cost would say a tier is built, and loaded from the cache.
const EAGERNESS: [u64; 2] = [2, 64];

/// A tier's number, and its tables for each ending.
pub(super) type Loaded = (usize, [Vec<Arc<Table>>; 2]);

#[derive(Debug)]
pub(super) struct Family {
    pub size: Size,
    pub tiers: Vec<Tier>,
    /// Whether the cache had all the files of each tier, when the family was first met.
    pub cached: Vec<bool>,
    /// The strongest tier in memory.
    pub current: Mutex<Option<Arc<Loaded>>>,
    /// The weakest tier for which the system has refused memory. It is not tried again.
    pub ceiling: AtomicUsize,
    /// Of all its searches so far.
    pub nodes: AtomicU64,
    pub boards: AtomicU64,
}

/// What a search should do about its tables.
#[derive(Default)]
pub(super) struct Advice {
    /// The tier to get now.
    pub due: Option<usize>,
    /// Or else, the family's nodes at which to ask again.
    pub until: u64,
    /// The memory that a tier needs which would have been due.
    pub too_large: Option<u64>,
}

impl Family {
    pub fn new(size: Size, tiers: Vec<Tier>, tables: &Tables) -> Self {
        let is_cached = |tier: &Tier| tier.colourings.iter().all(|it| tables.has(it.key()));
        Self {
            size,
            cached: tiers.iter().map(|tier| tier.is_stored() && is_cached(tier)).collect(),
            current: Mutex::new(None),
            ceiling: tiers.len().into(),
            nodes: 0.into(),
            boards: 0.into(),
            tiers,
        }
    }

    /// The tier in memory, unless it is more than this run may use.
    pub fn current(&self, run: &Run) -> Option<Arc<Loaded>> {
        lock(&self.current).clone().filter(|it| self.tiers[it.0].bytes <= run.table_memory)
    }

    /// For a search that has the tier with this number.
    pub fn advise(&self, current: Option<usize>, run: &Run) -> Advice {
        let (nodes, boards) = (self.nodes.load(Relaxed), self.boards.load(Relaxed));
        // A few boards say little about the rest, so the forecast reaches only so far past them.
        let forecast = (run.boards_to_come as u64).min(8 * boards) * (nodes / boards.max(1));
        let mut advice = Advice { until: u64::MAX, ..Advice::default() };
        for number in (current.map_or(0, |it| it + 1)..self.ceiling.load(Relaxed)).rev() {
            let (tier, is_cached) = (&self.tiers[number], self.cached[number]);
            let (cost, memory, time) = match is_cached {
                true => (tier.load_cost, tier.bytes, run.with_batch_time().time_to_spend()),
                false => (tier.build_cost, tier.peak, run.time_to_spend()),
            };
            let in_time = time.is_none_or(|left| cost < Work::in_time(left / 2));
            let due = match (number, cost / price::MULTI_NODE) {
                (0, _) => 0,
                (_, cost) if !in_time || cost > run.nodes_left() => continue,
                (_, cost) => (cost / EAGERNESS[usize::from(is_cached)]).saturating_sub(forecast),
            };
            match (tier.bytes <= run.table_memory && memory <= run.memory, due <= nodes) {
                (true, true) => return Advice { due: Some(number), ..advice },
                (true, false) => advice.until = advice.until.min(due),
                (false, true) if tier.bytes <= run.table_memory.max(TABLE_MEMORY) => {
                    advice.too_large = Some(memory);
                }
                (false, _) => {}
            }
        }
        advice
    }
}
