//! The cache as a user manages it: build ahead, list, verify, clear.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use super::exact::MAX_EXACT_CELLS;
use super::provider::Tier;
use super::store::{Folder, Store, TableKey, Unread, cannot};
use super::{Tables, multi_tile};
use crate::runtime::Run;
use crate::runtime::atomic_file::completed_name;
use crate::runtime::work::Work;
use crate::{Code, Error, Limit, Metric, Size};

/// What building the strongest tables for a shape and goal will take. All figures are estimates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TablePlan {
    /// The number of tiles in each pattern table.
    pub patterns: Vec<usize>,
    /// Their size, on disk and in memory.
    pub bytes: u64,
    /// The most memory in use while they are built.
    pub peak_bytes: u64,
    /// The time to build them all.
    pub time: Duration,
}

/// A table file in the cache.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// Where it is.
    pub path: PathBuf,
    /// What it holds, in words.
    pub description: String,
    /// Its size.
    pub bytes: u64,
    /// What is wrong with it, if it was verified and is damaged.
    pub damage: Option<String>,
}

impl Tables {
    fn store(&self) -> Result<(&Store, &Folder), Error> {
        let both =
            self.shared.store.as_ref().and_then(|store| Some((store, store.folder.as_ref()?)));
        both.ok_or_else(|| Error::new(Code::System, "there is no folder for tables"))
    }

    /// What [`Tables::build`] would take. `None` where no table is worth storing.
    pub fn plan(
        &self,
        metric: Metric,
        size: Size,
        blank_home: usize,
        run: &Run,
    ) -> Option<TablePlan> {
        let time = |work: Work| (work / run.cores as u64).time();
        if metric == Metric::Multi {
            let family =
                multi_tile::serves(size).then(|| self.multi_tile_family(size, blank_home))?;
            let tier = &family.tiers[family.strongest(run)?];
            return Some(TablePlan {
                patterns: tier.abstractions.iter().map(|it| it.tiles()).collect(),
                bytes: tier.abstractions.iter().map(|it| it.bytes()).sum(),
                peak_bytes: tier.cost().peak,
                time: time(tier.cost().build_cost),
            });
        }
        let is_searched = metric == Metric::Single && size.cells() > MAX_EXACT_CELLS;
        let family = is_searched.then(|| self.family(size, blank_home))??;
        let tier = &family.tiers[family.strongest(run)?];
        let (own, added) =
            (&tier.tables, tier.backward_tables_to_store(run).cloned().unwrap_or_default());
        let (bytes, automaton) = (
            own.cost.bytes + added.cost.bytes,
            tier.deep_automaton_to_store(run).unwrap_or_default(),
        );
        Some(TablePlan {
            patterns: own.patterns.iter().chain(&added.patterns).map(|it| it.tiles()).collect(),
            bytes,
            peak_bytes: own
                .cost
                .peak
                .max(own.cost.bytes + added.cost.peak)
                .max(bytes + automaton.peak),
            time: time(own.cost.build_cost)
                + time(added.cost.build_cost)
                + automaton.build_cost.time(),
        })
    }

    /// Builds the strongest tier that fits, for a goal that has a [plan](Tables::plan). It is an error
    /// if a table cannot be stored, but without any store the tables just stay in memory.
    pub fn build(
        &self,
        metric: Metric,
        size: Size,
        blank_home: usize,
        run: &Run,
    ) -> Result<Result<(), Limit>, Error> {
        if let Ok((_, folder)) = self.store() {
            folder.check_writable(size)?;
        }
        let build = || {
            if metric == Metric::Multi {
                let family = self.multi_tile_family(size, blank_home);
                let Some(number) = family.strongest(run) else { return Ok(None) };
                return Ok(self.insist_on(&family, number, run)?.1);
            }
            let Some(family) = self.family(size, blank_home) else { return Ok(None) };
            let Some(number) = family.strongest(run) else { return Ok(None) };
            let (tier, (forward, unwritten)) =
                (&family.tiers[number], self.insist_on(&family, number, run)?);
            let unwritten = match tier.backward_tables_to_store(run).filter(|_| unwritten.is_none())
            {
                Some(set) => self.add_backward_tables(tier, &forward, set, run)?.1,
                None => unwritten,
            };
            match tier.deep_automaton_to_store(run).filter(|_| unwritten.is_none()) {
                Some(_) => Ok(self.add_deep_automaton(&family, &forward, run)?.1),
                None => Ok(unwritten),
            }
        };
        match build() {
            Ok(Some(unwritten)) => Err(Error::new(Code::System, unwritten)),
            outcome => Ok(outcome.map(drop)),
        }
    }

    /// The names in the folder, sorted. A folder that does not exist is empty.
    fn names(&self) -> Result<Vec<String>, Error> {
        let (_, folder) = self.store()?;
        let mut names: Vec<String> = match folder.names() {
            Ok(names) => names.collect(),
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => return Err(cannot("read", &folder.0, &error)),
        };
        names.sort();
        Ok(names)
    }

    /// Lists the table files. Given a run, it also reads and checks each one.
    pub fn stored(&self, verifying: Option<&Run>) -> Result<Vec<StoredTable>, Error> {
        let (store, _) = self.store()?;
        let describe = |key: TableKey| {
            let path = store.path(key);
            let bytes = fs::metadata(&path).ok()?.len();
            let damage = match verifying.map(|run| store.verify(key, run)) {
                None | Some(Ok(())) => None,
                Some(Err(Unread::Damaged(cause))) => Some(cause),
                Some(Err(Unread::Missing | Unread::Stopped(_))) => return None,
            };
            Some(StoredTable { path, description: key.describe(), bytes, damage })
        };
        let keys = self.names()?.into_iter().filter_map(|name| TableKey::from_file_name(&name));
        Ok(keys.filter_map(describe).collect())
    }

    /// Removes our own files and no others, since the folder may be one that the user also uses.
    pub fn clear(&self) -> Result<u64, Error> {
        let is_ours = |name: &&String| {
            let name = completed_name(name).unwrap_or(name);
            let is_lock =
                name.strip_suffix(".lock").is_some_and(|size| size.parse::<Size>().is_ok());
            is_lock || TableKey::from_file_name(name).is_some()
        };
        let mut freed = 0;
        for name in self.names()?.iter().filter(is_ours) {
            let path = self.store()?.1.0.join(name);
            let bytes = fs::metadata(&path).map_or(0, |file| file.len());
            match fs::remove_file(&path) {
                Ok(()) => freed += bytes,
                // Another process has renamed or removed it meanwhile.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(cannot("remove", &path, &error)),
            }
        }
        Ok(freed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_folder_the_plan_is_built_in_memory() {
        let (tables, size) = (Tables::default(), Size::new(4, 4).unwrap());
        let run = Run::new(&(), 16 << 20, 1);
        assert_eq!(tables.build(Metric::Single, size, 15, &run), Ok(Ok(())));
        assert_eq!(tables.bytes_held(), tables.plan(Metric::Single, size, 15, &run).unwrap().bytes);
    }
}
