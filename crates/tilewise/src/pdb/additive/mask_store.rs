//! Keeps [move masks](super::masks) in memory while searches want them, and says what getting more
//! would cost. They take gigabytes and are quick to make again, so they are never written to a
//! file, and are freed when the last proof or batch that holds their store ends.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::masked_views::MaskedViews;
use super::masks::MaskTable;
use super::pattern::PatternTable;
use super::view::View;
use crate::pdb::Tables;
use crate::runtime::work::{Work, price};
use crate::runtime::{Run, lock};
use crate::{Limit, Size};

#[derive(Default)]
pub(crate) struct MaskStore {
    /// The most recently used come first.
    tables: Mutex<Vec<Arc<MaskTable>>>,
    /// The nodes of the searches that went without masks since some were last made.
    unaided_nodes: AtomicU64,
}

/// What the masks for some views take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MaskCost {
    /// The memory of them all.
    pub bytes: u64,
    /// The work of making those that are missing.
    pub setup: Work,
    /// That work, less what masks would have saved so far. By this measure a series of searches
    /// gets masks in the end, even if no one of them would repay them.
    pub unpaid: Work,
}

impl Tables {
    /// The store that is in use, or else an empty one.
    pub fn mask_store(&self) -> Arc<MaskStore> {
        let mut current = lock(&self.masks);
        let store = current.upgrade().unwrap_or_default();
        *current = Arc::downgrade(&store);
        store
    }

    pub fn mask_bytes(&self) -> u64 {
        let bytes = |store: Arc<MaskStore>| lock(&store.tables).iter().map(|it| it.bytes()).sum();
        lock(&self.masks).upgrade().map_or(0, bytes)
    }

    /// Makes room for other work. A search that is using masks keeps its own.
    pub fn drop_masks(&self) {
        lock(&self.masks).upgrade().iter().for_each(|store| store.shrink(&[], 0));
    }
}

/// The different tables that `views` read.
fn tables_of(views: &[&View]) -> Vec<Arc<PatternTable>> {
    let mut tables = Vec::<Arc<PatternTable>>::new();
    for table in views.iter().flat_map(|view| view.tables()) {
        if tables.iter().all(|it| it.pattern != table.pattern) {
            tables.push(table);
        }
    }
    tables
}

impl MaskStore {
    /// `None` if these views cannot have masks.
    pub fn cost(&self, views: &[&View]) -> Option<MaskCost> {
        let (mut bytes, mut missing) = (0, 0);
        for table in tables_of(views) {
            let own = MaskTable::bytes_for(table.pattern)?;
            bytes += own;
            missing += if self.find(&table).is_some() { 0 } else { own };
        }
        let saved = price::SAVED_BY_MASKS * self.unaided_nodes.load(Relaxed);
        let setup = price::new_masks(missing);
        MaskedViews::can_hold(views).then_some(MaskCost { bytes, setup, unpaid: setup - saved })
    }

    /// Counts nodes that are searched without masks.
    pub fn count_unaided(&self, nodes: u64) {
        self.unaided_nodes.fetch_add(nodes, Relaxed);
    }

    /// Drops masks that `views` do not read, the least recently used first, until those that are
    /// left take at most `room` bytes.
    pub fn shrink(&self, views: &[&View], room: u64) {
        let (wanted, mut others) = (tables_of(views), 0);
        lock(&self.tables).retain(|masks| {
            let is_wanted = wanted.iter().any(|table| table.pattern == masks.table.pattern);
            others += if is_wanted { 0 } else { masks.bytes() };
            is_wanted || others <= room
        });
    }

    /// The masks for `views` of a board of this `size`. `None` if they cannot have masks, or the
    /// system has no memory for them.
    pub fn masks(
        &self,
        size: Size,
        views: &[&View],
        run: &Run,
    ) -> Result<Option<Arc<MaskedViews>>, Limit> {
        let mut all = Vec::new();
        for table in tables_of(views) {
            let new = || {
                self.unaided_nodes.store(0, Relaxed);
                run.preparing(|| MaskTable::new(table.clone(), run)).map(Arc::new)
            };
            let masks = match self.find(&table).map_or_else(new, Ok) {
                Err(Limit::Memory) => return Ok(None),
                masks => masks?,
            };
            let mut held = lock(&self.tables);
            held.retain(|it| it.table.pattern != table.pattern);
            held.insert(0, masks.clone());
            all.push(masks);
        }
        Ok(MaskedViews::new(size, views, &all).map(Arc::new))
    }

    /// How many masks have been worked out. Only a search on masks adds to it.
    #[cfg(test)]
    pub fn known(&self) -> usize {
        let known = |masks: &Arc<MaskTable>| {
            masks.words().iter().filter(|it| it.load(Relaxed) != 0).count()
        };
        lock(&self.tables).iter().map(known).sum()
    }

    fn find(&self, table: &PatternTable) -> Option<Arc<MaskTable>> {
        lock(&self.tables).iter().find(|it| it.table.pattern == table.pattern).cloned()
    }
}
