//! A best-first search from both ends, which remembers what it has seen (BAE*: Sadhukhan, 2013).
//!
//! Identical tiles and several blanks lead to the same arrangement in very many ways, and unequal
//! costs give a depth-first search too many bounds. Remembering serves all three.
//!
//! Each end ranks a state by g + h, plus the amount by which the other end's estimate of it falls
//! short of g. Take two waiting states on a cheapest solution, one from each end. Both estimates are
//! consistent, so their ranks add up to twice its cost at most. So the mean of the two least ranks
//! is a lower bound. A goal with too many arrangements to start from is searched for by plain A*.

use std::collections::BTreeMap;

use super::path_label::{PathLabel, UNREACHED};
use super::states::{PackedState, States};
use crate::engine::textbook::MemoryBudget;
use crate::model::problem::grid::{Grid, Kinds, Step};
use crate::pdb::variant::VariantHeuristic;
use crate::runtime::{Found, Run};
use crate::{Limit, Slides};

/// An end expands so many states between two looks at the limits and at the other end.
const TURN: u64 = 256;

/// States that are expanded together, so that their cache misses overlap.
const CHUNK: usize = 32;

/// A state that is yet to be looked up.
struct PendingChild {
    key: PackedState,
    way: PathLabel,
    rank: u64,
}

/// One end of the search.
pub(crate) struct SearchEnd {
    /// Its arrangements.
    pub roots: Vec<Kinds>,
    /// Of the cost to the *other* end.
    pub heuristic: VariantHeuristic,
}

/// By rank: states, each with the low 32 bits of the cost at which it was queued. Should those
/// match a later cost by chance, the state is only expanded once more than it need be.
type RankBuckets = BTreeMap<u64, Vec<(u32, u32)>>;

pub(crate) struct Bae<'a> {
    grid: &'a Grid<'a>,
    run: &'a Run<'a>,
    budget: MemoryBudget,
    memory: u64,
    /// The start, and the goal unless it has too many arrangements.
    ends: Vec<SearchEnd>,
    states: States<'a>,
    queues: [RankBuckets; 2],
    /// The states that each end has queued.
    queued: [u64; 2],
    /// Only solutions that cost less are looked for.
    known: u64,
    /// What `known` stays above the best solution: 1 to see all that cost as much.
    margin: u64,
    /// Where the cheapest way so far meets the goal's side.
    meeting: Option<u32>,
    /// As [`Variant::possible_costs`](crate::model::problem::Variant::possible_costs) gives them.
    costs: (u64, u64),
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
            known: u64::MAX,
            margin: 0,
            meeting: None,
            costs: grid.variant.possible_costs(),
            lower_bound: 0,
            generated: 0,
            children: Vec::new(),
        }
    }

    pub fn bytes_held(&self) -> u64 {
        self.memory - self.budget.left()
    }

    /// Looks for a solution that costs less than a `known` one. After about so many `nodes` it stops
    /// with `Limit::Work`, and can then go on. Without a limit, the result has a cheapest solution,
    /// or none because the known one is cheapest, or it is impossible.
    pub fn search(&mut self, known: Option<u64>, nodes: u64) -> Found<Slides> {
        self.known = self.known.min(known.unwrap_or(u64::MAX));
        let limit = self.explore(self.generated.saturating_add(nodes)).err();
        if limit.is_none() && self.known == u64::MAX {
            return Found::impossible();
        }
        let moves = self.meeting.take().map(|state| {
            let from_start = self.states.way_back(state, 0).into_iter().rev().map(Step::reversed);
            self.grid.on_the_board(from_start.chain(self.states.way_back(state, 1)))
        });
        let bound = if limit.is_some() { self.lower_bound } else { self.known };
        Found { moves, limit, ..Found::bounded(bound) }
    }

    /// Searches until each state of each solution of the least `cost` has been expanded by one end.
    /// After about so many `nodes` it stops with `Limit::Work`, and can then go on.
    pub fn see_all(&mut self, cost: u64, nodes: u64) -> Result<(), Limit> {
        (self.known, self.margin) = (cost + 1, 1);
        self.explore(self.generated.saturating_add(nodes))
    }

    pub fn into_states(self) -> States<'a> {
        self.states
    }

    fn explore(&mut self, nodes: u64) -> Result<(), Limit> {
        for end in 0..self.ends.len() {
            for kinds in std::mem::take(&mut self.ends[end].roots) {
                let Some(ahead) = self.ends[end].heuristic.read(self.grid, &kinds) else {
                    continue;
                };
                self.states.reserve(1, &self.budget, self.run)?;
                let state = self.states.of(&kinds);
                self.arrive(end, state, PathLabel::EMPTY, ahead)?;
            }
        }
        loop {
            let end = usize::from(self.ends.len() == 2 && self.queued[1] < self.queued[0]);
            let ranks = self.queues.each_ref().map(|queue| queue.keys().next().copied());
            // If nothing waits at an end, it has seen every way that costs less than the best.
            let Some(sum) = ranks[..self.ends.len()].iter().copied().sum::<Option<u64>>() else {
                return Ok(());
            };
            let ((first, step), mean) = (self.costs, sum.div_ceil(self.ends.len() as u64));
            let bound = first + mean.saturating_sub(first).next_multiple_of(step);
            if bound >= self.known {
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
            self.take_a_turn(end, ranks[end].unwrap_or(0))?;
        }
    }

    /// Expands some states of the least `rank` at one end, the newest first.
    fn take_a_turn(&mut self, end: usize, rank: u64) -> Result<(), Limit> {
        let (before, known, mut expanded) = (self.generated, self.known, 0);
        let (mut parents, mut children) = (Vec::new(), std::mem::take(&mut self.children));
        while expanded < TURN
            && self.known == known
            && let Some(waiting) = self.queues[end].get_mut(&rank)
        {
            parents.extend(waiting.drain(waiting.len().saturating_sub(CHUNK)..));
            if waiting.is_empty() {
                self.budget.release_tight(self.queues[end].remove(&rank).unwrap_or_default());
            }
            parents.iter().for_each(|&(state, _)| self.states.prefetch(state));
            self.states.reserve(parents.len() * self.grid.most_steps(), &self.budget, self.run)?;
            for (state, cost) in parents.drain(..) {
                // A cheaper way to it may have been queued since.
                if self.states.ways[state as usize][end].cost() as u32 == cost {
                    self.expand(end, state, &mut children);
                    expanded += 1;
                }
            }
            for PendingChild { key, way, rank } in children.drain(..) {
                let state = self.states.with_key(&key);
                self.arrive(end, state, way, rank)?;
            }
        }
        self.children = children;
        self.run.count(self.generated - before, expanded);
        Ok(())
    }

    /// Lists the children of `state` that could be on a way cheaper than the best.
    fn expand(&mut self, end: usize, state: u32, children: &mut Vec<PendingChild>) {
        let (grid, kinds, way) =
            (self.grid, self.states.kinds(state), self.states.ways[state as usize][end]);
        self.ends.iter_mut().for_each(|end| _ = end.heuristic.read(grid, &kinds));
        grid.steps(grid.blanks(&kinds), |step| {
            if way.cost() > 0 && grid.is_wasted(step, way.step()) {
                return;
            }
            self.generated += 1;
            let way = PathLabel::new(way.cost() + grid.cost(step, &kinds), step);
            let estimate = |end: &SearchEnd| end.heuristic.after(grid, &kinds, step);
            let (cost, ahead) = (way.cost(), estimate(&self.ends[end]));
            if cost + ahead < self.known {
                let key = self.states.key_after(state, &kinds, step);
                let error = self.ends.get(1 - end).map_or(0, |other| cost - estimate(other));
                children.push(PendingChild { key, way, rank: cost + ahead + error });
            }
        });
    }

    /// Queues `state` if this is the cheapest way to it, and notes any solution that this completes.
    #[inline]
    fn arrive(&mut self, end: usize, state: u32, way: PathLabel, rank: u64) -> Result<(), Limit> {
        if way.cost() >= self.states.ways[state as usize][end].cost() {
            return Ok(());
        }
        let may_be_a_goal = self.ends.len() == 1 && rank == way.cost();
        let is_goal = may_be_a_goal && self.grid.is_goal(&self.states.kinds(state));
        let ways = &mut self.states.ways[state as usize];
        ways[end] = way;
        if is_goal {
            ways[1] = PathLabel::EMPTY;
        }
        let total = ways[0].cost() + ways[1].cost();
        if ways[1 - end].cost() != UNREACHED && total + self.margin < self.known {
            (self.known, self.meeting) = (total, Some(state));
        }
        let waiting = self.queues[end].entry(rank).or_default();
        self.budget.reserve_tightly(waiting)?;
        waiting.push((state, way.cost() as u32));
        self.queued[end] += 1;
        Ok(())
    }
}
