//! Searches one subtree of an IDA* iteration by plain depth-first search, on boards that have no
//! pattern databases. The heuristic is the Manhattan distance with linear conflicts (Hansson, Mayer
//! and Yung, 1992), and the only move that is pruned is the one that takes back the last.
//!
//! A board may have a million cells, so its estimate is computed from scratch only once. Each slice
//! of the search borrows a copy of the start, updates the estimate move by move, and takes its
//! moves back at the end.
//!
//! The heuristic is admissible, so no solution within the bound is missed. A *slice* is the search
//! of one subtree until it ends or is paused.

use std::sync::Mutex;

use super::slice::{MovePath, Slice};
use crate::Move;
use crate::heuristic::{Incremental, LinearConflict, TileMove};
use crate::model::board::Puzzle;
use crate::runtime::lock;

/// A paused search hands back subtrees from at most this many levels. Deeper work is done again.
const OPEN_LEVELS: usize = 64;

pub(super) struct LinearConflictSearch<'a> {
    start: &'a Puzzle,
    /// The heuristic's value for the start.
    pub estimate: u32,
    /// The copies of the start that no thread is using.
    idle: Mutex<Vec<WorkingBoard>>,
}

/// The board that `path` leads to from the start.
struct WorkingBoard {
    board: Puzzle,
    path: MovePath,
    heuristic: LinearConflict,
}

impl<'a> LinearConflictSearch<'a> {
    pub fn new(start: &'a Puzzle) -> Self {
        Self { start, estimate: LinearConflict::new(start).start(start), idle: Mutex::default() }
    }

    /// Looks for a solution of `bound` moves that begins with `root`. It stops early when `pause`,
    /// which is given the number of nodes so far, returns true.
    pub fn search(&self, root: &[Move], bound: usize, pause: &dyn Fn(u64) -> bool) -> Slice {
        let idle = lock(&self.idle).pop();
        let mut at = idle.unwrap_or_else(|| {
            let (board, heuristic) = (self.start.clone(), LinearConflict::new(self.start));
            WorkingBoard { board, path: MovePath::new(), heuristic }
        });
        let estimate =
            root.iter().try_fold(self.estimate, |estimate, &step| at.push(step, estimate));
        let slice =
            estimate.map_or_else(Slice::default, |estimate| at.search(estimate, bound, pause));
        while at.pop() {}
        lock(&self.idle).push(at);
        slice
    }
}

impl WorkingBoard {
    /// Makes a move if it is legal, and returns the estimate after it.
    #[inline]
    fn push(&mut self, step: Move, estimate: u32) -> Option<u32> {
        let (to, board) = (self.board.blank, &mut self.board);
        board.slide(step).then(|| {
            self.path.push(step);
            let slide = TileMove { step, home: board.homes[to] as usize, from: board.blank, to };
            self.heuristic.update(&estimate, slide, |cell| board.homes[cell] as usize)
        })
    }

    /// Takes back the last move. Returns false if there was none.
    #[inline]
    fn pop(&mut self) -> bool {
        self.path.pop().is_some_and(|step| self.board.slide(step.opposite()))
    }

    /// Searches below this board, which has this `estimate`.
    fn search(&mut self, estimate: u32, bound: usize, pause: &dyn Fn(u64) -> bool) -> Slice {
        let (mut slice, root) = (Slice::default(), self.path.len());
        // For each board from the root on: its estimate, and the number of moves tried from it.
        let mut frames = vec![(estimate, 0)];
        while let Some((estimate, tried)) = frames.last_mut() {
            if *estimate == 0 && self.path.len() <= bound {
                return Slice { solution: Some(self.path.clone()), ..slice };
            }
            if *tried == 4 || self.path.len() + *estimate as usize > bound {
                frames.pop();
                self.pop();
                continue;
            }
            let step = Move::ALL[*tried];
            slice.expanded += u64::from(*tried == 0);
            *tried += 1;
            if self.path.last() != Some(&step.opposite())
                && let Some(estimate) = self.push(step, *estimate)
            {
                frames.push((estimate, 0));
                slice.generated += 1;
                if slice.generated.is_multiple_of(256) && pause(slice.generated) {
                    break;
                }
            }
        }
        if let Some(levels) = frames.len().checked_sub(1).map(|levels| levels.min(OPEN_LEVELS)) {
            slice.open.push(self.path[..root + levels].to_vec());
            for (depth, &(_, tried)) in (root..).zip(&frames[..levels]) {
                let path = &self.path[..depth];
                let untried =
                    Move::ALL[tried..].iter().filter(|it| path.last() != Some(&it.opposite()));
                slice.open.extend(untried.map(|&step| [path, &[step]].concat()));
            }
        }
        slice
    }
}
