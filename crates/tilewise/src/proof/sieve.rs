//! Tries the children of a chunk in one view after another, and keeps those that their rule keeps.

use bytemuck::cast;

use super::lanes::Lanes;
use super::litter::{CHILDREN, Litter, ROOM};
use super::node::{CHUNK, Node, PackedChild};
use super::side::SearchSide;
use crate::tables::{Entry, Lookup, PatternSlide, Row, Split};

/// The children that go through a pass together.
const BLOCK: usize = 4;

/// How many blocks ahead a table's first step runs of its second.
const LEAD: usize = 4;

pub(super) struct Sieve<'a, const V: usize, const P: usize> {
    pub litter: Litter<V>,
    /// For each tile, the *slot* that holds it in each view: `P * the view + the pattern`.
    slots: [[u8; 4]; 256],
    /// By slot: the table, and what it sees of each move, as words, which are copied whole.
    lookups: [[Lookup<'a>; P]; V],
    slides: [[[u32; 256]; P]; V],
    split: Split,
    /// For each child, in the view that is being tried, what the passes hand each other.
    chosen: [u8; ROOM],
    sliding: [PatternSlide; ROOM],
    rows: [Row<'a>; ROOM],
    entries: [Entry<'a>; ROOM],
}

impl<'a, const V: usize, const P: usize> Sieve<'a, V, P> {
    /// `side` has this shape.
    #[inline(always)]
    pub fn new(side: &'a SearchSide) -> Self {
        let (views, mut slots) = (side.views(), [[0; 4]; _]);
        for (index, view) in views.iter().enumerate() {
            for (slots, owner) in slots.iter_mut().zip(view.owners) {
                slots[index] = (P * index) as u8 + owner;
            }
        }
        let lookup = |view: usize| std::array::from_fn(|pattern| views[view].lookup(pattern));
        let lookups: [[_; P]; V] = std::array::from_fn(lookup);
        Self {
            litter: Litter::new(side.ahead.views().len()),
            slots,
            lookups: lookups.map(|view| view.map(|(lookup, _)| lookup)),
            slides: lookups.map(|view| view.map(|(_, slides)| cast(*slides))),
            split: Split::new(side.ahead.size),
            chosen: [0; _],
            sliding: [PatternSlide::default(); _],
            rows: [Row::EMPTY; _],
            entries: [Entry::EMPTY; _],
        }
    }

    /// The slot that `child` changes in this round, in a form that needs no bounds check.
    #[inline(always)]
    pub fn slot(&self, child: PackedChild, round: usize) -> usize {
        Self::checked(self.slots[child.tile()][child.view(round)])
    }

    #[inline(always)]
    fn checked(slot: u8) -> usize {
        match (V * P).is_power_of_two() {
            true => usize::from(slot) % (V * P),
            false => usize::from(slot).min(V * P - 1),
        }
    }

    /// Tries the living children from `first` on, each in its view for this round.
    #[inline(always)]
    pub fn round<L: Lanes>(&mut self, parents: &[Node<V, P>; CHUNK], round: usize, first: usize) {
        let (filler, end) = (self.litter.children[first], self.litter.alive % CHILDREN);
        self.litter.children[end..end + BLOCK].fill(filler);
        // Each pass runs a few blocks behind the one before. Prefetches that come in a burst wait
        // for each other, and this way they have arithmetic between them.
        let blocks = (end - first).div_ceil(BLOCK);
        for turn in 0..blocks + 2 + LEAD {
            let block = |lag: usize| {
                let start =
                    (first + turn.wrapping_sub(lag).wrapping_mul(BLOCK) % CHILDREN) % CHILDREN;
                (turn.wrapping_sub(lag) < blocks).then_some(start..start + BLOCK)
            };
            if let Some(block) = block(0) {
                block.for_each(|at| self.select(parents, round, at));
            }
            if let Some(block) = block(2) {
                block.for_each(|at| self.find_row(at));
            }
            if let Some(block) = block(1) {
                L::slide(&mut self.litter.placements[block.clone()], &self.sliding[block]);
            }
            if let Some(block) = block(2 + LEAD) {
                block.for_each(|at| self.find_entry(at));
            }
        }
        for (bit, entry) in self.litter.bits[first..end].iter_mut().zip(&self.entries[first..end]) {
            *bit = entry.bit_on_top();
        }
        L::judge(&mut self.litter, round, first);
    }

    /// Finds the pattern whose tile slides.
    #[inline(always)]
    fn select(&mut self, parents: &[Node<V, P>; CHUNK], round: usize, at: usize) {
        let child = self.litter.children[at];
        let slot = self.slot(child, round);
        self.litter.placements[at] = parents[child.parent()].placements.as_flattened()[slot];
        self.sliding[at] = cast(self.slides.as_flattened()[slot][child.edge()]);
        self.chosen[at] = slot as u8;
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn find_row(&mut self, at: usize) {
        let lookup = &self.lookups.as_flattened()[Self::checked(self.chosen[at])];
        // SAFETY: the slot names the table that measured this placement at the root, and the
        // automaton, which is checked when it is loaded, permits only legal moves. All the tables
        // of a side have as many cells as its board.
        self.rows[at] = unsafe { lookup.row(self.litter.placements[at], self.split) };
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn find_entry(&mut self, at: usize) {
        // SAFETY: a pattern's slides are made for the shape of its table.
        self.entries[at] = unsafe { self.rows[at].entry(self.sliding[at].blank) };
    }
}
