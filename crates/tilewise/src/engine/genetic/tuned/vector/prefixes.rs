//! Tracks the cheapest prefix of each child's random tail, in vector lanes.
//!
//! Costs and tails need 32 bits where a move needs 8, so each of them takes four vectors.
//!
//! This module is part of the SIMD evaluation of offspring in the genetic algorithm. A *tail* is
//! the moves that a child adds to its parent. A prefix costs its moves plus its change to the
//! heuristic score.

use crate::engine::genetic::LANES;
use crate::engine::genetic::tuned::landscape::MOVE;
use crate::runtime::arch::Vector;

/// A 32-bit number for each byte of one vector, which takes four vectors. The instructions that
/// widen bytes work within blocks of 16 bytes, so vector `q` has the numbers for the bytes
/// `4 * q..4 * q + 4` of every block.
pub(super) type Quarters<V> = [V; 4];

/// Pairs two 16-bit numbers for each lane, given in the order that [`Vector::interleave8`] leaves.
#[inline(always)]
pub(super) fn widen<V: Vector>(low: [V; 2], high: [V; 2]) -> Quarters<V> {
    let ([a, b], [c, d]) = (low[0].interleave16(high[0]), low[1].interleave16(high[1]));
    [a, b, c, d]
}

/// Each child's tail so far, and its best prefix.
pub(super) struct Prefixes<V> {
    /// The change of score by which a child would reach the goal.
    at_goal: V,
    changes: Quarters<V>,
    tails: Quarters<V>,
    best_costs: Quarters<V>,
    best_tails: Quarters<V>,
}

impl<V: Vector> Prefixes<V> {
    #[inline(always)]
    pub fn new(score: i64) -> Self {
        Self {
            at_goal: V::all32(i32::try_from(-score).unwrap_or(i32::MIN)),
            changes: [V::all32(0); 4],
            tails: [V::all32(1); 4],
            best_costs: [V::all32(i32::MAX); 4],
            best_tails: [V::all32(1); 4],
        }
    }

    /// Adds a `step` to each tail, which now has this `length`, with the `change` that it makes to the score.
    #[inline(always)]
    pub fn push(&mut self, step: V, change: Quarters<V>, length: usize, is_long_enough: bool) {
        let steps = widen(step.interleave8(V::all8(0)), [V::all8(0); 2]);
        let moves = V::all32(MOVE * length as i32);
        let is_long_enough = V::all32(-i32::from(is_long_enough));
        for q in 0..4 {
            self.changes[q] = self.changes[q].plus32(change[q]);
            self.tails[q] = self.tails[q].left32(2).or(steps[q]);
            let cost = self.changes[q].plus32(moves);
            let counts = is_long_enough.or(self.changes[q].equals32(self.at_goal));
            let is_best = counts.and(self.best_costs[q].above32(cost));
            self.best_costs[q] = is_best.choose(cost, self.best_costs[q]);
            self.best_tails[q] = is_best.choose(self.tails[q], self.best_tails[q]);
        }
    }

    /// Writes the best prefixes as those of the children from `first` on, as far as there are any.
    #[inline(always)]
    pub fn store(&self, costs: &mut [i32; LANES], tails: &mut [u32; LANES], first: usize) {
        let best_costs = V::interleave_blocks(self.best_costs);
        let best_tails = V::interleave_blocks(self.best_tails);
        for q in 0..4 {
            let child = (first + q * V::BYTES / 4).min(LANES);
            best_costs[q].store(&mut costs[child..]);
            best_tails[q].store(&mut tails[child..]);
        }
    }
}

/// A bit for each child whose cost is below the `threshold`, and which is no copy of an earlier one.
#[inline(always)]
pub(super) fn promising<V: Vector>(
    costs: &[i32; LANES],
    tails: &[u32; LANES],
    threshold: i32,
) -> u32 {
    let (lanes, mut left, mut promising) = (V::BYTES / 4, 0, 0);
    for index in 0..LANES / lanes {
        let costs = V::load(&costs[lanes * index..]);
        left |= V::all32(threshold).above32(costs).signs32() << (lanes * index);
    }
    while left != 0 {
        let child = left.trailing_zeros();
        promising |= 1 << child;
        let tail = V::all32(tails[child as usize] as i32);
        for index in 0..LANES / lanes {
            let tails = V::load(&tails[lanes * index..]);
            left &= !(tail.equals32(tails).signs32() << (lanes * index));
        }
    }
    promising
}
