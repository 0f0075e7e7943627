//! What the chunked search keeps of a node, and of a child that is not yet one.

use super::trail::Trail;
use crate::tables::{Placement, Transition};

/// Nodes expanded together: enough to hide the memory's latency, few enough to stay in the
/// first-level cache.
pub(super) const CHUNK: usize = 64;

/// What the passes need to know of a child, in one word so that one load gets it. From the lowest
/// byte up: its move's edge, the view to try first, its parent, and its own number.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedChild(pub u32);

impl PackedChild {
    #[inline(always)]
    pub fn edge(self) -> usize {
        self.0 as usize & 0xff
    }

    #[inline(always)]
    pub fn view(self, round: usize, views: usize) -> usize {
        ((self.0 >> 8) as usize + round) % views
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        (self.0 >> 16) as usize % CHUNK
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        (self.0 >> 24) as usize
    }
}

/// `V` views of up to `P` patterns.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Node<const V: usize, const P: usize> {
    pub placements: [[Placement; P]; V],
    pub trail: Trail,
    pub state: Transition,
    /// The moves that the bound still allows.
    pub left: u16,
    pub slack: [u8; V],
}

impl<const V: usize, const P: usize> Node<V, P> {
    /// A view that has no slack left, if there is one.
    #[inline(always)]
    pub fn tightest(&self) -> usize {
        let mut bytes = [u8::MAX; 4];
        bytes[..V].copy_from_slice(&self.slack);
        // Borrowing sets the top bit of the first byte that is zero, and of none before it.
        let word = u32::from_le_bytes(bytes);
        (word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080).trailing_zeros() as usize / 8
    }
}

/// A child's placement in one view.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    pub placement: Placement,
    /// `256 * slack + P * view + pattern`, so it is negative once the child has passed the bound.
    pub tag: i32,
}
