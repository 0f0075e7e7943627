//! Lookup tables: what they hold, how they are built, and where they are kept.

mod automaton;
mod build;
mod cache;
mod estimator;
mod exact;
mod family;
mod graph;
mod layout;
mod lookup;
mod order;
mod partition;
mod pattern;
mod store;
mod supply;
#[cfg(test)]
mod tests;
mod tier;
mod transpose;
mod trie;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

pub(crate) use automaton::{Automaton, Transition};
pub use cache::{StoredTable, TablePlan};
pub(crate) use estimator::{Cursor, Estimator};
pub(crate) use exact::{Exact, MAX_EXACT_CELLS};
pub(crate) use family::{Family, NODES_A_SECOND};
pub(crate) use layout::MAX_CELLS;
pub(crate) use lookup::{Entry, Lookup, Row};
pub(crate) use pattern::{Placement, Slide};
pub(crate) use tier::MAX_PATTERNS;

use crate::board::Puzzle;
use crate::run::{Run, lock};
use crate::{Event, Limit, Size};
use family::Advice;
use store::Store;
use supply::{Loaded, Supply};
use tier::Tier;

/// A shape, and the cell on which the goal has the blank. Tables depend on nothing else.
type Target = (Size, usize);

/// The tables that a solver has in memory, and where it stores them.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    store: Option<Store>,
    exact: Mutex<HashMap<Target, Arc<Exact>>>,
    families: Mutex<HashMap<Target, Arc<Family>>>,
    /// Held while a tier is loaded or built, which takes every core.
    loaded: Mutex<Loaded>,
    told_unwritable: AtomicBool,
}

impl Tables {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { store: folder.map(Store), ..Self::default() }
    }

    /// The exact table for a puzzle of up to [`MAX_EXACT_CELLS`] cells that is not a line.
    pub fn exact(&self, puzzle: &Puzzle, run: &Run) -> Arc<Exact> {
        let (size, blank_home) = (puzzle.size, puzzle.blank_home());
        let build = || Arc::new(run.preparing(|| Exact::new(size, blank_home)));
        let mut tables = lock(&self.exact);
        // There are so few that looking at each is quicker than hashing.
        match tables.iter().find(|(target, _)| **target == (size, blank_home)) {
            Some((_, table)) => table.clone(),
            None => tables.entry((size, blank_home)).or_insert_with(build).clone(),
        }
    }

    /// The pattern tables for a shape and goal, if it can have any.
    pub fn family(&self, size: Size, blank_home: usize) -> Option<Arc<Family>> {
        if size.is_line() || size.cells() > MAX_CELLS {
            return None;
        }
        let new = || Arc::new(Family::new(size, blank_home, self.store.as_ref()));
        Some(lock(&self.families).entry((size, blank_home)).or_insert_with(new).clone())
    }

    /// The `pattern` heuristic: the strongest tier that builds in about a second. It is always the
    /// same one, so that node counts can be compared.
    pub fn estimator(&self, puzzle: &Puzzle, run: &Run) -> Result<Option<Arc<Estimator>>, Limit> {
        let Some(family) = self.family(puzzle.size, puzzle.blank_home()) else { return Ok(None) };
        let quick = family.tiers.iter().rposition(|tier| tier.build_cost <= NODES_A_SECOND as u64);
        let tier = &family.tiers[quick.unwrap_or(0)];
        if tier.peak > run.memory {
            return Err(Limit::Memory);
        }
        if lock(&family.fixed).is_none() {
            let mut loaded = self.take_turn(run)?;
            let (estimator, unwritten) = self.supply(&family, tier, &mut loaded, run)?;
            self.tell(unwritten, run);
            *lock(&family.fixed) = Some(estimator);
        }
        Ok(lock(&family.fixed).clone())
    }

    /// The strongest tier that has earned its cost, and the nodes after which to ask again.
    /// `most_nodes` bounds the search that it is for.
    pub fn best(
        &self,
        family: &Family,
        most_nodes: u64,
        run: &Run,
    ) -> Result<(Arc<Estimator>, u64), Limit> {
        let mut loaded = None;
        loop {
            match (family.advise(most_nodes, run), &mut loaded) {
                (Advice::Keep(estimator, nodes), _) => return Ok((estimator, nodes)),
                (Advice::NothingFits, _) => return Err(Limit::Memory),
                // Whoever held the lock may have got this tier meanwhile, so ask again.
                (Advice::Get(_), None) => loaded = Some(self.take_turn(run)?),
                (Advice::Get(tier), Some(loaded)) => {
                    match self.supply(family, &family.tiers[tier], loaded, run) {
                        Ok((estimator, unwritten)) => {
                            *lock(&family.current) = Some((tier, estimator));
                            self.tell(unwritten, run);
                        }
                        Err(Limit::Memory) if tier > 0 => family.ceiling.store(tier, Relaxed),
                        Err(limit) => return Err(limit),
                    }
                }
            }
        }
    }

    fn take_turn(&self, run: &Run) -> Result<MutexGuard<'_, Loaded>, Limit> {
        run.preparing(|| {
            loop {
                match self.loaded.try_lock() {
                    Ok(loaded) => return Ok(loaded),
                    Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                    Err(TryLockError::WouldBlock) => run.check()?,
                }
                std::thread::sleep(Duration::from_millis(1));
            }
        })
    }

    /// A tier's tables, and why they could not be stored, if so.
    fn supply(
        &self,
        family: &Family,
        tier: &Tier,
        loaded: &mut Loaded,
        run: &Run,
    ) -> Result<(Arc<Estimator>, Option<String>), Limit> {
        self.make_room(tier.peak, run);
        let store = self.store.as_ref().filter(|_| tier.is_stored());
        let mut supply = Supply { store, run, may_build: tier.peak <= run.memory, unwritten: None };
        let estimator = run.preparing(|| supply.estimator(family.size, tier, loaded))?;
        Ok((Arc::new(estimator), supply.unwritten))
    }

    fn tell(&self, unwritten: Option<String>, run: &Run) {
        if let Some(cause) = unwritten.filter(|_| !self.told_unwritable.swap(true, Relaxed)) {
            run.observer.event(&Event::Note(&format!("{cause}; tables stay in memory")));
        }
    }

    /// The memory that the current tiers take.
    pub fn bytes_held(&self) -> u64 {
        lock(&self.families).values().map(|family| family.bytes_held()).sum()
    }

    /// Drops the tiers in memory, the largest first, until `bytes` more fit beside them.
    fn make_room(&self, bytes: u64, run: &Run) {
        let families = lock(&self.families);
        let held = |family: &Arc<Family>| family.bytes_held();
        while families.values().map(held).sum::<u64>() > run.memory.saturating_sub(bytes) {
            let Some(largest) = families.values().max_by_key(|family| held(family)) else { return };
            *lock(&largest.current) = None;
        }
    }
}
