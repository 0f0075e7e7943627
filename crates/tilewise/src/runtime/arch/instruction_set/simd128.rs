//! WebAssembly's vectors of 16 bytes. A module that is compiled with them loads only where they are.

use std::arch::wasm32::*;

use bytemuck::{Pod, Zeroable, cast};

use super::intrinsics::{instructions, operations};
use crate::runtime::arch::{ByteTable, Vector};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct V128(v128);

impl V128 {
    /// There is no shift by a number for each lane, so the whole is shifted by each in turn.
    #[inline(always)]
    fn shifted_each(self, bits: Self, shift: impl Fn(Self, u32) -> Self) -> Self {
        let first = shift(self, u32x4_extract_lane::<0>(bits.0));
        Self(u64x2_shuffle::<0, 3>(first.0, shift(self, u32x4_extract_lane::<2>(bits.0)).0))
    }
}

impl Vector for V128 {
    instructions! {
        and = v128_and,
        without = v128_andnot,
        or = v128_or,
        xor = v128_xor,
        plus8 = u8x16_add,
        plus32 = u32x4_add,
        plus64 = u64x2_add,
        minus8 = u8x16_sub,
        minus64 = u64x2_sub,
        min8 = u8x16_min,
        equals8 = i8x16_eq,
        equals32 = i32x4_eq,
        above8 = i8x16_gt,
        above32 = i32x4_gt,
        above64 = i64x2_gt,
        dot16 = i32x4_dot_i16x8,
        narrow32 = i16x8_narrow_i32x4,
        narrow16 = i8x16_narrow_i16x8,
    }

    operations! {
        fn all8(number: u8) -> Self { Self(u8x16_splat(number)) }
        fn all32(number: i32) -> Self { Self(i32x4_splat(number)) }
        fn all64(number: u64) -> Self { Self(u64x2_splat(number)) }
        fn all_blocks(block: [u32; 4]) -> Self { cast(block) }

        fn choose(self, yes: Self, no: Self) -> Self { Self(v128_bitselect(yes.0, no.0, self.0)) }
        fn abs8(self) -> Self { Self(i8x16_abs(self.0)) }
        fn signs8(self) -> u64 { i8x16_bitmask(self.0).into() }
        fn signs32(self) -> u32 { i32x4_bitmask(self.0).into() }
        fn signs64(self) -> u32 { i64x2_bitmask(self.0).into() }

        fn left32(self, bits: u32) -> Self { Self(u32x4_shl(self.0, bits)) }
        fn left64(self, bits: u32) -> Self { Self(u64x2_shl(self.0, bits)) }
        fn right64(self, bits: u32) -> Self { Self(u64x2_shr(self.0, bits)) }
        fn left_each64(self, bits: Self) -> Self { self.shifted_each(bits, Self::left64) }
        fn right_each64(self, bits: Self) -> Self { self.shifted_each(bits, Self::right64) }

        fn look_up(self, table: &ByteTable) -> Self { Self(u8x16_swizzle(cast(*table), self.0)) }
        fn sum_bytes64(self) -> Self {
            let halves = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(self.0));
            Self(u64x2_shr(u32x4_add(halves, u64x2_shl(halves, 32)), 32))
        }
        fn ones64(self) -> Self { Self(u8x16_popcnt(self.0)).sum_bytes64() }
        fn dot8(self, signed: Self) -> Self {
            let low = i16x8_shr(i16x8_shl(signed.0, 8), 8);
            let low = i16x8_mul(v128_and(self.0, u16x8_splat(0xff)), low);
            Self(i16x8_add(low, i16x8_mul(u16x8_shr(self.0, 8), i16x8_shr(signed.0, 8))))
        }

        fn widen32(self) -> Self { Self(u64x2_extend_low_u32x4(self.0)) }
        fn pick32(self, choices: Self) -> Self {
            let first_bytes = u32x4_mul(choices.and(Self::all32(3)).0, u32x4_splat(0x0404_0404));
            Self(u8x16_swizzle(self.0, u32x4_add(first_bytes, u32x4_splat(0x0302_0100))))
        }
        fn or_blocks(self) -> Self { self }
        fn compress64(self, lanes: u32) -> Self {
            Self::all32(-((lanes % 2) as i32)).choose(self, Self(u64x2_shuffle::<1, 1>(self.0, self.0)))
        }
        fn interleave8(self, other: Self) -> [Self; 2] {
            let (a, b) = (self.0, other.0);
            cast([
                u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
                u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
            ])
        }
        fn interleave16(self, other: Self) -> [Self; 2] {
            cast([
                u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(self.0, other.0),
                u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(self.0, other.0),
            ])
        }
        fn interleave_blocks(vectors: [Self; 4]) -> [Self; 4] { vectors }
    }
}
