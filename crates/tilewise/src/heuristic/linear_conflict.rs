//! The linear-conflict heuristic (Hansson, Mayer and Yung 1992): the Manhattan distance, plus the
//! detours of tiles that block each other. It is admissible.
//!
//! Tiles that stand in their home row cannot pass each other inside it. Those that stay must be in
//! order already, so at most the longest increasing subsequence stays. Each of the others steps
//! out and back: two moves that the Manhattan distance leaves out. The same goes for columns, with
//! horizontal moves, so the two add up. Counting *pairs* in conflict instead would overestimate.

use super::manhattan::Manhattan;
use super::{Incremental, TileMove};
use crate::Size;
use crate::model::board::Puzzle;

pub(crate) struct LinearConflict {
    manhattan: Manhattan,
    size: Size,
    blank_home: usize,
    /// For each length, the least home that ends an increasing subsequence of that length.
    ends: Vec<usize>,
}

impl LinearConflict {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (size, blank_home) = (puzzle.size, puzzle.blank_home());
        Self { manhattan: Manhattan::new(size), size, blank_home, ends: Vec::new() }
    }

    /// The extra moves in one column (axis 0) or row (axis 1).
    fn detours(&mut self, axis: usize, line: usize, home_at: impl Fn(usize) -> usize) -> u32 {
        let (width, height) = (self.size.width(), self.size.height());
        let (first, stride, length) = [(line, width, height), (line * width, 1, width)][axis];
        let mut leaving = 0;
        self.ends.clear();
        for home in (0..length).map(|place| home_at(first + place * stride)) {
            if home == self.blank_home || self.manhattan.coordinate(home, axis) != line {
                continue;
            }
            let longest = self.ends.partition_point(|&end| end < home);
            if longest == self.ends.len() {
                self.ends.push(home);
            } else {
                self.ends[longest] = home;
                leaving += 1;
            }
        }
        2 * leaving
    }
}

impl Incremental for LinearConflict {
    type Memo = u32;

    fn start(&mut self, puzzle: &Puzzle) -> u32 {
        let columns = (0..self.size.width()).map(|x| (0, x));
        let lines = columns.chain((0..self.size.height()).map(|y| (1, y)));
        let home_at = |cell: usize| puzzle.homes[cell] as usize;
        let detours: u32 = lines.map(|(axis, line)| self.detours(axis, line, home_at)).sum();
        self.manhattan.start(puzzle) + detours
    }

    #[inline]
    fn update(&mut self, before: &u32, slide: TileMove, home_at: impl Fn(usize) -> usize) -> u32 {
        let estimate = self.manhattan.update(before, slide, &home_at);
        // Only the tile's home line can change, and only if the tile entered or left it.
        let axis = slide.axis();
        let [line, from, to] =
            [slide.home, slide.from, slide.to].map(|cell| self.manhattan.coordinate(cell, axis));
        if line != from && line != to {
            return estimate;
        }
        let home_before = |cell| match cell {
            _ if cell == slide.from => home_at(slide.to),
            _ if cell == slide.to => home_at(slide.from),
            _ => home_at(cell),
        };
        estimate + self.detours(axis, line, &home_at) - self.detours(axis, line, home_before)
    }

    #[inline]
    fn estimate(&estimate: &u32) -> u64 {
        estimate.into()
    }

    fn bytes(&self) -> u64 {
        self.manhattan.bytes()
    }
}
