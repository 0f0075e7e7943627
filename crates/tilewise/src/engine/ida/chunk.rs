//! The kernel of IDA* (Korf, 1985) on additive pattern databases: one iteration below one board, a
//! chunk of nodes at a time. The heuristic is a maximum over *views*, each a sum of pattern
//! databases.
//!
//! A plain depth-first search waits for one cache miss after another. This one keeps a stack of
//! open nodes in alphabetical order of their paths, takes a whole chunk from the top, whatever
//! their depths, and makes passes over it:
//!
//! 1. List the moves that the move-pruning automaton permits, and the tiles that they slide.
//! 2. For each, select the one pattern that holds the tile.
//! 3. Slide the tiles. This is pure arithmetic, done in vector lanes.
//! 4. Locate each new placement's bit in its table, and prefetch it.
//! 5. Read the bits, which have arrived by now, and drop the children beyond the bound or radius.
//! 6. Repeat 2 to 5 in each further view, for the survivors alone.
//! 7. Look in the filter, if there is one, for those that a radius dropped. The few that it holds
//!    go through 2 to 6 again, where only the bound can drop them.
//! 8. Push the survivors in place of their parents.
//!
//! A table's entry is a single bit, from which it follows whether a move raised or lowered the
//! distance. Step 7 belongs to a bidirectional search, in which the search from the goal stores
//! boards in a Bloom *filter*, and the search from the start looks them up.
//!
//! Each pass is a short loop with no branch that depends on the data, so the processor works on
//! many children at once.
//!
//! The stack stays sorted, so when the goal turns up, whatever lies below it comes later in the
//! alphabet and is dropped. Finishing what lies above gives the alphabetically first solution.
//! Several roots may share the stack, and then each has its own such solution.
//!
//! A *placement* is a pattern's abstract state: where its tiles stand. A path's *error* counts the
//! moves that fail to lower the estimate to the target, plus, in a bidirectional search, those that
//! fail to raise the estimate back to the root. A *radius* is a limit on that error, and a *gate*
//! is a depth at which the filter is used.

use super::child_batch::CHILDREN;
use super::filter::{BloomFilter, FilterEntry, hash_change};
use super::lanes::{Lanes, Parallel, Plain};
use super::node::{CHUNK, PackedChild, StackNode};
use super::packed_path::PackedPath;
use super::pruning::Pruner;
use super::root::{Root, SearchRole};
use super::rule::{self, AHEAD, ONES};
use super::slice::Slice;
use crate::pdb::{NodeShape, Transition, Transitions};
use crate::runtime::arch::{InstructionSet, Kernel, Vector};

struct ChunkSearch<'a, const V: usize, const P: usize> {
    role: SearchRole<'a>,
    bound: usize,
    /// The limit on a path's error for each number of moves left, encoded for [`rule::by_radius`].
    least_sums: [i16; 256],
    /// For each move of the blank: the cell that the tile leaves.
    sources: [u8; 256],
    automaton: Transitions<'a>,
    /// The open nodes are `stack[..top]`, the alphabetically first on top.
    stack: Vec<StackNode<V, P>>,
    top: usize,
    /// The number of roots, and the goals that were reached from them.
    roots: usize,
    goals: Vec<PackedPath>,
    parents: [StackNode<V, P>; CHUNK],
    pruner: Pruner<'a, V, P>,
    /// Each child's move and hash, indexed by the child's number.
    moves: [[Transition; 4]; CHUNK],
    hashes: [u64; CHILDREN],
    /// Places in the filter that are being prefetched. In the search from the start, they are those
    /// of the pruned children. In the search from the goal, the first `waiting` are those of boards
    /// that will be stored after the next chunk.
    entries: [FilterEntry<'a>; CHILDREN],
    waiting: usize,
}

/// Searches below `root` for a solution of exactly its bound, until `pause`, which is given the
/// nodes so far, says to stop. Paths in the result start at the root. A node records only its first
/// 31 moves, so a longer solution is returned cut short.
pub(super) fn search(
    root: &Root,
    vectors: Option<InstructionSet>,
    pause: &dyn Fn(u64) -> bool,
) -> Slice {
    // The search is compiled for each shape of node, that is, each number of views and of patterns
    // in a view. The macro takes both numbers from the shape that it matches.
    macro_rules! search_for {
        ($($shape:ident)+) => {
            match root.side.shape {$(
                NodeShape::$shape => search_as::<
                    { NodeShape::$shape.dimensions().0 },
                    { NodeShape::$shape.dimensions().1 },
                >(root, vectors, pause),
            )+}
        };
    }
    search_for!(
        OneByTwo OneByFour OneByTwelve TwoByTwo TwoByFour TwoByTwelve
        FourByTwo FourByFour FourByTwelve
    )
}

/// Not inlined, so that only one shape's search is on the stack.
#[inline(never)]
fn search_as<const V: usize, const P: usize>(
    root: &Root,
    vectors: Option<InstructionSet>,
    pause: &dyn Fn(u64) -> bool,
) -> Slice {
    let mut search = ChunkSearch::<V, P>::new(root);
    match vectors {
        Some(set) => set.run(UntilPause(&mut search, pause)),
        None => search.run::<Plain>(pause),
    }
}

/// A search with the function that says when to stop, in the form that is compiled for each
/// instruction set.
struct UntilPause<'s, 'a, const V: usize, const P: usize>(
    &'s mut ChunkSearch<'a, V, P>,
    &'s dyn Fn(u64) -> bool,
);

impl<const V: usize, const P: usize> Kernel for UntilPause<'_, '_, V, P> {
    type Output = Slice;
    const GAINS_FROM_WIDTH: bool = true;

    #[inline(always)]
    fn run<W: Vector>(self) -> Slice {
        self.0.run::<Parallel<W>>(self.1)
    }
}

impl<'a, const V: usize, const P: usize> ChunkSearch<'a, V, P> {
    fn new(root: &Root<'a>) -> Self {
        let stack = Vec::from_iter((0..root.ends.len()).rev().map(|number| root.node(number)));
        Self {
            role: root.role,
            bound: root.bound,
            least_sums: root.least_sums(),
            sources: root.sources(),
            automaton: root.side.ahead.automaton(),
            top: stack.len(),
            roots: stack.len(),
            goals: Vec::new(),
            parents: [stack[0]; CHUNK],
            stack,
            pruner: Pruner::new(root.side),
            moves: [[Transition::default(); 4]; _],
            hashes: [0; _],
            entries: [FilterEntry::unused(); _],
            waiting: 0,
        }
    }

    /// A bidirectional search always has four views, two for each direction. So nodes with fewer
    /// views are compiled without its code.
    #[inline(always)]
    fn role(&self) -> SearchRole<'a> {
        if V == 2 * AHEAD { self.role } else { SearchRole::OneEnd }
    }

    #[inline(always)]
    fn run<L: Lanes>(&mut self, pause: &dyn Fn(u64) -> bool) -> Slice {
        let (mut generated, mut expanded) = (0, 0);
        while self.top > 0 {
            let parents = self.top.min(CHUNK);
            self.top -= parents;
            self.parents[..parents].copy_from_slice(&self.stack[self.top..][..parents]);
            let children = self.list_moves(parents);
            (generated, expanded) = (generated + children as u64, expanded + parents as u64);
            self.name_tiles(children);
            let alive = self.prune::<L>(children);
            let has_goal = self.push(alive);
            if let SearchRole::Storing(..) = self.role() {
                self.store(alive);
            } else if has_goal {
                self.take_goals();
            }
            if pause(generated) {
                break;
            }
        }
        self.store(0);
        Slice {
            solution: self.goals.last().map(|path| path.path()),
            solved_roots: self.goals.iter().map(|path| path.number(self.roots)).collect(),
            open: PackedPath::covering(self.stack[..self.top].iter().map(|node| node.path)),
            generated,
            expanded,
        }
    }

    #[inline(always)]
    fn list_moves(&mut self, parents: usize) -> usize {
        let mut children = 0;
        for (index, node) in self.parents[..parents].iter().enumerate() {
            let rule = match self.role() {
                SearchRole::OneEnd => rule::by_bound(node.counters, V),
                _ => {
                    rule::by_radius(node.counters, self.least_sums[node.left as u8 as usize].into())
                }
            };
            // Writing all four children, and then keeping only as many as there are, takes no
            // branch.
            let (at, moves) = (children % CHILDREN, self.automaton.following(node.state));
            let child = |i: usize| PackedChild::first(index, rule).sibling(i, moves[i].edge());
            self.moves[index].copy_from_slice(moves);
            self.pruner.batch.children[at..at + 4].copy_from_slice(&[
                child(0),
                child(1),
                child(2),
                child(3),
            ]);
            children += node.state.count();
        }
        children
    }

    #[inline(always)]
    fn name_tiles(&mut self, children: usize) {
        for at in 0..children.min(CHILDREN) {
            let child = self.pruner.batch.children[at];
            let (parent, edge) = (&self.parents[child.parent()], child.edge());
            let tile = parent.tiles.as_flattened()[usize::from(self.sources[edge])];
            self.pruner.batch.children[at] =
                child.with_owners(self.pruner.owners[usize::from(tile)]);
            if V == 2 * AHEAD {
                let offset = (edge / 4) as isize - isize::from(self.sources[edge]);
                let change = hash_change(tile.into(), offset);
                self.hashes[child.number()] = parent.hash.wrapping_add(change);
            }
        }
    }

    /// Prunes the children, leaves the rest in order at the front of the batch, and returns their
    /// number.
    #[inline(always)]
    fn prune<L: Lanes>(&mut self, children: usize) -> usize {
        self.pruner.batch.alive = children;
        let (mut first, mut filter) = (0, None);
        if let SearchRole::Probing(found, _) = self.role() {
            filter = Some(found);
        }
        // This is a loop so that the rounds are compiled only once. It runs a second time for the
        // children that the filter readmits.
        loop {
            self.pruner.batch.dropped = 0;
            for round in 0..V {
                let before = self.pruner.batch.dropped;
                self.pruner.round::<L>(&self.parents, round, first);
                let batch = &self.pruner.batch;
                if let Some(filter) = filter {
                    for child in &batch.others[before..batch.dropped] {
                        let distance = self.parents[child.parent()].left as u8 - 1;
                        let entry = filter.entry(distance, self.hashes[child.number()]);
                        entry.prefetch();
                        self.entries[child.number()] = entry;
                    }
                }
            }
            let Some(filter) = filter.take() else { break };
            first = self.pruner.batch.alive;
            if !self.readmit(filter) {
                break;
            }
        }
        if let SearchRole::Probing(..) = self.role() {
            self.pruner.batch.sort_in(first);
        }
        self.pruner.batch.alive
    }

    /// Puts the pruned children that `filter` holds back in the batch, to be tested against the
    /// bound alone. Returns whether there are any.
    #[inline(always)]
    fn readmit(&mut self, filter: &BloomFilter) -> bool {
        let (first, batch) = (self.pruner.batch.alive, &mut self.pruner.batch);
        for &child in &batch.others[..batch.dropped] {
            if filter.may_hold(self.entries[child.number()]) {
                let rule = rule::by_bound(self.parents[child.parent()].counters, AHEAD);
                batch.children[batch.alive] = child.under(rule);
                batch.alive += 1;
            }
        }
        batch.alive > first
    }

    /// Pushes the surviving children on the stack. Returns whether the target is among them.
    #[inline(always)]
    fn push(&mut self, alive: usize) -> bool {
        if self.stack.len() < self.top + alive {
            self.stack.resize(self.top + alive, self.parents[0]);
        }
        let (batch, mut least_left) = (&self.pruner.batch, u16::MAX);
        for (at, node) in self.stack[self.top..][..alive.min(CHILDREN)].iter_mut().enumerate() {
            let child = batch.children[at];
            let (parent, state) =
                (&self.parents[child.parent()], self.moves.as_flattened()[child.number()]);
            self.automaton.prefetch(state);
            node.placements = parent.placements;
            for round in 0..V {
                node.placements.as_flattened_mut()[self.pruner.slot(child, round)] =
                    batch.results[round][at];
            }
            node.tiles = parent.tiles;
            node.tiles.as_flattened_mut()[child.edge() / 4] =
                parent.tiles.as_flattened()[usize::from(self.sources[child.edge()])];
            (node.path, node.state) = (parent.path.then(child.edge()), state);
            (node.counters, node.left) =
                (parent.counters - ONES[child.bad_views()], parent.left - 1);
            if V == 2 * AHEAD {
                node.hash = self.hashes[child.number()];
            }
            least_left = least_left.min(node.left);
        }
        self.top += alive;
        least_left == 0
    }

    /// Takes each goal off the stack, with the nodes that have the same root and come later in the
    /// alphabet.
    #[cold]
    fn take_goals(&mut self) {
        while let Some(goal) = self.stack[..self.top].iter().rposition(|node| node.left == 0) {
            let (path, roots) = (self.stack[goal].path, self.roots);
            let is_later = |node: &StackNode<V, P>| node.path.number(roots) > path.number(roots);
            let first = self.stack[..goal].partition_point(is_later);
            self.stack.copy_within(goal + 1..self.top, first);
            self.top -= goal + 1 - first;
            self.goals.push(path);
        }
    }

    /// Puts the boards of the previous chunk into the filter. Those of the top `alive` nodes that
    /// are at a gate are prefetched, and wait for the next call.
    #[inline(always)]
    fn store(&mut self, alive: usize) {
        let SearchRole::Storing(filter, cut) = self.role() else { return };
        self.entries[..self.waiting].iter().for_each(|&entry| filter.insert(entry));
        let mut waiting = 0;
        for node in &self.stack[self.top - alive..self.top] {
            let distance = self.bound - usize::from(node.left);
            self.entries[waiting % CHILDREN] = filter.entry(distance as u8, node.hash);
            waiting += usize::from(cut.is_gate(distance));
        }
        self.entries[..waiting].iter().for_each(|entry| entry.prefetch());
        self.waiting = waiting;
    }
}
