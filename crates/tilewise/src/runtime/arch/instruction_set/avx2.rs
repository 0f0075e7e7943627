//! AVX2, with the instructions for bits that came with it: vectors of 32 bytes.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::intrinsics::{instructions, operations};
use crate::runtime::arch::{ByteTable, Kernel, Vector};

/// Proof that this processor has AVX2, BMI1, BMI2, FMA and POPCNT.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,popcnt")]
        fn enabled<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Ymm>()
        }
        // SAFETY: `self` proves that the processor has them.
        unsafe { enabled(kernel) }
    }
}

/// It must stay private, and be named nowhere but in [`Avx2::run`] and its own operations.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Ymm(__m256i);

/// For each set of lanes of 64 bits, the halves of those lanes in order.
static COMPRESSIONS: [__m256i; 16] = {
    let (mut all, mut index) = ([[0u64; 4]; 16], 0);
    while index < 4 * 16 {
        let (lanes, lane) = (index / 4, index as u64 % 4);
        if lanes >> lane & 1 == 1 {
            all[lanes][(lanes % (1 << lane)).count_ones() as usize] =
                (2 * lane + 1) << 32 | (2 * lane);
        }
        index += 1;
    }
    // SAFETY: both are 512 bytes of plain integers.
    unsafe { std::mem::transmute::<[[u64; 4]; 16], [__m256i; 16]>(all) }
};

impl Vector for Ymm {
    instructions! {
        and = _mm256_and_si256,
        or = _mm256_or_si256,
        xor = _mm256_xor_si256,
        plus8 = _mm256_add_epi8,
        plus32 = _mm256_add_epi32,
        plus64 = _mm256_add_epi64,
        minus8 = _mm256_sub_epi8,
        minus64 = _mm256_sub_epi64,
        min8 = _mm256_min_epu8,
        equals8 = _mm256_cmpeq_epi8,
        equals32 = _mm256_cmpeq_epi32,
        above8 = _mm256_cmpgt_epi8,
        above32 = _mm256_cmpgt_epi32,
        above64 = _mm256_cmpgt_epi64,
        left_each64 = _mm256_sllv_epi64,
        right_each64 = _mm256_srlv_epi64,
        dot8 = _mm256_maddubs_epi16,
        dot16 = _mm256_madd_epi16,
        narrow32 = _mm256_packs_epi32,
        narrow16 = _mm256_packs_epi16,
    }

    operations! {
        fn all8(number: u8) -> Self { Self(_mm256_set1_epi8(number as i8)) }
        fn all32(number: i32) -> Self { Self(_mm256_set1_epi32(number)) }
        fn all64(number: u64) -> Self { Self(_mm256_set1_epi64x(number as i64)) }
        fn all_blocks(block: [u32; 4]) -> Self { Self(_mm256_broadcastsi128_si256(cast(block))) }

        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn choose(self, yes: Self, no: Self) -> Self {
            Self(_mm256_blendv_epi8(no.0, yes.0, self.0))
        }
        fn abs8(self) -> Self { Self(_mm256_abs_epi8(self.0)) }
        fn signs8(self) -> u64 { (_mm256_movemask_epi8(self.0) as u32).into() }
        fn signs32(self) -> u32 { _mm256_movemask_ps(_mm256_castsi256_ps(self.0)) as u32 }
        fn signs64(self) -> u32 { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32 }

        fn left32(self, bits: u32) -> Self {
            Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn left64(self, bits: u32) -> Self {
            Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn right64(self, bits: u32) -> Self {
            Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn look_up(self, table: &ByteTable) -> Self {
            Self(_mm256_shuffle_epi8(Self::all_blocks(cast(*table)).0, self.0))
        }
        fn sum_bytes64(self) -> Self { Self(_mm256_sad_epu8(self.0, _mm256_setzero_si256())) }

        fn widen32(self) -> Self { Self(_mm256_cvtepu32_epi64(_mm256_castsi256_si128(self.0))) }
        fn pick32(self, choices: Self) -> Self { cast(_mm256_permutevar_ps(cast(self), choices.0)) }
        fn or_blocks(self) -> Self { self.or(Self(_mm256_permute2x128_si256::<1>(self.0, self.0))) }
        fn compress64(self, lanes: u32) -> Self {
            Self(_mm256_permutevar8x32_epi32(self.0, COMPRESSIONS[lanes as usize % 16]))
        }
        fn interleave8(self, other: Self) -> [Self; 2] {
            cast([_mm256_unpacklo_epi8(self.0, other.0), _mm256_unpackhi_epi8(self.0, other.0)])
        }
        fn interleave16(self, other: Self) -> [Self; 2] {
            cast([_mm256_unpacklo_epi16(self.0, other.0), _mm256_unpackhi_epi16(self.0, other.0)])
        }
        fn interleave_blocks(vectors: [Self; 4]) -> [Self; 4] {
            let [Self(a), Self(b), Self(c), Self(d)] = vectors;
            [
                Self(_mm256_permute2x128_si256::<0x20>(a, b)),
                Self(_mm256_permute2x128_si256::<0x20>(c, d)),
                Self(_mm256_permute2x128_si256::<0x31>(a, b)),
                Self(_mm256_permute2x128_si256::<0x31>(c, d)),
            ]
        }
    }
}
