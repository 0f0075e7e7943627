//! Identical tiles on the board of a repair: their homes are chosen as the search goes.
//!
//! Each tile always has a home of its own, so that its offset says how far some tile of its group
//! still has to go. When a tile comes to any cell that asks for its group, it exchanges homes with
//! the tile that was bound there. By the triangle inequality that never adds to the distance. Now
//! and then the misplaced tiles are matched with their homes afresh, by the Hungarian method.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. A tile's *home* is its goal cell. A *group* is a set of tiles that the goal does not
//! tell apart.

use super::offset::{Offset, length};
use super::offset_board::OffsetBoard;
use crate::model::matching::cheapest;

/// The most tiles of a group that are matched at once.
const CHUNK: usize = 64;

/// A match costs this much for each step, plus the square of the distance, which breaks ties.
const STEP: usize = 4096;

impl OffsetBoard {
    /// A number that identical tiles share, for the tile with this `home`.
    #[inline(always)]
    pub fn group(&self, home: usize) -> usize {
        self.wanted.get(home).map_or(home, |&group| group as usize)
    }

    /// The cell of the tile with which a tile exchanges homes, if it has this `offset` on `cell`.
    #[inline(always)]
    pub fn partner(&self, cell: usize, offset: Offset) -> Option<usize> {
        let wanted = *self.wanted.get(cell)?;
        (offset != [0, 0] && wanted == self.wanted[self.shifted(cell, offset)])
            .then(|| self.place(cell))
    }

    /// Makes the exchanges that are due to the tile on `cell`, and then to its partner.
    #[inline(always)]
    pub fn settle(&mut self, mut cell: usize) {
        while let Some(other) = self.partner(cell, self.offsets[cell])
            && self.is_misplaced(cell)
        {
            let ([x, y], [right, down]) = (self.lift(cell), self.lift(other));
            self.put(cell, [0, 0]);
            self.put(other, [x + right, y + down]);
            cell = other;
        }
    }

    /// Gives the misplaced tiles of each group the homes that are nearest in all. It returns the
    /// number of pairs of a tile and a home that it looked at.
    pub fn rematch(&mut self) -> usize {
        let cells = (0..self.wanted.len()).filter(|&cell| self.is_misplaced(cell));
        let mut tiles = Vec::from_iter(cells.map(|cell| (self.group(self.home(cell)), cell)));
        tiles.sort_unstable();
        let (groups, mut pairs) = (tiles.chunk_by(|a, b| a.0 == b.0), self.wanted.len() / CHUNK);
        for chunk in groups.flat_map(|group| group.chunks(CHUNK)).filter(|it| it.len() > 1) {
            let homes = Vec::from_iter(chunk.iter().map(|&(_, cell)| self.home(cell)));
            let cost = |cell: usize, home: usize| {
                let offset = self.between(cell, home);
                (STEP * self.away(cell, offset) + length(offset).pow(2)) as i64
            };
            let rows =
                chunk.iter().flat_map(|&(_, cell)| homes.iter().map(move |&it| cost(cell, it)));
            for (row, home) in cheapest(chunk.len(), &Vec::from_iter(rows)).into_iter().zip(homes) {
                let cell = chunk[row].1;
                self.lift(cell);
                self.put(cell, self.between(cell, home));
            }
            pairs += chunk.len().pow(2);
        }
        pairs
    }
}
