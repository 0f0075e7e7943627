//! Lookup tables: what they hold, how they are built, and where they are kept.

pub(crate) mod additive;
mod automaton;
mod bundle;
mod cache;
mod exact;
mod family;
mod folder;
mod guest;
pub(crate) mod multi_tile;
mod notices;
mod open_cells;
mod provider;
mod store;
#[cfg(test)]
mod tests;
mod upgrade;
pub(crate) mod variant;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

pub(crate) use additive::heuristic::{AdditiveHeuristic, Cursor};
pub(crate) use additive::layout::{MAX_CELLS, Split};
pub(crate) use additive::lookup::{Lookup, TableEntry, TableRow};
pub(crate) use additive::pattern::{PatternSlide, Placement};
pub(crate) use additive::shape::NodeShape;
pub(crate) use additive::view::View;
pub(crate) use automaton::{Transition, Transitions};
pub use cache::{StoredTable, TablePlan};
pub(crate) use exact::{ExactTable, MAX_EXACT_CELLS};
pub(crate) use family::Family;
pub(crate) use guest::{Guest, Order};
pub(crate) use open_cells::OpenCells;
pub use store::Shelf;
pub(crate) use store::{Coloured, Store};
pub(crate) use upgrade::{Advice, TierCost, UpgradePolicy};

use crate::model::board::Puzzle;
use crate::runtime::work::{Work, budget};
use crate::runtime::{Run, Stopwatch, lock};
use crate::{Limit, Size};
use additive::tier::AdditiveTier;
use folder::{Busy, Lock};
use notices::Notices;
use provider::{Loaded, Supply};

/// A shape, and the cell on which the goal has the blank. Tables depend on nothing else.
type Target = (Size, usize);

/// The tables that a solver has in memory, and where it stores them.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    store: Option<Store>,
    /// A bit for each cell that is a wall. With any, the tables are for one shape, and not stored.
    walls: u64,
    exact: Mutex<HashMap<Target, Arc<ExactTable>>>,
    families: Mutex<HashMap<Target, Arc<Family>>>,
    /// Held while a tier is loaded or built, which takes every core.
    loaded: Mutex<Loaded>,
    guests: Mutex<Vec<Arc<dyn Guest>>>,
    pub notices: Notices,
}

/// Another process gets this long, and a few times the cost, to build the tables that it has locked.
const PATIENCE: Duration = Duration::from_secs(2);

impl Tables {
    pub fn new(store: Store) -> Self {
        Self { store: Some(store), ..Self::default() }
    }

    pub fn with_walls(walls: u64) -> Self {
        Self { walls, ..Self::default() }
    }

    pub fn has_walls(&self) -> bool {
        self.walls != 0
    }

    /// The exact table for a puzzle of up to [`MAX_EXACT_CELLS`] cells that is not a line.
    pub fn exact(&self, puzzle: &Puzzle, run: &Run) -> Arc<ExactTable> {
        let (size, blank_home) = (puzzle.size, puzzle.blank_home());
        let build = || Arc::new(run.preparing(|| ExactTable::new(size, blank_home)));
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
        let open_cells = OpenCells { size, walls: self.walls };
        let new = || Arc::new(Family::new(open_cells, blank_home, self.store.as_ref()));
        Some(lock(&self.families).entry((size, blank_home)).or_insert_with(new).clone())
    }

    /// The `pattern` heuristic: the strongest tier that builds in about a second. It is always the
    /// same one, so that node counts can be compared.
    pub fn estimator(
        &self,
        puzzle: &Puzzle,
        run: &Run,
    ) -> Result<Option<Arc<AdditiveHeuristic>>, Limit> {
        let Some(family) = self.family(puzzle.size, puzzle.blank_home()) else { return Ok(None) };
        let quick = family
            .tiers
            .iter()
            .rposition(|tier| tier.tables.build_cost <= budget::PATTERN_HEURISTIC);
        let tier = &family.tiers[quick.unwrap_or(0)];
        if tier.tables.peak > run.memory {
            return Err(Limit::Memory);
        }
        if lock(&family.fixed).is_none() {
            let get = |run: &Run| self.supply_in_turn(&family, tier, run);
            let is_cached = self.store.as_ref().is_some_and(|store| store.has(&tier.tables));
            let (estimator, unwritten) = if is_cached { run.for_the_batch(get) } else { get(run) }?;
            self.notices.unwritten(unwritten, run);
            *lock(&family.fixed) = Some(estimator);
        }
        Ok(lock(&family.fixed).clone())
    }

    /// The strongest tier that has earned its cost, and the nodes after which to ask again.
    /// `nodes` are those that the search it is for has ahead: for sure, and at the most.
    pub fn best(
        &self,
        family: &Family,
        nodes: (u64, u64),
        run: &Run,
    ) -> Result<(Arc<AdditiveHeuristic>, u64), Limit> {
        let mut turn = None;
        loop {
            let (tier, estimator) = family.usable(run).unzip();
            let (number, is_cached) = match (family.policy.advise(tier, nodes, run), estimator) {
                (Advice::Get { number, is_cached }, _) => (number, is_cached),
                (Advice::Keep { nodes, too_large }, Some(estimator)) => {
                    too_large
                        .into_iter()
                        .for_each(|bytes| self.notices.weaker(family.open_cells.size, bytes, run));
                    return Ok((estimator, nodes));
                }
                (Advice::Keep { .. }, None) => {
                    self.notices.weaker(family.open_cells.size, family.tiers[0].tables.peak, run);
                    return Err(Limit::Memory);
                }
            };
            match &mut turn {
                // Whoever had the turn may have got this tier meanwhile, so ask again.
                None => turn = Some(self.take_turn(run)?),
                Some(loaded) if is_cached => {
                    run.for_the_batch(|run| self.move_up(family, number, loaded, run))?;
                }
                Some(loaded) => self.move_up(family, number, loaded, run)?,
            }
        }
    }

    /// Makes this tier the family's current one, or has the family do without it.
    fn move_up(
        &self,
        family: &Family,
        number: usize,
        loaded: &mut Loaded,
        run: &Run,
    ) -> Result<(), Limit> {
        let tier = &family.tiers[number];
        let _lock = match self.lock_for(family, tier) {
            Err(Busy(folder)) if family.policy.put_off(number) => {
                self.notices.busy(
                    family.open_cells.size,
                    folder,
                    "going on with smaller ones meanwhile",
                    run,
                );
                return Ok(());
            }
            // If the other process has had its time, it may have been suspended.
            lock => lock.ok(),
        };
        match self.supply(family, tier, loaded, run) {
            Ok((estimator, unwritten)) => {
                family.replace_current(Some((number, estimator)));
                self.notices.unwritten(unwritten, run);
            }
            Err(Limit::Memory) => {
                self.notices.weaker(family.open_cells.size, tier.tables.peak, run);
                // The first tier is small, and worth asking for again.
                if number == 0 {
                    return Err(Limit::Memory);
                }
                family.policy.give_up(number);
            }
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    /// The lock that building `tier` needs, if it needs one.
    fn lock_for(&self, family: &Family, tier: &AdditiveTier) -> Result<Option<Lock>, Busy<'_>> {
        match &self.store {
            Some(store) if tier.is_stored() && !store.has(&tier.tables) => {
                store.lock(family.open_cells.size)
            }
            _ => Ok(None),
        }
    }

    /// The wait is for another board's tables, so it is not this board's time.
    fn take_turn(&self, run: &Run) -> Result<MutexGuard<'_, Loaded>, Limit> {
        let wait = |run: &Run| loop {
            match self.loaded.try_lock() {
                Ok(loaded) => return Ok(loaded),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => run.wait()?,
            }
        };
        run.preparing(|| run.for_the_batch(wait))
    }

    /// For a caller whom no other tier will do.
    fn supply_in_turn(
        &self,
        family: &Family,
        tier: &AdditiveTier,
        run: &Run,
    ) -> Result<(Arc<AdditiveHeuristic>, Option<String>), Limit> {
        let (mut loaded, lock) = (self.take_turn(run)?, || self.lock_for(family, tier));
        let _lock = self.wait_for(lock, family.open_cells.size, tier.tables.build_cost, run)?;
        self.supply(family, tier, &mut loaded, run)
    }

    /// Waits for another process that is building tables of this cost, but not for ever.
    fn wait_for<'a>(
        &self,
        lock: impl Fn() -> Result<Option<Lock>, Busy<'a>>,
        size: Size,
        cost: Work,
        run: &Run,
    ) -> Result<Option<Lock>, Limit> {
        let (waiting, patience) = (Stopwatch::start(), PATIENCE + (cost * 3).time());
        run.preparing(|| {
            loop {
                match lock() {
                    Err(Busy(folder)) if waiting.elapsed() < patience => {
                        let plan = format!("waiting for them for up to {patience:.0?}");
                        self.notices.busy(size, folder, &plan, run);
                        run.wait()?;
                    }
                    lock => return Ok(lock.ok().flatten()),
                }
            }
        })
    }

    /// A tier's tables, and why they could not be stored, if so.
    fn supply(
        &self,
        family: &Family,
        tier: &AdditiveTier,
        loaded: &mut Loaded,
        run: &Run,
    ) -> Result<(Arc<AdditiveHeuristic>, Option<String>), Limit> {
        self.make_room(tier.tables.peak, run);
        let store = self.store.as_ref().filter(|_| tier.is_stored());
        let mut supply =
            Supply { store, run, may_build: tier.tables.peak <= run.memory, unwritten: None };
        let estimator = run.preparing(|| supply.estimator(family.open_cells, tier, loaded))?;
        Ok((Arc::new(estimator), supply.unwritten))
    }

    /// The memory that the current tiers take.
    pub fn bytes_held(&self) -> u64 {
        let of_guests: u64 = lock(&self.guests).iter().map(|guest| guest.bytes_held()).sum();
        of_guests + lock(&self.families).values().map(|family| family.bytes_held()).sum::<u64>()
    }

    /// Drops the tiers in memory, the largest first, until `bytes` more fit beside them.
    pub fn make_room(&self, bytes: u64, run: &Run) {
        if self.bytes_held() > run.memory.saturating_sub(bytes) {
            lock(&self.guests).iter().for_each(|guest| guest.release());
        }
        let families = lock(&self.families);
        let held = |family: &Arc<Family>| family.bytes_held();
        while families.values().map(held).sum::<u64>() > run.memory.saturating_sub(bytes) {
            let Some(largest) = families.values().max_by_key(|family| held(family)) else { return };
            largest.replace_current(None);
        }
    }
}
