//! One iteration of the multi-tile IDA*, for one last axis, on all threads if it is large.
//!
//! The tree is split into *parts* by the first moves of a path, and threads take the parts in
//! order. A solution cancels only the parts after its own, so the first solution in that order is
//! found whatever the number of threads.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::last_axis::{LastAxis, MirrorView};
use super::walk::ChunkedDfs;
use crate::Limit;
use crate::runtime::{Run, lock, on_threads};

/// A part has at least this many nodes. Smaller ones would leave the search's chunks half empty.
const NODES_OF_A_PART: u64 = 1 << 16;
const MOST_PARTS: u64 = 1 << 14;

const NODES_BETWEEN_CHECKS: u64 = 1 << 13;
const NODES_BETWEEN_REPORTS: u64 = 1 << 21;

pub(super) struct ParallelIteration<'a> {
    pub last_axis: &'a LastAxis,
    pub views: &'a [MirrorView],
    /// The cost of the solutions that are looked for.
    pub bound: usize,
    pub expected_nodes: u64,
    /// This is given the nodes searched since the last call, and says whether to stop for stronger
    /// tables.
    pub is_upgrade_due: &'a (dyn Fn(u64) -> bool + Sync),
    pub run: &'a Run<'a>,
}

/// Why an iteration ended before it was complete.
pub(super) enum Interruption {
    Limit(Limit),
    Upgrade,
}

/// What the threads of an iteration share.
#[derive(Default)]
struct PartQueue {
    next_part: AtomicUsize,
    is_interrupted: AtomicBool,
    /// The first solution so far, with the number of its part.
    solution: Mutex<Option<(usize, Vec<u8>)>>,
}

impl ParallelIteration<'_> {
    /// A path that solves the puzzle, if one was found. Unless the search was interrupted, it is
    /// the first.
    pub fn search(&self) -> (Option<Vec<u8>>, Option<Interruption>) {
        let (choices, pool) = (self.choices(), PartQueue::default());
        let interruption = match self.run.threads().min(choices.iter().product()) {
            1 => self.work(&choices, &pool),
            threads => {
                on_threads(threads, || self.work(&choices, &pool)).into_iter().flatten().next()
            }
        };
        (lock(&pool.solution).take().map(|(_, path)| path), interruption)
    }

    /// For each of the first moves, by which the parts differ, the number of lines that it can go
    /// to.
    fn choices(&self) -> Vec<usize> {
        let mut parts = (self.expected_nodes / NODES_OF_A_PART).min(MOST_PARTS) as usize;
        let open = (1..self.bound).rev().map(|left| self.last_axis.crossings(left % 2).0 - 1);
        let is_wanted = |&open: &usize| {
            parts /= open;
            parts > 0
        };
        if self.expected_nodes < NODES_OF_A_PART {
            Vec::new()
        } else {
            open.take_while(is_wanted).collect()
        }
    }

    fn work(&self, choices: &[usize], pool: &PartQueue) -> Option<Interruption> {
        let (mut walk, parts) = (
            ChunkedDfs::new(self.last_axis, self.views, self.expected_nodes),
            choices.iter().product(),
        );
        let mut counter = NodeCounter {
            iteration: self,
            pool,
            parts,
            nodes: [0; 2],
            unreported: 0,
            interruption: None,
        };
        loop {
            let part = pool.next_part.fetch_add(1, Relaxed);
            if part >= parts || pool.is_over_for(part) {
                break;
            }
            let mut watch = |generated, expanded| counter.add(part, generated, expanded);
            if let Break(Some(path)) =
                walk.search(self.bound - 1, &prefix(part, choices), &mut watch)
            {
                let mut first = lock(&pool.solution);
                *first = first.take().into_iter().chain([(part, path)]).min();
            }
        }
        counter.flush();
        counter.interruption
    }
}

/// The first moves of `part`, which are its digits in the mixed radix of `choices`.
fn prefix(mut part: usize, choices: &[usize]) -> Vec<u8> {
    let mut digits = vec![0; choices.len()];
    for (digit, choices) in digits.iter_mut().zip(choices).rev() {
        (*digit, part) = ((part % choices) as u8, part / choices);
    }
    digits
}

impl PartQueue {
    fn is_over_for(&self, part: usize) -> bool {
        self.is_interrupted.load(Relaxed)
            || lock(&self.solution).as_ref().is_some_and(|it| it.0 < part)
    }
}

/// Counts one thread's nodes, and now and then looks at the limits and the other threads.
struct NodeCounter<'a> {
    iteration: &'a ParallelIteration<'a>,
    pool: &'a PartQueue,
    parts: usize,
    /// The nodes generated and expanded since they were last added to the run's counts.
    nodes: [u64; 2],
    unreported: u64,
    interruption: Option<Interruption>,
}

impl NodeCounter<'_> {
    fn add(&mut self, part: usize, generated: u64, expanded: u64) -> ControlFlow<()> {
        let run = self.iteration.run;
        self.nodes = [self.nodes[0] + generated, self.nodes[1] + expanded];
        if self.nodes[0] < NODES_BETWEEN_CHECKS {
            return Continue(());
        }
        let is_due = self.flush();
        self.interruption =
            run.check().err().map(Interruption::Limit).or(is_due.then_some(Interruption::Upgrade));
        if self.interruption.is_some() {
            self.pool.is_interrupted.store(true, Relaxed);
        }
        if self.unreported >= NODES_BETWEEN_REPORTS {
            // Each cost has an iteration for either last axis, and the two are of about the same
            // size.
            let axes_done = f64::from(u8::from(self.iteration.last_axis.is_transposed));
            run.advanced(Some((axes_done + part as f64 / self.parts as f64) / 2.0));
            self.unreported = 0;
        }
        if self.pool.is_over_for(part) { Break(()) } else { Continue(()) }
    }

    /// Adds the nodes to the run's counts, and returns whether stronger tables are due.
    fn flush(&mut self) -> bool {
        let [generated, expanded] = std::mem::take(&mut self.nodes);
        self.iteration.run.count(generated, expanded);
        self.unreported += generated;
        (self.iteration.is_upgrade_due)(generated)
    }
}
