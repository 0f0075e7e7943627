//! The graph of open cells: which cells are not walls, and which of those are neighbours.

use std::collections::VecDeque;

use crate::model::board::WALL;
use crate::{Arrangement, Move, Size};

/// The distance of a cell that no path leads to.
pub(crate) const UNREACHABLE: u32 = u32::MAX;

/// Where pieces can go. Cells are numbered row by row, walls included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Geometry {
    pub size: Size,
    /// For each cell, a bit for each [`Move`] that leads to an open one, and `OPEN` if it is open.
    exits: Vec<u8>,
    walls: usize,
}

const OPEN: u8 = 1 << 4;

impl Geometry {
    pub fn new(size: Size, is_open: impl Fn(usize) -> bool) -> Self {
        let exits = |cell| {
            let leads_on = |&step: &Move| size.neighbour(cell, step).is_some_and(&is_open);
            let moves = Move::ALL.into_iter().filter(leads_on).map(|step| 1 << step as u8);
            if is_open(cell) { OPEN + moves.sum::<u8>() } else { 0 }
        };
        let exits: Vec<u8> = (0..size.cells()).map(exits).collect();
        Self { size, walls: exits.iter().filter(|&&exits| exits == 0).count(), exits }
    }

    pub fn of(arrangement: &Arrangement) -> Self {
        Self::new(arrangement.size(), |cell| arrangement.codes()[cell] != WALL)
    }

    pub fn has_walls(&self) -> bool {
        self.walls > 0
    }

    #[inline]
    pub fn is_open(&self, cell: usize) -> bool {
        self.exits[cell] != 0
    }

    pub fn open_cells(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.exits.len()).filter(|&cell| self.is_open(cell))
    }

    pub fn count_open(&self) -> usize {
        self.exits.len() - self.walls
    }

    /// The open cell one step from the open `cell`, if there is one.
    #[inline]
    pub fn neighbour(&self, cell: usize, step: Move) -> Option<usize> {
        (self.exits[cell] >> step as u8 & 1 != 0)
            .then(|| cell.wrapping_add_signed(self.size.offsets()[step as usize]))
    }

    /// In the order of the moves that lead to them.
    #[inline]
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        Move::ALL.into_iter().filter_map(move |step| self.neighbour(cell, step))
    }

    /// For each cell, the steps round the walls to the nearest of `sources`.
    pub fn distances(&self, sources: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut distances = vec![UNREACHABLE; self.exits.len()];
        let mut queue: VecDeque<u32> = sources.into_iter().map(|cell| cell as u32).collect();
        queue.iter().for_each(|&cell| distances[cell as usize] = 0);
        while let Some(cell) = queue.pop_front().map(|cell| cell as usize) {
            for next in self.neighbours(cell) {
                if distances[next] == UNREACHABLE {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next as u32);
                }
            }
        }
        distances
    }
}
