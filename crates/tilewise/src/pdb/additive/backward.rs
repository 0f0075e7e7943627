//! Gets the tables for a search from both ends, once they have earned their cost.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::backward_partition::Turned;
use super::heuristic::AdditiveHeuristic;
use super::pattern::PatternTable;
use super::tier::AdditiveTier;
use super::view::View;
use crate::Limit;
use crate::model::board::Puzzle;
use crate::pdb::Tables;
use crate::pdb::bundle::TableSet;
use crate::pdb::family::Family;
use crate::pdb::provider::Supply;
use crate::runtime::work::{Work, price};
use crate::runtime::{Run, TABLE_MEMORY, lock};

/// Estimators of two views each.
pub(crate) struct BackwardDatabases {
    /// One for each pair of the goal's views. The first is the one to take without a forecast.
    pub at_goal: Vec<Arc<AdditiveHeuristic>>,
    pub at_start: Arc<AdditiveHeuristic>,
}

impl Tables {
    /// The family's current tier, aimed at both ends of `puzzle`. `None` while that is not worth
    /// its tables, or they do not fit. A search from one end would take `nodes`, and may take no
    /// more than `most_nodes`.
    pub fn backward_databases(
        &self,
        family: &Family,
        puzzle: &Puzzle,
        (nodes, most_nodes): (u64, u64),
        run: &Run,
    ) -> Result<Option<BackwardDatabases>, Limit> {
        let Some((number, estimator)) = lock(&family.current).clone() else { return Ok(None) };
        let (tier, size) = (&family.tiers[number], family.open_cells.size);
        let (backward, whole) = tier.backward(family.open_cells);
        let most_bytes = run.table_memory.max(TABLE_MEMORY).saturating_sub(tier.tables.bytes);
        if whole.as_ref().is_none_or(|whole| whole.bytes > most_bytes) {
            return Ok(None);
        }
        let home = puzzle.blank_home();
        let mut of_goal: Vec<_> =
            estimator.views().iter().map(|view| backward.view(view.blocks(), home)).collect();
        if of_goal.len() == 1 {
            let [first, second] = backward.views(home);
            of_goal.push(if second == of_goal[0] { first } else { second });
        }
        let of_start = backward.views(puzzle.blank);

        let mut tables: Vec<_> = estimator.views().iter().flat_map(View::tables).collect();
        let wanted = of_goal.iter().chain(&of_start).flatten().map(|&(_, pattern)| pattern);
        tables.extend(lock(&family.backward_tables).iter().cloned());
        let missing = wanted.filter(|&pattern| tables.iter().all(|table| table.pattern != pattern));
        let Some(missing) = TableSet::new(missing.collect()) else { return Ok(None) };
        if !missing.patterns.is_empty() {
            let Some(more) = self.if_earned(family, tier, &missing, (nodes, most_nodes), run)?
            else {
                return Ok(None);
            };
            tables.extend(more);
        }

        let view = |patterns: &[Turned], target| {
            View::new(size, patterns.iter().copied(), &tables, target)
        };
        let pair = |first: &[Turned], second: &[Turned], target| {
            estimator.with_views(vec![view(first, target)?, view(second, target)?]).map(Arc::new)
        };
        let pairs =
            (1..of_goal.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let at_goal: Option<_> = pairs.map(|(a, b)| pair(&of_goal[a], &of_goal[b], None)).collect();
        let at_start = pair(&of_start[0], &of_start[1], Some(puzzle));
        Ok(at_goal.zip(at_start).map(|(at_goal, at_start)| BackwardDatabases { at_goal, at_start }))
    }

    /// The `missing` tables, if the searches that went without them have taken as long as they do.
    fn if_earned(
        &self,
        family: &Family,
        tier: &AdditiveTier,
        missing: &TableSet,
        (nodes, most_nodes): (u64, u64),
        run: &Run,
    ) -> Result<Option<Vec<Arc<PatternTable>>>, Limit> {
        let is_cached = self.store.as_ref().is_some_and(|store| store.has(missing));
        let (cost, memory, time) = match is_cached {
            true => (missing.load_cost, missing.bytes, run.with_batch_time().time_to_spend()),
            false => (missing.build_cost, missing.peak, run.time_to_spend()),
        };
        let unaided = family.unaided_nodes.fetch_add(nodes, Relaxed).saturating_add(nodes);
        let is_due = cost / price::PROOF_NODE <= unaided.min(most_nodes)
            && time.is_none_or(|left| cost < Work::in_time(left / 2));
        let fits = || {
            family.bytes_held() + missing.bytes <= run.table_memory
                && self.bytes_held() + memory <= run.memory
        };
        if is_due && !fits() {
            // Those of earlier boards may be in the way.
            lock(&family.backward_tables).clear();
        }
        if !is_due || !fits() {
            return Ok(None);
        }
        family.unaided_nodes.store(0, Relaxed);
        let get = |run: &Run| self.supply_paving(family, tier, missing, run);
        match if is_cached { run.for_the_batch(get) } else { get(run) } {
            Ok((tables, unwritten)) => {
                self.notices.unwritten(unwritten, run);
                Ok(Some(tables))
            }
            Err(Limit::Memory) => Ok(None),
            Err(limit) => Err(limit),
        }
    }

    /// Tables of the paving of `tier`, which the family keeps. With them, why they could not be
    /// stored, if so.
    pub(crate) fn supply_paving(
        &self,
        family: &Family,
        tier: &AdditiveTier,
        bundle: &TableSet,
        run: &Run,
    ) -> Result<(Vec<Arc<PatternTable>>, Option<String>), Limit> {
        let mut loaded = self.take_turn(run)?;
        let store = self.store.as_ref().filter(|_| tier.stores_its_paving());
        let may_build = self.bytes_held() + bundle.peak <= run.memory;
        let mut supply = Supply { store, run, may_build, unwritten: None };
        let tables = run.preparing(|| supply.tables(bundle, &mut loaded))?;
        let mut kept = lock(&family.backward_tables);
        kept.retain(|table| !bundle.patterns.contains(&table.pattern));
        kept.extend(tables.iter().cloned());
        Ok((tables, supply.unwritten))
    }
}
