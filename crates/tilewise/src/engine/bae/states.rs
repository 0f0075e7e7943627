//! The transposition table of BAE*: every arrangement that the search has generated, packed into a
//! few words, with the cheapest known path to it from either end.
//!
//! Whole keys are compared, so duplicate detection is exact. An arrangement gives the *kind* on
//! each cell: a set of interchangeable pieces of equal cost.

use super::path_label::PathLabel;
use crate::Limit;
use crate::engine::textbook::{MemoryBudget, StateTable};
use crate::model::problem::grid::{Grid, Kinds, MAX_OPEN, Step};
use crate::runtime::Run;
use crate::runtime::arch::prefetch;

/// An arrangement with a few bits for each cell. The widest has ten cells of six bits in each word.
pub(super) type PackedState = [u64; MAX_OPEN.div_ceil(10)];

pub(crate) struct States<'a> {
    grid: &'a Grid<'a>,
    /// The bits for one cell and the words of a key. `places` gives each cell's word and lowest
    /// bit.
    bits: usize,
    words: usize,
    places: [(u8, u8); MAX_OPEN],
    /// The keys of all states, one after another.
    keys: Vec<u64>,
    pub labels: Vec<[PathLabel; 2]>,
    seen: StateTable,
}

impl<'a> States<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let bits = grid.goal.len().max(2).next_power_of_two().ilog2() as usize;
        let in_a_word = 64 / bits;
        let place = |cell| ((cell / in_a_word) as u8, (cell % in_a_word * bits) as u8);
        let (keys, labels, seen) = Default::default();
        let (words, places) = (grid.len().div_ceil(in_a_word), std::array::from_fn(place));
        Self { grid, bits, words, places, keys, labels, seen }
    }

    /// Makes room for `more` states.
    #[inline]
    pub fn reserve(&mut self, more: usize, budget: &MemoryBudget, run: &Run) -> Result<(), Limit> {
        if self.labels.len() + more >= u32::MAX as usize {
            return Err(Limit::Memory);
        }
        budget.reserve(&mut self.labels, more)?;
        budget.reserve(&mut self.keys, more * self.words)?;
        self.seen.reserve(self.labels.len() + more, budget, run)
    }

    #[inline]
    fn flip(&self, key: &mut PackedState, cell: usize, kind: u8) {
        let (word, shift) = self.places[cell];
        key[usize::from(word)] ^= u64::from(kind) << shift;
    }

    #[inline]
    fn key(&self, state: u32) -> &[u64] {
        &self.keys[state as usize * self.words..][..self.words]
    }

    #[inline]
    pub fn kinds(&self, state: u32) -> Kinds {
        let (key, mut kinds) = (self.key(state), [0; MAX_OPEN]);
        for (kind, &(word, shift)) in kinds.iter_mut().zip(&self.places[..self.grid.len()]) {
            *kind = (key[usize::from(word)] >> shift) as u8 & ((1 << self.bits) - 1);
        }
        kinds
    }

    pub fn key_of(&self, kinds: &Kinds) -> PackedState {
        let mut key = PackedState::default();
        (0..self.grid.len()).for_each(|cell| self.flip(&mut key, cell, kinds[cell]));
        key
    }

    /// The state that has this key, if it has been seen. `reserve` must have been called at least
    /// once.
    pub fn find(&self, key: &PackedState) -> Option<u32> {
        let key = &key[..self.words];
        self.seen.find(key, |state| self.key(state) == key).node
    }

    /// Starts to fetch what is known of `state`.
    #[inline]
    pub fn prefetch(&self, state: u32) {
        prefetch(self.key(state).as_ptr());
        prefetch(&self.labels[state as usize]);
    }

    /// The key of the state one `step` from `state`, which has these kinds. Its hash slot is
    /// prefetched.
    #[inline]
    pub fn key_after(&self, state: u32, kinds: &Kinds, step: Step) -> PackedState {
        let old = self.key(state);
        let mut key: PackedState = std::array::from_fn(|word| old.get(word).copied().unwrap_or(0));
        self.grid.slides(step, |from, to| {
            self.flip(&mut key, from, kinds[from]);
            self.flip(&mut key, to, kinds[from]);
        });
        self.seen.prefetch(&key[..self.words]);
        key
    }

    /// The state that has this key. If it is new it is added, so room must have been reserved.
    #[inline]
    pub fn with_key(&mut self, key: &PackedState) -> u32 {
        let key = &key[..self.words];
        let place = self.seen.find(key, |state| self.key(state).iter().eq(key));
        place.node.unwrap_or_else(|| {
            self.seen.set(place, self.labels.len() as u32);
            self.keys.extend(key.iter().copied());
            self.labels.push([PathLabel::UNKNOWN; 2]);
            self.labels.len() as u32 - 1
        })
    }

    /// The steps from `state` back to this `end`.
    pub fn path_back(&mut self, mut state: u32, end: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        while let label = self.labels[state as usize][end]
            && label.cost() > 0
        {
            let step = label.step();
            steps.push(step.reversed());
            state = self.with_key(&self.key_after(state, &self.kinds(state), step.reversed()));
        }
        steps
    }
}
