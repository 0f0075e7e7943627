//! BAE* (Sadhukhan, 2013): a best-first search from both ends, with duplicate detection. Given
//! consistent heuristics, it finds a cheapest solution of a variant, or a proven lower bound if it
//! is stopped.
//!
//! Identical tiles and several blanks lead to the same arrangement by very many paths, and unequal
//! costs would give IDA* too many iterations. A closed list deals with all three.
//!
//! Each end ranks a state by g + h + d, where d is the amount by which the other end's heuristic
//! underestimates g. Take two open states on a cheapest solution, one from each end. Both
//! heuristics are consistent, so their ranks add up to at most twice its cost. The mean of the two
//! least ranks is therefore a lower bound. A goal with too many arrangements to start from is
//! searched for by plain A*.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. A *kind* is a set of interchangeable pieces of equal cost.

use std::collections::BTreeMap;

use super::path_label::{PathLabel, UNREACHED};
use super::states::{PackedState, States};
use crate::engine::textbook::MemoryBudget;
use crate::model::problem::grid::{Grid, Kinds, Step};
use crate::pdb::variant::VariantHeuristic;
use crate::runtime::{Found, Run};
use crate::{Limit, Slides};

/// An end expands this many states before the limits are checked, and the other end may take over.
const EXPANSIONS_PER_TURN: u64 = 256;

/// This many states are expanded together, so that their cache misses overlap.
const CHUNK: usize = 32;

/// A generated state that is yet to be looked up among the known ones.
struct PendingChild {
    key: PackedState,
    label: PathLabel,
    rank: u64,
}

/// One end of the search.
pub(crate) struct SearchEnd {
    /// The arrangements from which this end starts.
    pub roots: Vec<Kinds>,
    /// It estimates the cost to the *other* end.
    pub heuristic: VariantHeuristic,
}

/// An open list, as buckets by rank. Each state comes with the low 32 bits of the cost at which it
/// was queued, by which stale entries are recognised. Should those bits match a later cost by
/// chance, the state is only expanded once more than it need be.
type RankBuckets = BTreeMap<u64, Vec<(u32, u32)>>;

pub(crate) struct Bae<'a> {
    grid: &'a Grid<'a>,
    run: &'a Run<'a>,
    budget: MemoryBudget,
    memory: u64,
    /// The start, and the goal unless it has too many arrangements.
    ends: Vec<SearchEnd>,
    pub states: States<'a>,
    queues: [RankBuckets; 2],
    /// The number of states that each end has queued.
    queued: [u64; 2],
    /// Only solutions that cost less are looked for.
    upper_bound: u64,
    /// How far `upper_bound` stays above the best solution. It is 1 when all cheapest solutions are
    /// wanted.
    margin: u64,
    /// The state at which the two halves of the cheapest solution so far meet.
    meeting_state: Option<u32>,
    lower_bound: u64,
    generated: u64,
    children: Vec<PendingChild>,
}

impl<'a> Bae<'a> {
    /// A search in `memory` bytes.
    pub fn new(grid: &'a Grid, ends: Vec<SearchEnd>, memory: u64, run: &'a Run) -> Self {
        Self {
            grid,
            run,
            budget: MemoryBudget::new(memory),
            memory,
            ends,
            states: States::new(grid),
            queues: Default::default(),
            queued: [0; 2],
            upper_bound: u64::MAX,
            margin: 0,
            meeting_state: None,
            lower_bound: 0,
            generated: 0,
            children: Vec::new(),
        }
    }

    pub fn bytes_held(&self) -> u64 {
        self.memory - self.budget.left()
    }

    /// Looks for a solution that costs less than `upper_bound`. After about `nodes` nodes it stops
    /// with `Limit::Work`, and can then be resumed. If no limit stops it, the result is a cheapest
    /// solution, or a lower bound that equals `upper_bound`, or the proof that there is no
    /// solution.
    pub fn search(&mut self, upper_bound: Option<u64>, nodes: u64) -> Found<Slides> {
        self.upper_bound = self.upper_bound.min(upper_bound.unwrap_or(u64::MAX));
        let limit = self.explore(self.generated.saturating_add(nodes)).err();
        if limit.is_none() && self.upper_bound == u64::MAX {
            return Found::impossible();
        }
        let moves = self.meeting_state.take().map(|state| {
            let from_start = self.states.path_back(state, 0).into_iter().rev().map(Step::reversed);
            self.grid.on_the_board(from_start.chain(self.states.path_back(state, 1)))
        });
        let bound = if limit.is_some() { self.lower_bound } else { self.upper_bound };
        Found { moves, limit, ..Found::bounded(bound) }
    }

    /// Searches until each state of each solution of the least `cost` has been expanded by one end.
    /// After about `nodes` nodes it stops with `Limit::Work`, and can then go on.
    pub fn see_all(&mut self, cost: u64, nodes: u64) -> Result<(), Limit> {
        (self.upper_bound, self.margin) = (cost + 1, 1);
        self.explore(self.generated.saturating_add(nodes))
    }

    fn explore(&mut self, nodes: u64) -> Result<(), Limit> {
        for end in 0..self.ends.len() {
            for kinds in std::mem::take(&mut self.ends[end].roots) {
                let Some(ahead) = self.ends[end].heuristic.read(self.grid, &kinds) else {
                    continue;
                };
                self.states.reserve(1, &self.budget, self.run)?;
                let state = self.states.with_key(&self.states.key_of(&kinds));
                self.relax(end, state, PathLabel::EMPTY, ahead)?;
            }
        }
        loop {
            let end = usize::from(self.ends.len() == 2 && self.queued[1] < self.queued[0]);
            let ranks = self.queues.each_ref().map(|queue| queue.keys().next().copied());
            // If an end's open list is empty, it has seen every path that costs less than the best
            // solution.
            let Some(sum) = ranks[..self.ends.len()].iter().copied().sum::<Option<u64>>() else {
                return Ok(());
            };
            let bound = self.grid.variant.round_up(sum.div_ceil(self.ends.len() as u64));
            if bound >= self.upper_bound {
                return Ok(());
            }
            if bound > self.lower_bound {
                self.lower_bound = bound;
                self.run.progress(bound, None);
            }
            if self.generated >= nodes {
                return Err(Limit::Work);
            }
            self.run.check()?;
            self.advance(end, ranks[end].unwrap_or(0))?;
        }
    }

    /// Expands some states of the least `rank` at one end, the newest first.
    fn advance(&mut self, end: usize, rank: u64) -> Result<(), Limit> {
        let (before, upper_bound, mut expanded) = (self.generated, self.upper_bound, 0);
        let (mut parents, mut children) = (Vec::new(), std::mem::take(&mut self.children));
        while expanded < EXPANSIONS_PER_TURN
            && self.upper_bound == upper_bound
            && let Some(waiting) = self.queues[end].get_mut(&rank)
        {
            parents.extend(waiting.drain(waiting.len().saturating_sub(CHUNK)..));
            if waiting.is_empty() {
                self.budget.release_tight(self.queues[end].remove(&rank).unwrap_or_default());
            }
            parents.iter().for_each(|&(state, _)| self.states.prefetch(state));
            self.states.reserve(parents.len() * self.grid.most_steps(), &self.budget, self.run)?;
            for (state, cost) in parents.drain(..) {
                // A cheaper path to this state may have been queued since.
                if self.states.labels[state as usize][end].cost() as u32 == cost {
                    self.expand(end, state, &mut children);
                    expanded += 1;
                }
            }
            for PendingChild { key, label, rank } in children.drain(..) {
                let state = self.states.with_key(&key);
                self.relax(end, state, label, rank)?;
            }
        }
        self.children = children;
        self.run.count(self.generated - before, expanded);
        Ok(())
    }

    /// Lists the children of `state` that could be on a solution cheaper than the best.
    fn expand(&mut self, end: usize, state: u32, children: &mut Vec<PendingChild>) {
        let (grid, kinds, label) =
            (self.grid, self.states.kinds(state), self.states.labels[state as usize][end]);
        self.ends.iter_mut().for_each(|end| _ = end.heuristic.read(grid, &kinds));
        grid.steps(grid.blanks(&kinds), |step| {
            if label.cost() > 0 && grid.is_wasted(step, label.step()) {
                return;
            }
            self.generated += 1;
            let label = PathLabel::new(label.cost() + grid.cost(step, &kinds), step);
            let estimate = |end: &SearchEnd| end.heuristic.after(grid, &kinds, step);
            let (cost, ahead) = (label.cost(), estimate(&self.ends[end]));
            if cost + ahead < self.upper_bound {
                let key = self.states.key_after(state, &kinds, step);
                let error = self.ends.get(1 - end).map_or(0, |other| cost - estimate(other));
                children.push(PendingChild { key, label, rank: cost + ahead + error });
            }
        });
    }

    /// Queues `state` if this is the cheapest path to it, and notes any solution that this
    /// completes.
    #[inline]
    fn relax(&mut self, end: usize, state: u32, label: PathLabel, rank: u64) -> Result<(), Limit> {
        if label.cost() >= self.states.labels[state as usize][end].cost() {
            return Ok(());
        }
        let may_be_a_goal = self.ends.len() == 1 && rank == label.cost();
        let is_goal = may_be_a_goal && self.grid.is_goal(&self.states.kinds(state));
        let labels = &mut self.states.labels[state as usize];
        labels[end] = label;
        if is_goal {
            labels[1] = PathLabel::EMPTY;
        }
        let total = labels[0].cost() + labels[1].cost();
        if labels[1 - end].cost() != UNREACHED && total + self.margin < self.upper_bound {
            (self.upper_bound, self.meeting_state) = (total, Some(state));
        }
        let waiting = self.queues[end].entry(rank).or_default();
        self.budget.reserve_tightly(waiting)?;
        waiting.push((state, label.cost() as u32));
        self.queued[end] += 1;
        Ok(())
    }
}
