//! Expands a chunk of nodes of [IDA* on move masks](super), in passes. Each pass is a short loop
//! over the whole chunk, so that the processor overlaps the cache misses of many nodes. No pass
//! prunes the first shortest solution in the order of moves.
//!
//! The heuristic is a maximum over *views*, each a sum of pattern databases. An entry of a database
//! is a *mask*, with a bit for each move that lowers its distance. A view estimates the distance
//! *ahead*, to the target, or in a bidirectional search *behind*, back to the root. A move is *bad*
//! in a view if it does not lower the estimate ahead, or does not raise the one behind.
//!
//! A node has a *counter* for each view, a byte. Ahead, it is 128 plus the bad moves that the bound
//! still allows. Behind, it is 128 plus the bad moves so far.
//!
//! A bidirectional search also limits a path's bad moves, ahead and behind together, to a *radius*.
//! The search from the goal stores the boards within its radius in a Bloom filter. The search from
//! the start goes beyond its own radius only through boards that the filter may hold. The radii are
//! so large that each board of a solution is within one of them. To save memory, boards are stored
//! only at some distances from the goal, the *gates*. At any other, the filter lets every board pass.

use std::array::from_fn;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bytemuck::cast_slice;

use super::node::{MOST_CELLS, MaskNode, SIGNS, TileTables};
use crate::engine::ida::cut::Cut;
use crate::engine::ida::filter::{BloomFilter, FilterEntry};
use crate::engine::ida::root::{Root, SearchRole};
use crate::engine::ida::rule::AHEAD;
use crate::model::cell_set::members;
use crate::pdb::{MASK_VIEWS, MaskedViews, Transition, Transitions, ViewLanes};
use crate::runtime::arch::{Vector, prefetch};

/// The most nodes that are expanded together. Neither 40 nor 128 is faster.
pub(super) const CHUNK: usize = 64;

/// A child's *number* is four times its parent's place in the chunk, plus its place among the moves
/// that the move-pruning automaton permits there.
pub(super) const CHILDREN: usize = 4 * CHUNK;

/// A bit for each number.
type ChildSet = [u64; CHILDREN / 64];

/// For each count of permitted moves, all ones in that many lanes.
static PERMITTED: [[u32; 4]; 8] = {
    let (mut all, mut index) = ([[0; 4]; 8], 0);
    while index < 8 * 4 {
        all[index / 4][index % 4] = if index % 4 < index / 4 { u32::MAX } else { 0 };
        index += 1;
    }
    all
};

/// What came of expanding a chunk.
pub(super) struct ChunkOutcome {
    pub generated: u64,
    /// The number of children that survive, and whether the target is among them.
    pub kept: usize,
    pub has_goal: bool,
}

pub(super) struct MaskExpansion<'a> {
    views: &'a MaskedViews,
    tiles: TileTables<'a>,
    automaton: Transitions<'a>,
    role: SearchRole<'a>,
    bound: usize,
    /// A move that raises an estimate takes one off its counter. Adding this first, a one for each
    /// view that looks behind, leaves those counters unchanged by such a move.
    behind: u32,
    /// A child is within the radius if its least counter ahead, less its least counter behind, is
    /// at least this.
    least_room: i8,
    /// For each move of the blank, at `4 * its cell + the move`: the cells that are then beside it.
    around: [[u8; 4]; 256],
    pub parents: [&'a MaskNode; CHUNK],
    /// These two are indexed by a child's number.
    moves: [[Transition; 4]; CHUNK],
    counters: [[u32; 4]; CHUNK],
    /// Entries of the filter, each with the number of its child.
    entries: [(FilterEntry<'a>, usize); CHILDREN],
    /// For each surviving child in turn: its number, and for the patterns whose tile it slid, their
    /// new indices, the words that hold their masks, and those masks.
    numbers: [u8; CHILDREN],
    indices: [ViewLanes; CHILDREN],
    words: [[&'a AtomicU32; MASK_VIEWS]; CHILDREN],
    masks: [ViewLanes; CHILDREN],
}

impl<'a> MaskExpansion<'a> {
    /// `any` node serves to fill the array of parents.
    pub fn new(root: &Root<'a>, views: &'a MaskedViews, any: &'a MaskNode) -> Self {
        let (side, sources) = (root.side, root.sources());
        // With a bound of at most 250, this difference is between -125 and 125.
        let room = |radius: usize| ((root.bound - side.estimate()) / 2).wrapping_sub(radius) as i8;
        Self {
            views,
            tiles: TileTables::new(side.ahead.size, views),
            automaton: side.ahead.automaton(),
            role: root.role,
            bound: root.bound,
            behind: side.behind.as_ref().map_or(0, |_| 0x0101 << (8 * AHEAD)),
            least_room: match root.role {
                SearchRole::OneEnd => i8::MIN,
                SearchRole::Storing(_, cut) => room(cut.radii[1]),
                SearchRole::Probing(_, cut) => room(cut.radii[0]),
            },
            around: sources.map(|blank| from_fn(|step| sources[4 * usize::from(blank) + step])),
            parents: [any; _],
            moves: [[Transition::default(); 4]; _],
            counters: [[0; 4]; _],
            entries: [(FilterEntry::unused(), 0); _],
            numbers: [0; _],
            indices: [[0; _]; _],
            words: [[&views.tables[0].words()[0]; _]; _],
            masks: [[0; _]; _],
        }
    }

    /// Writes the surviving children of `parents` to the first of the `free` nodes. They keep
    /// their parents' order, and siblings come with the last move first, as the stack needs them.
    #[inline(always)]
    pub fn expand<V: Vector>(
        &mut self,
        parents: &[&'a MaskNode],
        free: &[&MaskNode],
    ) -> ChunkOutcome {
        self.parents[..parents.len()].copy_from_slice(parents);
        let generated = self.count_bad_moves::<V>(parents.len());
        let (mut survivors, beyond_the_radius) = self.judge::<V>(parents.len());
        if let SearchRole::Probing(filter, _) = self.role {
            self.readmit(filter, &beyond_the_radius, &mut survivors);
        }
        let kept = self.locate_masks::<V>(&survivors);
        self.read_masks(kept);
        let has_goal = self.make_children::<V>(&free[..kept]);
        if let SearchRole::Storing(filter, cut) = self.role {
            self.store(filter, cut, &free[..kept]);
        }
        ChunkOutcome { generated, kept, has_goal }
    }

    /// Works out the counters of all children, from their parents' masks. Returns how many children
    /// there are. A number that has no child gets counters of zero, which no bound allows.
    #[inline(always)]
    fn count_bad_moves<V: Vector>(&mut self, parents: usize) -> u64 {
        let (behind, automaton, mut generated) = (V::all32(self.behind as i32), self.automaton, 0);
        for index in 0..parents.min(CHUNK) {
            let node = self.parents[index];
            let (masks, state) = (node.masks.get(), node.state.get());
            let mut lowering = [V::zeroed(); 4];
            for (step, lowering) in lowering.iter_mut().enumerate() {
                let tile = node.slid_by(step);
                let bits = V::all_blocks(self.tiles.bits[tile][step]);
                *lowering = self.tiles.select::<V>(&masks, tile).and(bits);
            }
            // Narrowing leaves a byte for each move and view, which is zero if the estimate rises.
            let [a, b, c, d] = lowering;
            let rises = a.narrow32(b).narrow16(c.narrow32(d)).or_blocks().equals8(V::zeroed());
            let counters = V::all32(node.counters.get() as i32).plus8(behind).plus8(rises);
            // The lowest bits of a transition are its move.
            let moves = V::load(automaton.following(state));
            let permitted = V::load(&PERMITTED[state.count()]);
            counters.pick32(moves).and(permitted).store(&mut self.counters[index]);
            moves.store(&mut self.moves[index]);
            generated += state.count();
        }
        generated as u64
    }

    /// Of the children that the bound allows: those within the radius, and those beyond it.
    #[inline(always)]
    fn judge<V: Vector>(&self, parents: usize) -> (ChildSet, ChildSet) {
        let (signs, least_room) = (V::all32(SIGNS as i32), V::all8(self.least_room as u8));
        let mut sets: (ChildSet, ChildSet) = Default::default();
        for word in 0..parents.div_ceil(16).min(CHUNK / 16) {
            let all: &[u32] = cast_slice(&self.counters[16 * word..][..16]);
            let (mut allowed, mut beyond) = (0, 0);
            for at in (0..64).step_by(V::BYTES / 4) {
                let counters = V::load(&all[at..]);
                allowed |= u64::from(counters.and(signs).equals32(signs).signs32()) << at;
                // Byte 1 becomes the least counter ahead, and byte 3 the least one behind.
                let least = counters.min8(counters.left32(8));
                let room = least.left32(16).minus8(least);
                beyond |= u64::from(least_room.above8(room).signs32()) << at;
            }
            allowed &= u64::MAX >> (64 * (word + 1)).saturating_sub(4 * parents);
            (sets.0[word], sets.1[word]) = (allowed & !beyond, allowed & beyond);
        }
        sets
    }

    /// A child's parent, the blank's move, and the tile that slides.
    #[inline(always)]
    fn origin(&self, number: usize) -> (&'a MaskNode, usize, usize) {
        let parent = self.parents[number / 4];
        let step = self.moves.as_flattened()[number].edge() % 4;
        (parent, step, parent.slid_by(step))
    }

    /// Adds those of the `candidates` that `filter` may hold to the `survivors`.
    #[inline(always)]
    fn readmit(
        &mut self,
        filter: &'a BloomFilter,
        candidates: &ChildSet,
        survivors: &mut ChildSet,
    ) {
        let mut count = 0;
        for (word, &candidates) in candidates.iter().enumerate() {
            for number in members(candidates).map(|bit| 64 * word + bit % 64) {
                let (parent, step, tile) = self.origin(number);
                let hash = parent.hash.get().wrapping_add(self.tiles.hash_changes[tile][step]);
                let entry = filter.entry(parent.left.get().wrapping_sub(1), hash);
                (self.entries[count % CHILDREN], count) = ((entry, number), count + 1);
            }
        }
        self.entries[..count].iter().for_each(|(entry, _)| entry.prefetch());
        for &(entry, number) in &self.entries[..count] {
            if filter.may_hold(entry) {
                survivors[number / 64] |= 1 << (number % 64);
            }
        }
    }

    /// Lists the `survivors`, with the words that hold their new masks. Returns their number.
    #[inline(always)]
    fn locate_masks<V: Vector>(&mut self, survivors: &ChildSet) -> usize {
        let mut count = 0;
        for (word, &survivors) in survivors.iter().enumerate() {
            for number in members(survivors).map(|bit| 64 * word + bit % 64) {
                let ((parent, step, tile), at) = (self.origin(number), count % CHILDREN);
                let before = self.tiles.select::<V>(&parent.indices.get(), tile).or_blocks();
                before
                    .plus32(V::all_blocks(self.tiles.steps[tile][step]))
                    .store(&mut self.indices[at]);
                self.words[at] =
                    from_fn(|view| &self.tiles.words[tile][view][self.indices[at][view] as usize]);
                (self.numbers[at], count) = (number as u8, count + 1);
            }
        }
        count
    }

    /// These loops do nothing else, because the shorter they are, the more misses overlap.
    #[inline(always)]
    fn read_masks(&mut self, children: usize) {
        let words = &self.words[..children];
        words.iter().for_each(|words| words.iter().for_each(|&word| prefetch(word)));
        for (masks, words) in self.masks.iter_mut().zip(words) {
            masks.iter_mut().zip(words).for_each(|(mask, word)| *mask = word.load(Relaxed));
        }
    }

    /// Writes the survivors' nodes. Returns whether the target is among them.
    #[inline(always)]
    fn make_children<V: Vector>(&mut self, children: &[&MaskNode]) -> bool {
        let mut has_goal = false;
        for (at, child) in children.iter().enumerate().take(CHILDREN) {
            let number = usize::from(self.numbers[at]);
            let ((parent, step, tile), state) =
                (self.origin(number), self.moves.as_flattened()[number]);
            // Masks are worked out when they are first read. Those that are known have the top bit.
            if V::all_blocks(self.masks[at]).signs32() % 16 != 15 {
                self.masks[at] = self.views.work_out(tile, &self.indices[at]);
            }
            child.indices.set(self.tiles.replace::<V>(
                parent.indices.get(),
                tile,
                self.indices[at],
            ));
            child.masks.set(self.tiles.replace::<V>(parent.masks.get(), tile, self.masks[at]));
            child.tiles.set(parent.tiles.get());
            let (edge, tiles) = (state.edge(), parent.tiles.as_array_of_cells());
            child.tiles.as_array_of_cells()[edge / 4 % MOST_CELLS]
                .set(parent.neighbours[step].get());
            // The child's neighbours are read from the parent's tiles, which differ only on the cell
            // that the blank has just left. The automaton never permits the move back to that one.
            for (neighbour, &cell) in child.neighbours.iter().zip(&self.around[edge]) {
                neighbour.set(tiles[usize::from(cell) % MOST_CELLS].get());
            }
            child.hash.set(parent.hash.get().wrapping_add(self.tiles.hash_changes[tile][step]));
            child.path.set(parent.path.get().then(edge));
            child.state.set(state);
            self.automaton.prefetch(state);
            child.counters.set(self.counters.as_flattened()[number]);
            child.left.set(parent.left.get().wrapping_sub(1));
            if child.left.get() == 0 {
                std::hint::cold_path();
                has_goal = true;
            }
        }
        has_goal
    }

    /// Puts the `children` that are at a gate into the `filter`. The `cut` says where the gates are.
    #[inline(always)]
    fn store(&mut self, filter: &'a BloomFilter, cut: &Cut, children: &[&MaskNode]) {
        let mut count = 0;
        for child in children {
            let distance = self.bound - usize::from(child.left.get());
            if cut.is_gate(distance) {
                let entry = filter.entry(distance as u8, child.hash.get());
                entry.prefetch();
                (self.entries[count % CHILDREN].0, count) = (entry, count + 1);
            }
        }
        self.entries[..count].iter().for_each(|&(entry, _)| filter.insert(entry));
    }
}
