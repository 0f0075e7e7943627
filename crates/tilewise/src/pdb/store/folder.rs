//! The cache folder: files that are replaced in one step, and locks.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{TableKey, TableStorage};
use crate::runtime::atomic_file;
use crate::{Code, Error, Size};

/// A write looks at the limits after each block of this many bytes.
const BLOCK: usize = 4 << 20;

/// There is no end to the number of variants, so their files may take this many bytes in all.
const MOST_VARIANT_BYTES: u64 = 2 << 30;

/// Another process is building tables of this shape, in this folder.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Busy<'a>(pub &'a Path);

#[derive(Clone, Debug)]
pub(crate) struct Folder(pub PathBuf);

/// A locked file. It is unlocked explicitly, because closing it would not release a lock that a
/// child of `fork` shares.
pub(crate) struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// The error for a `path` on which an `action` has failed.
pub(crate) fn cannot(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::new(Code::System, format!("cannot {action} {}: {error}", path.display()))
}

impl Folder {
    /// The names in the folder.
    pub fn names(&self) -> io::Result<impl Iterator<Item = String> + use<>> {
        Ok(fs::read_dir(&self.0)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok()))
    }

    /// Removes the oldest files of variants' tables, so that the rest take at most `most_bytes`.
    fn prune_variants(&self, most_bytes: u64) {
        let names = self.names().into_iter().flatten().filter(|name| is_for_a_variant(name));
        let mut files = Vec::from_iter(names.filter_map(|name| {
            let metadata = fs::metadata(self.0.join(&name)).ok()?;
            Some((metadata.modified().ok()?, metadata.len(), name))
        }));
        files.sort();
        let mut kept = 0;
        for (_, bytes, name) in files.into_iter().rev() {
            kept += bytes;
            if kept > most_bytes {
                // Another process may have removed it already.
                let _ = fs::remove_file(self.0.join(name));
            }
        }
    }

    pub(super) fn lock_path(&self, size: Size) -> PathBuf {
        self.0.join(format!("{size}.lock"))
    }

    /// NFS locks only a file that is open for writing. Elsewhere reading will do, which may be all
    /// that another user's file allows.
    fn lock_file(&self, size: Size) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        let path = self.lock_path(size);
        let for_writing = File::options().write(true).create(true).truncate(false).open(&path);
        for_writing.or_else(|_| File::open(&path))
    }

    /// Fails at once if the folder cannot be written, which a build would find out only at its end.
    pub fn check_writable(&self, size: Size) -> Result<(), Error> {
        let trial =
            fs::create_dir_all(&self.0).and_then(|()| atomic_file::partial(&self.lock_path(size)));
        trial.map(drop).map_err(|error| cannot("write in", &self.0, &error))
    }

    /// Keeps other processes from building tables of this shape, until the lock is dropped or the
    /// process ends. `None` where the folder has no locks; then two processes may build the same
    /// table, which only costs time.
    pub fn lock(&self, size: Size) -> Result<Option<Lock>, Busy<'_>> {
        let Ok(file) = self.lock_file(size) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock(file))),
            Err(TryLockError::Error(_)) => Ok(None),
            Err(TryLockError::WouldBlock) => Err(Busy(&self.0)),
        }
    }
}

impl TableStorage for Folder {
    fn has(&self, name: &str) -> bool {
        self.0.join(name).exists()
    }

    fn open(&self, name: &str) -> io::Result<(Box<dyn Read>, u64)> {
        let file = File::open(self.0.join(name))?;
        let length = file.metadata()?.len();
        Ok((Box::new(file), length))
    }

    /// There is no sync: a file that a power cut spoils is rebuilt.
    fn put(&self, name: &str, parts: [&[u8]; 2], go_on: &dyn Fn() -> bool) -> io::Result<()> {
        fs::create_dir_all(&self.0)?;
        atomic_file::replace(&self.0.join(name), |file| {
            parts.iter().flat_map(|part| part.chunks(BLOCK)).try_for_each(|block| match go_on() {
                true => file.write_all(block),
                false => Err(io::ErrorKind::Interrupted.into()),
            })
        })?;
        // A killed process leaves its partial file behind.
        let names = self.names().into_iter().flatten();
        for partial in names.filter(|partial| atomic_file::completed_name(partial) == Some(name)) {
            let _ = fs::remove_file(self.0.join(partial));
        }
        if is_for_a_variant(name) {
            self.prune_variants(MOST_VARIANT_BYTES);
        }
        Ok(())
    }
}

fn is_for_a_variant(name: &str) -> bool {
    matches!(TableKey::from_file_name(name), Some(TableKey::Variant(..)))
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn only_the_oldest_tables_of_variants_are_pruned() {
        let (scratch, size) = (tempfile::tempdir().unwrap(), Size::new(4, 4).unwrap());
        let variants = [3, 1, 2].map(|hash| TableKey::Variant(size, hash).file_name());
        let names = [&["3x4-pattern-0-36.v1.table".into(), "notes".into()], &variants[..]].concat();
        for (age, name) in (0..).zip(&names) {
            let mut file = File::create(scratch.path().join(name)).unwrap();
            file.write_all(&[0; 100]).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(1000 * age)).unwrap();
        }
        let folder = Folder(scratch.path().into());
        folder.prune_variants(250);
        assert_eq!(
            Vec::from_iter(names.iter().map(|it| folder.has(it))),
            [true, true, false, true, true]
        );
    }
}
