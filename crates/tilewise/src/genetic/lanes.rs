//! 32 boards side by side, one in each byte of an AVX2 vector.
//!
//! A lane cannot index memory of its own, so a board is not stored as "the tile on each cell".
//! Each tile has a vector that holds its cell in every lane. To slide, every tile compares its
//! cell with the one that the blank goes to, and the one that matches takes the blank's place.
//! That is a few instructions for each tile, for all lanes at once and without a branch.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::LANES;
use crate::{Move, Size};

/// A column and a row each take half of a byte.
pub(super) const MAX_SIDE: usize = 16;

/// A cell as a byte. Compared as signed numbers, cells are in reading order.
pub(super) fn cell_byte((column, row): (usize, usize)) -> u8 {
    (row << 4 | column) as u8 ^ 0x80
}

/// One byte for each lane. A comparison gives a *mask*: all ones where it holds, else zero.
#[derive(Clone, Copy)]
pub(super) struct Bytes(pub __m256i);

macro_rules! lanewise {
    ($($name:ident = $instruction:ident,)+) => {$(
        #[inline]
        #[target_feature(enable = "avx2")]
        pub fn $name(self, other: Self) -> Self {
            Self($instruction(self.0, other.0))
        }
    )+};
}

impl Bytes {
    lanewise! {
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256,
        plus = _mm256_add_epi8,
        minus = _mm256_sub_epi8,
        least = _mm256_min_epu8,
        equals = _mm256_cmpeq_epi8,
        above = _mm256_cmpgt_epi8,
        // `self` is a table, and `other` holds indices below 16.
        at = _mm256_shuffle_epi8,
    }

    #[inline]
    pub fn new(bytes: [u8; LANES]) -> Self {
        Self(cast(bytes))
    }

    #[inline]
    pub fn all(byte: u8) -> Self {
        Self::new([byte; LANES])
    }

    /// A table of 16 entries, for [`Bytes::at`].
    pub fn table(entry: impl Fn(usize) -> u8) -> Self {
        Self::new(std::array::from_fn(|index| entry(index % 16)))
    }

    #[inline]
    pub fn to_array(self) -> [u8; LANES] {
        cast(self.0)
    }

    /// The bytes of both in turn, within each half: first from their low ends, then from the high.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn interleave(self, other: Self) -> [Self; 2] {
        [Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0))]
    }

    /// `yes` where this mask holds, and `no` elsewhere.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn choose(self, yes: Self, no: Self) -> Self {
        Self(_mm256_blendv_epi8(no.0, yes.0, self.0))
    }

    /// Each byte shifted right by `BITS`, and then cut down to the bits of `keep`.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn field<const BITS: i32>(self, keep: u8) -> Self {
        Self(_mm256_srli_epi16::<BITS>(self.0)).and(Self::all(keep))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn column(self) -> Self {
        self.and(Self::all(15))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn row(self) -> Self {
        self.field::<4>(15).xor(Self::all(8))
    }

    /// The difference between two small numbers, without its sign.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn gap(self, other: Self) -> Self {
        Self(_mm256_abs_epi8(self.minus(other).0))
    }
}

/// Which moves stay on the board, and where they lead.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    by_column: Bytes,
    by_row: Bytes,
    /// For each [`Move`], what it adds to a cell.
    pub offsets: Bytes,
    /// For each [`Move`], its bit in a set of moves.
    pub bits: Bytes,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let along = |length: usize, back: Move, forth: Move| {
            Bytes::table(|at| {
                u8::from(at > 0) << back as u8 | u8::from(at + 1 < length) << forth as u8
            })
        };
        Self {
            by_column: along(size.width(), Move::Left, Move::Right),
            by_row: along(size.height(), Move::Up, Move::Down),
            offsets: Bytes::table(|step| [16i8, -1, 1, -16][step % 4] as u8),
            bits: Bytes::table(|step| 1 << (step % 4)),
        }
    }

    /// The set of moves that a blank on `cell` can make.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn legal(&self, cell: Bytes) -> Bytes {
        self.by_column.at(cell.column()).or(self.by_row.at(cell.row()))
    }
}

/// One tile: where it is in each lane, and a name for it that is the same in all.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub cell: Bytes,
    pub name: Bytes,
}

/// Slides the tile on `to` into `blank`, and returns its name: zero where the two are one cell.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn slide(tiles: &mut [Tile], blank: Bytes, to: Bytes) -> Bytes {
    let mut moved = Bytes::all(0);
    for tile in tiles {
        let is_there = tile.cell.equals(to);
        tile.cell = is_there.choose(blank, tile.cell);
        moved = is_there.choose(tile.name, moved);
    }
    moved
}
