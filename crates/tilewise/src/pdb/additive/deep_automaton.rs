//! A move-pruning [automaton](crate::pdb::automaton) that knows longer duplicate sequences than a
//! tier's own does. It saves a tenth of the nodes, but takes seconds and over a gigabyte to build.
//! So only bidirectional searches get it, and only where it repays that.

use std::sync::Arc;

use super::AdditiveFamily;
use super::heuristic::AdditiveHeuristic;
use super::tier::AdditiveTier;
use crate::Limit;
use crate::pdb::Tables;
use crate::pdb::automaton::Automaton;
use crate::pdb::provider::{Fetched, Loader, Tier, TierCost};
use crate::runtime::Run;
use crate::runtime::work::{Work, price};

/// It has looked at 2 to this power sequences.
const STRENGTH: u32 = 25;

/// It saves one part in this many of a search's work.
const PARTS: u64 = 10;

/// A search from one end takes about this many times the work of a bidirectional one.
const ONE_END: u64 = 3;

impl Tables {
    /// The deep automaton for `forward`, the loaded tier of `family`. `None` unless it is at hand,
    /// or would repay its cost in an iteration that takes `nodes` nodes from one end.
    pub(super) fn deep_automaton(
        &self,
        family: &AdditiveFamily,
        forward: &AdditiveHeuristic,
        nodes: u64,
        run: &Run,
    ) -> Result<Option<Arc<Automaton>>, Limit> {
        if let Some(held) = forward.deep_automaton.get() {
            return Ok(Some(held.clone()));
        }
        let is_cached = self.has_files(&[Automaton::key(family.open_cells, STRENGTH)]);
        // One thread builds it, while all would have searched.
        let search = price::PROOF_NODE * (nodes / ONE_END / run.threads() as u64);
        let search = run.time_to_spend().map_or(search, |left| search.min(Work::in_time(left)));
        let is_due = |(work, _): (Work, u64)| work * PARTS <= search;
        if Automaton::cost(STRENGTH).to_get(is_cached, run).is_some_and(is_due) {
            self.for_a_search(is_cached, run, |run| self.add_deep_automaton(family, forward, run))?;
        }
        Ok(forward.deep_automaton.get().cloned())
    }

    /// Loads or builds it, if there is memory for that, and keeps it with `forward`.
    pub(in crate::pdb) fn add_deep_automaton(
        &self,
        family: &AdditiveFamily,
        forward: &AdditiveHeuristic,
        run: &Run,
    ) -> Fetched<()> {
        let _turn = self.take_turn(run)?;
        if forward.deep_automaton.get().is_some() {
            return Ok(((), None));
        }
        let is_cached = self.has_files(&[Automaton::key(family.open_cells, STRENGTH)]);
        let fits = |held: u64| held + Automaton::cost(STRENGTH).peak <= run.memory;
        let fits_without_masks = fits(self.bytes_held_without_masks());
        if !is_cached && !fits_without_masks {
            return Ok(((), None));
        } else if !is_cached && !fits(self.bytes_held()) {
            self.drop_masks();
        }
        let loader = Loader::new(self, true, fits(self.bytes_held()), run);
        match loader.fetch(|loader| Automaton::load(family.open_cells, STRENGTH, loader)) {
            Err(Limit::Memory) => Ok(((), None)),
            fetched => {
                fetched.map(|(it, unwritten)| (_ = forward.deep_automaton.set(it), unwritten))
            }
        }
    }
}

impl AdditiveTier {
    /// What the deep automaton takes, if it is worth storing with the backward tables and can be
    /// built beside them. Up to 16 cells no search is long enough for it.
    pub fn deep_automaton_to_store(&self, run: &Run) -> Option<TierCost> {
        let (backward, cost) = (self.backward_tables_to_store(run)?, Automaton::cost(STRENGTH));
        let is_large = self.tables.patterns[0].open_cells.count() > 16;
        let fits = self.cost().bytes + backward.cost.bytes + cost.peak <= run.memory;
        (is_large && fits).then_some(cost)
    }
}
