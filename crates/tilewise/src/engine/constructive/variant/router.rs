//! Path finding between cells: breadth-first search for the nearest cell of some kind, and weighted
//! A* (Pohl 1970) for a given one. Marks carry the number of their search and are never cleared, so
//! a search takes time only for the cells that it visits.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. Only
//! the breadth-first paths are sure to be shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::problem::Geometry;

pub(super) struct Router<'a> {
    geometry: &'a Geometry,
    /// For each cell: the number of the last search that reached it, the cell before it, and its
    /// depth.
    marks: Vec<(u64, u32, u32)>,
    search: u64,
    queue: BinaryHeap<Reverse<u64>>,
    /// The cells that all searches have looked at.
    pub work: usize,
}

impl<'a> Router<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        let marks = vec![(0, 0, 0); geometry.size.cells()];
        Self { geometry, marks, search: 0, queue: BinaryHeap::new(), work: 0 }
    }

    /// The cells of a shortest way over open cells, from `from` to the first that `is_end` accepts.
    pub fn nearest(
        &mut self,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        self.find(from, is_open, is_end, |_| (0, 0))
    }

    /// The cells of a short path, which need not be a shortest. It prefers diagonals, on which a
    /// tile needs three moves for each step instead of five.
    pub fn between(
        &mut self,
        from: usize,
        to: usize,
        is_open: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let (size, end) = (self.geometry.size, self.geometry.size.position(to));
        let left = |cell| {
            let (x, y) = size.position(cell);
            (x.abs_diff(end.0), y.abs_diff(end.1))
        };
        self.find(from, is_open, |cell| cell == to, left)
    }

    /// A best-first search by g + 1.5 h, where h is the sum of the columns and rows that are
    /// `left`.
    #[inline]
    fn find(
        &mut self,
        from: usize,
        is_open: impl Fn(usize) -> bool,
        is_end: impl Fn(usize) -> bool,
        left: impl Fn(usize) -> (usize, usize),
    ) -> Option<Vec<usize>> {
        self.search += 1;
        self.queue.clear();
        self.marks[from] = (self.search, from as u32, 0);
        let mut cell = from;
        while !is_end(cell) {
            let steps = self.marks[cell].2 + 1;
            for next in self.geometry.neighbours(cell) {
                if self.marks[next].0 != self.search && is_open(next) {
                    self.marks[next] = (self.search, cell as u32, steps);
                    let (across, upright) = left(next);
                    let rank = 2 * steps as u64 + 3 * (across + upright) as u64;
                    let slant = across.abs_diff(upright) as u64;
                    self.queue.push(Reverse(rank << 42 | slant << 32 | next as u64));
                }
            }
            self.work += 1;
            cell = self.queue.pop()?.0 as u32 as usize;
        }
        let mut path = vec![from; self.marks[cell].2 as usize + 1];
        for place in path.iter_mut().rev() {
            (*place, cell) = (cell, self.marks[cell].1 as usize);
        }
        Some(path)
    }
}
