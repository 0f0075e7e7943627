//! Decides how an IDA* iteration is searched: from one end or [from both](super::bidirectional), and
//! on compressed pattern databases or on [move masks](super::mask_search), a form of them that is
//! twice as quick to search and far larger. It forecasts the nodes of each way, and takes the
//! quickest that fits in the memory. All give the same proof.
//!
//! A *side* is one direction of the search, with its heuristics. A *view* is one sum of additive
//! pattern databases, and the heuristic is the maximum over the views. A *tier* is one level of
//! strength of the pattern databases. A path's *error* counts the moves that fail to lower the
//! estimate to the target, plus, in a bidirectional search, those that fail to raise the estimate
//! back to the root. A *cut* is a limit on that error for each side.

use std::sync::{Arc, Mutex, Weak};

use super::bidirectional::{BidirectionalIteration, CutRequest, SidePair};
use super::cut::{Cut, CutChoice};
use super::forecast::Sampler;
use super::side::SearchSide;
use super::slice::MovePath;
use crate::Limit;
use crate::model::board::Puzzle;
use crate::pdb::{
    AdditiveFamily, AdditiveHeuristic, MaskCost, MaskStore, MaskedViews, Tables, View,
};
use crate::runtime::work::{Work, price};
use crate::runtime::{Run, lock, on_threads};

/// An iteration of fewer nodes does not repay a forecast.
pub(super) const FORECAST_NODES: u64 = 1 << 20;

/// A bidirectional search uses only two of the views that estimate the distance to the goal. If a
/// search from one end takes at least this many nodes, each choice of two gets its own forecast.
const CHOICE_NODES: f64 = 2e9;

/// A forecast samples boards. Its sample may have one board for each this many bytes of the memory
/// limit, since each thread holds one sample for each value of the error, and their children.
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
    /// The move masks of that tier, if a search from one end is to use them.
    pub(super) masks: Option<Arc<MaskedViews>>,
}

/// One way to search an iteration.
struct Way {
    /// For a bidirectional search, the number of its pair of sides, and its cut.
    both_ends: Option<(usize, Cut)>,
    masks: Option<MaskCost>,
    nodes: f64,
    work: Work,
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

/// The move masks that a search may use.
#[derive(Clone, Copy)]
pub(super) struct AllowedMasks<'a> {
    pub store: &'a MaskStore,
    /// After this many nodes a stronger tier will be taken, whose masks would be other ones.
    pub until_upgrade: u64,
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

    /// Sets `plan` up for the quickest way to search. `side` alone would take `nodes` nodes.
    pub fn choose(
        &self,
        plan: &mut IterationPlan,
        family: &AdditiveFamily,
        side: &SearchSide,
        nodes: f64,
        masks: Option<AllowedMasks>,
    ) -> Result<(), Limit> {
        if nodes < FORECAST_NODES as f64 {
            return Ok(());
        }
        let (mut pairs, run) = (self.forecast_pairs(family, nodes)?, self.run);
        let boards = if run.boards_at_once.is_some() { run.cores as u64 } else { 1 };
        let tables = self.tables.bytes_held_without_masks();
        let memory = run.memory.saturating_sub(tables) / boards / 8 * 7;
        let Some(way) = self.quickest(side, nodes, &pairs, masks, memory) else { return Ok(()) };

        let mut both_ends = way.both_ends.map(|(pair, cut)| (pairs.swap_remove(pair).0, cut));
        let views = both_ends.as_ref().map_or_else(|| side.views(), |(ends, _)| ends.views());
        let (views, mask_bytes) = way.masks.map_or((Vec::new(), 0), |cost| (views, cost.bytes));
        let filter_bytes = both_ends.as_ref().map_or(0, |(_, cut)| cut.bytes());
        // The masks that earlier searches needed stay only as far as they are not in the way.
        self.tables.mask_store().shrink(&views, memory.saturating_sub(mask_bytes + filter_bytes));
        match (masks.map(|allowed| allowed.store), way.masks, &mut both_ends) {
            (Some(store), Some(_), Some((ends, _))) => ends.use_masks(store, run)?,
            (Some(store), Some(_), None) => plan.masks = side.masks_from(store, run)?,
            (Some(store), None, _)
                if store.cost(&side.views()).is_some_and(|it| it.bytes <= memory) =>
            {
                store.count_unaided(way.nodes.min(self.affordable()) as u64);
            }
            _ => {}
        }
        plan.bidirectional =
            both_ends.and_then(|(ends, cut)| BidirectionalIteration::new(ends, self.bound, cut));
        if plan.bidirectional.is_some() {
            plan.expected = Some(plan.spent as f64 + way.nodes);
        }
        Ok(())
    }

    /// Of `side` alone and all the `pairs`, each with masks and without, the way with the least work
    /// whose masks and filter together fit in `memory`.
    fn quickest(
        &self,
        side: &SearchSide,
        nodes: f64,
        pairs: &[(SidePair, CutChoice)],
        masks: Option<AllowedMasks>,
        memory: u64,
    ) -> Option<Way> {
        let cost_of = |views: &[&View]| {
            let AllowedMasks { store, until_upgrade } = masks?;
            let most_saved =
                price::SAVED_BY_MASKS.times(self.affordable().min(until_upgrade as f64));
            store.cost(views).filter(|cost| cost.bytes <= memory && cost.setup < most_saved)
        };
        let options = |views: &[&View]| [None].into_iter().chain(cost_of(views).map(Some));
        let way = |both_ends, masks: Option<MaskCost>, nodes, without_masks: Work| {
            let mut work = masks.map_or(without_masks, |_| price::MASK_NODE).times(nodes);
            work += masks.map_or(Work::NONE, |cost| cost.unpaid);
            Way { both_ends, masks, nodes, work }
        };
        let alone = price::proof_node(side.ahead.views.len());
        let mut ways =
            Vec::from_iter(options(&side.views()).map(|masks| way(None, masks, nodes, alone)));
        for (number, (ends, forecast)) in pairs.iter().enumerate() {
            for masks in options(&ends.views()) {
                let room = memory - masks.map_or(0, |cost| cost.bytes);
                let Some(cut) = forecast.cheapest_cut(room) else { continue };
                let nodes = cut.nodes;
                ways.push(way(Some((number, cut)), masks, nodes, price::BIDIRECTIONAL_NODE));
            }
        }
        ways.into_iter().min_by_key(|way| way.work)
    }

    /// The pairs of sides that a bidirectional search could have, each with its forecast. They are
    /// made in parallel. A search from one end would take `nodes` nodes.
    fn forecast_pairs(
        &self,
        family: &AdditiveFamily,
        nodes: f64,
    ) -> Result<Vec<(SidePair, CutChoice)>, Limit> {
        let &Self { puzzle, bound, ref subtrees, share, most_nodes, tables, run, .. } = self;
        let Some(databases) =
            tables.backward_databases(family, puzzle, (nodes as u64, most_nodes), run)?
        else {
            return Ok(Vec::new());
        };
        let (affordable, sample) = (self.affordable(), self.sample(nodes));
        let request = CutRequest { bound, subtrees, share, affordable, sample };
        let count = if nodes < CHOICE_NODES { 1 } else { databases.at_goal.len() };
        let both = |at_goal| SidePair::new(puzzle, at_goal, databases.at_start.clone());
        let queue = Mutex::new(databases.at_goal[..count].iter().cloned().filter_map(both));
        let forecast = |ends: SidePair| Ok(ends.forecast(&request, run)?.map(|it| (ends, it)));
        let all = on_threads(run.threads().min(count), || {
            Vec::from_iter(std::iter::from_fn(|| lock(&queue).next()).map(forecast))
        });
        all.into_iter().flatten().filter_map(Result::transpose).collect()
    }

    /// The approximate number of nodes that the limits allow.
    fn affordable(&self) -> f64 {
        let threads = self.run.threads() as u64;
        let in_time = |left| Work::in_time(left) * threads / price::BIDIRECTIONAL_NODE;
        self.run.time_to_spend().map_or(u64::MAX, in_time).min(self.most_nodes) as f64
    }

    /// The sample size that is worth its cost for a search of `nodes` nodes.
    fn sample(&self, nodes: f64) -> usize {
        ((nodes.sqrt() / 150.0) as u64).min(self.run.memory / SAMPLE_BYTES).clamp(16, 2000) as usize
    }
}
