//! The evaluation function of repair on a graph. It is not admissible, and is updated move by move.
//!
//! It adds up each tile's distance between its places on the board and on the goal, and terms for pairs
//! of tiles. A tile must go before another if it starts on the other's *route*, the cells that all its
//! shortest paths pass, or if the other ends on its own route. Two tiles *conflict* if each must go
//! before the other. These are linear conflicts, generalised to any graph.

use super::{Gap, PieceId, SLOTS, TileSet};
use crate::engine::repair::on_graph::region::{Vertex, meet};

/// Each step of a tile's distance weighs this much more for each step, up to so many. A tile that is
/// left far from home is the dearest to fetch later.
const CONVEX: i32 = 32;
const MOST_CONVEX: i32 = 64;

/// A conflict counts as this many steps of distance.
const CONFLICT: i32 = 3;

/// What it adds if just one of two tiles must go first. That is a gain, since one blank moves both.
const ORDERED: i32 = -100;

/// What two neighbours add, by their distance on the other side. A blank parts tiles only at forks,
/// so this counts the choices that are still to be taken back.
const PARTED: [i32; 13] = [0, 0, 260, 350, 440, 530, 620, 710, 800, 890, 980, 1070, 1160];

impl Gap<'_> {
    /// What it adds to the score if `tile` goes to `cell`.
    #[inline(always)]
    pub(super) fn change(&self, side: usize, tile: PieceId, cell: Vertex) -> i32 {
        let (cells, end) = ([self.place(side, tile), cell], self.place(1 - side, tile));
        let (ways, here, there) =
            (self.region.ways_to(end), &self.pieces[side], &self.pieces[1 - side]);
        // These are the tiles that must go before this one, and those that must go after it.
        let add = |[earlier, later]: [TileSet; 2], cell: usize| {
            [
                earlier | self.bits[usize::from(here[cell])],
                later | self.bits[usize::from(there[cell])],
            ]
        };
        let mut sets = cells.map(|cell| [0, self.routes[usize::from(cell)]]);
        let mut at = meet(ways, cells, |nth, cell| sets[nth] = add(sets[nth], cell));
        let mut shared = add([self.routes[usize::from(end)], 0], end.into());
        while at != end {
            (shared, at) = (add(shared, at.into()), ways[usize::from(at)].next);
        }
        let (others, weight) = (!self.bits[usize::from(tile)], self.weights[self.slot(tile)]);
        let mut ends = [(0, 0); 2];
        for nth in 0..2 {
            let (cell, [earlier, later]) = (usize::from(cells[nth]), sets[nth]);
            let (earlier, later) = ((earlier | shared[0]) & others, (later | shared[1]) & others);
            let steps = i32::from(ways[cell].steps);
            let mut score = (weight + CONVEX * steps.min(MOST_CONVEX)) * steps
                + ORDERED * (earlier ^ later).count_ones() as i32;
            for beside in self.region.around[cell] {
                let far = self.place(1 - side, here[usize::from(beside)]);
                score += PARTED[usize::from(ways[usize::from(far)].steps).min(PARTED.len() - 1)];
            }
            ends[nth] = (score, earlier & later);
        }
        let [(before, old), (after, new)] = ends;
        let (mut changed, mut conflicts) = (old ^ new, 0);
        while changed != 0 {
            let slot = changed.trailing_zeros() as usize;
            conflicts += (weight + self.weights[slot % SLOTS]) * (2 * (new >> slot & 1) as i32 - 1);
            changed &= changed - 1;
        }
        after - before + conflicts * CONFLICT / 2
    }
}
