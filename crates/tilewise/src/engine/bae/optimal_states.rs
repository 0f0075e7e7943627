//! Finds every arrangement that lies on a cheapest solution of a variant whose least cost is known.
//! It runs BAE* (Sadhukhan, 2013) until no open state can be on a solution of that cost.
//!
//! By then, the first part of each such solution has been expanded from the start, and the rest
//! from the goal. So it has a state that both ends have reached by cheapest paths. From those
//! states, following the edges along which the path costs fall towards each end marks all the
//! others.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. A *kind* is a set of interchangeable pieces of equal cost.

use super::path_label::PathLabel;
use super::prover::BaeProver;
use super::search::Bae;
use super::states::States;
use crate::Limit;
use crate::model::problem::grid::Grid;
use crate::pdb::Tables;
use crate::runtime::Run;
use crate::runtime::work::budget;

pub(crate) struct OptimalStates<'a> {
    grid: &'a Grid<'a>,
    /// Each state has two *labels*, which hold its path costs from the start and from the goal. It
    /// is on a cheapest solution exactly if they add up to `cost`.
    states: States<'a>,
    cost: u64,
    /// An upper bound on the memory that it keeps.
    pub bytes: u64,
}

impl<'a> OptimalStates<'a> {
    /// `cost` must be the cost of an optimal solution.
    pub fn new(
        grid: &'a Grid,
        cost: u64,
        tables: &'a Tables,
        run: &'a Run<'a>,
    ) -> Result<Self, Limit> {
        let memory = tables.memory_for_a_variant(run);
        let (mut prover, mut work) = (BaeProver::new(grid, tables), budget::FIRST_VARIANT_ROUND);
        let see_all = |bae: &mut Bae, nodes| bae.see_all(cost, nodes);
        while let Err(limit) = prover.advance(work, memory, run, see_all) {
            if limit != Limit::Work {
                return Err(limit);
            }
            work = work * budget::VARIANT_GROWTH;
        }
        let bytes = prover.bytes_held();
        let states = prover.into_search().ok_or(Limit::Work)?.states;
        let mut optimal = Self { grid, states, cost, bytes };
        (0..2).try_for_each(|end| optimal.mark_towards(end, run)).map(|()| optimal)
    }

    /// Whether the board with these kinds on its cells is on a cheapest solution, at a cost of
    /// `left` from the goal.
    pub fn has(&self, kinds: &[u32], left: u64) -> bool {
        let state = self.states.find(&self.states.key_of(&self.grid.kinds_of(kinds)));
        state.is_some_and(|state| self.is_optimal(state) && self.cost_of(state, 1) == left)
    }

    fn cost_of(&self, state: u32, end: usize) -> u64 {
        self.states.labels[state as usize][end].cost()
    }

    fn is_optimal(&self, state: u32) -> bool {
        self.cost_of(state, 0) + self.cost_of(state, 1) == self.cost
    }

    /// Marks each state that lies on a cheapest path from `end` to a marked one. To mark a state is
    /// to set its label for the other end so that the two add up to the least cost.
    fn mark_towards(&mut self, end: usize, run: &Run) -> Result<(), Limit> {
        let (grid, all) = (self.grid, 0..self.states.labels.len() as u32);
        let mut waiting: Vec<u32> = all.filter(|&state| self.is_optimal(state)).collect();
        while let Some(state) = waiting.pop() {
            run.check()?;
            let kinds = self.states.kinds(state);
            grid.steps(grid.blanks(&kinds), |step| {
                let Some(nearer) = self.states.find(&self.states.key_after(state, &kinds, step))
                else {
                    return;
                };
                let label = self.cost_of(nearer, end);
                let leads_here = label + grid.cost(step, &kinds) == self.cost_of(state, end);
                if leads_here && !self.is_optimal(nearer) {
                    self.states.labels[nearer as usize][1 - end] =
                        PathLabel::new(self.cost - label, step.reversed());
                    waiting.push(nearer);
                }
            });
        }
        Ok(())
    }
}
