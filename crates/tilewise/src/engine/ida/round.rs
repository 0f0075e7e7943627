//! Searches the open subtrees of an IDA* iteration on several threads, for a bounded number of
//! nodes, with dynamic load balancing. No subtree is lost, whenever the round ends.
//!
//! Each thread takes the alphabetically first open subtree, searches it for a while, which is a
//! *slice*, and puts back what is left as smaller subtrees. So the threads stay close to the order
//! of a single search, and an early solution wastes little. A thread with nothing to take asks the
//! others to end their slices now, so none idles however uneven the tree is.
//!
//! A subtree is *open* until it has been searched. It is named by the moves that lead to it, and
//! subtrees are ordered *alphabetically* by the letters of those moves: D, L, R, U.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::iteration::Iteration;
use super::slice::{MovePath, Slice};
use super::subtree_search::SubtreeSearch;
use crate::Limit;
use crate::runtime::{Run, Stopwatch, lock, on_threads};

/// The most nodes in a slice. It is large, because the subtrees that a slice puts back include a
/// few thousand nodes that it has searched already.
const SLICE: u64 = 1 << 21;

/// A slice has at least this many nodes, since a shorter one has too little to share.
const LEAST_SLICE: u64 = 1 << 12;

/// A round on several threads ends after this time. Checkpoints and progress reports wait for its
/// end, and with more threads than cores it would take long to spend all its nodes.
const LONGEST_SHARED_ROUND: Duration = Duration::from_secs(1);

const NODES_BETWEEN_CHECKS: u64 = 1 << 14;

pub(super) struct Round<'a> {
    pub subtree_search: SubtreeSearch<'a>,
    pub run: &'a Run<'a>,
    pub threads: usize,
    pub nodes: u64,
}

struct SubtreeQueue<'a> {
    state: Mutex<QueueState<'a>>,
    changed: Condvar,
    has_idle_thread: AtomicBool,
    over: AtomicBool,
}

struct QueueState<'a> {
    iteration: &'a mut Iteration,
    nodes_left: u64,
    searching: usize,
    waiting: usize,
}

impl Round<'_> {
    /// Ends when the nodes are spent, nothing is open, a solution turns up or a limit is reached.
    /// All that is left to do is then in `iteration`.
    pub fn search(&self, iteration: &mut Iteration) -> Result<(), Limit> {
        let (bound, started) = (iteration.bound, Stopwatch::start());
        let state =
            Mutex::new(QueueState { iteration, nodes_left: self.nodes, searching: 0, waiting: 0 });
        let (changed, has_idle_thread, over) = Default::default();
        let queue = SubtreeQueue { state, changed, has_idle_thread, over };
        let work = || {
            let (stopped, next_check) = (Cell::new(Ok(())), Cell::new(NODES_BETWEEN_CHECKS));
            while let Some((path, most)) = queue.take(self.threads) {
                let pause = |nodes: u64| {
                    if nodes >= next_check.get() {
                        next_check.set(nodes + NODES_BETWEEN_CHECKS);
                        stopped.set(self.run.check());
                        if self.threads > 1 && started.elapsed() > LONGEST_SHARED_ROUND {
                            queue.over.store(true, Relaxed);
                        }
                    }
                    let wanted = nodes >= LEAST_SLICE && queue.has_idle_thread.load(Relaxed);
                    nodes >= most || wanted || queue.over.load(Relaxed) || stopped.get().is_err()
                };
                let slice = self.subtree_search.search(&path, bound, self.run.vectors, &pause);
                next_check.set(next_check.get().saturating_sub(slice.generated + 256));
                if next_check.get() == 0 {
                    pause(0);
                }
                self.run.count(slice.generated, slice.expanded);
                queue.put_back(slice, stopped.get().is_err());
            }
            stopped.get()
        };
        on_threads(self.threads, work).into_iter().collect()
    }
}

impl SubtreeQueue<'_> {
    /// Waits for a subtree, and returns it with the most nodes to spend on it, which leaves the
    /// other `threads` their shares of the round's. `None` once the round is over.
    fn take(&self, threads: usize) -> Option<(MovePath, u64)> {
        let mut state = lock(&self.state);
        while !self.over.load(Relaxed) {
            if let Some(path) = state.iteration.open.pop_first() {
                state.searching += 1;
                self.has_idle_thread.store(state.waiting > state.iteration.open.len(), Relaxed);
                let share = state.nodes_left / threads.max(1) as u64;
                return Some((path, share.clamp(LEAST_SLICE, SLICE)));
            }
            if state.searching == 0 {
                break;
            }
            self.has_idle_thread.store(true, Relaxed);
            state.waiting += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        None
    }

    fn put_back(&self, slice: Slice, stopped: bool) {
        let mut state = lock(&self.state);
        state.searching -= 1;
        state.nodes_left = state.nodes_left.saturating_sub(slice.generated);
        if stopped || state.nodes_left == 0 || slice.solution.is_some() {
            self.over.store(true, Relaxed);
        }
        state.iteration.absorb(slice);
        if state.waiting > 0 {
            self.changed.notify_all();
        }
    }
}
