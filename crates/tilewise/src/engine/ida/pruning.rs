//! The heuristic evaluation of the [chunked IDA* kernel](super::chunk). It prunes exactly the
//! children that their [rule](super::rule) rejects.
//!
//! The heuristic is a maximum over *views*, each a sum of pattern databases, and a move changes one
//! pattern in each. A *round* looks every remaining child up in one more view. It does so in
//! passes, each of which prefetches what the next one reads.
//!
//! A *placement* is a pattern's abstract state: where its tiles stand. A *slide* is a move as one
//! pattern sees it. A *slot* is a pattern's index among those of all views.

use bytemuck::cast;

use super::child_batch::{CHILDREN, ChildBatch, ROOM};
use super::lanes::Lanes;
use super::node::{CHUNK, PackedChild, Pick, StackNode};
use super::side::SearchSide;
use crate::pdb::{PatternSlide, Placement, Split, TableEntry, TableReader, TableRow};

/// Where passes are interleaved, each handles this many children at a time.
const BLOCK: usize = 4;

/// The number of children in the widest vector.
const WIDEST: usize = ROOM - CHILDREN;

/// A table is read in two passes, `find_row` and `find_entry`. The first runs this many blocks
/// ahead of the second, so that its prefetches have time to arrive.
const LEAD: usize = 4;

pub(super) struct Pruner<'a, const V: usize, const P: usize> {
    pub batch: ChildBatch<V>,
    /// For each tile, the pattern that holds it in each view, as a [`PackedChild`] has them.
    pub owners: [u16; 256],
    /// For each view and pattern: its table, and the slide that each move is for it. The slides are
    /// kept as words, so that they are copied whole.
    lookups: [[TableReader<'a>; P]; V],
    slides: [[[u32; 256]; P]; V],
    split: Split,
    /// The intermediate results that the passes of a round hand each other, for each child.
    picks: [Pick; ROOM],
    sliding: [PatternSlide; ROOM],
    rows: [TableRow<'a>; ROOM],
    entries: [TableEntry<'a>; ROOM],
}

impl<'a, const V: usize, const P: usize> Pruner<'a, V, P> {
    /// `side` must have `V` views of up to `P` patterns.
    #[inline(always)]
    pub fn new(side: &'a SearchSide) -> Self {
        let (views, mut owners) = (side.views(), [0; _]);
        for (index, view) in views.iter().enumerate() {
            for (owners, owner) in owners.iter_mut().zip(view.owners) {
                *owners |= u16::from(owner) << (4 * index);
            }
        }
        let lookup = |view: usize| std::array::from_fn(|pattern| views[view].lookup(pattern));
        let lookups: [[_; P]; V] = std::array::from_fn(lookup);
        Self {
            batch: ChildBatch::new(side.ahead.views.len()),
            owners,
            lookups: lookups.map(|view| view.map(|(lookup, _)| lookup)),
            slides: lookups.map(|view| view.map(|(_, slides)| cast(*slides))),
            split: Split::new(side.ahead.size),
            picks: [Pick::default(); _],
            sliding: [PatternSlide::default(); _],
            rows: [TableRow::EMPTY; _],
            entries: [TableEntry::EMPTY; _],
        }
    }

    /// The slot that `child` changes in this round, in a form that needs no bounds check.
    #[inline(always)]
    pub fn slot(&self, child: PackedChild, round: usize) -> usize {
        Self::checked(child.slot(round, P))
    }

    #[inline(always)]
    fn checked(slot: usize) -> usize {
        if (V * P).is_power_of_two() { slot % (V * P) } else { slot.min(V * P - 1) }
    }

    /// Tests the remaining children from `first` on, each in its view for this round.
    #[inline(always)]
    pub fn round<L: Lanes>(
        &mut self,
        parents: &[StackNode<V, P>; CHUNK],
        round: usize,
        first: usize,
    ) {
        let (filler, end) = (self.batch.children[first], self.batch.alive % CHILDREN);
        self.batch.children[end..end + WIDEST].fill(filler);
        let filled = first..first + (end - first).next_multiple_of(WIDEST);
        let shape = [size_of::<StackNode<V, P>>() / size_of::<Placement>(), P];
        L::pick(&self.batch.children[filled.clone()], &mut self.picks[filled], round, shape);
        match L::TAKE_TURNS {
            true => self.locate_in_turns::<L>(parents, first, end),
            false => self.locate_pass_by_pass::<L>(parents, first, end),
        }
        for (bit, entry) in self.batch.bits[first..end].iter_mut().zip(&self.entries[first..end]) {
            *bit = entry.bit_on_top();
        }
        L::judge(&mut self.batch, round, first);
    }

    /// Finds the entries of these children. Each pass runs a few blocks behind the one before.
    #[inline(always)]
    fn locate_in_turns<L: Lanes>(
        &mut self,
        parents: &[StackNode<V, P>; CHUNK],
        first: usize,
        end: usize,
    ) {
        let (blocks, split) = ((end - first).div_ceil(BLOCK), self.split);
        for turn in 0..blocks + 2 + LEAD {
            let block = |lag: usize| {
                let start =
                    (first + turn.wrapping_sub(lag).wrapping_mul(BLOCK) % CHILDREN) % CHILDREN;
                (turn.wrapping_sub(lag) < blocks).then_some(start..start + BLOCK)
            };
            if let Some(block) = block(0) {
                block.for_each(|at| self.select(parents, at));
            }
            if let Some(block) = block(2) {
                block.for_each(|at| self.find_row(at, split));
            }
            if let Some(block) = block(1) {
                L::slide(&mut self.batch.placements[block.clone()], &self.sliding[block]);
            }
            if let Some(block) = block(2 + LEAD) {
                block.for_each(|at| self.find_entry(at));
            }
        }
    }

    /// Finds the same entries, but each pass ends before the next begins.
    #[inline(always)]
    fn locate_pass_by_pass<L: Lanes>(
        &mut self,
        parents: &[StackNode<V, P>; CHUNK],
        first: usize,
        end: usize,
    ) {
        let vectors = (first..end).step_by(WIDEST).map(|at| at % CHILDREN..at % CHILDREN + WIDEST);
        for vector in vectors.clone() {
            vector.for_each(|at| self.select(parents, at));
        }
        for vector in vectors {
            L::slide(&mut self.batch.placements[vector.clone()], &self.sliding[vector]);
        }
        let split = self.split;
        (first..end).for_each(|at| self.find_row(at, split));
        (first..end).for_each(|at| self.find_entry(at));
    }

    /// Fetches the placement whose tile slides, and the slide.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn select(&mut self, parents: &[StackNode<V, P>; CHUNK], at: usize) {
        let pick = &self.picks[at];
        let (words, slides) =
            (parents.as_ptr().cast::<Placement>(), self.slides.as_ptr().cast::<u32>());
        // As volatile reads, these are not made into a gather, which is slower.
        // SAFETY: a child names one of the chunk's parents, whose placements come first in it. Its
        // rule names one of the `V` views, and that view one of its `P` patterns.
        unsafe {
            self.batch.placements[at] = words.add(pick.word as usize).read_volatile();
            self.sliding[at] = cast(slides.add(pick.slide.into()).read_volatile());
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn find_row(&mut self, at: usize, split: Split) {
        let lookup = &self.lookups.as_flattened()[Self::checked(self.picks[at].slot.into())];
        // SAFETY: the slot names the table that measured this placement at the root, and the
        // automaton, which is checked when it is loaded, permits only legal moves. All the tables
        // of a side have as many cells as its board.
        self.rows[at] = unsafe { lookup.row(self.batch.placements[at], split) };
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn find_entry(&mut self, at: usize) {
        // SAFETY: a pattern's slides are made for the shape of its table.
        self.entries[at] = unsafe { self.rows[at].entry(self.sliding[at].blank) };
    }
}
