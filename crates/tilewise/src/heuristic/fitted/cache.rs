//! A cache that updates the fitted score's sums over pairs, instead of working them out again.
//!
//! The boards of a beam are very similar: of hundreds of tiles, a dozen or so stand differently.
//! And many of them try the same step of the same tile. So each step keeps its last sum with the
//! board that it was for, and vector comparisons find the tiles that have moved since. The result
//! is exact.

use super::scorer::{Pairs, Trips};
use crate::runtime::arch::{InstructionSet, Kernel, Vector};

/// On fewer cells it is quicker to look at all the tiles.
pub(crate) const FEWEST_CELLS: usize = 81;

/// There are two to this power slots, for the steps that were tried last.
const SLOT_BITS: u32 = 10;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CachedSum<const TILES: usize> {
    trips: Trips<TILES>,
    /// The [`Pairs::step`] that the sum is for, or `u32::MAX` in an empty slot.
    step: u32,
    sum: i32,
}

#[derive(Default)]
pub(crate) struct SumCache<const TILES: usize>(Vec<CachedSum<TILES>>);

impl<const TILES: usize> SumCache<TILES> {
    /// What [`Pairs::all`] gives.
    #[inline(always)]
    pub fn sum(&mut self, pairs: &Pairs, trips: &Trips<TILES>, vectors: InstructionSet) -> i32 {
        if self.0.is_empty() {
            self.0 = vec![CachedSum { trips: *trips, step: u32::MAX, sum: 0 }; 1 << SLOT_BITS];
        }
        let slot = &mut self.0[(pairs.step.wrapping_mul(0x9e37_79b9) >> (32 - SLOT_BITS)) as usize];
        vectors.run(Update { slot, pairs, trips })
    }
}

struct Update<'a, const TILES: usize> {
    slot: &'a mut CachedSum<TILES>,
    pairs: &'a Pairs<'a>,
    trips: &'a Trips<TILES>,
}

impl<const TILES: usize> Kernel for Update<'_, TILES> {
    type Output = i32;

    #[inline(always)]
    fn run<V: Vector>(self) -> i32 {
        let Self { slot, pairs, trips } = self;
        if slot.step == pairs.step {
            let mut moved = [0u64; 4];
            for first in (0..TILES).step_by(V::BYTES) {
                // The last vector may overlap the one before.
                let at = first.min(TILES.saturating_sub(V::BYTES));
                let across = V::load(&trips[0][at..]).equals8(V::load(&slot.trips[0][at..]));
                let upright = V::load(&trips[1][at..]).equals8(V::load(&slot.trips[1][at..]));
                let differing = V::all8(u8::MAX).without(across.and(upright)).signs8();
                moved[first / 64] |= differing >> (first - at) << (first % 64);
            }
            let mut sum = slot.sum;
            for (word, mut tiles) in moved.into_iter().enumerate().take(TILES.div_ceil(64)) {
                while tiles != 0 {
                    let tile = 64 * word + tiles.trailing_zeros() as usize;
                    sum += pairs.with(trips, tile) - pairs.with(&slot.trips, tile);
                    tiles &= tiles - 1;
                }
            }
            slot.sum = sum;
        } else {
            (slot.step, slot.sum) = (pairs.step, pairs.all(trips));
        }
        slot.trips = *trips;
        slot.sum
    }
}
