//! The tables of variants that were used last, kept for later boards with the same rules.
//!
//! Every board of a batch may have walls or a goal of its own. So this is a bounded cache, from which
//! the least recently used table is dropped first.

use std::sync::{Arc, Mutex};

use crate::pdb::store::TableKey;
use crate::runtime::{Pages, Run, lock};

/// One board asks for a few dozen tables, so this is enough for several sets of rules in turn.
const MOST_TABLES: usize = 256;

/// The tables may take one part in this many of the memory limit.
const MEMORY_PARTS: u64 = 8;

/// The latest table comes first. Of one that does not fit in the memory, only the key is kept.
#[derive(Debug, Default)]
pub(super) struct RecentTables(Mutex<Vec<(TableKey, Option<Arc<Pages>>)>>);

fn bytes(content: &Option<Arc<Pages>>) -> u64 {
    content.as_ref().map_or(0, |pages| Pages::bytes_for(pages.bytes().len() as u64))
}

impl RecentTables {
    pub fn most_bytes(run: &Run) -> u64 {
        (run.memory / MEMORY_PARTS).min(run.table_memory)
    }

    /// Whether this table was used lately, and its content if that is still in memory.
    pub fn find(&self, key: TableKey) -> (bool, Option<Arc<Pages>>) {
        let tables = lock(&self.0);
        tables.iter().find(|table| table.0 == key).map_or((false, None), |it| (true, it.1.clone()))
    }

    pub fn keep(&self, key: TableKey, content: Arc<Pages>, run: &Run) {
        let (mut tables, mut room) = (lock(&self.0), Self::most_bytes(run));
        tables.retain(|table| table.0 != key);
        tables.insert(0, (key, Some(content)));
        tables.truncate(MOST_TABLES);
        for (_, content) in tables.iter_mut() {
            match room.checked_sub(bytes(content)) {
                Some(left) => room = left,
                None => *content = None,
            }
        }
    }

    pub fn bytes_held(&self) -> u64 {
        lock(&self.0).iter().map(|(_, content)| bytes(content)).sum()
    }

    pub fn clear(&self) {
        lock(&self.0).clear();
    }
}
