//! The cache as a user manages it: build ahead, list, verify, clear.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use super::additive::tier::AdditiveTier;
use super::bundle::TableSet;
use super::folder::Folder;
use super::store::{Opened, Store, TableKey, Unread};
use super::{Family, MAX_EXACT_CELLS, Tables};
use crate::runtime::Run;
use crate::runtime::atomic_file::completed_name;
use crate::{Code, Error, Limit, Size};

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

fn strongest<'a>(family: &'a Family, run: &Run) -> Option<(usize, &'a AdditiveTier)> {
    let fits = |(_, tier): &(usize, &AdditiveTier)| {
        tier.tables.bytes <= run.table_memory && tier.tables.peak <= run.memory
    };
    family.tiers.iter().enumerate().rfind(fits).filter(|(_, tier)| tier.is_stored())
}

/// The tables that aim `tier` at every start, if they are worth storing and fit beside it.
fn backward<'a>(family: &Family, tier: &'a AdditiveTier, run: &Run) -> Option<&'a TableSet> {
    let fits = |backward: &&TableSet| {
        tier.tables.bytes + backward.bytes <= run.table_memory
            && tier.tables.bytes + backward.peak <= run.memory
    };
    tier.stores_its_paving().then(|| tier.backward(family.open_cells))?.1.as_ref().filter(fits)
}

impl Tables {
    fn store(&self) -> Result<(&Store, &Folder), Error> {
        let both = self.store.as_ref().and_then(|store| Some((store, store.folder.as_ref()?)));
        both.ok_or_else(|| Error::new(Code::System, "there is no folder for tables"))
    }

    /// `None` where no table is worth storing.
    pub fn plan(&self, size: Size, blank_home: usize, run: &Run) -> Option<TablePlan> {
        let family = self.family(size, blank_home).filter(|_| size.cells() > MAX_EXACT_CELLS)?;
        let (_, tier) = strongest(&family, run)?;
        let (tables, backward) =
            (&tier.tables, backward(&family, tier, run).cloned().unwrap_or_default());
        let mut cost = tables.build_cost;
        cost += backward.build_cost;
        Some(TablePlan {
            patterns: tables
                .patterns
                .iter()
                .chain(&backward.patterns)
                .map(|each| each.tiles())
                .collect(),
            bytes: tables.bytes + backward.bytes,
            peak_bytes: tables.peak.max(tables.bytes + backward.peak),
            time: (cost / run.cores as u64).time(),
        })
    }

    /// Carries out the plan. Without a folder, the tables stay in memory.
    pub fn build(
        &self,
        size: Size,
        blank_home: usize,
        run: &Run,
    ) -> Result<Result<(), Limit>, Error> {
        let Some(family) = self.family(size, blank_home) else { return Ok(Ok(())) };
        let Some((number, tier)) = strongest(&family, run) else { return Ok(Ok(())) };
        self.build_with(size, || {
            let (estimator, unwritten) = self.supply_in_turn(&family, tier, run)?;
            family.replace_current(Some((number, estimator)));
            match backward(&family, tier, run).filter(|_| unwritten.is_none()) {
                Some(backward) => Ok(self.supply_paving(&family, tier, backward, run)?.1),
                None => Ok(unwritten),
            }
        })
    }

    /// Runs `build`, which returns why its tables could not be stored, if so. That is an error.
    pub fn build_with(
        &self,
        size: Size,
        build: impl FnOnce() -> Result<Option<String>, Limit>,
    ) -> Result<Result<(), Limit>, Error> {
        if let Ok((_, folder)) = self.store() {
            folder.check_writable(size)?;
        }
        match build() {
            Ok(None) => Ok(Ok(())),
            Ok(Some(unwritten)) => Err(Error::new(Code::System, unwritten)),
            Err(limit) => Ok(Err(limit)),
        }
    }

    /// The names in the folder, sorted. A folder that does not exist is empty.
    fn names(&self) -> Result<Vec<String>, Error> {
        let (_, folder) = self.store()?;
        let mut names: Vec<String> = match folder.names() {
            Ok(names) => names.collect(),
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            Err(error) => {
                return Err(Error::new(
                    Code::System,
                    format!("cannot read {}: {error}", folder.0.display()),
                ));
            }
        };
        names.sort();
        Ok(names)
    }

    /// With a run, every file is read and checked.
    pub fn stored(&self, verifying: Option<&Run>) -> Result<Vec<StoredTable>, Error> {
        let (store, _) = self.store()?;
        let describe = |key: TableKey| {
            let path = store.path(key);
            let bytes = fs::metadata(&path).ok()?.len();
            let damage = match verifying.map(|run| Opened::new(store, key)?.verify(run)) {
                None | Some(Ok(())) => None,
                Some(Err(Unread::Damaged(cause))) => Some(cause),
                Some(Err(Unread::Missing | Unread::Stopped(_))) => return None,
            };
            Some(StoredTable { path, description: key.describe(), bytes, damage })
        };
        Ok(self
            .names()?
            .iter()
            .filter_map(|name| describe(TableKey::from_file_name(name)?))
            .collect())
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
                Err(error) => {
                    return Err(Error::new(
                        Code::System,
                        format!("cannot remove {}: {error}", path.display()),
                    ));
                }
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
        assert_eq!(tables.build(size, 15, &run), Ok(Ok(())));
        assert_eq!(tables.bytes_held(), tables.plan(size, 15, &run).unwrap().bytes);
    }
}
