//! The steps of the chunked search that have a vector form, each beside its plain twin.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use {bytemuck::cast, std::arch::x86_64::*};

use crate::tables::{Placement, Slide};

pub(super) trait Lanes: Copy {
    /// The index of the one placement that covers `cell`.
    fn covering<const P: usize>(self, placements: &[Placement; P], cell: u8) -> usize;

    /// Applies each of the first `count` slides to its placement. Those after may be spoiled.
    fn slide<const N: usize>(
        self,
        placements: &mut [Placement; N],
        slides: &[Slide; N],
        count: usize,
    );
}

#[derive(Clone, Copy)]
pub(super) struct Plain;

impl Lanes for Plain {
    #[inline(always)]
    fn covering<const P: usize>(self, placements: &[Placement; P], cell: u8) -> usize {
        (1..P).map(|index| index * usize::from(placements[index].covers(cell))).sum()
    }

    #[inline(always)]
    fn slide<const N: usize>(
        self,
        placements: &mut [Placement; N],
        slides: &[Slide; N],
        count: usize,
    ) {
        for (placement, &slide) in placements.iter_mut().zip(slides).take(count) {
            *placement = placement.slid(slide);
        }
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for crate::arch::Avx2 {
    /// Shifts each placement's bit for `cell` into its sign, four at a time, and collects the signs.
    #[inline(always)]
    fn covering<const P: usize>(self, placements: &[Placement; P], cell: u8) -> usize {
        if !P.is_multiple_of(4) {
            return Plain.covering(placements, cell);
        }
        let mut signs = 0;
        for (index, four) in placements.as_chunks::<4>().0.iter().enumerate() {
            // SAFETY: `self` proves that AVX2 is present.
            signs |= unsafe {
                let shift = _mm_cvtsi32_si128(63 - i32::from(cell));
                let shifted = _mm256_sll_epi64(cast(*four), shift);
                _mm256_movemask_pd(_mm256_castsi256_pd(shifted))
            } << (4 * index);
        }
        signs.trailing_zeros() as usize
    }

    #[inline(always)]
    fn slide<const N: usize>(
        self,
        placements: &mut [Placement; N],
        slides: &[Slide; N],
        count: usize,
    ) {
        let fours = placements.as_chunks_mut::<4>().0.iter_mut().zip(slides.as_chunks::<4>().0);
        for (placements, &slides) in fours.take(count.div_ceil(4)) {
            // SAFETY: `self` proves that AVX2 is present.
            *placements = cast(unsafe { slide_four(cast(*placements), cast(slides)) });
        }
    }
}

/// [`Placement::slid`] on four placements. A slide's first two bytes are its cells.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn slide_four(placements: __m256i, slides: __m128i) -> __m256i {
    let each = _mm256_set1_epi64x;
    let (and, or, left, right) =
        (_mm256_and_si256, _mm256_or_si256, _mm256_sllv_epi64, _mm256_srlv_epi64);
    // The position in the word of the place of the tile on `cell`: three bits for each tile before.
    let position = |placements, cell| {
        let before = and(placements, _mm256_sub_epi64(cell, each(1)));
        let tripled =
            _mm256_broadcastsi128_si256(cast([0u8, 3, 3, 6, 3, 6, 6, 9, 3, 6, 6, 9, 6, 9, 9, 12]));
        let nibbles = |bits| _mm256_shuffle_epi8(tripled, and(bits, _mm256_set1_epi8(15)));
        let bytes = _mm256_add_epi8(nibbles(before), nibbles(right(before, each(4))));
        _mm256_add_epi64(_mm256_sad_epu8(bytes, each(0)), each(Placement::ORDER_SHIFT.into()))
    };
    let slides = _mm256_cvtepu32_epi64(slides);
    let from = left(each(1), and(slides, each(63)));
    let to = left(each(1), and(right(slides, each(8)), each(63)));
    let moved = _mm256_xor_si256(placements, or(from, to));
    let (old, new) = (position(placements, from), position(moved, to));

    let span = _mm256_sub_epi64(
        left(each(8), _mm256_max_epi32(old, new)),
        left(each(1), _mm256_min_epi32(old, new)),
    );
    let tile = and(right(moved, old), each(7));
    let run = _mm256_xor_si256(and(moved, span), left(tile, old));
    let run =
        _mm256_blendv_epi8(left(run, each(3)), right(run, each(3)), _mm256_cmpgt_epi64(new, old));
    or(_mm256_andnot_si256(span, moved), or(run, left(tile, new)))
}
