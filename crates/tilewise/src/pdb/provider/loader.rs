//! Gets one table after another: from memory, or else from the store, or else by building it.

use std::any::Any;
use std::sync::{Arc, Mutex, Weak};

use super::Fetched;
use crate::Limit;
use crate::pdb::Tables;
use crate::pdb::store::{Store, TableKey, Unread};
use crate::runtime::{Pages, Run, lock};

type AnyValue = dyn Any + Send + Sync;

/// The structures that some tier holds, each with its key. Through these, tiers share what they have
/// in common, as do goals that are mirror images of each other.
#[derive(Debug, Default)]
pub(crate) struct InUse(Mutex<Vec<(Box<AnyValue>, Weak<AnyValue>)>>);

pub(crate) struct Loader<'a> {
    tables: &'a Tables,
    pub run: &'a Run<'a>,
    /// `None` also where the tables are too quick to build to be worth files.
    store: Option<&'a Store>,
    /// This is false where there is memory enough to load the tables, but not to build them.
    may_build: bool,
    /// The reason why a table could not be stored. Once there is one, no more are written.
    unwritten: Option<String>,
}

impl<'a> Loader<'a> {
    pub fn new(tables: &'a Tables, is_stored: bool, may_build: bool, run: &'a Run<'a>) -> Self {
        let store = tables.shared.store.as_ref().filter(|_| is_stored);
        Self { tables, run, store, may_build, unwritten: None }
    }

    /// Runs `load`, whose time is not reported as search time.
    pub fn fetch<T>(mut self, load: impl FnOnce(&mut Self) -> Result<T, Limit>) -> Fetched<T> {
        Ok((self.run.preparing(|| load(&mut self))?, self.unwritten))
    }

    /// The value that is in use for `key`, or else a new one from `make`.
    pub fn shared<K: Any + PartialEq + Send + Sync, T: Any + Send + Sync>(
        &mut self,
        key: K,
        make: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<Arc<T>, Limit> {
        let mut in_use = lock(&self.tables.in_use.0);
        in_use.retain(|(_, value)| value.strong_count() > 0);
        let mut alike = in_use.iter().filter(|(other, _)| other.downcast_ref() == Some(&key));
        if let Some(value) = alike.find_map(|(_, value)| value.upgrade()?.downcast().ok()) {
            return Ok(value);
        }
        drop(in_use);
        let value = Arc::new(make(self)?);
        lock(&self.tables.in_use.0).push((Box::new(key), Arc::<T>::downgrade(&value)));
        Ok(value)
    }

    /// The bytes of the table that `key` names. A file counts only if it has the given `length`.
    pub fn content(
        &mut self,
        key: TableKey,
        length: Option<usize>,
        build: impl FnOnce() -> Result<Pages, Limit>,
    ) -> Result<Arc<Pages>, Limit> {
        let recent = matches!(key, TableKey::Variant(..)).then_some(&self.tables.shared.recent);
        // A variant's table is worth a file only once it has been needed twice.
        let (is_worth_a_file, kept) = recent.map_or((true, None), |recent| recent.find(key));
        let (content, has_file) = match kept {
            Some(content) => (content, self.store.is_some_and(|store| store.has(key))),
            None => match self.read(key, length)? {
                Some(content) => (Arc::new(content), true),
                None => (Arc::new(build()?), false),
            },
        };
        recent.into_iter().for_each(|recent| recent.keep(key, content.clone(), self.run));
        let is_due = is_worth_a_file && !has_file && self.unwritten.is_none();
        if let Some(store) = self.store.filter(|_| is_due)
            && let Err(error) = store.write(key, content.bytes(), self.run)?
        {
            self.unwritten = Some(format!("cannot write {}: {error}", store.path(key).display()));
        }
        Ok(content)
    }

    /// `None` if the table has to be built.
    fn read(&self, key: TableKey, length: Option<usize>) -> Result<Option<Pages>, Limit> {
        let Some(store) = self.store else { return Ok(None) };
        match store.read(key, length, self.run) {
            Ok(content) => return Ok(Some(content)),
            Err(Unread::Stopped(limit)) => return Err(limit),
            Err(_) if !self.may_build => return Err(Limit::Memory),
            Err(Unread::Missing) => {}
            Err(Unread::Damaged(cause)) => {
                self.run.note(&format!("rebuilding {}: {cause}", store.path(key).display()));
            }
        }
        Ok(None)
    }
}
