//! Vectors as plain arrays, for tests: the twin of every real set, in any width.
//!
//! A lane that breaks an operation's condition panics, or gets another result than AVX2 gives it,
//! so a kernel that leans on one set's habits fails its test.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::runtime::arch::{ByteTable, Vector};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Portable<const BYTES: usize>([u8; BYTES])
where
    [u8; BYTES]: Pod;

impl<const BYTES: usize> Portable<BYTES>
where
    [u8; BYTES]: Pod,
{
    #[inline(never)]
    fn from_lanes<T: Pod>(lane: impl Fn(usize) -> T) -> Self {
        let mut bytes = [0; BYTES];
        for (index, bytes) in bytes.chunks_exact_mut(size_of::<T>()).enumerate() {
            bytes.copy_from_slice(bytemuck::bytes_of(&lane(index)));
        }
        Self(bytes)
    }

    fn lane<T: Pod>(&self, index: usize) -> T {
        bytemuck::pod_read_unaligned(&self.0[index * size_of::<T>()..][..size_of::<T>()])
    }

    fn map<T: Pod, U: Pod>(self, operation: impl Fn(T) -> U) -> Self {
        Self::from_lanes(|index| operation(self.lane(index)))
    }

    fn zip<T: Pod, U: Pod>(self, other: Self, operation: impl Fn(T, T) -> U) -> Self {
        Self::from_lanes(|index| operation(self.lane(index), other.lane(index)))
    }

    fn signs(self, lane_bytes: usize) -> u64 {
        let tops = self.0.chunks(lane_bytes).map(|lane| u64::from(lane[lane_bytes - 1] >> 7));
        tops.enumerate().map(|(index, top)| top << index).sum()
    }

    fn narrow<T: Pod, U: Pod>(self, other: Self, saturate: impl Fn(T) -> U) -> Self {
        let block = 16 / size_of::<T>();
        Self::from_lanes(|index| {
            let source = [&self, &other][index / block % 2];
            saturate(source.lane(index / (2 * block) * block + index % block))
        })
    }

    fn interleave<T: Pod>(self, other: Self) -> [Self; 2] {
        let block = 16 / size_of::<T>();
        [0, block / 2].map(|half| {
            Self::from_lanes::<T>(|index| {
                [&self, &other][index % 2].lane(index / block * block + half + index % block / 2)
            })
        })
    }
}

macro_rules! lanewise {
    ($($name:ident = $operation:expr,)+) => {$(
        fn $name(self, other: Self) -> Self {
            self.zip(other, $operation)
        }
    )+};
}

impl<const BYTES: usize> Vector for Portable<BYTES>
where
    [u8; BYTES]: Pod,
{
    lanewise! {
        and = |a: u8, b| a & b,
        without = |a: u8, b| a & !b,
        or = |a: u8, b| a | b,
        xor = |a: u8, b| a ^ b,
        plus8 = u8::wrapping_add,
        plus32 = u32::wrapping_add,
        plus64 = u64::wrapping_add,
        minus8 = u8::wrapping_sub,
        minus64 = u64::wrapping_sub,
        min8 = u8::min,
        equals8 = |a: i8, b| -i8::from(a == b),
        equals32 = |a: i32, b| -i32::from(a == b),
        above8 = |a: i8, b| -i8::from(a > b),
        above32 = |a: i32, b| -i32::from(a > b),
        above64 = |a: i64, b| -i64::from(a > b),
        left_each64 = |a: u64, bits| a << (bits % 64),
        right_each64 = |a: u64, bits| a >> (bits % 64),
        dot8 = |a: [u8; 2], b| {
            let product = |at: usize| i32::from(a[at]) * i32::from(b[at] as i8);
            i16::try_from(product(0) + product(1)).unwrap()
        },
        dot16 = |a: [i16; 2], b| {
            let product = |at: usize| i32::from(a[at]) * i32::from(b[at]);
            product(0).wrapping_add(product(1))
        },
    }

    fn all8(number: u8) -> Self {
        Self::from_lanes(|_| number)
    }

    fn all32(number: i32) -> Self {
        Self::from_lanes(|_| number)
    }

    fn all64(number: u64) -> Self {
        Self::from_lanes(|_| number)
    }

    fn all_blocks(block: [u32; 4]) -> Self {
        Self::from_lanes(|_| block)
    }

    fn choose(self, yes: Self, no: Self) -> Self {
        yes.and(self).or(no.without(self))
    }

    fn abs8(self) -> Self {
        self.map(i8::unsigned_abs)
    }

    fn signs8(self) -> u64 {
        self.signs(1)
    }

    fn signs32(self) -> u32 {
        self.signs(4) as u32
    }

    fn signs64(self) -> u32 {
        self.signs(8) as u32
    }

    fn left32(self, bits: u32) -> Self {
        self.map(|lane: u32| lane << bits)
    }

    fn left64(self, bits: u32) -> Self {
        self.map(|lane: u64| lane << bits)
    }

    fn right64(self, bits: u32) -> Self {
        self.map(|lane: u64| lane >> bits)
    }

    fn look_up(self, table: &ByteTable) -> Self {
        self.map(|index: u8| table[usize::from(index)])
    }

    fn sum_bytes64(self) -> Self {
        self.map(|bytes: [u8; 8]| bytes.into_iter().map(u64::from).sum::<u64>())
    }

    fn ones64(self) -> Self {
        self.map(|lane: u64| u64::from(lane.count_ones()))
    }

    fn widen32(self) -> Self {
        Self::from_lanes(|index| u64::from(self.lane::<u32>(index)))
    }

    fn narrow32(self, other: Self) -> Self {
        self.narrow(other, |lane: i32| lane.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    }

    fn narrow16(self, other: Self) -> Self {
        self.narrow(other, |lane: i16| lane.clamp(i8::MIN.into(), i8::MAX.into()) as i8)
    }

    fn pick32(self, choices: Self) -> Self {
        let chosen = |index: usize| index / 4 * 4 + choices.lane::<u32>(index) as usize % 4;
        Self::from_lanes(|index| self.lane::<u32>(chosen(index)))
    }

    fn or_blocks(self) -> Self {
        let all = (0..BYTES / 16).fold(0, |all, block| all | self.lane::<u128>(block));
        Self::from_lanes(|_| all)
    }

    fn compress64(self, lanes: u32) -> Self {
        let chosen = |index| (0..Self::BYTES / 8).filter(|lane| lanes >> lane & 1 == 1).nth(index);
        Self::from_lanes(|index| chosen(index).map_or(u64::MAX, |lane| self.lane(lane)))
    }

    fn interleave8(self, other: Self) -> [Self; 2] {
        self.interleave::<u8>(other)
    }

    fn interleave16(self, other: Self) -> [Self; 2] {
        self.interleave::<u16>(other)
    }

    fn interleave_blocks(vectors: [Self; 4]) -> [Self; 4] {
        let (mut result, blocks) = (vectors, cast_slice::<_, [u8; 16]>(&vectors));
        for (index, block) in cast_slice_mut(&mut result).iter_mut().enumerate() {
            *block = blocks[index % 4 * (BYTES / 16) + index / 4];
        }
        result
    }
}
