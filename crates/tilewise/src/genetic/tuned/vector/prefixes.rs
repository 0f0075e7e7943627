//! The best prefix of each child's tail. Costs and tails need 32 bits, so each takes four vectors.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::genetic::lanes::Bytes;
use crate::genetic::tuned::brood::Brood;
use crate::genetic::tuned::landscape::MOVE;

/// 32 bits for each lane. Widening works within each half of a vector, so quarter `q` holds the
/// lanes from `4 * q` in its low half, and those from `16 + 4 * q` in its high half.
pub(super) type Quarters = [__m256i; 4];

/// Pairs two 16-bit numbers for each lane. They are in the order that [`Bytes::interleave`] leaves.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn widen(low: [Bytes; 2], high: [Bytes; 2]) -> Quarters {
    [
        _mm256_unpacklo_epi16(low[0].0, high[0].0),
        _mm256_unpackhi_epi16(low[0].0, high[0].0),
        _mm256_unpacklo_epi16(low[1].0, high[1].0),
        _mm256_unpackhi_epi16(low[1].0, high[1].0),
    ]
}

#[inline]
#[target_feature(enable = "avx2")]
fn in_lane_order([a, b, c, d]: Quarters) -> [__m256i; 4] {
    [
        _mm256_permute2x128_si256::<0x20>(a, b),
        _mm256_permute2x128_si256::<0x20>(c, d),
        _mm256_permute2x128_si256::<0x31>(a, b),
        _mm256_permute2x128_si256::<0x31>(c, d),
    ]
}

/// Each child's tail so far, and its best prefix.
pub(super) struct Prefixes {
    /// The change of score that means the goal.
    at_goal: __m256i,
    changes: Quarters,
    tails: Quarters,
    best_costs: Quarters,
    best_tails: Quarters,
}

impl Prefixes {
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn new(score: i64) -> Self {
        let all = |number| [_mm256_set1_epi32(number); 4];
        let at_goal = _mm256_set1_epi32(i32::try_from(-score).unwrap_or(i32::MIN));
        Self {
            at_goal,
            changes: all(0),
            tails: all(1),
            best_costs: all(i32::MAX),
            best_tails: all(1),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn push(&mut self, step: Bytes, change: Quarters, length: usize, is_long_enough: bool) {
        let steps = widen(step.interleave(Bytes::all(0)), [Bytes::all(0); 2]);
        let moves = _mm256_set1_epi32(MOVE * length as i32);
        let is_long_enough = _mm256_set1_epi32(-i32::from(is_long_enough));
        for q in 0..4 {
            self.changes[q] = _mm256_add_epi32(self.changes[q], change[q]);
            self.tails[q] = _mm256_or_si256(_mm256_slli_epi32::<2>(self.tails[q]), steps[q]);
            let cost = _mm256_add_epi32(self.changes[q], moves);
            let counts =
                _mm256_or_si256(is_long_enough, _mm256_cmpeq_epi32(self.changes[q], self.at_goal));
            let is_best = _mm256_and_si256(counts, _mm256_cmpgt_epi32(self.best_costs[q], cost));
            self.best_costs[q] = _mm256_blendv_epi8(self.best_costs[q], cost, is_best);
            self.best_tails[q] = _mm256_blendv_epi8(self.best_tails[q], self.tails[q], is_best);
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn brood(&self, bar: i32) -> Brood {
        let (costs, tails) = (in_lane_order(self.best_costs), in_lane_order(self.best_tails));
        let bits = |mask| _mm256_movemask_ps(_mm256_castsi256_ps(mask)) as u32;
        let mut brood = Brood { tails: cast(tails), costs: cast(costs), hopeful: 0 };
        let mut left = 0;
        for (q, &costs) in costs.iter().enumerate() {
            left |= bits(_mm256_cmpgt_epi32(_mm256_set1_epi32(bar), costs)) << (8 * q);
        }
        while left != 0 {
            let child = left.trailing_zeros();
            brood.hopeful |= 1 << child;
            let tail = _mm256_set1_epi32(brood.tails[child as usize] as i32);
            for (q, &tails) in tails.iter().enumerate() {
                left &= !(bits(_mm256_cmpeq_epi32(tail, tails)) << (8 * q));
            }
        }
        brood
    }
}
