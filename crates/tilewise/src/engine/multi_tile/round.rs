//! One iteration of the multi-tile IDA*, for one last axis, on all threads if it is large.
//!
//! The tree is split into *parts* by the first moves of a path, and threads take the parts in
//! order. A solution cancels only the parts after its own, so the first solution in that order is
//! found whatever the number of threads.
//!
//! In the *multi-tile* metric, pushing any run of tiles along a row or column costs 1. The *last
//! axis* says whether a solution's last push is along a row or a column. A *view* is one pattern
//! database, read for one mirror image of the puzzle.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::last_axis::{LastAxis, MirrorView};
use super::walk::ChunkedDfs;
use crate::Limit;
use crate::runtime::{Run, lock, on_threads};

/// A part has at least this many nodes. The depth-first search expands nodes in batches, which
/// smaller parts would leave half empty.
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
        let (choices, queue) = (self.choices(), PartQueue::default());
        let threads = self.run.threads().min(choices.iter().product());
        let interruptions = on_threads(threads, || self.work(&choices, &queue));
        let path = lock(&queue.solution).take().map(|(_, path)| path);
        (path, interruptions.into_iter().flatten().next())
    }

    /// For each of the first moves, by which the parts differ, the number of rows or columns to
    /// which it can take the blank.
    fn choices(&self) -> Vec<usize> {
        let mut parts = (self.expected_nodes / NODES_OF_A_PART).min(MOST_PARTS) as usize;
        let open = (1..self.bound).rev().map(|left| self.last_axis.crossings(left % 2).0 - 1);
        let is_wanted = |&open: &usize| {
            parts /= open;
            parts > 0
        };
        open.take_while(is_wanted).collect()
    }

    /// Searches parts on one thread, until none is left that could have the first solution.
    fn work(&self, choices: &[usize], queue: &PartQueue) -> Option<Interruption> {
        let mut dfs = ChunkedDfs::new(self.last_axis, self.views, self.expected_nodes);
        let (run, parts) = (self.run, choices.iter().product());
        // The nodes that are not yet in the run's counts, and those since the last progress report.
        let (mut generated, mut expanded, mut unreported, mut interruption) = (0, 0, 0, None);
        let next_part = || Some(queue.next_part.fetch_add(1, Relaxed));
        while let Some(part) = next_part().filter(|&part| part < parts && !queue.is_over_for(part))
        {
            let mut watch = |more_generated, more_expanded| {
                (generated, expanded) = (generated + more_generated, expanded + more_expanded);
                if generated < NODES_BETWEEN_CHECKS {
                    return Continue(());
                }
                run.count(generated, expanded);
                let upgrade = (self.is_upgrade_due)(generated).then_some(Interruption::Upgrade);
                (unreported, generated, expanded) = (unreported + generated, 0, 0);
                interruption = run.check().err().map(Interruption::Limit).or(upgrade);
                if interruption.is_some() {
                    queue.is_interrupted.store(true, Relaxed);
                }
                if unreported >= NODES_BETWEEN_REPORTS {
                    // Each cost has an iteration for either last axis, of about the same size.
                    let axes_done = f64::from(u8::from(self.last_axis.is_transposed));
                    run.advanced(Some((axes_done + part as f64 / parts as f64) / 2.0));
                    unreported = 0;
                }
                if queue.is_over_for(part) { Break(()) } else { Continue(()) }
            };
            let first_moves = prefix(part, choices);
            if let Break(Some(path)) = dfs.search(self.bound - 1, &first_moves, &mut watch) {
                let mut first = lock(&queue.solution);
                *first = first.take().into_iter().chain([(part, path)]).min();
            }
        }
        run.count(generated, expanded);
        (self.is_upgrade_due)(generated);
        interruption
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
