//! The open and closed lists in one: every node stored so far, and for each state its cheapest node.
//!
//! A node is one path to one state. A cheaper path to the same state is a new node, which supersedes
//! the old one. So a node's parent and g never change, and it enters a queue only once.
//!
//! A*, greedy search and the breadth-first searches share it. A *key* is a state packed into words.
//! The *working state* is the one key that steps change in place.

use super::domain::{Cost, Dequeued, Domain};
use super::node::{NodeId, START, SearchNode};
use super::space::{RecordId, Space};
use super::state_table::{Place, StateTable};
use crate::Limit;
use crate::runtime::Origin;

/// A state one step from a node. It is not in the tree until it is added.
pub(super) struct Successor<D: Domain> {
    pub g: Cost,
    pub h: Cost,
    /// The cost of the cheapest path to this state so far, if it was seen before.
    pub best_known_g: Option<Cost>,
    parent: NodeId,
    step: Option<D::Step>,
    memo: D::Memo,
    place: Place,
}

pub(super) struct Tree<'s, 'a, D: Domain> {
    pub space: &'s mut Space<'a, D>,
    nodes: Vec<SearchNode<D>>,
    /// The nodes' keys, end to end.
    keys: Vec<u64>,
    seen: StateTable,
    /// The node that left the queue last, whose children a limit may have kept out of the tree.
    current: NodeId,
    /// Whether the observer wants to be told of each node that leaves the queue.
    is_traced: bool,
    /// Each node's number in the record of the search. It is empty if there is no record.
    record_ids: Vec<RecordId>,
}

impl<'s, 'a, D: Domain> Tree<'s, 'a, D> {
    /// A tree that holds the start.
    pub fn new(space: &'s mut Space<'a, D>) -> Result<Self, Limit> {
        Self::from_root(space, Origin::Start(None))
    }

    /// The same, where the record of the search shows the start as this `origin`.
    pub fn from_root(space: &'s mut Space<'a, D>, origin: Origin) -> Result<Self, Limit> {
        let record_ids = Vec::from_iter(space.search.record.map(|_| space.record_root(origin)));
        let (memo, is_traced) = (space.start, space.run.observer.wants_expansions());
        let (nodes, keys, seen) = Default::default();
        let mut tree = Self { space, nodes, keys, seen, current: START, is_traced, record_ids };
        tree.reserve(1)?;
        tree.add(tree.look_up(START, None, 0, memo));
        Ok(tree)
    }

    /// The number of nodes, which is also the number that the next one gets.
    #[inline]
    pub fn len(&self) -> NodeId {
        self.nodes.len() as NodeId
    }

    #[inline]
    pub fn g(&self, node: NodeId) -> Cost {
        self.nodes[node as usize].g.into() * D::UNIT
    }

    #[inline]
    pub fn h(&self, node: NodeId) -> Cost {
        D::estimate(&self.nodes[node as usize].memo)
    }

    #[inline]
    pub fn key(&self, node: NodeId) -> &[u64] {
        let width = self.space.key.as_ref().len();
        &self.keys[node as usize * width..][..width]
    }

    #[inline]
    pub fn is_waiting(&self, node: NodeId) -> bool {
        self.nodes[node as usize].is_waiting
    }

    #[inline]
    pub fn is_goal(&self, node: NodeId) -> bool {
        self.space.domain.is_goal(self.key(node))
    }

    /// The steps that lead on from `node`, with room made for their states. It fails at a limit.
    #[inline(always)]
    pub fn expand(&mut self, node: NodeId) -> Result<D::Steps, Limit> {
        self.reserve(self.space.domain.most_steps())?;
        self.space.count_expansion(self.record_ids.get(node as usize).map_or(0, |&id| id))?;
        self.nodes[node as usize].is_waiting = false;
        let SearchNode { memo, step, .. } = &self.nodes[node as usize];
        Ok(self.space.domain.steps(self.key(node), memo, *step))
    }

    /// The state one `step` from `parent`. It becomes the working state.
    #[inline(always)]
    pub fn successor(&mut self, parent: NodeId, step: D::Step) -> Successor<D> {
        let working = self.space.key.as_mut();
        working.copy_from_slice(&self.keys[parent as usize * working.len()..][..working.len()]);
        let memo = &self.nodes[parent as usize].memo;
        let g = self.space.g_after(memo, self.g(parent), step);
        let memo = self.space.take(memo, step);
        self.look_up(parent, Some(step), g, memo)
    }

    /// Adds the successor that was made last, as the cheapest node of its state.
    #[inline(always)]
    pub fn add(&mut self, successor: Successor<D>) -> NodeId {
        let Successor { parent, step, g, h, memo, place, .. } = successor;
        if let Some(dearer) = place.node {
            self.nodes[dearer as usize].is_waiting = false;
        }
        let node = self.len();
        let stored = (g / D::UNIT).try_into().unwrap_or_default();
        self.nodes.push(SearchNode { parent, step, g: stored, memo, is_waiting: true });
        self.keys.extend_from_slice(self.space.key.as_ref());
        self.seen.set(place, node);
        self.space.hold(node as usize + 1, g);
        if let (Some(&parent), Some(step)) = (self.record_ids.get(parent as usize), step) {
            let id = self.space.record_child(parent, step, g, h, false);
            self.record_ids.push(id);
            self.record_known(id, place.node);
        }
        node
    }

    /// Drops a successor as a duplicate of a node that is at least as good.
    #[inline(always)]
    pub fn drop_repeat(&self, Successor { parent, step, g, h, place, .. }: Successor<D>) {
        if let (Some(&parent), Some(step)) = (self.record_ids.get(parent as usize), step) {
            self.record_known(self.space.record_child(parent, step, g, h, true), place.node);
        }
    }

    fn record_known(&self, id: RecordId, known: Option<NodeId>) {
        if let Some(known) = known {
            self.space.record_known(id, self.record_ids[known as usize]);
        }
    }

    /// Adds the state one `step` from `parent` if it was never seen, and otherwise drops it.
    #[inline(always)]
    pub fn add_if_new(&mut self, parent: NodeId, step: D::Step) -> Option<NodeId> {
        let next = self.successor(parent, step);
        if next.best_known_g.is_none() {
            return Some(self.add(next));
        }
        self.drop_repeat(next);
        None
    }

    /// The best node for the state with this key.
    pub fn find(&self, key: &[u64]) -> Option<NodeId> {
        self.seen.find(key, |node| self.key(node) == key).node
    }

    /// The steps from the start to `last`.
    pub fn path_to(&self, last: NodeId) -> Vec<D::Step> {
        let node = |id: NodeId| &self.nodes[id as usize];
        let ancestors = std::iter::successors(Some(node(last)), |child| Some(node(child.parent)));
        let mut steps: Vec<_> = ancestors.map_while(|node| node.step).collect();
        steps.reverse();
        steps
    }

    /// Notes that no solution costs less than `bound`, if the estimate is never too high.
    #[inline]
    pub fn prove(&mut self, bound: u64) {
        self.space.prove(bound);
    }

    /// The least g + h among the open nodes and the current one, whose expansion may have been cut
    /// short.
    pub fn least_waiting_total(&self) -> u64 {
        let total = |node| self.g(node) + self.h(node);
        let waiting = (START..self.len()).filter(|&node| self.is_waiting(node));
        waiting.chain([self.current]).map(total).min().unwrap_or(0)
    }

    /// Notes that `node` left the queue with priority `f`, and tells an observer who asked.
    #[inline]
    pub fn visit(&mut self, node: NodeId, f: u64) {
        self.current = node;
        if self.is_traced {
            self.trace(node, f);
        }
    }

    #[cold]
    fn trace(&mut self, node: NodeId, f: u64) {
        let SearchNode { parent, step, .. } = self.nodes[node as usize];
        let (id, parent) = (node.into(), step.map(|step| (parent.into(), step)));
        let visit =
            Dequeued { id, parent, key: self.key(node), g: self.g(node), h: self.h(node), f };
        let observer = self.space.run.observer;
        self.space.domain.trace(visit, observer);
        self.is_traced = observer.wants_expansions();
    }

    /// Looks the working state up among the known states, and returns it as a successor.
    #[inline(always)]
    fn look_up(
        &self,
        parent: NodeId,
        step: Option<D::Step>,
        g: Cost,
        memo: D::Memo,
    ) -> Successor<D> {
        let key = self.space.key.as_ref();
        let place = self.seen.find(key, |node| self.key(node) == key);
        let best_known_g = place.node.map(|node| self.g(node));
        Successor { g, h: D::estimate(&memo), best_known_g, parent, step, memo, place }
    }

    #[inline]
    fn reserve(&mut self, nodes: usize) -> Result<(), Limit> {
        let Space { budget, run, ref key, .. } = *self.space;
        budget.reserve(&mut self.nodes, nodes)?;
        budget.reserve(&mut self.keys, nodes * key.as_ref().len())?;
        if !self.record_ids.is_empty() {
            budget.reserve(&mut self.record_ids, nodes)?;
        }
        self.seen.reserve(self.nodes.len() + nodes, budget, run)
    }
}
