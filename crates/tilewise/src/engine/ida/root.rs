//! The boards below which the chunked search starts, and the part that this search plays.

use super::cut::Cut;
use super::filter::{self, BloomFilter};
use super::node::StackNode;
use super::packed_path::PackedPath;
use super::side::{PathEnd, SearchSide};
use crate::pdb::Placement;

#[derive(Clone, Copy)]
pub(super) enum SearchRole<'a> {
    /// Plain IDA*, which is what a filter that holds every board would make of `BidirectionalIteration`.
    OneEnd,
    /// From the goal: keep within the radius, and put the boards at the gates into the filter.
    Storing(&'a BloomFilter, &'a Cut),
    /// From the start: past the radius, go through a gate only with a board that the filter holds.
    Probing(&'a BloomFilter, &'a Cut),
}

pub(super) struct Root<'a> {
    /// It has an estimate behind unless the role is `OneEnd`.
    pub side: &'a SearchSide,
    pub role: SearchRole<'a>,
    /// Each is within the bound, and has moves left. If there are several, each has made a move, and
    /// a path starts with [the number](Trail::numbered) of its own.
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

    /// By the moves that a node has left: the least that its children's two deciding counters may
    /// add up to, where the radius holds for them.
    pub fn least_sums(&self) -> [i16; 256] {
        let at_root = ((self.bound - self.side.estimate()) / 2 + 255) as i16;
        std::array::from_fn(|left| match self.role {
            SearchRole::Storing(_, cut) => at_root - cut.radii[1] as i16,
            SearchRole::Probing(_, cut) if left > 0 && cut.gates[left - 1] => {
                at_root - cut.radii[0] as i16
            }
            _ => 0,
        })
    }
}
