//! The children of a chunk, while the views decide which of them live.

use super::node::{CHUNK, PackedChild};
use crate::pdb::Placement;

/// More than a chunk's children, which are three for each parent, and four for a root.
pub(super) const CHILDREN: usize = 4 * CHUNK;

/// A vector that starts at the last child reaches no further.
pub(super) const ROOM: usize = CHILDREN + 8;

pub(super) struct ChildBatch<const V: usize> {
    /// The first `alive` are those that no view has dropped yet.
    pub children: [PackedChild; ROOM],
    pub alive: usize,
    /// For each of those: its new placement in each round so far.
    pub results: [[Placement; ROOM]; V],
    /// And in the round under way: its placement as it has slid, and on top, the table's bit for it.
    pub placements: [Placement; ROOM],
    pub bits: [u64; ROOM],
    /// The first `dropped` are the others, where a radius may have dropped them.
    pub others: [PackedChild; ROOM],
    pub dropped: usize,
    /// A bit for each view that looks ahead.
    pub ahead: u64,
}

impl<const V: usize> ChildBatch<V> {
    /// So many of the views look ahead.
    #[inline(always)]
    pub fn new(ahead: usize) -> Self {
        Self {
            children: [PackedChild::default(); _],
            alive: 0,
            results: [[Placement::default(); _]; V],
            placements: [Placement::default(); _],
            bits: [0; _],
            others: [PackedChild::default(); _],
            dropped: 0,
            ahead: (1 << ahead) - 1,
        }
    }

    /// Moves the children from `first` on to their places among those before, which are in order.
    pub fn sort_in(&mut self, first: usize) {
        for last in first..self.alive {
            let number = self.children[last].number();
            let place = self.children[..last].partition_point(|child| child.number() < number);
            self.children[place..=last].rotate_right(1);
            self.results.iter_mut().for_each(|results| results[place..=last].rotate_right(1));
        }
    }
}
