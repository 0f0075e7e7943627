//! One bitboard for each of several arrangements, in a form that the compiler vectorises.
//!
//! A piece has the same shape in every arrangement. So the shifts that find where it fits, and the
//! flood fill that finds where it can go, are the same in all the lanes.

use std::convert::identity;
use std::ops::{BitAnd, BitOr, Not};

use crate::Metric;
use crate::model::cell_set::members;
use crate::model::problem::blocks::{Bitboard, BlockKind};

/// WebAssembly is compiled for size, which leaves the loops over lanes neither unrolled nor vectorised.
pub(super) const LANES: usize = if cfg!(target_family = "wasm") { 1 } else { 16 };

/// On a line that is no longer, it is quicker to take every step than to find out when to stop.
const FEW_STEPS: u32 = 5;

/// `HALVES` is 1 for a board of up to 64 cells, and otherwise 2. The low half comes first.
#[derive(Clone, Copy)]
pub(super) struct Bitboards<const HALVES: usize>(pub [[u64; LANES]; HALVES]);

impl<const HALVES: usize> Bitboards<HALVES> {
    pub const EMPTY: Self = Self([[0; LANES]; HALVES]);

    #[inline(always)]
    pub fn from_fn(word: impl Fn(usize, usize) -> u64) -> Self {
        let mut all = Self::EMPTY;
        for half in 0..HALVES {
            for lane in 0..LANES {
                all.0[half][lane] = word(half, lane);
            }
        }
        all
    }

    /// With the same bitboard in each lane.
    #[inline(always)]
    fn splat(board: Bitboard) -> Self {
        Self::from_fn(|half, _| (board >> (64 * half)) as u64)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.as_flattened().iter().fold(0, |any, word| any | word) == 0
    }

    /// The first cell of each bitboard.
    #[inline(always)]
    fn lowest(self) -> Self {
        Self::from_fn(|half, lane| match self.0[half][lane] {
            _ if half > 0 && self.0[0][lane] != 0 => 0,
            word => word & word.wrapping_neg(),
        })
    }

    /// Each cell goes so many places towards the end of the board.
    #[inline(always)]
    fn later(self, by: usize) -> Self {
        let (low, bits) = (&self.0[0], by % 64);
        if HALVES > 1 && by >= 64 {
            return Self::from_fn(|half, lane| if half == 0 { 0 } else { low[lane] << bits });
        }
        let carry = |half, lane: usize| if half == 0 { 0 } else { low[lane] >> 1 >> (63 - bits) };
        Self::from_fn(|half, lane| self.0[half][lane] << bits | carry(half, lane))
    }

    /// Each cell goes so many places towards the start.
    #[inline(always)]
    fn earlier(self, by: usize) -> Self {
        let (top, bits) = (HALVES - 1, by % 64);
        let high = &self.0[top];
        if HALVES > 1 && by >= 64 {
            return Self::from_fn(|half, lane| if half == top { 0 } else { high[lane] >> bits });
        }
        let carry =
            |half, lane: usize| if half == top { 0 } else { high[lane] << 1 << (63 - bits) };
        Self::from_fn(|half, lane| self.0[half][lane] >> bits | carry(half, lane))
    }

    /// The anchors to which one move takes a piece of this `kind`, which covers these cells. All
    /// the pieces together have `covered` those.
    #[inline(always)]
    pub fn destinations(
        self,
        covered: Self,
        kind: &BlockKind,
        width: usize,
        metric: Metric,
    ) -> Self {
        let (others, from) = (covered & !self, self.lowest());
        let mut blocked = others;
        for half in 0..HALVES {
            for cell in members(((kind.shape - 1) >> (64 * half)) as u64) {
                blocked = blocked | others.earlier(64 * half + cell);
            }
        }
        let fits = Self::splat(kind.places) & !blocked;
        // Only a step along a row needs the exits, which keep it from wrapping round.
        let [downwards, leftwards, rightwards, _] = kind.exits;
        let across = identity(
            #[inline(always)]
            |it: Self| {
                let (right, left) = (it & Self::splat(rightwards), it & Self::splat(leftwards));
                it | (right.later(1) | left.earlier(1)) & fits
            },
        );
        let upright = identity(
            #[inline(always)]
            |it: Self| it | (it.later(width) | it.earlier(width)) & fits,
        );
        let steps = kind.places.count_ones() - 1;
        let reached = match metric {
            Metric::Single if downwards == 0 => across(from),
            Metric::Single => across(from) | upright(from),
            _ if downwards == 0 && steps <= FEW_STEPS => repeat(from, across, steps),
            _ if rightwards == 0 && steps <= FEW_STEPS => repeat(from, upright, steps),
            _ if downwards == 0 => flood(from, across),
            _ if rightwards == 0 => flood(from, upright),
            Metric::Multi => flood(from, across) | flood(from, upright),
            _ => flood(
                from,
                #[inline(always)]
                |it| upright(across(it)),
            ),
        };
        reached & !from
    }
}

#[inline(always)]
fn repeat<T>(mut reached: T, grow: impl Fn(T) -> T, times: u32) -> T {
    for _ in 0..times {
        reached = grow(reached);
    }
    reached
}

/// Repeats `grow` until it adds nothing in any lane.
#[inline(always)]
fn flood<const HALVES: usize>(
    mut reached: Bitboards<HALVES>,
    grow: impl Fn(Bitboards<HALVES>) -> Bitboards<HALVES>,
) -> Bitboards<HALVES> {
    loop {
        let further = grow(reached);
        if (further & !reached).is_empty() {
            return reached;
        }
        reached = further;
    }
}

impl<const HALVES: usize> BitAnd for Bitboards<HALVES> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|half, lane| self.0[half][lane] & other.0[half][lane])
    }
}

impl<const HALVES: usize> BitOr for Bitboards<HALVES> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|half, lane| self.0[half][lane] | other.0[half][lane])
    }
}

impl<const HALVES: usize> Not for Bitboards<HALVES> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|half, lane| !self.0[half][lane])
    }
}
