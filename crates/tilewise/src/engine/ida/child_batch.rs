//! The children of one chunk of IDA* nodes, as parallel arrays, while they are tested against the
//! bound.
//!
//! The heuristic is a maximum over *views*, each a sum of pattern databases. In each *round*, every
//! remaining child is looked up in one more view, and those that are pruned leave the arrays.
//!
//! A bidirectional search also prunes children that the search from the goal is known to reach if
//! they lie on a solution. Those are set aside, and kept if that search has reached them, so no
//! shortest solution is lost.
//!
//! A *placement* is a pattern's abstract state: where its tiles stand.

use super::node::{CHUNK, PackedChild};
use crate::pdb::Placement;

/// This exceeds the number of a chunk's children, which are at most three for each parent, and four
/// for a root.
pub(super) const CHILDREN: usize = 4 * CHUNK;

/// The length of the arrays, with room for a whole vector that starts at the last child.
pub(super) const ROOM: usize = CHILDREN + 8;

pub(super) struct ChildBatch<const V: usize> {
    /// The first `alive` of these are the children that no view has pruned yet.
    pub children: [PackedChild; ROOM],
    pub alive: usize,
    /// For each round so far and each such child, the new placement of the pattern whose tile
    /// moved.
    pub results: [[Placement; ROOM]; V],
    /// For the current round, each child's placement after its move, and a word whose top bit is
    /// the table's entry for it. An entry is a single bit, from which it follows whether the move
    /// raised or lowered the pattern's distance.
    pub placements: [Placement; ROOM],
    pub bits: [u64; ROOM],
    /// In a bidirectional search, the first `dropped` of these are pruned children that are kept
    /// after all if the Bloom filter of boards reached from the goal holds them.
    pub others: [PackedChild; ROOM],
    pub dropped: usize,
    /// A bit for each view that estimates the distance to the target, and not back to the root.
    pub ahead: u64,
}

impl<const V: usize> ChildBatch<V> {
    /// The first `ahead` views estimate the distance to the target.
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

    /// Inserts the children from `first` on among those before them, which are sorted by parent and
    /// then by move.
    pub fn sort_in(&mut self, first: usize) {
        for last in first..self.alive {
            let number = self.children[last].number();
            let place = self.children[..last].partition_point(|child| child.number() < number);
            self.children[place..=last].rotate_right(1);
            self.results.iter_mut().for_each(|results| results[place..=last].rotate_right(1));
        }
    }
}
