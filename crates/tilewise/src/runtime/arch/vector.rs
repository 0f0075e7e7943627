//! The vector operations that kernels are written in, and what a kernel is.
//!
//! A vector is one to four *blocks* of 16 bytes, which hold little-endian *lanes*. The number in an
//! operation's name is the bits in a lane. Arithmetic wraps. A comparison gives a *mask*: all ones
//! in the lanes where it holds, and zero in the others. Where an operation states a condition that
//! a lane does not meet, that lane's result may be anything.

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};

/// Work that is written once for all instruction sets.
///
/// Only what is inlined into [`Kernel::run`] is compiled for the set. So mark it, and whatever
/// handles a vector below it, `#[inline(always)]`, and keep vectors out of closures.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "no set runs kernels here"))]
pub(crate) trait Kernel {
    type Output;

    /// Whether it measures faster with vectors of 64 bytes than with 32. If not, it gets those.
    const GAINS_FROM_WIDTH: bool = false;

    fn run<V: Vector>(self) -> Self::Output;
}

/// What [`Vector::look_up`] reads.
pub(crate) type ByteTable = [u8; 16];

/// A vector of one instruction set.
///
/// The operations are safe because no code but a set's own file can name its vector, which it hands
/// to a [`Kernel`] only on a processor that has the set.
pub(crate) trait Vector: Pod {
    const BYTES: usize = size_of::<Self>();

    /// As many of the first `items` as fit, and zeros after them.
    #[inline(always)]
    fn load<T: Pod>(items: &[T]) -> Self {
        let (mut vector, bytes) = (Self::zeroed(), cast_slice::<T, u8>(items));
        let count = bytes.len().min(Self::BYTES);
        bytes_of_mut(&mut vector)[..count].copy_from_slice(&bytes[..count]);
        vector
    }

    /// Overwrites the first `items`, as far as both reach.
    #[inline(always)]
    fn store<T: Pod>(self, items: &mut [T]) {
        let bytes = cast_slice_mut::<T, u8>(items);
        let count = bytes.len().min(Self::BYTES);
        bytes[..count].copy_from_slice(&bytes_of(&self)[..count]);
    }

    /// A vector with `number` in every lane.
    fn all8(number: u8) -> Self;
    fn all32(number: i32) -> Self;
    fn all64(number: u64) -> Self;
    /// A vector with these lanes in every block.
    fn all_blocks(block: [u32; 4]) -> Self;

    fn and(self, other: Self) -> Self;
    /// The bits that `other` does not have.
    fn without(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `yes` where this mask holds, and `no` elsewhere.
    fn choose(self, yes: Self, no: Self) -> Self;

    fn plus8(self, other: Self) -> Self;
    fn plus32(self, other: Self) -> Self;
    fn plus64(self, other: Self) -> Self;
    fn minus8(self, other: Self) -> Self;
    fn minus64(self, other: Self) -> Self;
    /// The lesser of each pair of unsigned lanes.
    fn min8(self, other: Self) -> Self;
    /// The absolute values of signed lanes.
    fn abs8(self) -> Self;

    fn equals8(self, other: Self) -> Self;
    fn equals32(self, other: Self) -> Self;
    /// Compares signed numbers.
    fn above8(self, other: Self) -> Self;
    fn above32(self, other: Self) -> Self;
    fn above64(self, other: Self) -> Self;
    /// The top bit of each lane, the first lane's lowest.
    fn signs8(self) -> u64;
    fn signs32(self) -> u32;
    fn signs64(self) -> u32;

    /// Shifts by fewer `bits` than a lane has. Zeros come in.
    fn left32(self, bits: u32) -> Self;
    fn left64(self, bits: u32) -> Self;
    fn right64(self, bits: u32) -> Self;
    /// Shifts each lane by its own number of `bits`.
    fn left_each64(self, bits: Self) -> Self;
    fn right_each64(self, bits: Self) -> Self;

    /// For each byte, which is below 16, that entry of `table`.
    fn look_up(self, table: &ByteTable) -> Self;
    /// The sum of each lane's eight unsigned bytes.
    fn sum_bytes64(self) -> Self;
    /// The number of bits that are set in each lane.
    #[inline(always)]
    fn ones64(self) -> Self {
        const ONES: ByteTable = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let low = self.and(Self::all8(15)).look_up(&ONES);
        low.plus8(self.right64(4).and(Self::all8(15)).look_up(&ONES)).sum_bytes64()
    }
    /// Multiplies these unsigned bytes by `signed` ones, and adds neighbouring products into lanes
    /// of 16 bits, in which the signed sums must fit.
    fn dot8(self, signed: Self) -> Self;
    /// Multiplies signed numbers, and adds neighbouring products into lanes of 32 bits.
    fn dot16(self, other: Self) -> Self;

    /// The lanes of 32 bits in the first half, each extended with zeros to 64.
    fn widen32(self) -> Self;
    /// The signed lanes of both, block by block, each narrowed to half its bits with saturation.
    fn narrow32(self, other: Self) -> Self;
    fn narrow16(self, other: Self) -> Self;
    /// For each lane, the lane of this vector's same block that the two lowest bits of its
    /// `choices` name.
    fn pick32(self, choices: Self) -> Self;
    /// In every block, the bits that any block has.
    fn or_blocks(self) -> Self;
    /// The lanes whose bits are set in `lanes`, closed up in order. Those after may be anything.
    fn compress64(self, lanes: u32) -> Self;
    /// The lanes of both in turn, block by block: from the blocks' first halves, and their second.
    fn interleave8(self, other: Self) -> [Self; 2];
    fn interleave16(self, other: Self) -> [Self; 2];
    /// The first block of each vector, then the second of each, and so on.
    fn interleave_blocks(vectors: [Self; 4]) -> [Self; 4];
}

/// Room for the vectors of any set, which a kernel's owner keeps from one run to the next.
pub(crate) struct Scratch(Vec<Widest>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Widest([u8; 64]);

impl Scratch {
    pub fn new(vectors: usize) -> Self {
        Self(vec![Widest::zeroed(); vectors])
    }

    /// At least as many vectors as were asked for.
    #[inline(always)]
    pub fn vectors<V: Vector>(&mut self) -> &mut [V] {
        cast_slice_mut(&mut self.0)
    }
}
