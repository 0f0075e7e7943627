//! A cache that updates the fitted score's sums over pairs, instead of working them out again.
//!
//! The boards of a beam are very similar: of hundreds of tiles, a dozen or so stand differently.
//! And many of them try the same step of the same tile. So each step keeps its last sum with the
//! board that it was for, and vector comparisons find the tiles that have moved since. The result
//! is exact.

use super::features::ColumnRow;
use super::scorer::ScoredStep;
use crate::runtime::arch::{InstructionSet, Kernel, Vector};

/// On fewer cells it is quicker to look at all the tiles.
pub(crate) const FEWEST_CELLS: usize = 81;

/// There are two to this power slots, for the steps that were tried last.
const SLOT_BITS: u32 = 10;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CachedSum<const CELLS: usize> {
    homes: [ColumnRow; CELLS],
    /// The [`ScoredStep::number`] that the sum is for, or `u32::MAX` in an empty slot.
    step: u32,
    sum: i32,
}

#[derive(Default)]
pub(crate) struct SumCache<const CELLS: usize>(Vec<CachedSum<CELLS>>);

impl<const CELLS: usize> SumCache<CELLS> {
    /// What [`ScoredStep::change`] gives.
    #[inline(always)]
    pub fn sum(
        &mut self,
        step: &ScoredStep,
        homes: &[ColumnRow; CELLS],
        set: InstructionSet,
    ) -> i32 {
        if self.0.is_empty() {
            self.0 = vec![CachedSum { homes: *homes, step: u32::MAX, sum: 0 }; 1 << SLOT_BITS];
        }
        let number = step.number();
        let slot = &mut self.0[(number.wrapping_mul(0x9e37_79b9) >> (32 - SLOT_BITS)) as usize];
        if slot.step == number {
            set.run(Update { slot, step, homes });
        } else {
            (slot.step, slot.sum, slot.homes) = (number, step.change(homes), *homes);
        }
        slot.sum
    }
}

struct Update<'a, const CELLS: usize> {
    slot: &'a mut CachedSum<CELLS>,
    step: &'a ScoredStep<'a>,
    homes: &'a [ColumnRow; CELLS],
}

impl<const CELLS: usize> Kernel for Update<'_, CELLS> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { slot, step, homes } = self;
        let mut sum = slot.sum;
        for block in (0..CELLS).step_by(64) {
            // The even bits stand for the block's first 32 cells, and the odd bits for the others.
            let (new, old, mut moved) = (homes.as_flattened(), slot.homes.as_flattened(), 0);
            for offset in (0..128).step_by(V::BYTES) {
                let first = 2 * block + offset;
                if first < 2 * CELLS {
                    // The last vector may overlap the one before.
                    let at = first.min(2 * CELLS - V::BYTES);
                    let same =
                        V::load(&new[at..][..V::BYTES]).equals8(V::load(&old[at..][..V::BYTES]));
                    let bytes = V::all8(u8::MAX).without(same).signs8() >> (first - at);
                    moved |= ((bytes | bytes >> 1) & (u64::MAX / 3)) << (offset % 64 + offset / 64);
                }
            }
            while moved != 0 {
                let bit = moved.trailing_zeros() as usize;
                let cell = block + bit / 2 + bit % 2 * 32;
                sum += step.with(cell, homes[cell]) - step.with(cell, slot.homes[cell]);
                slot.homes[cell] = homes[cell];
                moved &= moved - 1;
            }
        }
        slot.sum = sum;
    }
}
