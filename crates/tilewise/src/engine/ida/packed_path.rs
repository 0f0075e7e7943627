//! The first moves of the path to a node of the [chunked IDA* kernel](super::chunk), packed in one
//! word.
//!
//! An *edge* is `4 * the blank's cell + the move`, of which only the move is kept. A *root* is a
//! board that the kernel searches below. If there are several, each path starts with its root's
//! number.

use super::slice::MovePath;
use crate::Move;

/// The first 31 moves from the root, two bits each, after a leading one bit. With this a node needs
/// no pointer to its parent. The rest of a longer solution is found by a second, far smaller search
/// from there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PackedPath(u64);

impl PackedPath {
    /// The path of one of `count` roots. It is that root's `number`, written as the fewest moves
    /// that can number them all.
    pub fn numbered(number: usize, count: usize) -> Self {
        Self((1 << (2 * Self::digits(count)) | number) as u64)
    }

    /// The number of its root, one of `count`.
    pub fn number(self, count: usize) -> usize {
        (self.first(Self::digits(count)).0 ^ Self::numbered(0, count).0) as usize
    }

    fn digits(count: usize) -> u32 {
        count.next_power_of_two().ilog2().div_ceil(2)
    }

    #[inline(always)]
    pub fn then(self, edge: usize) -> Self {
        if self.0 >> 62 == 0 { Self(self.0 << 2 | edge as u64 & 3) } else { self }
    }

    fn len(self) -> u32 {
        self.0.ilog2() / 2
    }

    fn first(self, moves: u32) -> Self {
        Self(self.0 >> (2 * self.len().saturating_sub(moves)))
    }

    /// Returns a few paths such that every path on `stack` begins with one of them. The stack is
    /// sorted, with the alphabetically first path at its end. That one is returned whole, and each
    /// other is cut off after the first move in which it differs from that one.
    pub fn covering(stack: impl DoubleEndedIterator<Item = Self> + Clone) -> Vec<MovePath> {
        let Some(first) = stack.clone().next_back() else { return Vec::new() };
        let mut paths = Vec::from_iter(stack.map(|path| path.branch_from(first)));
        paths.dedup();
        paths.into_iter().map(Self::path).collect()
    }

    /// This path up to and including the first move in which it differs from `other`.
    fn branch_from(self, other: Self) -> Self {
        let both = self.len().min(other.len());
        let differing = (self.first(both).0 ^ other.first(both).0).checked_ilog2();
        differing.map_or(self, |bit| self.first(both - bit / 2))
    }

    pub fn path(self) -> MovePath {
        (0..self.len()).rev().map(|age| Move::from_bits((self.0 >> (2 * age)) as usize)).collect()
    }
}
