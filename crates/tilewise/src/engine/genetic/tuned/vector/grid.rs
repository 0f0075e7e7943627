//! Encodes cells as bytes, so that a vector can find the legal moves of a blank in each lane.
//!
//! This module is part of the SIMD evaluation of offspring in the genetic algorithm, on boards of
//! up to 16 by 16 cells.

use std::array::from_fn;

use crate::engine::genetic::lanes::field;
use crate::runtime::arch::{ByteTable, Vector};
use crate::{Move, Size};

/// A column and a row each take half of a byte.
pub(super) const MAX_SIDE: usize = 16;

/// A cell as a byte. Compared as signed numbers, cells are in reading order.
pub(super) fn cell_byte((column, row): (usize, usize)) -> u8 {
    (row << 4 | column) as u8 ^ 0x80
}

#[inline(always)]
pub(super) fn column<V: Vector>(cell: V) -> V {
    field(cell, 0, 4)
}

#[inline(always)]
pub(super) fn row<V: Vector>(cell: V) -> V {
    field(cell, 4, 4).xor(V::all8(8))
}

/// Which moves stay on the board, and where they lead.
pub(super) struct ByteGrid {
    by_column: ByteTable,
    by_row: ByteTable,
    /// For each [`Move`], what it adds to a cell.
    pub offsets: ByteTable,
    /// For each [`Move`], its bit in a set of moves.
    pub bits: ByteTable,
}

impl ByteGrid {
    pub fn new(size: Size) -> Self {
        let along = |length: usize, back: Move, forth: Move| {
            from_fn(|at| u8::from(at > 0) << back as u8 | u8::from(at + 1 < length) << forth as u8)
        };
        Self {
            by_column: along(size.width(), Move::Left, Move::Right),
            by_row: along(size.height(), Move::Up, Move::Down),
            offsets: from_fn(|step| [16i8, -1, 1, -16][step % 4] as u8),
            bits: from_fn(|step| 1 << (step % 4)),
        }
    }

    /// The set of moves that a blank on `cell` can make.
    #[inline(always)]
    pub fn legal<V: Vector>(&self, cell: V) -> V {
        column(cell).look_up(&self.by_column).or(row(cell).look_up(&self.by_row))
    }
}
