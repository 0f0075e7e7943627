//! What the machine gives a method, and what the caller allows it: time, threads and memory.
//!
//! Nothing outside this module reads a clock, starts a thread or maps memory. Each of the three
//! has a fallback here for a platform without it.

mod allowance;
pub(crate) mod arch;
pub(crate) mod atomic_file;
mod clock;
mod counts;
mod found;
mod history;
mod incumbent;
mod lazy;
pub(crate) mod memory;
mod observer;
mod pages;
mod progress;
mod search_tree;
mod setup;
mod threads;
pub(crate) mod work;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use clock::Stopwatch;
use counts::Counts;
pub(crate) use found::Found;
pub use found::Limit;
pub(crate) use incumbent::{Incumbent, Objective};
pub(crate) use lazy::{Lazy, OnceBox};
pub use observer::{Event, Expansion, Generation, Observer};
pub(crate) use pages::{Pages, SharedWords};
pub use search_tree::SearchTree;
pub(crate) use search_tree::{Origin, TreeNode};
pub(crate) use threads::{all_cores, lock, on_threads};

use crate::runtime::arch::InstructionSet;

/// Unless the caller gives a memory limit, the tables for one shape and goal take no more.
pub(crate) const TABLE_MEMORY: u64 = 2_000_000_000;

/// The limits and counters of the work on one board. Threads share it by reference.
///
/// A *part* of a run is a copy with tighter limits, for one stage of the work.
pub(crate) struct Run<'a> {
    pub observer: &'a dyn Observer,
    started: Stopwatch,
    /// Counted from the start of the whole run.
    pub time_limit: Option<Duration>,
    /// The multiple of a method's default work that the caller asked for.
    pub effort: Option<f64>,
    pub node_limit: u64,
    /// The bytes that the method may hold at once, the tables that it uses included.
    pub memory: u64,
    /// What set `memory`, if the caller did not: `ulimit -v`.
    pub memory_source: Option<&'static str>,
    /// The most bytes that the tables for one shape and goal may take.
    pub table_memory: u64,
    /// How many boards of the batch came before, and how many more it is expected to bring.
    pub boards_before: usize,
    pub boards_to_come: usize,
    /// All the threads that the caller allows. See also [`Run::threads`].
    pub cores: usize,
    /// In a batch, how many boards are being solved at this moment.
    pub boards_at_once: Option<&'a AtomicUsize>,
    /// In a batch, the index of the first board that has no answer yet.
    pub oldest_board: Option<&'a AtomicUsize>,
    /// The vector instructions to use. Without any, all code is plain.
    pub vectors: Option<InstructionSet>,
    /// See [`Run::with_replays`].
    replays: u64,
    /// Whether to keep progress and improvements from the observer.
    is_quiet: bool,
    /// What each move costs, where the method counts moves and the observer is told costs.
    move_cost: Option<u64>,
    /// A run shares its counters with all the parts that are made of it.
    pub counts: Arc<Counts>,
}

impl<'a> Run<'a> {
    /// A run that starts now and has no limit on time or nodes.
    pub fn new(observer: &'a dyn Observer, memory: u64, cores: usize) -> Self {
        Self {
            observer,
            started: Stopwatch::start(),
            time_limit: None,
            effort: None,
            node_limit: u64::MAX,
            memory,
            memory_source: None,
            table_memory: TABLE_MEMORY,
            boards_before: 0,
            boards_to_come: 0,
            cores,
            boards_at_once: None,
            oldest_board: None,
            vectors: InstructionSet::detect(),
            replays: 1,
            is_quiet: false,
            move_cost: None,
            counts: Arc::default(),
        }
    }

    /// For a message: "the memory limit of 13 MiB (set by ulimit -v)".
    pub fn memory_limit_text(&self) -> String {
        let source = self.memory_source.map(|it| format!(" (set by {it})")).unwrap_or_default();
        format!("the memory limit of {}{source}", memory::bytes_text(self.memory))
    }

    /// A part of this run, with its limits. What the part counts is counted here.
    fn part(&self) -> Run<'_> {
        Run { counts: self.counts.clone(), ..*self }
    }

    /// A part that ends `margin` sooner.
    pub fn sooner(&self, margin: Duration) -> Run<'_> {
        Run { time_limit: self.time_limit.map(|limit| limit.saturating_sub(margin)), ..self.part() }
    }

    /// A part that gets this share of the time that is there to spend.
    pub fn share(&self, share: f64) -> Run<'_> {
        self.sooner(self.time_to_spend().unwrap_or_default().mul_f64(1.0 - share))
    }

    /// A part that ends after so many more nodes at the latest.
    pub fn with_nodes(&self, nodes: u64) -> Run<'_> {
        let limit = self.counts.generated.load(Relaxed).saturating_add(nodes);
        Run { node_limit: self.node_limit.min(limit), ..self.part() }
    }

    /// A part whose progress and improvements the observer is not told.
    pub fn quiet(&self) -> Run<'_> {
        Run { is_quiet: true, ..self.part() }
    }

    /// A part whose method counts moves, each of which has this `cost`.
    pub fn with_move_cost(&self, cost: Option<u64>) -> Run<'_> {
        Run { move_cost: cost, ..self.part() }
    }

    /// The threads that this board may use now: its share, in a batch.
    pub fn threads(&self) -> usize {
        let boards = self.boards_at_once.map_or(1, |count| count.load(Relaxed));
        (self.cores / boards.max(1)).max(1)
    }

    /// Fails once the run must end. It reads the clock, so call it about once a millisecond.
    pub fn check(&self) -> Result<(), Limit> {
        if self.observer.cancelled() {
            Err(Limit::Cancelled)
        } else if self.nodes_left() == 0 {
            Err(Limit::Nodes)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Waits a moment for another thread or process. Fails once the run must end.
    pub fn wait(&self) -> Result<(), Limit> {
        self.check().map(|()| clock::doze())
    }

    /// Whether neither time nor nodes can end it.
    pub fn is_unlimited(&self) -> bool {
        self.time_limit.is_none() && self.node_limit == u64::MAX
    }

    pub fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.counts.generated.load(Relaxed))
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.time_limit
            .map(|limit| limit.saturating_sub(self.time_without(&self.counts.batch_nanos)))
    }

    /// The time that a method should fit its work to. With an effort there is none: the work is
    /// counted, and the time limit only cuts it short.
    pub fn time_to_spend(&self) -> Option<Duration> {
        self.effort.map_or_else(|| self.time_left(), |_| None)
    }

    /// Adds to the node counts. Count locally, and add now and then.
    pub fn count(&self, generated: u64, expanded: u64) {
        self.counts.generated.fetch_add(generated, Relaxed);
        self.counts.expanded.fetch_add(expanded, Relaxed);
    }

    /// Records that `states` boards were held at once, the deepest at a cost of `depth` from the start.
    pub fn held(&self, states: u64, depth: u64) {
        self.counts.most_held.fetch_max(states, Relaxed);
        self.counts.depth.fetch_max(depth, Relaxed);
    }

    /// The time so far, without building or loading tables.
    pub fn search_time(&self) -> Duration {
        self.time_without(&self.counts.table_nanos)
    }

    fn time_without(&self, nanos: &AtomicU64) -> Duration {
        self.started.elapsed().saturating_sub(Duration::from_nanos(nanos.load(Relaxed)))
    }

    /// Runs `work`, and keeps its time out of the reported search time.
    pub fn preparing<T>(&self, work: impl FnOnce() -> T) -> T {
        timed(&self.counts.table_nanos, work)
    }

    /// A part that has the time limits of the batch's other boards too.
    pub fn with_batch_time(&self) -> Run<'_> {
        let boards = self.boards_before.saturating_add(self.boards_to_come).saturating_add(1);
        let times = |limit: Duration| limit.saturating_mul(boards.try_into().unwrap_or(u32::MAX));
        let time_limit = self.time_limit.map(times);
        Run { time_limit, boards_before: 0, boards_to_come: 0, ..self.part() }
    }

    /// Runs `work` that serves all the boards of a batch, and charges its time to them, not to
    /// this board. A board that is alone pays for itself.
    pub fn for_the_batch<T>(&self, work: impl FnOnce(&Run) -> T) -> T {
        match self.boards_before.max(self.boards_to_come) {
            0 => work(self),
            _ => timed(&self.counts.batch_nanos, || work(&self.with_batch_time())),
        }
    }
}

/// Runs `work`, and adds its time to `nanos`.
fn timed<T>(nanos: &AtomicU64, work: impl FnOnce() -> T) -> T {
    let (started, result) = (Stopwatch::start(), work());
    nanos.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
    result
}
