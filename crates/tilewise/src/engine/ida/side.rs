//! One direction of an IDA* search, with its heuristics, and the *error* of a path in it. It
//! follows single paths, to reach the roots of subtrees and to sample the size of a tree.
//!
//! A side starts at one end, its root. It has a heuristic for the way *ahead*, to the other end. In
//! a bidirectional search it also has one for the way *behind*, back to the root. A move changes
//! each estimate by exactly one. It adds one to the path's error if it does not lower the first,
//! and one if it does not raise the second.
//!
//! A *view* is one sum of additive pattern databases, and the heuristic is the maximum over the
//! views. The *automaton* is the finite-state machine that prunes redundant move sequences.

use std::sync::Arc;

use super::rule::AHEAD;
use crate::model::board::Puzzle;
use crate::pdb::{
    AdditiveHeuristic, Cursor, MAX_CELLS, MaskStore, MaskedViews, NodeShape, Transition, View,
};
use crate::runtime::Run;
use crate::{Limit, Move};

pub(super) struct SearchSide {
    pub ahead: Arc<AdditiveHeuristic>,
    pub behind: Option<Arc<AdditiveHeuristic>>,
    /// The numbers of views and of patterns for which a node needs room, to serve both heuristics.
    pub shape: NodeShape,
    pub root: PathEnd,
    /// The *move masks* of those views, if the search is to use them. They are larger and quicker
    /// tables, which tell for every move whether it lowers a pattern's distance.
    pub masks: Option<Arc<MaskedViews>>,
}

/// The end of a path from the root.
#[derive(Clone, Copy)]
pub(super) struct PathEnd {
    pub ahead: Cursor,
    /// This is all zero for a side that has no heuristic for the way behind.
    pub behind: Cursor,
    /// The tile on each cell, named by its home at the goal.
    pub tiles: [u8; MAX_CELLS],
    pub blank: usize,
    pub state: Transition,
    pub depth: usize,
}

impl SearchSide {
    /// The side of a search from one end.
    pub fn of_one(ahead: Arc<AdditiveHeuristic>, root: PathEnd) -> Self {
        Self { shape: ahead.shape, ahead, behind: None, root, masks: None }
    }

    /// One side of a bidirectional search. `None` unless each heuristic has exactly two views.
    pub fn of_two(
        root: &Puzzle,
        ahead: Arc<AdditiveHeuristic>,
        behind: Arc<AdditiveHeuristic>,
    ) -> Option<Self> {
        let patterns = Vec::from_iter(ahead.views.iter().chain(&behind.views).map(View::patterns));
        let is_even = ahead.views.len() == AHEAD && behind.views.len() == AHEAD;
        let shape = NodeShape::holding(&patterns).filter(|_| is_even)?;
        let root = PathEnd::new(root, &ahead, Some(&behind));
        Some(Self { root, ahead, behind: Some(behind), shape, masks: None })
    }

    /// The views that look ahead, and then those that look behind.
    pub fn views(&self) -> Vec<&View> {
        self.ahead.views.iter().chain(self.behind.iter().flat_map(|each| &each.views)).collect()
    }

    /// The move masks of those views, unless the system has no memory for them.
    pub fn masks_from(
        &self,
        store: &MaskStore,
        run: &Run,
    ) -> Result<Option<Arc<MaskedViews>>, Limit> {
        store.masks(self.ahead.size, &self.views(), run)
    }

    /// The estimate of the whole way.
    pub fn estimate(&self) -> usize {
        self.root.ahead.estimate()
    }

    /// Makes a move that the automaton permits at `end`.
    #[inline]
    pub fn follow(&self, end: &mut PathEnd, next: Transition) {
        let (blank, step) = (next.edge() / 4, Move::from_bits(next.edge()));
        let from = blank.wrapping_add_signed(self.ahead.size.offsets()[step as usize]);
        let tile = end.tiles[from].into();
        self.ahead.step(&mut end.ahead, next.edge(), tile);
        self.behind.iter().for_each(|behind| behind.step(&mut end.behind, next.edge(), tile));
        end.tiles.swap(blank, from);
        (end.blank, end.state, end.depth) = (from, next, end.depth + 1);
    }

    /// The end of the path after one more `step`, unless that is illegal or the automaton prunes
    /// it.
    pub fn after(&self, end: &PathEnd, step: Move) -> Option<PathEnd> {
        let (next, mut end) = (self.ahead.automaton().after(end.state, step)?, *end);
        self.follow(&mut end, next);
        Some(end)
    }

    /// The end of `path`, unless it is illegal or redundant, or cannot arrive in `bound` moves.
    pub fn reach(&self, path: &[Move], bound: usize) -> Option<PathEnd> {
        let mut end = self.root;
        for &step in path {
            let next = self.ahead.automaton().after(end.state, step)?;
            self.follow(&mut end, next);
        }
        end.is_within(bound).then_some(end)
    }

    /// The errors of the path to `end`: ahead, and behind.
    #[inline]
    pub fn errors(&self, end: &PathEnd) -> (usize, usize) {
        let behind = self.behind.as_ref().map_or(0, |_| end.depth - end.behind.estimate());
        ((end.depth + end.ahead.estimate() - self.estimate()) / 2, behind / 2)
    }
}

impl PathEnd {
    /// The root of a side.
    pub fn new(
        root: &Puzzle,
        ahead: &AdditiveHeuristic,
        behind: Option<&AdditiveHeuristic>,
    ) -> Self {
        Self {
            ahead: ahead.start(root),
            behind: behind.map_or_else(Cursor::default, |behind| behind.start(root)),
            tiles: std::array::from_fn(|cell| root.homes.get(cell).map_or(0, |&tile| tile as u8)),
            blank: root.blank,
            state: ahead.automaton().start(root.blank),
            depth: 0,
        }
    }

    /// Whether the path can still arrive in `bound` moves.
    #[inline]
    pub fn is_within(&self, bound: usize) -> bool {
        self.depth + self.ahead.estimate() <= bound
    }
}
