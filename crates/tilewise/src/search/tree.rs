//! The search tree: every node made so far, and for each board the node that reaches it best.
//!
//! A node is one way to one board. A shorter way to the same board is a new node, which retires
//! the old one. So a node's parent and g never change, and it enters a queue only once.

use super::budget::Budget;
use super::packed::Packed;
use super::seen::{Place, Seen};
use super::space::{Space, Spot, Steps};
use crate::heuristic::Incremental;
use crate::{Board, Event, Expansion, Limit, Move, Moves};

/// Nodes are numbered in the order of their creation.
pub(super) type NodeId = u32;

pub(super) const START: NodeId = 0;

struct Node<M> {
    spot: Spot<M>,
    parent: NodeId,
    g: u32,
    /// False once it is expanded, or retired by a shorter way to its board.
    is_waiting: bool,
}

/// A board one move from a node. It is not in the tree until it is added.
pub(super) struct Child<M> {
    pub g: u32,
    pub h: u32,
    /// The length of the shortest way to this board so far, if it was seen before.
    pub best_known_g: Option<u32>,
    parent: NodeId,
    spot: Spot<M>,
    place: Place,
}

pub(super) struct Tree<'s, 'a, P, H: Incremental> {
    space: &'s mut Space<'a, P, H>,
    nodes: Vec<Node<H::Memo>>,
    /// The nodes' packed boards, end to end.
    boards: Vec<u64>,
    seen: Seen,
    /// The node that left the queue last, whose children a limit may have kept out of the tree.
    current: NodeId,
    is_traced: bool,
}

impl<'s, 'a, P: Packed, H: Incremental> Tree<'s, 'a, P, H> {
    /// A tree that holds the start.
    pub fn new(space: &'s mut Space<'a, P, H>) -> Result<Self, Limit> {
        let (spot, is_traced) = (space.start, space.run.observer.wants_expansions());
        let (nodes, boards, seen) = Default::default();
        let mut tree = Self { space, nodes, boards, seen, current: START, is_traced };
        tree.reserve(1)?;
        tree.add(tree.look_up(spot, START, 0));
        Ok(tree)
    }

    pub fn budget(&self) -> &'a Budget {
        self.space.budget
    }

    #[inline]
    pub fn g(&self, node: NodeId) -> u32 {
        self.nodes[node as usize].g
    }

    #[inline]
    pub fn h(&self, node: NodeId) -> u32 {
        H::estimate(&self.nodes[node as usize].spot.memo)
    }

    #[inline]
    pub fn is_waiting(&self, node: NodeId) -> bool {
        self.nodes[node as usize].is_waiting
    }

    #[inline]
    pub fn is_goal(&self, node: NodeId) -> bool {
        self.words(node) == self.space.goal.words()
    }

    /// The moves that lead on from `node`, with room made for their boards. It fails at a limit.
    #[inline(always)]
    pub fn expand(&mut self, node: NodeId) -> Result<Steps, Limit> {
        self.reserve(Move::ALL.len())?;
        let node = &mut self.nodes[node as usize];
        node.is_waiting = false;
        self.space.expand(&node.spot)
    }

    /// The board one `step` from `parent`.
    #[inline(always)]
    pub fn child(&mut self, parent: NodeId, step: Move) -> Child<H::Memo> {
        self.load(parent);
        let Node { spot, g, .. } = &self.nodes[parent as usize];
        let spot = self.space.slide(spot, step);
        self.look_up(spot, parent, g + 1)
    }

    /// Adds the child that was made last, as the best way to its board.
    #[inline(always)]
    pub fn add(&mut self, child: Child<H::Memo>) -> NodeId {
        let Child { spot, parent, g, place, .. } = child;
        if let Some(longer) = place.node {
            self.nodes[longer as usize].is_waiting = false;
        }
        let node = self.nodes.len() as NodeId;
        self.nodes.push(Node { spot, parent, g, is_waiting: true });
        self.boards.extend_from_slice(self.space.board.words());
        self.seen.set(place, node);
        self.space.hold(node as usize + 1, g);
        node
    }

    /// The moves from the start to `last`.
    pub fn path_to(&self, last: NodeId) -> Moves {
        let node = |id: NodeId| &self.nodes[id as usize];
        let ancestors = std::iter::successors(Some(node(last)), |child| Some(node(child.parent)));
        let backwards: Moves = ancestors.map_while(|node| node.spot.step).collect();
        backwards.iter().rev().collect()
    }

    /// Notes that no solution is shorter than `bound`, if the heuristic never overestimates.
    #[inline]
    pub fn prove(&mut self, bound: u64) {
        self.space.prove(bound);
    }

    /// The least g + h among the nodes whose children may be missing.
    pub fn least_waiting_total(&self) -> u64 {
        let total = |node| u64::from(self.g(node)) + u64::from(self.h(node));
        let waiting = (START..self.nodes.len() as NodeId).filter(|&node| self.is_waiting(node));
        waiting.chain([self.current]).map(total).min().unwrap_or(0)
    }

    /// Notes that `node` left the queue with priority `f`, and tells an observer who asked.
    #[inline]
    pub fn visit(&mut self, node: NodeId, f: u64) {
        self.current = node;
        if self.is_traced {
            self.send_expansion(node, f);
        }
    }

    #[cold]
    fn send_expansion(&mut self, node: NodeId, f: u64) {
        let (observer, board) = (self.space.run.observer, &self.board(node));
        let Node { spot, parent, g, .. } = self.nodes[node as usize];
        let parent = spot.step.map(|step| (parent.into(), step));
        let (id, g, h) = (node.into(), g as usize, self.h(node) as usize);
        observer.event(&Event::Expansion(Expansion { id, parent, board, g, h, f }));
        self.is_traced = observer.wants_expansions();
    }

    /// The board of `node`, in the user's tile numbers.
    pub fn board(&mut self, node: NodeId) -> Board {
        self.load(node);
        self.space.named_goal.rearranged(|cell| self.space.board.home_at(cell))
    }

    #[inline]
    fn words(&self, node: NodeId) -> &[u64] {
        let width = self.space.goal.words().len();
        &self.boards[node as usize * width..][..width]
    }

    /// Makes the board of `node` the working board.
    #[inline]
    fn load(&mut self, node: NodeId) {
        let working = self.space.board.words_mut();
        working.copy_from_slice(&self.boards[node as usize * working.len()..][..working.len()]);
    }

    /// The working board as a child.
    #[inline(always)]
    fn look_up(&self, spot: Spot<H::Memo>, parent: NodeId, g: u32) -> Child<H::Memo> {
        let board = self.space.board.words();
        let place = self.seen.find(board, |node| self.words(node) == board);
        let best_known_g = place.node.map(|node| self.g(node));
        Child { g, h: H::estimate(&spot.memo), best_known_g, parent, spot, place }
    }

    #[inline]
    fn reserve(&mut self, nodes: usize) -> Result<(), Limit> {
        let Space { budget, run, ref goal, .. } = *self.space;
        budget.reserve(&mut self.nodes, nodes)?;
        budget.reserve(&mut self.boards, nodes * goal.words().len())?;
        self.seen.reserve(self.nodes.len() + nodes, budget, run)
    }
}
