//! Works on the iterations of one puzzle, and decides with which tables and from how many ends.

use std::sync::{Arc, Mutex, Weak};

use super::MOST_CELLS_ALWAYS_PROVEN;
use super::cut::Cut;
use super::forecast::Survey;
use super::iteration::Iteration;
use super::meeting::{Demand, Ends, Meeting};
use super::root::Role;
use super::round::Round;
use super::side::{Side, Spot};
use super::slice::MovePath;
use super::walker::Walker;
use crate::board::Puzzle;
use crate::run::{Run, lock, on_threads};
use crate::tables::{Estimator, Family, Tables};
use crate::work::price;
use crate::{Limit, Moves};

/// An iteration gets more threads only after this many nodes, which repay starting them.
const SOLO_NODES: u64 = 1 << 16;

/// For each thread: about a fifth of a second.
const ROUND_NODES: u64 = 1 << 23;

/// An iteration of fewer nodes does not repay a forecast.
const FORECAST_NODES: u64 = 1 << 20;

/// From so many nodes of one end on, each pair of the goal's views gets a forecast of its own.
const CHOICE_NODES: f64 = 1e9;

/// Where no beam has looked for a solution, any iteration may be the last, and end early. So one end
/// gets this share of its expected nodes, and at least so many, before the other is considered.
const TRIAL_SHARE: f64 = 0.125;
const TRIAL_NODES: u64 = 1 << 24;

/// What has been decided for an iteration. None of it is needed to go on: it can be made again.
#[derive(Default)]
pub(crate) struct Plan {
    bound: usize,
    /// The nodes since it was made, and the forecast of how many there will be.
    spent: u64,
    expected: Option<f64>,
    /// The tier for which that forecast was made.
    tier: Weak<Estimator>,
    meeting: Option<Meeting>,
}

pub(crate) struct Prover<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    family: Option<Arc<Family>>,
    /// The start, as the last tier used saw it. That tier may go when a stronger one needs the room.
    start: Option<(Weak<Estimator>, Spot)>,
    nodes_left: Option<u64>,
    pub plan: Plan,
    /// Where several provers share each iteration, their number. Each stores a whole filter.
    pub sharers: Option<usize>,
}

impl<'a> Prover<'a> {
    /// With `nodes`, as in [`Extent`](super::Extent).
    pub fn new(
        puzzle: &'a Puzzle,
        nodes: Option<u64>,
        tables: &'a Tables,
        run: &'a Run<'a>,
    ) -> Self {
        let family = tables.family(puzzle.size, puzzle.blank_home());
        family.iter().for_each(|family| family.met_a_board());
        let plan = Plan::default();
        Self { puzzle, tables, run, family, start: None, nodes_left: nodes, plan, sharers: None }
    }

    /// Works for a moment, and goes on to the next iteration if this one is over. Returns a
    /// shortest solution once there is one.
    pub fn advance(&mut self, iteration: &mut Iteration) -> Result<Option<Moves>, Limit> {
        let estimate = self.work(iteration)?;
        if let Some(path) = &iteration.solution {
            let is_settled = iteration.open.is_empty() || !self.wants_the_first();
            return Ok(is_settled.then(|| path.iter().copied().collect()));
        }
        if iteration.open.is_empty() {
            // Every move changes the parity of the distance, so odd steps need no iteration.
            iteration.raise(estimate.max(iteration.bound + 2));
            self.plan = Plan::default();
        }
        let (spent, expected) = match self.plan.expected {
            Some(expected) => (self.plan.spent as f64, expected),
            None => (iteration.nodes[0] as f64, iteration.expected_nodes()),
        };
        self.run.progress(iteration.bound, Some(spent / expected.max(spent * 1.02).max(1.0)));
        Ok(None)
    }

    fn wants_the_first(&self) -> bool {
        self.puzzle.size.cells() <= MOST_CELLS_ALWAYS_PROVEN
    }

    /// One round. Returns the heuristic's estimate of the start.
    pub fn work(&mut self, iteration: &mut Iteration) -> Result<usize, Limit> {
        self.run.check()?;
        if self.nodes_left == Some(0) {
            return Err(Limit::Work);
        }
        if self.plan.bound != iteration.bound {
            self.plan = Plan { bound: iteration.bound, ..Plan::default() };
        }
        let (side, until_change) = match self.plan.meeting {
            Some(_) => (None, u64::MAX),
            None => self.prepare(iteration)?,
        };
        let (run, spent) = (self.run, self.plan.spent);
        let (threads, nodes) = match self.nodes_left {
            Some(left) => (1, ROUND_NODES.min(left)),
            None if run.threads() > 1 && spent < SOLO_NODES => (1, SOLO_NODES),
            None => (run.threads(), ROUND_NODES * run.threads() as u64),
        };
        let (walker, storing) = match (&mut self.plan.meeting, &side) {
            (Some(meeting), _) => meeting.next(),
            (None, Some(side)) => (Walker::Patterns(side, Role::Alone), None),
            (None, None) => (Walker::Wide(self.puzzle), None),
        };
        let round =
            Round { walker, run, threads, nodes: nodes.min(until_change).min(run.nodes_left()) };
        let (estimate, before) = (walker.estimate(), iteration.nodes[0]);
        let played = match storing {
            Some(storing) => {
                let played = round.play(storing);
                iteration.nodes[0] += std::mem::take(&mut storing.nodes[0]);
                played
            }
            None if iteration.bound < estimate => {
                iteration.open.clear();
                Ok(())
            }
            None => round.play(iteration),
        };
        let spent = iteration.nodes[0] - before;
        self.plan.spent += spent;
        self.family.iter().for_each(|family| family.searched(spent));
        self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(spent));
        played.map(|()| estimate)
    }

    /// Sets up a meeting if it is time for one. Returns the side for a search from one end, if
    /// there are tables, and the nodes after which to ask again.
    fn prepare(&mut self, iteration: &Iteration) -> Result<(Option<Side>, u64), Limit> {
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
            self.plan.tier = Arc::downgrade(&side.ahead);
            let nodes = self.forecast_one_end(&side, iteration)?;
            self.plan.expected = Some(self.plan.spent as f64 + nodes);
            // Stronger tables come now or not at all, since a filter cannot change its tables. Both
            // ends will leave them only a part of the nodes to save.
            drop(side);
            let Some(next) = self.side((nodes / 4.0) as u64)? else { return Ok((None, u64::MAX)) };
            (side, until_upgrade) = next;
            if self.plan.tier.ptr_eq(&Arc::downgrade(&side.ahead)) {
                self.consider_both_ends(&side, nodes, iteration)?;
            }
        }
        Ok((Some(side), until_upgrade))
    }

    /// The search from one end with the best tables for now, and the nodes after which to ask
    /// again. `coming` nodes are sure to be searched.
    fn side(&mut self, coming: u64) -> Result<Option<(Side, u64)>, Limit> {
        let Some(family) = &self.family else { return Ok(None) };
        let (estimator, nodes) =
            match self.tables.best(family, (coming, self.most_nodes()), self.run) {
                Err(Limit::Memory) => return Ok(None),
                best => best?,
            };
        let tier = Arc::downgrade(&estimator);
        self.start.take_if(|(old, _)| !old.ptr_eq(&tier));
        let measured = || (tier, Spot::new(self.puzzle, &estimator, None));
        let root = self.start.get_or_insert_with(measured).1;
        Ok(Some((Side::of_one(estimator, root), nodes)))
    }

    fn most_nodes(&self) -> u64 {
        self.nodes_left.unwrap_or(u64::MAX).min(self.run.nodes_left())
    }

    /// What this prover is to search of `iteration`: a share of some subtrees.
    fn part<'i>(&self, iteration: &'i Iteration) -> (Vec<&'i MovePath>, f64) {
        const WHOLE: &MovePath = &MovePath::new();
        match self.sharers {
            Some(sharers) => (vec![WHOLE], 1.0 / sharers as f64),
            None => (iteration.open.iter().collect(), 1.0),
        }
    }

    fn forecast_one_end(&self, side: &Side, iteration: &Iteration) -> Result<f64, Limit> {
        let (bound, (subtrees, share)) = (iteration.bound, self.part(iteration));
        let widest_radius = bound.saturating_sub(side.estimate()) / 2;
        let sample = 2 * sample_for(iteration.expected_nodes());
        let forecast = Survey { side, bound, widest_radius, sample }.of(subtrees, self.run)?;
        Ok(forecast.generated(widest_radius) * share)
    }

    /// Plans a meeting, if it would take less time than `nodes` of `side`.
    fn consider_both_ends(
        &mut self,
        side: &Side,
        nodes: f64,
        iteration: &Iteration,
    ) -> Result<(), Limit> {
        let (run, most_nodes) = (self.run, self.most_nodes());
        let Some(family) = self.family.as_ref().filter(|_| nodes >= FORECAST_NODES as f64) else {
            return Ok(());
        };
        let Some(aims) = self.tables.aim(family, self.puzzle, (nodes as u64, most_nodes), run)?
        else {
            return Ok(());
        };
        let boards = if run.boards_at_once.is_some() { run.cores as u64 } else { 1 };
        let memory = run.memory.saturating_sub(self.tables.bytes_held()) / boards / 8 * 7;
        let (subtrees, share) = &self.part(iteration);
        let demand = Demand {
            bound: iteration.bound,
            subtrees,
            share: *share,
            memory,
            sample: sample_for(nodes),
        };
        let choices = if nodes < CHOICE_NODES { 1 } else { aims.at_goal.len() };
        let both = |at_goal| Ends::new(self.puzzle, at_goal, aims.at_start.clone());
        let choices = aims.at_goal[..choices].iter().cloned().filter_map(both).collect();
        let best = cheapest(choices, &demand, run)?;
        let alone = price::proof_node(side.ahead.views().len()).times(nodes);
        let pays = |(_, cut): &(Ends, Cut)| {
            price::MEETING_NODE.times(cut.nodes) < alone && cut.nodes < most_nodes as f64
        };
        if let Some((ends, cut)) = best.filter(pays) {
            self.plan.expected = Some(self.plan.spent as f64 + cut.nodes);
            self.plan.meeting = Meeting::new(ends, iteration.bound, cut);
        }
        Ok(())
    }
}

/// Of these pairs of ends, the one with the cheapest cut.
fn cheapest(choices: Vec<Ends>, demand: &Demand, run: &Run) -> Result<Option<(Ends, Cut)>, Limit> {
    let (threads, queue) = (run.threads().min(choices.len()), Mutex::new(choices.into_iter()));
    let forecast = |ends: Ends| Ok(ends.cheapest_cut(demand, run)?.map(|cut| (ends, cut)));
    let cuts = on_threads(threads, || {
        Vec::from_iter(std::iter::from_fn(|| lock(&queue).next()).map(forecast))
    });
    let cuts: Vec<_> = cuts.into_iter().flatten().collect::<Result<_, Limit>>()?;
    Ok(cuts.into_iter().flatten().min_by(|a, b| a.1.nodes.total_cmp(&b.1.nodes)))
}

/// The size of sample that a search of so many nodes repays.
fn sample_for(nodes: f64) -> usize {
    ((nodes.sqrt() / 150.0) as usize).clamp(16, 2000)
}
