//! Gives searches their pattern databases, within the memory limit.
//!
//! A [`Tier`] is a set of tables that make one heuristic, and a [`Family`] is the tiers for one goal,
//! from the weakest to the strongest. A search asks for the [best](Tables::best) tier now and then.
//! The family's [`upgrade`] policy says when a stronger one has become worth its cost, and a
//! [`Loader`] then takes each table from memory, or from the store, or builds it.
//!
//! A variant's tables are often of use to one board only. So just the [`recent`] ones stay in
//! memory, and a table is stored only once a second search has asked for it.

mod family;
mod loader;
mod notices;
mod recent;
mod upgrade;

use std::sync::{Arc, MutexGuard, TryLockError};
use std::time::Duration;

pub(super) use family::Families;
pub(crate) use family::{Family, Tier};
pub(super) use loader::InUse;
pub(crate) use loader::Loader;
use notices::Notices;
use recent::RecentTables;
use upgrade::Advice;
pub(crate) use upgrade::TierCost;

use super::Tables;
use super::open_cells::OpenCells;
use super::store::{Busy, Lock, Store, TableKey};
use crate::Limit;
use crate::runtime::{Run, Stopwatch, lock};

/// Another process gets this long, plus three times their cost, to build the tables that it has locked.
const PATIENCE: Duration = Duration::from_secs(2);

/// What a provider has in common with its [isolated](Tables::isolated) copies.
#[derive(Debug, Default)]
pub(super) struct Shared {
    pub store: Option<Store>,
    pub notices: Notices,
    recent: RecentTables,
}

/// What was loaded, and the reason why it could not be stored, if it could not.
pub(super) type Fetched<T> = Result<(T, Option<String>), Limit>;

impl Tables {
    pub fn new(store: Store) -> Self {
        let shared = Shared { store: Some(store), ..Shared::default() };
        Self { shared: Arc::new(shared), ..Self::default() }
    }

    /// A provider for one board whose answer depends on when its search gets stronger tables.
    ///
    /// It chooses tiers as if that board were alone and nothing had been built before, so that the
    /// answer is the same in any batch and with any cache. It still takes a table that exists
    /// already, instead of building it again.
    pub fn isolated(&self) -> Self {
        Self { shared: self.shared.clone(), is_isolated: true, ..Self::default() }
    }

    /// The family of type `T` for a goal that has its blank on `blank_home`. `tiers` is called only
    /// the first time.
    pub fn family_of<T: Tier>(
        &self,
        (open_cells, blank_home): (OpenCells, usize),
        tiers: impl FnOnce() -> Vec<T>,
    ) -> Arc<Family<T>> {
        let new = || Family::new(open_cells, tiers(), |tier| self.is_cached(tier));
        self.families.get((open_cells, blank_home, false), new)
    }

    /// The tables of one `tier`, for a heuristic that must not vary. It is never upgraded.
    pub fn fixed<T: Tier>(
        &self,
        (open_cells, blank_home): (OpenCells, usize),
        tier: impl FnOnce() -> T,
        run: &Run,
    ) -> Result<Arc<T::Loaded>, Limit> {
        let new = || Family::new(open_cells, vec![tier()], |_| false);
        let family = self.families.get((open_cells, blank_home, true), new);
        match (family.current(), &family.tiers[0]) {
            (_, tier) if tier.cost().peak > run.memory => Err(Limit::Memory),
            (Some((_, loaded)), _) => Ok(loaded),
            (None, tier) => {
                self.for_a_search(self.is_cached(tier), run, |run| self.insist_on(&family, 0, run))
            }
        }
    }

    /// The strongest tier that is worth its cost by now, and the number of nodes after which to ask
    /// again. `nodes` are the least and the most that the search still has to generate.
    pub fn best<T: Tier>(
        &self,
        family: &Family<T>,
        nodes: (u64, u64),
        run: &Run,
    ) -> Result<(Arc<T::Loaded>, u64), Limit> {
        let (size, notices, mut turn) = (family.open_cells.size, &self.shared.notices, None);
        let boards_to_come = if self.is_isolated { 0 } else { run.boards_to_come as u64 };
        loop {
            let fits =
                |(number, _): &(usize, _)| family.tiers[*number].cost().bytes <= run.table_memory;
            let (current, loaded) = family.current().filter(fits).unzip();
            let advice = family.policy.advise(current, nodes, boards_to_come, run);
            let (number, is_cached) = match (advice, loaded) {
                (Advice::Get { number, is_cached }, _) => (number, is_cached),
                (Advice::Keep { nodes, too_large }, Some(loaded)) => {
                    too_large.into_iter().for_each(|bytes| notices.weaker(size, bytes, run));
                    return Ok((loaded, nodes));
                }
                (Advice::Keep { .. }, None) => {
                    notices.weaker(size, family.tiers[0].cost().peak, run);
                    return Err(Limit::Memory);
                }
            };
            if turn.is_none() {
                // The thread that had the turn may have loaded this tier meanwhile, so ask again.
                turn = Some(self.take_turn(run)?);
                continue;
            }
            let _lock = match self.lock_for(family, number) {
                Err(Busy(folder)) if family.policy.put_off(number) => {
                    notices.busy(size, folder, "going on with smaller ones meanwhile", run);
                    continue;
                }
                // A process that has held the lock for this long may have been suspended.
                lock => lock.ok(),
            };
            match self.for_a_search(is_cached, run, |run| self.make_current(family, number, run)) {
                Err(Limit::Memory) => {
                    notices.weaker(size, family.tiers[number].cost().peak, run);
                    family.policy.give_up(number)?;
                }
                outcome => _ = outcome?,
            }
        }
    }

    /// Makes tier `number` the family's current one, for a caller that no other tier will do for. If
    /// another process is building tables of this size, it waits, but not for ever.
    pub(super) fn insist_on<T: Tier>(
        &self,
        family: &Family<T>,
        number: usize,
        run: &Run,
    ) -> Fetched<Arc<T::Loaded>> {
        let (_turn, waiting) = (self.take_turn(run)?, Stopwatch::start());
        let patience = PATIENCE + (family.tiers[number].cost().build_cost * 3).time();
        let _lock = loop {
            match self.lock_for(family, number) {
                Err(Busy(folder)) if waiting.elapsed() < patience => {
                    let plan = format!("waiting for them for up to {patience:.0?}");
                    self.shared.notices.busy(family.open_cells.size, folder, &plan, run);
                    run.preparing(|| run.wait())?;
                }
                lock => break lock.ok(),
            }
        };
        self.make_current(family, number, run)
    }

    fn make_current<T: Tier>(
        &self,
        family: &Family<T>,
        number: usize,
        run: &Run,
    ) -> Fetched<Arc<T::Loaded>> {
        let (tier, cost) = (&family.tiers[number], family.tiers[number].cost());
        self.make_room(cost.peak, run);
        let loader = Loader::new(self, cost.is_stored(), cost.peak <= run.memory, run);
        let fetched = loader.fetch(|loader| tier.load(loader))?;
        *lock(&family.current) = Some((number, fetched.0.clone()));
        Ok(fetched)
    }

    /// Runs `fetch` for a search, to which a table that cannot be stored is no error. Loading tables
    /// that are cached serves the whole batch, so it does not count against this board's time.
    pub(super) fn for_a_search<T>(
        &self,
        is_cached: bool,
        run: &Run,
        fetch: impl FnOnce(&Run) -> Fetched<T>,
    ) -> Result<T, Limit> {
        let (loaded, unwritten) = if is_cached { run.for_the_batch(fetch) } else { fetch(run) }?;
        self.shared.notices.unwritten(unwritten, run);
        Ok(loaded)
    }

    /// Keeps other threads from loading or building tiers. The wait is for another board's tables,
    /// so it does not count against this board's time.
    pub(super) fn take_turn(&self, run: &Run) -> Result<MutexGuard<'_, ()>, Limit> {
        let wait = |run: &Run| loop {
            match self.turn.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => run.wait()?,
            }
        };
        run.preparing(|| run.for_the_batch(wait))
    }

    /// The store, as far as it may influence the choice of a tier.
    fn visible_store(&self) -> Option<&Store> {
        self.shared.store.as_ref().filter(|_| !self.is_isolated)
    }

    pub(super) fn has_files(&self, files: &[TableKey]) -> bool {
        self.visible_store().is_some_and(|store| files.iter().all(|&key| store.has(key)))
    }

    fn is_cached(&self, tier: &impl Tier) -> bool {
        tier.cost().is_stored() && self.has_files(&tier.files())
    }

    /// Locks the cache folder against other processes, if the tier has files to write.
    fn lock_for<T: Tier>(
        &self,
        family: &Family<T>,
        number: usize,
    ) -> Result<Option<Lock>, Busy<'_>> {
        let tier = &family.tiers[number];
        let store =
            self.visible_store().filter(|_| tier.cost().is_stored() && !self.is_cached(tier));
        store.map_or(Ok(None), |store| store.lock(family.open_cells.size))
    }

    /// The memory that the current tiers, their move masks and the recent tables of variants take.
    pub fn bytes_held(&self) -> u64 {
        self.bytes_held_without_masks() + self.mask_bytes()
    }

    /// The same without the move masks, which are the first to give way to other work.
    pub fn bytes_held_without_masks(&self) -> u64 {
        self.families.bytes_held()
            + if self.is_isolated { 0 } else { self.shared.recent.bytes_held() }
    }

    /// The memory that the searches for a variant may take. The share of the recent tables is set
    /// aside whether or not they fill it, so that earlier variants do not change this one's answer.
    pub fn memory_for_a_variant(&self, run: &Run) -> u64 {
        run.memory.saturating_sub(self.families.bytes_held() + RecentTables::most_bytes(run))
    }

    /// Drops tables until `bytes` more fit beside them: first move masks, then the tables of
    /// variants, then the largest tiers.
    fn make_room(&self, bytes: u64, run: &Run) {
        let room = run.memory.saturating_sub(bytes);
        if self.bytes_held() > room {
            self.drop_masks();
        }
        if !self.is_isolated && self.bytes_held() > room {
            self.shared.recent.clear();
        }
        self.families.shrink_to(room);
    }
}
