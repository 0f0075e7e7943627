//! Gets the tables of a tier: from memory, else from the cache, else by building them.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use super::additive::build::build;
use super::additive::heuristic::AdditiveHeuristic;
use super::additive::layout::Layout;
use super::additive::pattern::{Pattern, PatternTable, table_bytes};
use super::additive::tier::AdditiveTier;
use super::automaton::Automaton;
use super::bundle::TableSet;
use super::open_cells::OpenCells;
use super::store::{Opened, Store, TableKey, Unread};
use crate::runtime::{Pages, Run};
use crate::{Event, Limit};

/// What is in memory. Goals that are mirror images of each other share their tables.
#[derive(Debug, Default)]
pub(super) struct Loaded {
    layouts: HashMap<(OpenCells, usize), Weak<Layout>>,
    tables: HashMap<Pattern, Weak<PatternTable>>,
    automata: HashMap<(OpenCells, u32), Weak<Automaton>>,
}

fn shared<K: Eq + std::hash::Hash, T>(
    map: &mut HashMap<K, Weak<T>>,
    key: K,
    make: impl FnOnce() -> Result<T, Limit>,
) -> Result<Arc<T>, Limit> {
    if let Some(found) = map.get(&key).and_then(Weak::upgrade) {
        return Ok(found);
    }
    let made = Arc::new(make()?);
    map.insert(key, Arc::downgrade(&made));
    Ok(made)
}

/// The work of getting one tier.
pub(super) struct Supply<'a> {
    pub store: Option<&'a Store>,
    pub run: &'a Run<'a>,
    /// False where there is memory enough to load the tier, but not to build it.
    pub may_build: bool,
    /// Why a table could not be stored, after which no more are tried.
    pub unwritten: Option<String>,
}

impl Supply<'_> {
    pub fn estimator(
        &mut self,
        open_cells: OpenCells,
        tier: &AdditiveTier,
        loaded: &mut Loaded,
    ) -> Result<AdditiveHeuristic, Limit> {
        let automaton = shared(&mut loaded.automata, (open_cells, tier.automaton), || {
            self.automaton(open_cells, tier.automaton)
        })?;
        let tables = self.tables(&tier.tables, loaded)?;
        AdditiveHeuristic::new(open_cells.size, &tier.views, &tables, automaton, tier.tables.bytes)
            .ok_or(Limit::Memory)
    }

    pub fn tables(
        &mut self,
        bundle: &TableSet,
        loaded: &mut Loaded,
    ) -> Result<Vec<Arc<PatternTable>>, Limit> {
        let table = |&pattern: &Pattern| {
            let (upright, tiles) = (pattern.open_cells, pattern.tiles());
            let layout = shared(&mut loaded.layouts, (upright, tiles), || {
                Layout::new(upright, tiles, self.run)
            })?;
            shared(&mut loaded.tables, pattern, || self.table(pattern, layout))
        };
        bundle.patterns.iter().map(table).collect()
    }

    pub fn automaton(&mut self, open_cells: OpenCells, strength: u32) -> Result<Automaton, Limit> {
        let (key, run) = (TableKey::Automaton(open_cells.size, strength), self.run);
        let content = self.content(key, None, || {
            run.observer.event(&Event::Building { name: &key.describe(), done: 0.0 });
            Pages::copy_of(&Automaton::build(open_cells, 1 << strength, run)?.to_bytes())
        })?;
        Automaton::from_bytes(open_cells.size, content.bytes())
            .map_or_else(|| Automaton::build(open_cells, 1 << strength, run), Ok)
    }

    pub fn table(&mut self, pattern: Pattern, layout: Arc<Layout>) -> Result<PatternTable, Limit> {
        let (key, run) = (TableKey::Pattern(pattern), self.run);
        let bits = self.content(key, Some(table_bytes(&layout)), || {
            build(pattern, &layout, &key.describe(), run)
        })?;
        Ok(PatternTable::new(pattern, layout, bits))
    }

    pub fn content(
        &mut self,
        key: TableKey,
        length: Option<usize>,
        build: impl FnOnce() -> Result<Pages, Limit>,
    ) -> Result<Pages, Limit> {
        let (Some(store), run) = (self.store, self.run) else { return build() };
        let path = store.path(key);
        let read = || match Opened::new(store, key)? {
            opened if length.is_none_or(|length| length == opened.length) => opened.read(run),
            _ => Err(Unread::Damaged("its length is wrong".into())),
        };
        match read() {
            Ok(pages) => return Ok(pages),
            Err(Unread::Stopped(limit)) => return Err(limit),
            Err(_) if !self.may_build => return Err(Limit::Memory),
            Err(Unread::Missing) => {}
            Err(Unread::Damaged(cause)) => {
                run.note(&format!("rebuilding {}: {cause}", path.display()));
            }
        }
        let pages = build()?;
        if self.unwritten.is_none() {
            let error = store.write(key, pages.bytes(), run)?.err();
            self.unwritten = error.map(|error| format!("cannot write {}: {error}", path.display()));
        }
        Ok(pages)
    }
}
