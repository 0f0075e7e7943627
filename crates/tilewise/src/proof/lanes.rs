//! The steps of the chunked search that have a vector form, each beside its plain twin.

#![allow(unsafe_code)]

use crate::tables::Placement;

pub(super) trait Lanes: Copy {
    /// The index of the one placement that covers `cell`.
    fn covering<const P: usize>(self, placements: &[Placement; P], cell: u8) -> usize;
}

#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Lanes for Plain {
    #[inline(always)]
    fn covering<const P: usize>(self, placements: &[Placement; P], cell: u8) -> usize {
        (1..P).map(|index| index * usize::from(placements[index].covers(cell))).sum()
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for crate::arch::Avx2 {
    /// Shifts each placement's bit for `cell` into its sign, four at a time, and collects the signs.
    #[inline(always)]
    fn covering<const P: usize>(self, placements: &[Placement; P], cell: u8) -> usize {
        use std::arch::x86_64::*;
        if !P.is_multiple_of(4) {
            return Plain.covering(placements, cell);
        }
        let mut signs = 0;
        for (index, four) in placements.as_chunks::<4>().0.iter().enumerate() {
            // SAFETY: `self` proves that AVX2 is present, and `four` is 32 readable bytes.
            signs |= unsafe {
                let shift = _mm_cvtsi32_si128(63 - i32::from(cell));
                let shifted = _mm256_sll_epi64(_mm256_loadu_si256(four.as_ptr().cast()), shift);
                _mm256_movemask_pd(_mm256_castsi256_pd(shifted))
            } << (4 * index);
        }
        signs.trailing_zeros() as usize
    }
}
