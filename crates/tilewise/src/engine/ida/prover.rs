//! The outer loop of parallel IDA* (Korf, 1985) for one solvable puzzle. It raises the bound by two
//! whenever an iteration ends without a solution, so the first solution that it returns is a
//! shortest one.
//!
//! It works in *rounds* of a fraction of a second, so that its caller can save progress or do other
//! work in between. Before a round it takes the strongest pattern databases that are worth their
//! cost by then, and may turn the iteration into a bidirectional one. Each level of strength is a
//! *tier*. In a bidirectional iteration, the search from the goal stores boards in a Bloom filter,
//! the *filter*, by which the search from the start prunes.
//!
//! A *side* is one direction of the search, with its heuristics. A *family* is all the tiers for
//! one shape of board and one goal cell of the blank.

use std::sync::{Arc, Weak};

use super::MOST_CELLS_ALWAYS_PROVEN;
use super::iteration::Iteration;
use super::linear_conflict::LinearConflictSearch;
use super::mask_search;
use super::plan::{AllowedMasks, FORECAST_NODES, IterationPlan, Planner};
use super::root::SearchRole;
use super::round::Round;
use super::side::{PathEnd, SearchSide};
use super::slice::MovePath;
use super::subtree_search::SubtreeSearch;
use crate::model::board::Puzzle;
use crate::pdb::{AdditiveFamily, AdditiveHeuristic, MaskStore, Tables};
use crate::runtime::Run;
use crate::{Limit, Moves};

/// An iteration gets more threads only after this many nodes, which repay starting them.
const SOLO_NODES: u64 = 1 << 16;

/// The nodes of a round for each thread, which take about a fifth of a second.
const ROUND_NODES: u64 = 1 << 23;

/// On a board of up to 16 cells the caller has no solution beforehand, so any iteration may find one
/// and end early. There the search from the start alone gets this share of the iteration's expected
/// nodes, and at least `TRIAL_NODES`, before a bidirectional search is considered.
const TRIAL_SHARE: f64 = 0.125;
const TRIAL_NODES: u64 = 1 << 24;

pub(crate) struct Prover<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    family: Option<Arc<AdditiveFamily>>,
    /// The start's abstract states in the tier that was used last. The reference is weak, so that a
    /// stronger tier can have the memory.
    pub(super) start: Option<(Weak<AdditiveHeuristic>, PathEnd)>,
    /// The pattern databases in their fastest and largest form. They are freed once nobody holds
    /// this store, so holding it keeps them from one iteration to the next.
    masks: Option<Arc<MaskStore>>,
    /// This is set up only if there are no tables.
    fallback: Option<LinearConflictSearch<'a>>,
    /// See [`Prover::new`].
    pub nodes_left: Option<u64>,
    pub plan: IterationPlan,
    /// Where several provers share each iteration, their number. Each stores a whole filter.
    pub sharers: Option<usize>,
}

impl<'a> Prover<'a> {
    /// Given `nodes`, it uses one thread, and gives up with `Limit::Work` after about that many
    /// nodes.
    pub fn new(
        puzzle: &'a Puzzle,
        nodes: Option<u64>,
        tables: &'a Tables,
        run: &'a Run<'a>,
    ) -> Self {
        let family = tables.family(puzzle.size, puzzle.blank_home());
        family.iter().for_each(|family| family.policy.count_a_board());
        Self { nodes_left: nodes, ..Self::of_family(puzzle, family, tables, run) }
    }

    /// A prover with the tables of this `family`, which may be for a board with walls. Unlike
    /// [`Prover::new`], it does not add to the family's count of boards, by which a batch's work is
    /// forecast.
    pub fn of_family(
        puzzle: &'a Puzzle,
        family: Option<Arc<AdditiveFamily>>,
        tables: &'a Tables,
        run: &'a Run<'a>,
    ) -> Self {
        let (start, masks, fallback, nodes_left, plan, sharers) = Default::default();
        Self { puzzle, tables, run, family, start, masks, fallback, nodes_left, plan, sharers }
    }

    /// Searches one round, and goes on to the next iteration if this one is over. Returns a
    /// shortest solution once there is one.
    pub fn advance(&mut self, iteration: &mut Iteration) -> Result<Option<Moves>, Limit> {
        let estimate = self.work(iteration)?;
        if let Some(path) = &iteration.solution {
            return Ok(self.is_over(iteration).then(|| path.iter().copied().collect()));
        }
        if iteration.open.is_empty() {
            // Every move changes the parity of the distance, so the bound can rise by two.
            iteration.raise(estimate.max(iteration.bound + 2));
            self.plan = IterationPlan::default();
        }
        let (spent, expected) = match self.plan.expected {
            Some(expected) => (self.plan.spent as f64, expected),
            None => (iteration.nodes[0] as f64, iteration.expected_nodes()),
        };
        self.run
            .progress(iteration.bound as u64, Some(spent / expected.max(spent * 1.02).max(1.0)));
        Ok(None)
    }

    pub(super) fn is_over(&self, iteration: &Iteration) -> bool {
        iteration.open.is_empty() || iteration.solution.is_some() && !self.wants_the_first()
    }

    fn wants_the_first(&self) -> bool {
        self.puzzle.size.cells() <= MOST_CELLS_ALWAYS_PROVEN
    }

    /// Searches one round. Returns the heuristic's estimate of the start.
    pub fn work(&mut self, iteration: &mut Iteration) -> Result<usize, Limit> {
        self.run.check()?;
        if self.nodes_left == Some(0) {
            return Err(Limit::Work);
        }
        if self.plan.bound != iteration.bound {
            self.plan = IterationPlan { bound: iteration.bound, ..IterationPlan::default() };
        }
        let (side, until_change) = match self.plan.bidirectional {
            Some(_) => (None, u64::MAX),
            None => self.prepare(iteration)?,
        };
        let (run, spent) = (self.run, self.plan.spent);
        let (threads, nodes) = match self.nodes_left {
            Some(left) => (1, ROUND_NODES.min(left)),
            None if run.threads() > 1 && spent < SOLO_NODES => (1, SOLO_NODES),
            None => (run.threads(), ROUND_NODES * run.threads() as u64),
        };
        let (subtree_search, storing) = match (&mut self.plan.bidirectional, &side) {
            (Some(bidirectional), _) => bidirectional.next(),
            (None, Some(side)) => (SubtreeSearch::Patterns(side, SearchRole::OneEnd), None),
            (None, None) if self.family.as_ref().is_some_and(|it| it.open_cells.walls != 0) => {
                return Err(Limit::Memory);
            }
            (None, None) => {
                let search =
                    self.fallback.get_or_insert_with(|| LinearConflictSearch::new(self.puzzle));
                (SubtreeSearch::LinearConflicts(search), None)
            }
        };
        let nodes = nodes.min(until_change).min(run.nodes_left());
        let round = Round { subtree_search, run, threads, nodes };
        let (estimate, before) = (subtree_search.estimate(), iteration.nodes[0]);
        let outcome = match storing {
            Some(storing) => {
                let outcome = round.search(storing);
                iteration.nodes[0] += std::mem::take(&mut storing.nodes[0]);
                outcome
            }
            None if iteration.bound < estimate => {
                iteration.open.clear();
                Ok(())
            }
            None => round.search(iteration),
        };
        let spent = iteration.nodes[0] - before;
        self.plan.spent += spent;
        self.family.iter().for_each(|family| _ = family.policy.searched(spent));
        self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(spent));
        outcome.map(|()| estimate)
    }

    /// Makes a plan for the iteration, if one is due. Returns the side for a search from one end,
    /// if there are tables, and the number of nodes after which to call it again.
    fn prepare(&mut self, iteration: &Iteration) -> Result<(Option<SearchSide>, u64), Limit> {
        let Some((mut side, mut until_upgrade)) = self.side(0)? else {
            return Ok((None, u64::MAX));
        };
        let expected = iteration.expected_nodes();
        let trial = match self.wants_the_first() {
            true => TRIAL_NODES.max((TRIAL_SHARE * expected) as u64),
            false if expected < FORECAST_NODES as f64 => FORECAST_NODES,
            false => 0,
        };
        let until_forecast = trial.saturating_sub(self.plan.spent);
        if until_forecast > 0 {
            return Ok((Some(side), until_upgrade.min(until_forecast)));
        }
        while !self.plan.tier.ptr_eq(&Arc::downgrade(&side.ahead)) {
            (self.plan.tier, self.plan.masks) = (Arc::downgrade(&side.ahead), None);
            let planner = self.planner(iteration);
            let nodes = planner.one_end(&side, expected)?;
            self.plan.expected = Some(self.plan.spent as f64 + nodes);
            // Stronger tables must be taken now, because the heuristics cannot change once a filter
            // is filled. A bidirectional search leaves them only about a quarter of the nodes to
            // save.
            drop(side);
            let Some(next) = self.side((nodes / 4.0) as u64)? else { return Ok((None, u64::MAX)) };
            (side, until_upgrade) = next;
            if self.plan.tier.ptr_eq(&Arc::downgrade(&side.ahead))
                && let Some(family) = &self.family
            {
                // Move masks need vectors, and a search with a budget of nodes must go alike on
                // every processor.
                let may_use_masks = self.nodes_left.is_none()
                    && self.run.vectors.is_some()
                    && mask_search::serves(self.puzzle.size, iteration.bound);
                let store = self.masks.get_or_insert_with(|| self.tables.mask_store());
                let masks = may_use_masks.then_some(AllowedMasks { store, until_upgrade });
                planner.choose(&mut self.plan, family, &side, nodes, masks)?;
            }
        }
        side.masks = self.plan.masks.clone();
        Ok((Some(side), until_upgrade))
    }

    /// The search from one end with the best tables for now, and the nodes after which to ask
    /// again. `coming` nodes are sure to be searched.
    fn side(&mut self, coming: u64) -> Result<Option<(SearchSide, u64)>, Limit> {
        let Some(family) = &self.family else { return Ok(None) };
        let (heuristic, nodes) =
            match self.tables.best(family, (coming, self.most_nodes()), self.run) {
                Err(Limit::Memory) => return Ok(None),
                best => best?,
            };
        let tier = Arc::downgrade(&heuristic);
        self.start.take_if(|(old, _)| !old.ptr_eq(&tier));
        let measured = || (tier, PathEnd::new(self.puzzle, &heuristic, None));
        let root = self.start.get_or_insert_with(measured).1;
        Ok(Some((SearchSide::of_one(heuristic, root), nodes)))
    }

    fn most_nodes(&self) -> u64 {
        self.nodes_left.unwrap_or(u64::MAX).min(self.run.nodes_left())
    }

    fn planner<'i>(&self, iteration: &'i Iteration) -> Planner<'i>
    where
        'a: 'i,
    {
        const WHOLE: &MovePath = &MovePath::new();
        let (subtrees, share) = match self.sharers {
            // This prover gets only a few subtrees at a time, so it plans for its share of the
            // whole tree.
            Some(sharers) => (vec![WHOLE], 1.0 / sharers as f64),
            None => (iteration.open.iter().collect(), 1.0),
        };
        let (&Self { puzzle, tables, run, .. }, bound) = (self, iteration.bound);
        Planner { puzzle, bound, subtrees, share, most_nodes: self.most_nodes(), tables, run }
    }
}
