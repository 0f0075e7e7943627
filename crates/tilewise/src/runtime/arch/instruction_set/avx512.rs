//! AVX-512, as Ice Lake and Zen 4 have it: vectors of 64 bytes.

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::avx2::Avx2;
use super::intrinsics::{instructions, operations};
use crate::runtime::arch::{ByteTable, Kernel, Vector};

/// Proof that this processor has all that [`Avx2`] stands for, and AVX-512 F, BW, DQ, VL and
/// VPOPCNTDQ. The last leaves out the early processors, which slow their clock for wide vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(pub(super) Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| present).map(Self)
    }

    #[inline(always)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
        fn enabled<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Zmm>()
        }
        // SAFETY: `self` proves that the processor has them.
        unsafe { enabled(kernel) }
    }
}

/// It must stay private, and be named nowhere but in [`Avx512::run`] and its own operations.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Zmm(__m512i);

/// Comparisons give a bit for each lane, which is spread over the lane. Where a choice follows, the
/// compiler keeps the bits.
macro_rules! comparisons {
    ($($name:ident = $spread:ident($compare:ident),)+) => {
        operations! {$(
            fn $name(self, other: Self) -> Self { Self($spread($compare(self.0, other.0))) }
        )+}
    };
}

impl Vector for Zmm {
    instructions! {
        and = _mm512_and_si512,
        or = _mm512_or_si512,
        xor = _mm512_xor_si512,
        plus8 = _mm512_add_epi8,
        plus32 = _mm512_add_epi32,
        plus64 = _mm512_add_epi64,
        minus8 = _mm512_sub_epi8,
        minus64 = _mm512_sub_epi64,
        min8 = _mm512_min_epu8,
        left_each64 = _mm512_sllv_epi64,
        right_each64 = _mm512_srlv_epi64,
        dot8 = _mm512_maddubs_epi16,
        dot16 = _mm512_madd_epi16,
        narrow32 = _mm512_packs_epi32,
        narrow16 = _mm512_packs_epi16,
    }

    comparisons! {
        equals8 = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask),
        equals32 = _mm512_movm_epi32(_mm512_cmpeq_epi32_mask),
        above8 = _mm512_movm_epi8(_mm512_cmpgt_epi8_mask),
        above32 = _mm512_movm_epi32(_mm512_cmpgt_epi32_mask),
        above64 = _mm512_movm_epi64(_mm512_cmpgt_epi64_mask),
    }

    operations! {
        fn all8(number: u8) -> Self { Self(_mm512_set1_epi8(number as i8)) }
        fn all32(number: i32) -> Self { Self(_mm512_set1_epi32(number)) }
        fn all64(number: u64) -> Self { Self(_mm512_set1_epi64(number as i64)) }
        fn all_blocks(block: [u32; 4]) -> Self { Self(_mm512_broadcast_i32x4(cast(block))) }

        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn choose(self, yes: Self, no: Self) -> Self {
            Self(_mm512_ternarylogic_epi64::<0xca>(self.0, yes.0, no.0))
        }
        fn abs8(self) -> Self { Self(_mm512_abs_epi8(self.0)) }
        fn signs8(self) -> u64 { _mm512_movepi8_mask(self.0) }
        fn signs32(self) -> u32 { _mm512_movepi32_mask(self.0).into() }
        fn signs64(self) -> u32 { _mm512_movepi64_mask(self.0).into() }

        fn left32(self, bits: u32) -> Self {
            Self(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn left64(self, bits: u32) -> Self {
            Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn right64(self, bits: u32) -> Self {
            Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }

        fn look_up(self, table: &ByteTable) -> Self {
            Self(_mm512_shuffle_epi8(Self::all_blocks(cast(*table)).0, self.0))
        }
        fn sum_bytes64(self) -> Self { Self(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) }
        fn ones64(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }

        fn widen32(self) -> Self { Self(_mm512_cvtepu32_epi64(_mm512_castsi512_si256(self.0))) }
        fn pick32(self, choices: Self) -> Self { cast(_mm512_permutevar_ps(cast(self), choices.0)) }
        fn or_blocks(self) -> Self {
            let halves = self.or(Self(_mm512_shuffle_i64x2::<0x4e>(self.0, self.0)));
            halves.or(Self(_mm512_shuffle_i64x2::<0xb1>(halves.0, halves.0)))
        }
        fn compress64(self, lanes: u32) -> Self {
            Self(_mm512_maskz_compress_epi64(lanes as u8, self.0))
        }
        fn interleave8(self, other: Self) -> [Self; 2] {
            cast([_mm512_unpacklo_epi8(self.0, other.0), _mm512_unpackhi_epi8(self.0, other.0)])
        }
        fn interleave16(self, other: Self) -> [Self; 2] {
            cast([_mm512_unpacklo_epi16(self.0, other.0), _mm512_unpackhi_epi16(self.0, other.0)])
        }
        fn interleave_blocks(vectors: [Self; 4]) -> [Self; 4] {
            let [Self(a), Self(b), Self(c), Self(d)] = vectors;
            let first = [_mm512_shuffle_i64x2::<0x44>(a, b), _mm512_shuffle_i64x2::<0x44>(c, d)];
            let last = [_mm512_shuffle_i64x2::<0xee>(a, b), _mm512_shuffle_i64x2::<0xee>(c, d)];
            [
                Self(_mm512_shuffle_i64x2::<0x88>(first[0], first[1])),
                Self(_mm512_shuffle_i64x2::<0xdd>(first[0], first[1])),
                Self(_mm512_shuffle_i64x2::<0x88>(last[0], last[1])),
                Self(_mm512_shuffle_i64x2::<0xdd>(last[0], last[1])),
            ]
        }
    }
}
