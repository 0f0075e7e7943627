//! One iteration of IDA* below one board, a chunk of nodes at a time.
//!
//! A plain depth-first search waits for one cache miss after another. This one keeps a stack of
//! open nodes in alphabetical order of their paths, takes a whole chunk from the top, whatever
//! their depths, and makes passes over it:
//!
//! 1. List the moves that the automaton permits.
//! 2. For each, select the one pattern that holds the tile.
//! 3. Slide the tiles. This is pure arithmetic, done in vector lanes.
//! 4. Locate each new placement's bit in its table, and prefetch it.
//! 5. Read the bits, which have arrived by now, and drop the children that pass the bound.
//! 6. Repeat 2 to 5 in each further view, for the survivors alone.
//! 7. Push the survivors in place of their parents.
//!
//! Each pass is a short loop with no branch that depends on the data, so the processor works on
//! many children at once.
//!
//! A move either keeps g + h or raises it by two. So a node needs neither number, only its *slack*
//! in each view: how many more rises the bound allows. A view with none is tried first, since
//! only such a view can drop the child.
//!
//! The stack stays sorted, so when the goal turns up, whatever lies below it comes later in the
//! alphabet and is dropped. Finishing what lies above gives the alphabetically first solution.

use std::hint::select_unpredictable;

use bytemuck::{cast, cast_ref};

use super::lanes::{Lanes, Parallel, Plain};
use super::node::{CHUNK, Node, PackedChild, Probe};
use super::slice::{MovePath, Slice};
use super::trail::Trail;
use crate::arch::{InstructionSet, Kernel, Vector};
use crate::tables::{
    Automaton, Cursor, Entry, Estimator, Lookup, NodeShape, PatternSlide, Placement, Row,
    Transition,
};

/// How many children ahead a table's first step runs of its second.
const LEAD: usize = 16;

/// Room for a chunk's children.
const CHILDREN: usize = 256;

struct Search<'a, const V: usize, const P: usize> {
    lookups: [[Lookup<'a>; P]; V],
    /// As words, which are copied whole.
    slides: [[u32; 256]; V],
    automaton: &'a Automaton,
    /// The open nodes are `stack[..top]`, the alphabetically first on top.
    stack: Vec<Node<V, P>>,
    top: usize,
    parents: [Node<V, P>; CHUNK],
    /// By number, each child's move.
    moves: [Transition; CHILDREN + 4],
    /// The children that no view has dropped yet.
    alive: [PackedChild; CHILDREN + 4],
    /// For each of those, in the view that is being tried, what the passes hand each other.
    placements: [Placement; CHILDREN],
    sliding: [u32; CHILDREN],
    tags: [i32; CHILDREN],
    rows: [Row<'a>; CHILDREN],
    entries: [Entry<'a>; CHILDREN],
    /// By number, what each view made of each child.
    probes: [[Probe; V]; CHILDREN],
}

/// The board to search below.
pub(super) struct Root<'a> {
    pub estimator: &'a Estimator,
    pub cursor: &'a Cursor,
    pub state: Transition,
    /// At least the cursor's estimate, and at least 1.
    pub left: usize,
}

/// Searches below `root` for solutions of exactly `root.left` moves, until `pause`, which is given
/// the nodes so far, says to stop. Paths in the result start at the root, and a solution may be
/// only the beginning of one.
pub(super) fn search(
    root: &Root,
    vectors: Option<InstructionSet>,
    pause: &dyn Fn(u64) -> bool,
) -> Slice {
    // Each arm takes its numbers from its own shape, so the two cannot disagree.
    macro_rules! search_for {
        ($($shape:ident),+) => {
            match root.estimator.shape() {$(
                NodeShape::$shape => search_as::<
                    { NodeShape::$shape.dimensions().0 },
                    { NodeShape::$shape.dimensions().1 },
                >(root, vectors, pause),
            )+}
        };
    }
    search_for!(OneByTwo, OneByFour, OneByTwelve, TwoByTwo, TwoByFour, TwoByTwelve, FourByFour)
}

/// Not inlined, so that only one shape's search is on the stack.
#[inline(never)]
fn search_as<const V: usize, const P: usize>(
    root: &Root,
    vectors: Option<InstructionSet>,
    pause: &dyn Fn(u64) -> bool,
) -> Slice {
    let mut search = Search::<V, P>::new(root);
    match vectors {
        Some(set) => set.run(UntilPause(&mut search, pause)),
        None => search.run::<Plain>(pause),
    }
}

/// The kernel: a search, and what says when to stop.
struct UntilPause<'s, 'a, const V: usize, const P: usize>(
    &'s mut Search<'a, V, P>,
    &'s dyn Fn(u64) -> bool,
);

impl<const V: usize, const P: usize> Kernel for UntilPause<'_, '_, V, P> {
    type Output = Slice;

    #[inline(always)]
    fn run<W: Vector>(self) -> Slice {
        self.0.run::<Parallel<W>>(self.1)
    }
}

impl<'a, const V: usize, const P: usize> Search<'a, V, P> {
    fn new(root: &Root<'a>) -> Self {
        let views = root.estimator.views();
        let mut placements = root.cursor.placements.into_iter();
        let mut placement = |view: usize, pattern| {
            if pattern < views[view].patterns() { placements.next() } else { None }
        };
        let node = Node {
            placements: std::array::from_fn(|view| {
                std::array::from_fn(|pattern| placement(view, pattern).unwrap_or_default())
            }),
            trail: Trail::EMPTY,
            state: root.state,
            left: root.left as u16,
            slack: std::array::from_fn(|view| {
                ((root.left - usize::from(root.cursor.sums[view])) / 2) as u8
            }),
        };
        Self {
            lookups: std::array::from_fn(|view| {
                std::array::from_fn(|pattern| views[view].lookup(pattern))
            }),
            slides: std::array::from_fn(|view| cast(views[view].slides)),
            automaton: &root.estimator.automaton,
            stack: vec![node],
            top: 1,
            parents: [node; CHUNK],
            moves: [Transition::default(); _],
            alive: [PackedChild::default(); _],
            placements: [Placement::default(); _],
            sliding: [0; _],
            tags: [0; _],
            rows: [Row::EMPTY; _],
            entries: [Entry::EMPTY; _],
            probes: [[Probe::default(); V]; _],
        }
    }

    #[inline(always)]
    fn run<L: Lanes>(&mut self, pause: &dyn Fn(u64) -> bool) -> Slice {
        let (mut generated, mut expanded, mut solution) = (0, 0, None);
        while self.top > 0 {
            let parents = self.top.min(CHUNK);
            self.top -= parents;
            self.parents[..parents].copy_from_slice(&self.stack[self.top..][..parents]);
            let mut alive = self.list_moves(parents);
            (generated, expanded) = (generated + alive as u64, expanded + parents as u64);
            for round in 0..V {
                self.select::<L>(round, alive);
                L::slide(&mut self.placements, cast_ref(&self.sliding), alive);
                self.locate(alive);
                alive = self.read(round, alive);
            }
            if self.push(alive) {
                let goal =
                    self.stack[..self.top].iter().rposition(|node| node.left == 0).unwrap_or(0);
                solution = Some(self.stack[goal].trail);
                self.stack.copy_within(goal + 1..self.top, 0);
                self.top -= goal + 1;
            }
            if pause(generated) {
                break;
            }
        }
        Slice {
            solution: solution.map(Trail::path),
            open: self.open_subtrees(),
            generated,
            expanded,
        }
    }

    #[inline(always)]
    fn list_moves(&mut self, parents: usize) -> usize {
        let mut children = 0;
        for (index, node) in self.parents[..parents].iter().enumerate() {
            // Writing all four and keeping as many as count takes no branch.
            let (at, moves) = (children % CHILDREN, self.automaton.following(node.state));
            let first = (at << 24 | index << 16 | node.tightest() << 8) as u32;
            let child =
                |i: usize| PackedChild(first.wrapping_add((i << 24 | moves[i].edge()) as u32));
            self.moves[at..at + 4].copy_from_slice(moves);
            self.alive[at..at + 4].copy_from_slice(&[child(0), child(1), child(2), child(3)]);
            children += node.state.count();
        }
        children
    }

    /// Finds the view to try for each child, and in it the pattern whose tile slides.
    #[inline(always)]
    fn select<L: Lanes>(&mut self, round: usize, alive: usize) {
        for at in 0..alive.min(CHILDREN) {
            let child = self.alive[at];
            let (node, view) = (&self.parents[child.parent()], child.view(round, V));
            let (slide, placements) = (self.slides[view][child.edge()], &node.placements[view]);
            let pattern = L::covering(placements, cast::<_, PatternSlide>(slide).from) % P;
            self.placements[at] = match placements[..] {
                [first, second] => select_unpredictable(pattern == 0, first, second),
                _ => placements[pattern],
            };
            self.sliding[at] = slide;
            self.tags[at] = i32::from(node.slack[view]) << 8 | (P * view + pattern) as i32;
        }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    fn locate(&mut self, alive: usize) {
        let (lookups, alive) = (self.lookups.as_flattened(), alive.min(CHILDREN));
        let sliding: &[PatternSlide; CHILDREN] = cast_ref(&self.sliding);
        let lookup = |at: usize| &lookups[self.tags[at] as u8 as usize % (V * P)];
        // SAFETY: the tag names the table that measured this placement at the root, and the
        // automaton, which is checked when it is loaded, permits only legal moves.
        let row = |at: usize| unsafe { lookup(at).row(self.placements[at]) };
        // SAFETY: a view's slides are made for the shape of its tables.
        let entry = |row: Row<'a>, at: usize| unsafe { row.entry(sliding[at].blank) };
        for at in 0..alive.min(LEAD) {
            self.rows[at] = row(at);
        }
        for at in LEAD..alive {
            self.rows[at] = row(at);
            self.entries[at - LEAD] = entry(self.rows[at - LEAD], at - LEAD);
        }
        for at in alive.saturating_sub(LEAD)..alive {
            self.entries[at] = entry(self.rows[at], at);
        }
    }

    #[inline(always)]
    fn read(&mut self, round: usize, alive: usize) -> usize {
        let mut kept = 0;
        for at in 0..alive.min(CHILDREN) {
            let (child, mut placement) = (self.alive[at], self.placements[at]);
            let fell = placement.settle(self.entries[at].bit());
            let tag = self.tags[at] - 256 + 256 * fell as i32;
            self.probes[child.number()][round] = Probe { placement, tag };
            self.alive[kept % CHILDREN] = child;
            kept += usize::from(tag >= 0);
        }
        kept
    }

    /// True if the goal is among the survivors.
    #[inline(always)]
    fn push(&mut self, alive: usize) -> bool {
        if self.stack.len() < self.top + alive {
            self.stack.resize(self.top + alive, self.parents[0]);
        }
        let mut least_left = u16::MAX;
        for (node, &child) in self.stack[self.top..].iter_mut().zip(&self.alive[..alive]) {
            let (parent, state) = (&self.parents[child.parent()], self.moves[child.number()]);
            self.automaton.prefetch(state);
            node.placements = parent.placements;
            for probe in &self.probes[child.number()] {
                let slot = probe.tag as u8 as usize % (V * P);
                node.placements.as_flattened_mut()[slot] = probe.placement;
                node.slack[slot / P] = (probe.tag >> 8) as u8;
            }
            (node.trail, node.state, node.left) =
                (parent.trail.then(state.edge()), state, parent.left - 1);
            least_left = least_left.min(node.left);
        }
        self.top += alive;
        least_left == 0
    }

    /// A few paths that cover the stack: the top node's, and the branches that leave it.
    fn open_subtrees(&self) -> Vec<MovePath> {
        let Some(first) = self.stack[..self.top].last() else { return Vec::new() };
        let mut trails: Vec<Trail> =
            self.stack[..self.top].iter().map(|node| node.trail.branch_from(first.trail)).collect();
        trails.dedup();
        trails.into_iter().map(Trail::path).collect()
    }
}
