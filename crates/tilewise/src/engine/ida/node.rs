//! The packed forms in which the [chunked IDA* kernel](super::chunk) keeps an open node, and a
//! child that has yet to pass the bound.
//!
//! The heuristic is a maximum over *views*, each a sum of pattern databases. A move is *bad* in a
//! view if it takes that view's estimate the wrong way. An *edge* is `4 * the blank's cell + the
//! move`.
//!
//! A *placement* is a pattern's abstract state: where its tiles stand. A *round* looks each child
//! up in one more view. A *rule* is a truth table that says, for each set of bad views, whether to
//! keep the child. The *radius* is a bidirectional search's further limit on bad moves.

use super::packed_path::PackedPath;
use super::rule::{NEAR, PruningRule};
use crate::pdb::{Placement, Transition};

/// This many nodes are expanded together. They are enough to hide the memory's latency, and few
/// enough to stay in the first-level cache.
pub(super) const CHUNK: usize = 64;

/// What the passes need to know of a child, in one word so that one load gets it. From the lowest
/// byte up: the views that found its move bad, that move's edge, the patterns that hold its
/// tile, its own number, and its [`PruningRule`].
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct PackedChild(u64);

/// The bit of the word at which the patterns start, with four bits for each view.
pub(super) const OWNERS_SHIFT: u32 = 16;

/// The bit of the word at which the number starts. It is four times the parent's, plus its place
/// among its siblings.
pub(super) const NUMBER_SHIFT: u32 = 32;

/// The bit of the word at which the rule starts. Its first byte is the order in which to try the
/// views.
pub(super) const ORDER_SHIFT: u32 = 40;

/// The bit of the word that is set if the radius may prune the child. It belongs to the rule's last
/// byte, which does not fit at the top of the word and is rotated into its lowest byte.
pub(super) const NEAR_BIT: u32 = (ORDER_SHIFT + NEAR.ilog2()) % 64;

/// The bit of the word at which the rule's truth table starts. The lowest byte holds this number
/// plus the set of bad views, so it is the position of the bit that says whether to keep the child.
const VERDICTS: u64 = 48;

impl PackedChild {
    /// The first child of a parent, as yet without its move.
    #[inline(always)]
    pub fn first(parent: usize, rule: PruningRule) -> Self {
        Self(
            u64::from(rule).rotate_left(ORDER_SHIFT)
                | (4 * parent as u64) << NUMBER_SHIFT
                | VERDICTS,
        )
    }

    /// The child `index` places after the first.
    #[inline(always)]
    pub fn sibling(self, index: usize, edge: usize) -> Self {
        Self(self.0 + ((index as u64) << NUMBER_SHIFT | (edge as u64) << 8))
    }

    #[inline(always)]
    pub fn with_owners(self, owners: u16) -> Self {
        Self(self.0 | u64::from(owners) << OWNERS_SHIFT)
    }

    /// The same child, to be tested again from the first view by another rule.
    #[inline(always)]
    pub fn under(self, rule: PruningRule) -> Self {
        Self(u64::from(rule) << ORDER_SHIFT | self.0 & 0xff_ffff_ff00 | VERDICTS)
    }

    /// Records the result of a view: 1 if the move is bad in it, and 0 if it is good.
    #[inline(always)]
    pub fn found(self, view: usize, bad: u64) -> Self {
        Self(self.0 | bad << view)
    }

    #[inline(always)]
    pub fn is_kept(self) -> bool {
        self.0 >> (self.0 % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_near_the_radius(self) -> bool {
        self.0 >> NEAR_BIT & 1 != 0
    }

    #[inline(always)]
    pub fn bad_views(self) -> usize {
        self.0 as usize & 15
    }

    #[inline(always)]
    pub fn edge(self) -> usize {
        (self.0 >> 8) as u8 as usize
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        self.number() / 4
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        (self.0 >> NUMBER_SHIFT) as u8 as usize
    }

    /// The view to try in this round.
    #[inline(always)]
    pub fn view(self, round: usize) -> usize {
        (self.0 >> (ORDER_SHIFT as usize + 2 * round)) as usize & 3
    }

    /// The *slot* of the pattern that holds the moved tile in this round's view. That is its index
    /// among the patterns of all views, where each view has room for `patterns` patterns.
    #[inline(always)]
    pub fn slot(self, round: usize, patterns: usize) -> usize {
        let view = self.view(round);
        patterns * view + (self.0 >> (OWNERS_SHIFT as usize + 4 * view) & 15) as usize
    }
}

/// The addresses of what a child needs in one view: the placement that its move changes, and that
/// move.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Pick {
    /// The offset of the parent's placement, in words from the chunk's first node.
    pub word: u32,
    /// `256 * the slot + the edge`.
    pub slide: u16,
    pub slot: u16,
}

/// An open node, with the abstract states of `V` views of up to `P` patterns.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct StackNode<const V: usize, const P: usize> {
    pub placements: [[Placement; P]; V],
    /// The tile on each cell, as one flat array. A pattern has at most eight tiles, so nine bytes
    /// for each leave room for the blank.
    pub tiles: [[u8; 9]; P],
    /// The moves that the bound still allows.
    pub left: u16,
    pub state: Transition,
    /// A byte for each view, which the [`rule`](super::rule) module explains.
    pub counters: u32,
    pub path: PackedPath,
    pub hash: u64,
}
