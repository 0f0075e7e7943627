//! What an engine with tables of its own shares with the rest: the memory, the cache and its locks.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::Tables;
use super::provider::Supply;
use super::store::{Coloured, TableKey};
use crate::Limit;
use crate::runtime::work::Work;
use crate::runtime::{Pages, Run, lock};

/// What an engine with tables of its own has in memory.
pub(crate) trait Guest: Any + Debug + Send + Sync {
    fn bytes_held(&self) -> u64;

    /// Drops the tables, as far as no search is using them.
    fn release(&self);
}

/// A table that a [`Guest`] asks for.
pub(crate) struct Order {
    pub key: Coloured,
    pub length: usize,
    pub build_cost: Work,
    /// Whether it is worth a file.
    pub is_stored: bool,
    /// False where there is memory enough to load it, but not to build it.
    pub may_build: bool,
}

impl Tables {
    /// Keeps other threads from loading or building tables, until it is dropped.
    pub fn turn(&self, run: &Run) -> Result<impl Sized + use<'_>, Limit> {
        self.take_turn(run)
    }

    /// The guest of this type.
    pub fn guest<T: Guest + Default>(&self) -> Arc<T> {
        let mut guests = lock(&self.guests);
        let as_any = |guest: &Arc<dyn Guest>| guest.clone() as Arc<dyn Any + Send + Sync>;
        guests.iter().find_map(|guest| as_any(guest).downcast().ok()).unwrap_or_else(|| {
            let guest = Arc::<T>::default();
            guests.push(guest.clone());
            guest
        })
    }

    /// Whether the cache has this file.
    pub fn has(&self, key: Coloured) -> bool {
        self.store.as_ref().is_some_and(|store| store.has_file(TableKey::Coloured(key)))
    }

    /// Reads a table from the cache, or else builds and stores it. `unwritten` becomes the reason
    /// why it could not be stored, and once there is one, nothing is.
    pub fn fetch(
        &self,
        order: &Order,
        unwritten: &mut Option<String>,
        run: &Run,
        build: impl FnOnce() -> Result<Pages, Limit>,
    ) -> Result<Pages, Limit> {
        let (store, size) = (self.store.as_ref().filter(|_| order.is_stored), order.key.size);
        let lock = || store.filter(|_| !self.has(order.key)).map_or(Ok(None), |it| it.lock(size));
        let _lock = self.wait_for(lock, size, order.build_cost, run)?;
        let mut supply =
            Supply { store, run, may_build: order.may_build, unwritten: unwritten.take() };
        let content = run
            .preparing(|| supply.content(TableKey::Coloured(order.key), Some(order.length), build));
        *unwritten = supply.unwritten;
        content
    }
}
