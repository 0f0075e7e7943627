//! The eight ways to mirror and turn a board.

use super::{Move, Puzzle, Size};

/// Mirrors left to right, mirrors top to bottom, then swaps rows with columns; each is optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry {
    pub mirror_x: bool,
    pub mirror_y: bool,
    pub transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|i| Self { mirror_x: i & 1 != 0, mirror_y: i & 2 != 0, transpose: i & 4 != 0 })
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        match self.transpose {
            true => Self { mirror_x: self.mirror_y, mirror_y: self.mirror_x, transpose: true },
            false => self,
        }
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// The image of a cell of a board of `size`.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (x, y) = size.position(cell);
        let x = if self.mirror_x { size.width() - 1 - x } else { x };
        let y = if self.mirror_y { size.height() - 1 - y } else { y };
        if self.transpose { x * size.height() + y } else { y * size.width() + x }
    }

    pub fn step(self, step: Move) -> Move {
        let mirrored = match step {
            Move::Left | Move::Right => self.mirror_x,
            Move::Down | Move::Up => self.mirror_y,
        };
        let step = if mirrored { step.opposite() } else { step };
        // Down swaps with right, and left with up.
        Move::from_bits(step as usize ^ if self.transpose { 2 } else { 0 })
    }

    /// The image of `puzzle`, which the images of its solutions solve.
    pub fn puzzle(self, puzzle: &Puzzle) -> Puzzle {
        let size = puzzle.size;
        let mut homes = vec![0; size.cells()];
        for (cell, &home) in puzzle.homes.iter().enumerate() {
            homes[self.cell(size, cell)] = self.cell(size, home as usize) as u32;
        }
        Puzzle { size: self.size(size), homes, blank: self.cell(size, puzzle.blank) }
    }
}
