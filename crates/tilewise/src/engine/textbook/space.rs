//! A domain as a running search sees it: one working state that steps change in place.
//!
//! Every algorithm generates and expands nodes through it. So it is the one place that counts them,
//! checks the limits of the run, keeps the lower bound, and records the search tree if that is wanted.
//!
//! A *domain* is a state space, given by the `Domain` trait. A *key* is a state packed into words.
//! A *memo* is what a node caches beside its state, such as its h.

use super::budget::MemoryBudget;
use super::domain::{Cost, Domain};
use super::recipe::{Strategy, TextbookSearch};
use crate::Limit;
use crate::runtime::{Origin, Run, TreeNode};

/// The clock is read after this many expansions of one-word keys with up to four steps, and fewer
/// of larger ones.
const EXPANSIONS_BETWEEN_CHECKS: usize = 8192;

/// A node's number in the recorded [`SearchTree`](crate::SearchTree). It is 0 if none is recorded.
pub(super) type RecordId = usize;

pub(super) struct Space<'a, D: Domain> {
    pub domain: D,
    /// The key of the working state, which begins as the start.
    pub key: D::Key,
    /// The memo of the start.
    pub start: D::Memo,
    pub run: &'a Run<'a>,
    pub budget: &'a MemoryBudget,
    pub search: &'a TextbookSearch<'a>,
    counters: Counters,
    /// The expansions that are left before the limits are checked again.
    until_check: usize,
}

#[derive(Default)]
struct Counters {
    generated: u64,
    expanded: u64,
    held: usize,
    greatest_g: Cost,
    bound: u64,
}

impl<'a, D: Domain> Space<'a, D> {
    pub fn new(domain: D, search: &'a TextbookSearch<'a>, budget: &'a MemoryBudget) -> Self {
        let ((key, start), run) = (domain.start(), search.run);
        let counters = Counters { held: 1, bound: D::estimate(&start), ..Counters::default() };
        let mut space = Self { domain, key, start, run, budget, search, counters, until_check: 0 };
        space.until_check = space.check_interval();
        space
    }

    /// The expansions that may pass without a look at the limits.
    fn check_interval(&self) -> usize {
        let effort = self.key.as_ref().len() * self.domain.most_steps().div_ceil(4).max(1);
        let by_time = if D::SLOW { 0 } else { EXPANSIONS_BETWEEN_CHECKS / effort };
        let by_nodes = self.run.nodes_left() / self.domain.most_steps().max(1) as u64;
        by_nodes.min(by_time as u64) as usize
    }

    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.domain.is_goal(self.key.as_ref())
    }

    /// The steps from the working state, to which `last` led. It fails at a limit.
    #[inline]
    pub fn expand(
        &mut self,
        memo: &D::Memo,
        last: Option<D::Step>,
        id: RecordId,
    ) -> Result<D::Steps, Limit> {
        self.count_expansion(id)?;
        Ok(self.domain.steps(self.key.as_ref(), memo, last))
    }

    /// Counts and records the expansion of the node with this `id`. It fails at a limit.
    #[inline]
    pub fn count_expansion(&mut self, id: RecordId) -> Result<(), Limit> {
        if self.until_check == 0 {
            self.check()?;
        } else {
            self.until_check -= 1;
        }
        self.counters.expanded += 1;
        if let Some(record) = self.search.record {
            record.borrow_mut().expand(id);
        }
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Limit> {
        self.report();
        self.until_check = self.check_interval();
        self.run.progress(self.lower_bound(), None);
        self.run.check()
    }

    /// The g that `step` leads to from the working state, which has this memo and g.
    #[inline]
    pub fn g_after(&self, memo: &D::Memo, g: Cost, step: D::Step) -> Cost {
        g + self.domain.cost(self.key.as_ref(), memo, step)
    }

    /// Takes a step from the working state, which has this memo. Returns the successor's.
    #[inline]
    pub fn take(&mut self, memo: &D::Memo, step: D::Step) -> D::Memo {
        self.counters.generated += 1;
        self.domain.take(self.key.as_mut(), memo, step)
    }

    /// Takes back the step that led to the working state, which has this memo.
    #[inline]
    pub fn undo(&mut self, memo: &D::Memo, step: D::Step) {
        self.domain.undo(self.key.as_mut(), memo, step);
    }

    /// Notes that `states` are held now, one of them at a cost of `g` from the start.
    #[inline]
    pub fn hold(&mut self, states: usize, g: Cost) {
        if states > self.counters.held {
            self.counters.held = states;
        }
        if g > self.counters.greatest_g {
            self.counters.greatest_g = g;
        }
    }

    /// Notes that no solution costs less than `bound`, if the estimate is never too high.
    #[inline]
    pub fn prove(&mut self, bound: u64) {
        if bound > self.counters.bound {
            self.counters.bound = bound;
        }
    }

    pub fn lower_bound(&self) -> Cost {
        if self.search.is_admissible { self.counters.bound / D::UNIT } else { 0 }
    }

    /// Called before another space searches under the same limits. It reports the counts so far,
    /// and makes the next expansion here check the limits.
    pub fn pause(&mut self) {
        self.report();
        self.until_check = 0;
    }

    /// Records the start state as a root of the search tree.
    pub fn record_root(&self, origin: Origin) -> RecordId {
        self.record(origin, 0, D::estimate(&self.start))
    }

    /// Records a generated node, which is a repeat if it is dropped as a duplicate.
    #[inline]
    pub fn record_child(
        &self,
        parent: RecordId,
        step: D::Step,
        g: Cost,
        h: Cost,
        is_repeat: bool,
    ) -> RecordId {
        let step = self.search.record.and(D::as_move(step));
        step.map_or(0, |step| self.record(Origin::Child { parent, step, is_repeat }, g, h))
    }

    /// Records that the child `id` has the same state as the earlier node `known`.
    #[cold]
    pub fn record_known(&self, id: RecordId, known: RecordId) {
        self.amend(id, |node| node.known = known.try_into().ok());
    }

    /// Records that a search which has no open list goes on to the child `id`.
    #[inline]
    pub fn record_taken(&self, id: RecordId) {
        self.amend(id, |node| node.is_taken = true);
    }

    #[inline]
    fn amend(&self, id: RecordId, change: impl FnOnce(&mut TreeNode)) {
        if let Some(record) = self.search.record {
            record.borrow_mut().nodes.get_mut(id).map(change);
        }
    }

    #[cold]
    fn record(&self, origin: Origin, g: Cost, h: Cost) -> RecordId {
        // Only an ordinary puzzle is recorded, and there g and h are numbers of moves.
        let f = self.search.recipe.weight.priority(g, h);
        let shown = |cost: Cost| (cost as f64 / D::UNIT as f64 * 1e6).round() / 1e6;
        let node = TreeNode::new(origin, (g / D::UNIT) as u32, shown(h), shown(f));
        let priority = if self.search.recipe.strategy == Strategy::Greedy { h } else { f };
        let node = TreeNode { priority, ..node };
        self.search.record.map_or(0, |record| record.borrow_mut().add(node))
    }

    /// Passes the counts on to the run.
    pub fn report(&mut self) {
        let Counters { generated, expanded, held, greatest_g, .. } = &mut self.counters;
        self.run.count(std::mem::take(generated), std::mem::take(expanded));
        self.run.held(*held as u64, *greatest_g / D::UNIT);
    }
}
