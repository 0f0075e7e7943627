//! The tiers of pattern databases for one goal, and which of them is in memory.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use super::loader::Loader;
use super::upgrade::{TierCost, UpgradePolicy};
use crate::Limit;
use crate::pdb::open_cells::OpenCells;
use crate::pdb::store::TableKey;
use crate::runtime::work::{Work, price};
use crate::runtime::{Run, lock};

/// Describes tables that are loaded together, and make one heuristic.
pub(crate) trait Tier: Debug + Send + Sync + 'static {
    /// The tables, as a search uses them.
    type Loaded: Debug + Send + Sync;

    /// The work for one node of such a search, against which the cost of a tier is weighed.
    const NODE_PRICE: Work = price::PROOF_NODE;

    fn cost(&self) -> TierCost;

    /// The files that the store must have for the tier to be loaded instead of built.
    fn files(&self) -> Vec<TableKey> {
        Vec::new()
    }

    fn load(&self, loader: &mut Loader) -> Result<Arc<Self::Loaded>, Limit>;

    fn bytes_held(&self, _: &Self::Loaded) -> u64 {
        self.cost().bytes
    }
}

/// The tiers for one goal, from the weakest to the strongest.
#[derive(Debug)]
pub(crate) struct Family<T: Tier> {
    pub open_cells: OpenCells,
    pub tiers: Vec<T>,
    pub policy: UpgradePolicy,
    pub(super) current: Mutex<Option<(usize, Arc<T::Loaded>)>>,
}

impl<T: Tier> Family<T> {
    pub(super) fn new(
        open_cells: OpenCells,
        tiers: Vec<T>,
        is_cached: impl Fn(&T) -> bool,
    ) -> Self {
        let costs = tiers.iter().map(|tier| (tier.cost(), is_cached(tier))).collect();
        let policy = UpgradePolicy::new(costs, T::NODE_PRICE);
        Self { open_cells, tiers, policy, current: Mutex::new(None) }
    }

    /// The number and the tables of the tier that is in memory.
    pub fn current(&self) -> Option<(usize, Arc<T::Loaded>)> {
        lock(&self.current).clone()
    }

    /// The number of the strongest tier that can be built within the limits, if it is worth storing.
    pub fn strongest(&self, run: &Run) -> Option<usize> {
        let fits =
            |tier: &T| tier.cost().bytes <= run.table_memory && tier.cost().peak <= run.memory;
        self.tiers.iter().rposition(fits).filter(|&number| self.tiers[number].cost().is_stored())
    }
}

/// A family of any type, as far as its memory is concerned.
trait AnyFamily: Any + Debug + Send + Sync {
    fn bytes_held(&self) -> u64;

    /// Lets go of the current tier. It is freed when the last search that uses it ends.
    fn release(&self);
}

impl<T: Tier> AnyFamily for Family<T> {
    fn bytes_held(&self) -> u64 {
        self.current().map_or(0, |(number, loaded)| self.tiers[number].bytes_held(&loaded))
    }

    fn release(&self) {
        *lock(&self.current) = None;
    }
}

/// The open cells, the blank's home, and whether the family has one fixed tier.
type FamilyKey = (OpenCells, usize, bool);

/// Each board of a batch may have walls of its own. When there are this many families for walled
/// boards, those that no search is using are dropped.
const MOST_WALLED: usize = 32;

/// The families that a provider has been asked for.
#[derive(Debug, Default)]
pub(crate) struct Families(Mutex<HashMap<(TypeId, FamilyKey), Arc<dyn AnyFamily>>>);

impl Families {
    pub fn get<T: Tier>(&self, key: FamilyKey, new: impl FnOnce() -> Family<T>) -> Arc<Family<T>> {
        let (mut families, key) = (lock(&self.0), (TypeId::of::<T>(), key));
        let known = families.get(&key).map(|family| family.clone() as Arc<dyn Any + Send + Sync>);
        known.and_then(|family| family.downcast().ok()).unwrap_or_else(|| {
            let family = Arc::new(new());
            if families.keys().filter(|(_, (open, ..))| open.walls != 0).count() >= MOST_WALLED {
                families.retain(|(_, (open, ..)), it| open.walls == 0 || Arc::strong_count(it) > 1);
            }
            families.insert(key, family.clone());
            family
        })
    }

    pub fn bytes_held(&self) -> u64 {
        lock(&self.0).values().map(|family| family.bytes_held()).sum()
    }

    /// Releases tiers, the largest first, until the rest take at most `bytes`.
    pub fn shrink_to(&self, bytes: u64) {
        while self.bytes_held() > bytes
            && let Some(largest) = lock(&self.0).values().max_by_key(|family| family.bytes_held())
        {
            largest.release();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug)]
    struct NoTier;

    impl Tier for NoTier {
        type Loaded = ();

        fn cost(&self) -> TierCost {
            unreachable!("no family here has a tier")
        }

        fn load(&self, _: &mut Loader) -> Result<Arc<()>, Limit> {
            Ok(Arc::new(()))
        }
    }

    #[test]
    fn families_for_walls_do_not_pile_up() {
        let (families, size) = (Families::default(), crate::Size::new(4, 3).unwrap());
        let get = |walls| {
            let open = OpenCells { size, walls };
            families.get((open, 11, false), || Family::<NoTier>::new(open, Vec::new(), |_| false))
        };
        let (ordinary, in_use) = (Arc::downgrade(&get(0)), get(1));
        (2..1000).for_each(|walls| drop(get(walls)));
        assert!(lock(&families.0).len() <= MOST_WALLED + 1);
        assert!(ordinary.upgrade().is_some() && Arc::ptr_eq(&in_use, &get(1)));
    }
}
