//! The genetic algorithm's evaluation function, `Landscape`, as tables of bytes, and the change
//! that a move makes to it, computed in all SIMD lanes at once. The function is a weighted sum of
//! the tiles' distances and linear conflicts, and is not admissible. It may also penalise the blank
//! for its distance from a chosen cell, the *lure*.

use std::array::from_fn;

use super::grid::{column, row};
use super::prefixes::{Quarters, widen};
use crate::engine::genetic::lanes::{TileLanes, gap};
use crate::engine::genetic::tuned::landscape::{LURE_WEIGHT, Landscape};
use crate::runtime::arch::{ByteTable, Vector};

pub(super) struct ByteLandscape {
    /// The score of each distance along one axis, modulo 256. The difference that one move makes is
    /// still exact.
    distance: ByteTable,
    column_weights: ByteTable,
    row_weights: ByteTable,
    conflict: i32,
    /// The blank's unweighted penalty for its distance from the lure, by its column and by its row.
    lure_distance: [ByteTable; 2],
}

impl ByteLandscape {
    pub fn new(landscape: &Landscape) -> Self {
        let weights = |weights: &[u8]| from_fn(|line| weights[line % weights.len()]);
        let lure = landscape.lure.map(|lure| landscape.size.position(lure));
        let lure_distance = |lure: Option<usize>| {
            from_fn(|line| {
                lure.map_or(0, |lure| Landscape::lure_distance(line.abs_diff(lure)) as u8)
            })
        };
        Self {
            distance: from_fn(|gap| landscape.distance.get(gap).map_or(0, |&score| score as u8)),
            column_weights: weights(&landscape.column_weights),
            row_weights: weights(&landscape.row_weights),
            conflict: landscape.conflict,
            lure_distance: [
                lure_distance(lure.map(|lure| lure.0)),
                lure_distance(lure.map(|lure| lure.1)),
            ],
        }
    }

    /// As [`Landscape::change`], for a tile that has just slid from one cell to the next. `home` is
    /// its goal cell.
    #[inline(always)]
    pub fn change<V: Vector>(
        &self,
        tiles: &[TileLanes<V>],
        home: V,
        from: V,
        to: V,
    ) -> Quarters<V> {
        let (zero, is_vertical) = (V::all8(0), column(from).equals8(column(to)));
        // This mask selects the half of a cell's byte that the move changed: the row for a vertical
        // move, and the column for a horizontal one.
        let line = is_vertical.xor(V::all8(15));
        let entered = to.xor(home).and(line).equals8(zero);
        let left = from.xor(home).and(line).equals8(zero);
        let (cell, mut conflicts) = (entered.choose(to, from), zero);
        for &[its_cell, its_home] in tiles {
            let shares_line = its_cell.xor(home).or(its_home.xor(home)).and(line).equals8(zero);
            let is_reversed = its_cell.above8(cell).xor(its_home.above8(home));
            // A lane of a mask is −1 where it is true, so subtracting the mask adds 1 there.
            conflicts = conflicts.minus8(shares_line.and(is_reversed));
        }
        let conflicts = conflicts.and(entered).minus8(conflicts.and(left));
        let column_weight = column(home).look_up(&self.column_weights);
        let row_weight = row(home).look_up(&self.row_weights);

        // The terms are weighted and summed by two multiply-add steps. `weighted_sum` turns pairs
        // of bytes into 16-bit sums, and `dot16` turns pairs of those into 32-bit sums.
        let farther = self.away(to, home).minus8(self.away(from, home));
        let away = weighted_sum(
            column_weight.plus8(row_weight).interleave8(V::all8(LURE_WEIGHT)),
            farther.interleave8(self.lure_distance(from).minus8(self.lure_distance(to))),
        );
        let conflicts = weighted_sum(
            is_vertical.choose(row_weight, column_weight).interleave8(zero),
            conflicts.interleave8(zero),
        );
        let factors = V::all32(1 | (2 * self.conflict) << 16);
        let [a, b, c, d] = widen(away, conflicts);
        [a.dot16(factors), b.dot16(factors), c.dot16(factors), d.dot16(factors)]
    }

    /// The unweighted score of the tile from `home` on `cell`, without its conflicts.
    #[inline(always)]
    fn away<V: Vector>(&self, cell: V, home: V) -> V {
        let (columns, rows) = (gap(column(cell), column(home)), gap(row(cell), row(home)));
        columns.look_up(&self.distance).plus8(rows.look_up(&self.distance))
    }

    /// The unweighted score of the blank on `cell`.
    #[inline(always)]
    fn lure_distance<V: Vector>(&self, cell: V) -> V {
        column(cell)
            .look_up(&self.lure_distance[0])
            .plus8(row(cell).look_up(&self.lure_distance[1]))
    }
}

/// For each lane, two unsigned weights times two signed numbers, as 16 bits.
#[inline(always)]
fn weighted_sum<V: Vector>(weights: [V; 2], numbers: [V; 2]) -> [V; 2] {
    [weights[0].dot8(numbers[0]), weights[1].dot8(numbers[1])]
}
