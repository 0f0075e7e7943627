//! Decides whether an IDA* iteration is searched from one end or [from both](super::bidirectional),
//! by forecasting the nodes of each. Either gives the same proof.
//!
//! A *side* is one direction of the search, with its heuristics. A *view* is one sum of additive
//! pattern databases, and the heuristic is the maximum over the views. A *tier* is one level of
//! strength of the pattern databases. A path's *error* counts the moves that fail to lower the
//! estimate to the target, plus, in a bidirectional search, those that fail to raise the estimate
//! back to the root. A *cut* is a limit on that error for each side.

use std::sync::{Mutex, Weak};

use super::bidirectional::{BidirectionalIteration, CutRequest, SidePair};
use super::cut::Cut;
use super::forecast::Sampler;
use super::side::SearchSide;
use super::slice::MovePath;
use crate::Limit;
use crate::model::board::Puzzle;
use crate::pdb::{AdditiveFamily, AdditiveHeuristic, Tables};
use crate::runtime::work::{Work, price};
use crate::runtime::{Run, lock, on_threads};

/// An iteration of fewer nodes does not repay a forecast.
pub(super) const FORECAST_NODES: u64 = 1 << 20;

/// If a search from one end takes at least this many nodes, each pair of the goal's views gets a
/// forecast of its own.
const CHOICE_NODES: f64 = 1e9;

/// A sample may have one board for each this many bytes of the memory limit. Each thread holds a
/// sample for every error, and its children.
const SAMPLE_BYTES: u64 = 1 << 19;

/// What has been decided for an iteration. None of it is needed to go on: it can be made again.
#[derive(Default)]
pub(crate) struct IterationPlan {
    pub(super) bound: usize,
    /// The nodes since it was made, and the forecast of how many there will be.
    pub(super) spent: u64,
    pub(super) expected: Option<f64>,
    /// The tier for which that forecast was made.
    pub(super) tier: Weak<AdditiveHeuristic>,
    pub(super) bidirectional: Option<BidirectionalIteration>,
}

/// The iteration to plan, and the means for it.
pub(super) struct Planner<'a> {
    pub puzzle: &'a Puzzle,
    pub bound: usize,
    /// This process will search about the given `share` of these subtrees.
    pub subtrees: Vec<&'a MovePath>,
    pub share: f64,
    /// The search ends after this many nodes at the latest.
    pub most_nodes: u64,
    pub tables: &'a Tables,
    pub run: &'a Run<'a>,
}

impl Planner<'_> {
    /// The nodes that `side` would take alone. `guess` is a rough idea of them.
    pub fn one_end(&self, side: &SearchSide, guess: f64) -> Result<f64, Limit> {
        let widest_radius = self.bound.saturating_sub(side.estimate()) / 2;
        let sampler =
            Sampler { side, bound: self.bound, widest_radius, sample: 2 * self.sample(guess) };
        Ok(sampler.of(self.subtrees.iter().copied(), self.run)?.generated(widest_radius)
            * self.share)
    }

    /// A bidirectional iteration and its forecast nodes, if it would take less time than `nodes`
    /// nodes of `side` alone.
    pub fn both_ends(
        &self,
        family: &AdditiveFamily,
        side: &SearchSide,
        nodes: f64,
    ) -> Result<Option<(BidirectionalIteration, f64)>, Limit> {
        let &Self { puzzle, bound, ref subtrees, share, most_nodes, tables, run } = self;
        if nodes < FORECAST_NODES as f64 {
            return Ok(None);
        }
        let Some(databases) =
            tables.backward_databases(family, puzzle, (nodes as u64, most_nodes), run)?
        else {
            return Ok(None);
        };
        let boards = if run.boards_at_once.is_some() { run.cores as u64 } else { 1 };
        let memory = run.memory.saturating_sub(tables.bytes_held()) / boards / 8 * 7;
        let in_time = |left| Work::in_time(left) * run.threads() as u64 / price::BIDIRECTIONAL_NODE;
        let affordable = run.time_to_spend().map_or(u64::MAX, in_time).min(most_nodes) as f64;
        let request =
            CutRequest { bound, subtrees, share, memory, affordable, sample: self.sample(nodes) };

        let choices = if nodes < CHOICE_NODES { 1 } else { databases.at_goal.len() };
        let both = |at_goal| SidePair::new(puzzle, at_goal, databases.at_start.clone());
        let choices = databases.at_goal[..choices].iter().cloned().filter_map(both).collect();
        let alone = price::proof_node(side.ahead.views.len()).times(nodes);
        let best = cheapest(choices, &request, run)?;
        let best = best.filter(|(_, cut)| price::BIDIRECTIONAL_NODE.times(cut.nodes) < alone);
        Ok(best.and_then(|(ends, cut)| {
            let nodes = cut.nodes;
            Some((BidirectionalIteration::new(ends, bound, cut)?, nodes))
        }))
    }

    /// The sample size that is worth its cost for a search of `nodes` nodes.
    fn sample(&self, nodes: f64) -> usize {
        ((nodes.sqrt() / 150.0) as u64).min(self.run.memory / SAMPLE_BYTES).clamp(16, 2000) as usize
    }
}

/// Forecasts each of these pairs of sides, in parallel, and returns the one with the cheapest cut.
fn cheapest(
    choices: Vec<SidePair>,
    request: &CutRequest,
    run: &Run,
) -> Result<Option<(SidePair, Cut)>, Limit> {
    let (threads, queue) = (run.threads().min(choices.len()), Mutex::new(choices.into_iter()));
    let forecast = |ends: SidePair| Ok(ends.cheapest_cut(request, run)?.map(|cut| (ends, cut)));
    let cuts = on_threads(threads, || {
        Vec::from_iter(std::iter::from_fn(|| lock(&queue).next()).map(forecast))
    });
    let cuts: Vec<_> = cuts.into_iter().flatten().collect::<Result<_, Limit>>()?;
    Ok(cuts.into_iter().flatten().min_by(|a, b| a.1.nodes.total_cmp(&b.1.nodes)))
}
