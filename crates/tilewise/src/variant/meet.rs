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

use super::estimate::Estimate;
use super::grid::{Grid, Kinds, Step};
use super::states::{States, UNREACHED, Way};
use crate::run::{Found, Run};
use crate::search::Budget;
use crate::{Limit, Slides};

/// An end expands so many states between two looks at the limits and at the other end.
const TURN: u64 = 256;

/// One end of the search.
pub(super) struct End {
    /// Its arrangements.
    pub roots: Vec<Kinds>,
    /// Of the cost to the *other* end.
    pub estimate: Estimate,
}

/// By rank: states, each with the cost at which it was queued.
type Queue = BTreeMap<u64, Vec<(u32, u32)>>;

pub(super) struct Meet<'a> {
    grid: &'a Grid<'a>,
    run: &'a Run<'a>,
    budget: Budget,
    /// The start, and the goal unless it has too many arrangements.
    ends: &'a mut [End],
    states: States<'a>,
    queues: [Queue; 2],
    /// The states that each end has queued.
    queued: [u64; 2],
    /// Only solutions that cost less are looked for.
    known: u64,
    /// Where the cheapest way so far meets the goal's side.
    meeting: Option<u32>,
    /// As [`Variant::possible_costs`](crate::problem::Variant::possible_costs) gives them.
    costs: (u64, u64),
    lower_bound: u64,
    generated: u64,
}

impl<'a> Meet<'a> {
    /// For a solution that costs less than a `known` one, in `memory` bytes.
    pub fn new(
        grid: &'a Grid,
        ends: &'a mut [End],
        known: Option<u64>,
        memory: u64,
        run: &'a Run,
    ) -> Self {
        Self {
            grid,
            run,
            budget: Budget::new(memory),
            ends,
            states: States::new(grid),
            queues: Default::default(),
            queued: [0; 2],
            known: known.unwrap_or(u64::MAX),
            meeting: None,
            costs: grid.variant.possible_costs(),
            lower_bound: 0,
            generated: 0,
        }
    }

    /// Gives up, with `Limit::Work`, after about so many `nodes`. Without a limit, the result has a
    /// cheapest solution, or none because the known one is cheapest, or it is impossible.
    pub fn search(mut self, nodes: u64) -> Found<Slides> {
        let limit = self.explore(nodes).err();
        self.run.held(self.states.ways.len() as u64, 0);
        if limit.is_none() && self.known == u64::MAX {
            return Found::impossible();
        }
        let moves = self.meeting.map(|state| {
            let from_start = self.states.way_back(state, 0).into_iter().rev().map(Step::reversed);
            self.grid.on_the_board(from_start.chain(self.states.way_back(state, 1)))
        });
        let bound = if limit.is_some() { self.lower_bound } else { self.known };
        Found { moves, limit, ..Found::bounded(bound) }
    }

    fn explore(&mut self, nodes: u64) -> Result<(), Limit> {
        for end in 0..self.ends.len() {
            for kinds in self.ends[end].roots.clone() {
                let Some(ahead) = self.ends[end].estimate.read(self.grid, &kinds) else { continue };
                self.states.reserve(1, &self.budget, self.run)?;
                let state = self.states.of(&kinds);
                if self.arrive(end, state, Way { cost: 0, step: Step::NONE }, || kinds) {
                    self.queue(end, state, 0, ahead, 0)?;
                }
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
                self.run.progress(bound as usize, None);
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
        while expanded < TURN && self.known == known {
            let Some((state, cost)) = self.queues[end].get_mut(&rank).and_then(Vec::pop) else {
                self.budget.release(self.queues[end].remove(&rank).unwrap_or_default());
                break;
            };
            if self.states.ways[state as usize][end].cost == cost {
                self.expand(end, state)?;
                expanded += 1;
            }
        }
        self.run.count(self.generated - before, expanded);
        Ok(())
    }

    fn expand(&mut self, end: usize, state: u32) -> Result<(), Limit> {
        let (grid, kinds, way) =
            (self.grid, self.states.kinds(state), self.states.ways[state as usize][end]);
        self.ends.iter_mut().for_each(|end| _ = end.estimate.read(grid, &kinds));
        self.states.reserve(grid.most_steps(), &self.budget, self.run)?;
        let mut outcome = Ok(());
        grid.steps(grid.blanks(&kinds), |step| {
            if outcome.is_ok() && !(way.cost > 0 && grid.is_wasted(step, way.step)) {
                outcome = self.try_step(end, (state, &kinds), way.cost, step);
            }
        });
        outcome
    }

    #[inline]
    fn try_step(
        &mut self,
        end: usize,
        (state, kinds): (u32, &Kinds),
        cost: u32,
        step: Step,
    ) -> Result<(), Limit> {
        let grid = self.grid;
        let cost = cost.checked_add(grid.cost(step, kinds)).filter(|&it| it < UNREACHED);
        let (cost, ahead) =
            (cost.ok_or(Limit::Work)?, self.ends[end].estimate.after(grid, kinds, step));
        self.generated += 1;
        if u64::from(cost) + ahead >= self.known {
            return Ok(());
        }
        let next = self.states.after(state, kinds, step);
        let arrangement = || {
            let mut kinds = *kinds;
            grid.take(step, &mut kinds);
            kinds
        };
        if self.arrive(end, next, Way { cost, step }, arrangement) {
            let behind =
                self.ends.get(1 - end).map(|other| other.estimate.after(grid, kinds, step));
            self.queue(end, next, cost, ahead, behind.map_or(0, |it| u64::from(cost) - it))?;
        }
        Ok(())
    }

    /// Notes a way to `state`, and any solution that this completes. False unless it is the cheapest.
    #[inline]
    fn arrive(&mut self, end: usize, state: u32, way: Way, kinds: impl Fn() -> Kinds) -> bool {
        let ways = &mut self.states.ways[state as usize];
        if way.cost >= ways[end].cost {
            return false;
        }
        ways[end] = way;
        if self.ends.len() == 1 && self.grid.is_goal(&kinds()) {
            ways[1].cost = 0;
        }
        let total = u64::from(ways[0].cost) + u64::from(ways[1].cost);
        if ways[1 - end].cost != UNREACHED && total < self.known {
            (self.known, self.meeting) = (total, Some(state));
        }
        true
    }

    #[inline]
    fn queue(
        &mut self,
        end: usize,
        state: u32,
        cost: u32,
        ahead: u64,
        error: u64,
    ) -> Result<(), Limit> {
        let waiting = self.queues[end].entry(u64::from(cost) + ahead + error).or_default();
        self.budget.reserve_tightly(waiting)?;
        waiting.push((state, cost));
        self.queued[end] += 1;
        Ok(())
    }
}
