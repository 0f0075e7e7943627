//! What every method shares: limits, node counts, progress and cancellation.

pub(crate) mod memory;
mod observer;
mod threads;

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use observer::{Event, Expansion, Generation, Observer};
pub(crate) use threads::{lock, on_threads};

use crate::Moves;

/// What ended a run early. It displays as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    #[error("the time limit was reached")]
    Time,
    /// The memory limit.
    #[error("the memory limit was reached")]
    Memory,
    /// The method's own budget, such as its number of generations.
    #[error("the method's budget ended without a solution")]
    Work,
    /// The [`Observer`] cancelled the run.
    #[error("the search was interrupted")]
    Cancelled,
}

/// What a method returns. The solver replays the moves and makes a report of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Found {
    /// The best solution, if there is one.
    pub moves: Option<Moves>,
    /// Proven: no solution is shorter. The solver raises it to the Manhattan distance, and to the
    /// parity that every solution has. A solution of this length is reported as shortest.
    pub lower_bound: usize,
    /// The limit that cut the method short, if one did.
    pub limit: Option<Limit>,
    /// More for the user about that limit, as a clause: "the answer would take 3 GiB".
    pub detail: Option<String>,
}

impl Found {
    /// A solution that is proven shortest.
    pub fn shortest(moves: Moves) -> Self {
        Self { lower_bound: moves.len(), moves: Some(moves), ..Self::default() }
    }

    /// No solution, because of `limit`.
    pub fn stopped(limit: Limit, lower_bound: usize) -> Self {
        Self { limit: Some(limit), lower_bound, ..Self::default() }
    }
}

/// The limits and counters of the work on one board. Threads share it by reference.
pub(crate) struct Run<'a> {
    pub observer: &'a dyn Observer,
    pub started: Instant,
    pub deadline: Option<Instant>,
    /// The bytes that the method may hold at once, the tables that it uses included.
    pub memory: u64,
    /// The most bytes that the tables for one shape and goal may take.
    pub table_memory: u64,
    /// How many more boards the batch is expected to bring.
    pub boards_to_come: usize,
    /// All the threads that the caller allows. See also [`Run::threads`].
    pub cores: usize,
    /// In a batch, how many boards are being solved at this moment.
    pub boards_at_once: Option<&'a AtomicUsize>,
    /// Whether vector instructions may be used.
    pub vectors: bool,
    pub counts: Counts,
}

#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub generated: AtomicU64,
    pub expanded: AtomicU64,
    pub most_held: AtomicU64,
    pub depth: AtomicU64,
    pub generations: AtomicU64,
    /// Time spent building or loading tables, which is not search time.
    pub table_nanos: AtomicU64,
}

impl<'a> Run<'a> {
    /// A run that starts now and has no time limit.
    pub fn new(observer: &'a dyn Observer, memory: u64, cores: usize) -> Self {
        Self {
            observer,
            started: Instant::now(),
            deadline: None,
            memory,
            table_memory: 2_000_000_000,
            boards_to_come: 0,
            cores,
            boards_at_once: None,
            vectors: true,
            counts: Counts::default(),
        }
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
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Adds to the node counts. Count locally, and add now and then.
    pub fn count(&self, generated: u64, expanded: u64) {
        self.counts.generated.fetch_add(generated, Relaxed);
        self.counts.expanded.fetch_add(expanded, Relaxed);
    }

    /// Records that `states` boards were held at once, the deepest `depth` moves from the start.
    pub fn held(&self, states: u64, depth: usize) {
        self.counts.most_held.fetch_max(states, Relaxed);
        self.counts.depth.fetch_max(depth as u64, Relaxed);
    }

    /// Tells the observer how far the search has come.
    pub fn progress(&self, lower_bound: usize, done: Option<f64>) {
        let generated = self.counts.generated.load(Relaxed);
        self.observer.event(&Event::Searching { lower_bound, generated, done });
    }

    /// The time so far, without building or loading tables.
    pub fn search_time(&self) -> Duration {
        self.started
            .elapsed()
            .saturating_sub(Duration::from_nanos(self.counts.table_nanos.load(Relaxed)))
    }

    /// Runs `work`, and keeps its time out of the reported search time.
    pub fn preparing<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.counts.table_nanos.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        result
    }
}
