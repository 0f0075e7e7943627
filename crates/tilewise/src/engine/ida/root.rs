//! The input of the [chunked IDA* kernel](super::chunk): the boards below which it searches, its
//! bound, and the role that it has in a [bidirectional](super::bidirectional) iteration.
//!
//! A *side* is one direction of the search, with its heuristics. A path's *error* counts the moves
//! that fail to lower the estimate to the target, plus, in a bidirectional search, those that fail
//! to raise the estimate back to the root. A *cut* is a limit on the error, or *radius*, for each
//! direction, with the depths, or *gates*, at which the Bloom filter is used. A node's *counters*,
//! one for each sum of pattern databases, fall by one with each move that takes that sum the wrong
//! way.

use super::cut::Cut;
use super::filter::{self, BloomFilter};
use super::node::StackNode;
use super::packed_path::PackedPath;
use super::side::{PathEnd, SearchSide};
use crate::pdb::Placement;

/// A node counts the moves that took an estimate the wrong way in one byte. That limits the bound
/// of a bidirectional search, and of any search by the kernel in `mask_search`.
pub(super) const HIGHEST_BOUND: usize = 250;

#[derive(Clone, Copy)]
pub(super) enum SearchRole<'a> {
    /// Plain IDA*.
    OneEnd,
    /// The search from the goal. It prunes paths whose error exceeds its radius, and puts the
    /// boards at the cut's gates into the filter.
    Storing(&'a BloomFilter, &'a Cut),
    /// The search from the start. A path whose error exceeds its radius passes a gate only with a
    /// board that the filter holds.
    Probing(&'a BloomFilter, &'a Cut),
}

pub(super) struct Root<'a> {
    /// Unless the role is `OneEnd`, it also has a heuristic for the way back to its root.
    pub side: &'a SearchSide,
    pub role: SearchRole<'a>,
    /// The boards to search below. Each is within the bound, and has moves left. If there are
    /// several, each has made at least one move, and every path starts with [the
    /// number](PackedPath::numbered) of its root.
    pub ends: &'a [PathEnd],
    pub bound: usize,
}

impl Root<'_> {
    pub fn node<const V: usize, const P: usize>(&self, number: usize) -> StackNode<V, P> {
        let (side, end) = (self.side, &self.ends[number]);
        let left = self.bound - end.depth;
        let (mut placements, mut counters) = ([[Placement::default(); P]; V], [0; 4]);
        let ahead = side.ahead.read(&end.ahead).map(|(each, sum)| (each, (left - sum) / 2));
        let behind = side.behind.iter().flat_map(|behind| behind.read(&end.behind));
        let behind = behind.map(|(each, sum)| (each, 255 - (end.depth - sum) / 2));
        for (view, (each, counter)) in ahead.chain(behind).enumerate() {
            placements[view][..each.len()].copy_from_slice(each);
            counters[view] = counter as u8;
        }
        let (mut tiles, cells) = ([[0; 9]; P], side.ahead.size.cells());
        tiles.as_flattened_mut()[..cells].copy_from_slice(&end.tiles[..cells]);
        StackNode {
            placements,
            path: PackedPath::numbered(number, self.ends.len()),
            hash: filter::hash(&end.tiles[..cells], end.blank),
            state: end.state,
            counters: u32::from_le_bytes(counters),
            left: left as u16,
            tiles,
        }
    }

    /// For each move of the blank, at `4 * its cell + the move`: the cell that the tile leaves. An
    /// illegal move gets some cell of the board.
    pub fn sources(&self) -> [u8; 256] {
        let size = self.side.ahead.size;
        let source = |edge: usize| (edge / 4).saturating_add_signed(size.offsets()[edge % 4]);
        std::array::from_fn(|edge| source(edge).min(size.cells() - 1) as u8)
    }

    /// The radius in the form that [`by_radius`](super::rule::by_radius) takes. It is indexed by
    /// the moves that a node has left, and gives the least sum that two counters of a child may
    /// have: its lowest for the way to the target, and its highest for the way back to the root. It
    /// is 0 where the radius does not apply.
    pub fn least_sums(&self) -> [i16; 256] {
        let at_root = ((self.bound - self.side.estimate()) / 2 + 255) as i16;
        std::array::from_fn(|left| match self.role {
            SearchRole::Storing(_, cut) => at_root - cut.radii[1] as i16,
            SearchRole::Probing(_, cut) if left > 0 && cut.is_gate(left - 1) => {
                at_root - cut.radii[0] as i16
            }
            _ => 0,
        })
    }
}
