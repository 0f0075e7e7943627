//! The Manhattan distance: the sum of the tiles' distances from their goal cells, or *homes*.
//!
//! A move takes one tile one step, so it is admissible and consistent.

use super::{Incremental, TileMove};
use crate::Size;
use crate::model::board::Puzzle;

pub(super) struct Manhattan {
    /// The column and row of each cell, since looking them up is faster than dividing.
    positions: Vec<[u16; 2]>,
}

impl Manhattan {
    pub fn new(size: Size) -> Self {
        let positions = (0..size.cells()).map(|cell| size.position(cell));
        Self { positions: positions.map(|(x, y)| [x as u16, y as u16]).collect() }
    }

    /// The column (axis 0) or the row (axis 1) of `cell`.
    #[inline]
    pub fn coordinate(&self, cell: usize, axis: usize) -> usize {
        self.positions[cell][axis].into()
    }
}

impl Incremental for Manhattan {
    type Memo = u32;

    fn start(&mut self, puzzle: &Puzzle) -> u32 {
        puzzle.manhattan() as u32
    }

    #[inline]
    fn update(&mut self, before: &u32, slide: TileMove, _: impl Fn(usize) -> usize) -> u32 {
        let axis = slide.axis();
        // The tile comes closer if its home lies beyond the line that it crosses.
        let (home, line) =
            (self.coordinate(slide.home, axis), self.coordinate(slide.from.max(slide.to), axis));
        let is_closer = (home >= line) == (slide.to > slide.from);
        before + 1 - 2 * u32::from(is_closer)
    }

    #[inline]
    fn estimate(&distance: &u32) -> u64 {
        distance.into()
    }

    fn bytes(&self) -> u64 {
        size_of_val(&self.positions[..]) as u64
    }
}
