//! Boards side by side, one in each byte of a vector.
//!
//! A lane cannot index memory of its own, so a board is not stored as "the tile on each cell".
//! Each tile has a vector that holds its cell in every lane. To slide, every tile compares its
//! cell with the one that the blank goes to, and the one that matches takes the blank's place.
//! That is a few instructions for each tile, for all lanes at once and without a branch.
//!
//! The genetic algorithms use this SIMD layout to evaluate many genomes at once.

use crate::runtime::arch::Vector;

/// One tile: a vector of its cell in each lane, and one of its name, which is the same in all lanes.
pub(super) type TileLanes<V> = [V; 2];

/// Slides the tile on `to` into `blank`, and returns its name. In a lane where `to` is the blank's own
/// cell nothing moves, and the name is zero.
#[inline(always)]
pub(super) fn slide<V: Vector>(tiles: &mut [TileLanes<V>], blank: V, to: V) -> V {
    let mut moved = V::all8(0);
    for [cell, name] in tiles {
        let is_there = cell.equals8(to);
        *cell = is_there.choose(blank, *cell);
        moved = is_there.choose(*name, moved);
    }
    moved
}

/// The `count` bits of each byte from bit `first` up.
#[inline(always)]
pub(super) fn field<V: Vector>(bytes: V, first: u32, count: u32) -> V {
    bytes.right64(first).and(V::all8((1 << count) - 1))
}

/// The difference between two small numbers, without its sign.
#[inline(always)]
pub(super) fn gap<V: Vector>(a: V, b: V) -> V {
    a.minus8(b).abs8()
}
