//! Backward pattern databases, which estimate the distance to the *start*, for bidirectional IDA*.
//!
//! They are added to the current tier once the searches that went without them have taken as long as
//! getting them would.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::AdditiveFamily;
use super::backward_partition::Turned;
use super::heuristic::AdditiveHeuristic;
use super::pattern::PatternTable;
use super::table_set::TableSet;
use super::tier::AdditiveTier;
use super::view::View;
use crate::Limit;
use crate::model::board::Puzzle;
use crate::pdb::Tables;
use crate::pdb::provider::{Fetched, Loader, Tier};
use crate::runtime::work::price;
use crate::runtime::{Run, TABLE_MEMORY, lock};

/// Heuristics for both directions of a search. Each has exactly two views.
pub(crate) struct BackwardDatabases {
    /// There is one for each pair of the goal's views. The first is the default choice.
    pub at_goal: Vec<Arc<AdditiveHeuristic>>,
    pub at_start: Arc<AdditiveHeuristic>,
}

impl Tables {
    /// Heuristics from the family's current tier, for both ends of `puzzle`. `None` while their
    /// tables are not worth their cost, or do not fit. A search from one end would take `nodes`, and
    /// the limits allow `most_nodes`.
    pub fn backward_databases(
        &self,
        family: &AdditiveFamily,
        puzzle: &Puzzle,
        (nodes, most_nodes): (u64, u64),
        run: &Run,
    ) -> Result<Option<BackwardDatabases>, Limit> {
        let Some((number, forward)) = family.current() else { return Ok(None) };
        let (tier, home) = (&family.tiers[number], puzzle.blank_home());
        let (partition, whole) = tier.backward();
        let most_bytes = run.table_memory.max(TABLE_MEMORY).saturating_sub(forward.bytes);
        if whole.as_ref().is_none_or(|whole| whole.cost.bytes > most_bytes) {
            return Ok(None);
        }
        let mut of_goal: Vec<_> =
            forward.views.iter().map(|view| partition.view(view.blocks(), home)).collect();
        if of_goal.len() == 1 {
            let [first, second] = partition.views(home);
            of_goal.push(if second == of_goal[0] { first } else { second });
        }
        let of_start = partition.views(puzzle.blank);

        let mut tables: Vec<_> = forward.views.iter().flat_map(View::tables).collect();
        tables.extend(lock(&forward.backward_tables).iter().cloned());
        let wanted = of_goal.iter().chain(&of_start).flatten().map(|&(_, pattern)| pattern);
        let missing = wanted.filter(|&pattern| tables.iter().all(|table| table.pattern != pattern));
        let Some(missing) = TableSet::new(missing.collect()) else { return Ok(None) };
        if !missing.patterns.is_empty() {
            let is_cached = self.has_files(&missing.files());
            let unaided =
                family.policy.unaided_nodes.fetch_add(nodes, Relaxed).saturating_add(nodes);
            let mut due = missing.cost.to_get(is_cached, run);
            due.take_if(|(cost, _)| *cost / price::PROOF_NODE > unaided.min(most_nodes));
            let Some((_, memory)) = due else { return Ok(None) };
            let fits = || {
                tier.bytes_held(&forward) + missing.cost.bytes <= run.table_memory
                    && self.bytes_held() + memory <= run.memory
            };
            if !fits() {
                // The tables that earlier boards needed may be in the way.
                lock(&forward.backward_tables).clear();
                self.drop_masks();
            }
            if !fits() {
                return Ok(None);
            }
            family.policy.unaided_nodes.store(0, Relaxed);
            let add = |run: &Run| self.add_backward_tables(tier, &forward, &missing, run);
            match self.for_a_search(is_cached, run, add) {
                Err(Limit::Memory) => return Ok(None),
                added => tables.extend(added?),
            }
        }

        let deeper = self.deep_automaton(family, &forward, nodes.min(most_nodes), run)?;
        let automaton = deeper.as_ref().unwrap_or(&forward.automaton);
        let pair = |pair: [&[Turned]; 2], target| {
            let [first, second] = pair.map(|view| View::new(forward.size, view, &tables, target));
            let (views, automaton) = (vec![first?, second?], automaton.clone());
            AdditiveHeuristic::new(forward.size, views, automaton, forward.bytes).map(Arc::new)
        };
        let pairs =
            (1..of_goal.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let at_goal: Option<_> =
            pairs.map(|(a, b)| pair([&of_goal[a], &of_goal[b]], None)).collect();
        let at_start = pair([&of_start[0], &of_start[1]], Some(puzzle));
        Ok(at_goal.zip(at_start).map(|(at_goal, at_start)| BackwardDatabases { at_goal, at_start }))
    }

    /// Loads or builds a `set` of backward tables, and keeps them with `forward`, the loaded `tier`.
    pub(in crate::pdb) fn add_backward_tables(
        &self,
        tier: &AdditiveTier,
        forward: &AdditiveHeuristic,
        set: &TableSet,
        run: &Run,
    ) -> Fetched<Vec<Arc<PatternTable>>> {
        let _turn = self.take_turn(run)?;
        let may_build = self.bytes_held() + set.cost.peak <= run.memory;
        let loader = Loader::new(self, tier.stores_backward_tables(), may_build, run);
        let fetched = loader.fetch(|loader| set.load(loader))?;
        let mut kept = lock(&forward.backward_tables);
        kept.retain(|table| !set.patterns.contains(&table.pattern));
        kept.extend(fetched.0.iter().cloned());
        Ok(fetched)
    }
}

impl AdditiveTier {
    /// The backward tables for every start, if they are worth storing and fit beside the tier.
    pub fn backward_tables_to_store(&self, run: &Run) -> Option<&TableSet> {
        let fits = |set: &&TableSet| {
            self.cost().bytes + set.cost.bytes <= run.table_memory
                && self.cost().bytes + set.cost.peak <= run.memory
        };
        self.stores_backward_tables().then(|| self.backward())?.1.as_ref().filter(fits)
    }
}
