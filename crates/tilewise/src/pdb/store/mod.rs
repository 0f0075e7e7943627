//! The one store of pattern databases: table files, in a folder or in other storage.
//!
//! | Bytes | Field (little-endian) |
//! |---|---|
//! | 0..8 | `TILEWISE` |
//! | 8..12 | format version |
//! | 12..16 | kind (1 pattern, 2 automaton, 3 multi-tile, 4 variant), width, height, the blank's home or row |
//! | 16..24 | the pattern's cells, the automaton's strength, four bits for each tile's colour, or the low half of a variant's hash |
//! | 24..32 | length of the content |
//! | 32..40 | XXH3-64 of the content |
//!
//! A damaged table would give a wrong proof. So a file is read into memory whole, where nobody
//! else can change it, and counts only if its header is the expected one and its checksum fits.

mod folder;
mod key;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fmt::Debug;
use std::hash::Hasher;
use std::io::{self, ErrorKind, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

pub(super) use folder::{Busy, Folder, Lock, cannot};
pub(crate) use key::TableKey;

use crate::runtime::{Pages, Run};
use crate::{Limit, Size};

const VERSION: u32 = 1;
const HEADER: usize = 40;

/// Files are read in blocks that are still in the processor's cache when they are hashed.
const BLOCK: usize = 256 << 10;

/// Why a file gave no table.
#[derive(Debug)]
pub(super) enum Unread {
    Missing,
    Damaged(String),
    Stopped(Limit),
}

impl From<io::Error> for Unread {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing,
            ErrorKind::UnexpectedEof => Self::Damaged("it is cut short".into()),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

/// What keeps table files by name: a folder, or a browser's storage.
pub trait TableStorage: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Whether there is a file of this name.
    fn has(&self, name: &str) -> bool;

    /// The file's bytes, and how many they are.
    fn open(&self, name: &str) -> io::Result<(Box<dyn Read>, u64)>;

    /// Makes the file hold `parts`, or leaves it as it was. It may give up unless told to `go_on`.
    fn put(&self, name: &str, parts: [&[u8]; 2], go_on: &dyn Fn() -> bool) -> io::Result<()>;
}

/// Reads and writes table files.
#[derive(Debug)]
pub(crate) struct Store {
    storage: Box<dyn TableStorage>,
    /// The same storage, if it is a folder. Only a folder has locks, and can be listed and cleared.
    pub(super) folder: Option<Folder>,
}

impl Store {
    pub fn on(storage: Box<dyn TableStorage>) -> Self {
        Self { storage, folder: None }
    }

    pub fn in_folder(path: impl Into<PathBuf>) -> Self {
        let folder = Folder(path.into());
        Self { storage: Box::new(folder.clone()), folder: Some(folder) }
    }

    pub(super) fn path(&self, key: TableKey) -> PathBuf {
        self.folder.as_ref().map_or(Path::new(""), |folder| &folder.0).join(key.file_name())
    }

    pub(super) fn has(&self, key: TableKey) -> bool {
        self.storage.has(&key.file_name())
    }

    /// The content of a file, which must have this `length` if one is given.
    pub(super) fn read(
        &self,
        key: TableKey,
        length: Option<usize>,
        run: &Run,
    ) -> Result<Pages, Unread> {
        self.scan(key, run, |found| match length.is_none_or(|length| length == found) {
            true => Ok(found),
            false => Err(Unread::Damaged("its length is wrong".into())),
        })
    }

    /// Checks a file without keeping its content.
    pub(super) fn verify(&self, key: TableKey, run: &Run) -> Result<(), Unread> {
        self.scan(key, run, |_| Ok(BLOCK)).map(drop)
    }

    /// Checks a file while reading its content into a buffer. `buffer_length` is given the length of
    /// the content, and returns either that or `BLOCK`, in which case each block replaces the last.
    fn scan(
        &self,
        key: TableKey,
        run: &Run,
        buffer_length: impl FnOnce(usize) -> Result<usize, Unread>,
    ) -> Result<Pages, Unread> {
        let ((mut file, bytes), mut header) = (self.storage.open(&key.file_name())?, [0; HEADER]);
        file.read_exact(&mut header)?;
        let words = header.as_chunks().0;
        let (length, checksum) = (u64::from_le_bytes(words[3]), u64::from_le_bytes(words[4]));
        if header[..] != key.header(length, checksum) {
            return Err(Unread::Damaged("its header is wrong".into()));
        }
        if bytes.checked_sub(HEADER as u64) != Some(length) {
            return Err(Unread::Damaged("its length is wrong".into()));
        }
        let length = length.try_into().map_err(|_| Unread::Stopped(Limit::Memory))?;
        let mut pages = Pages::zeroed(buffer_length(length)?).map_err(Unread::Stopped)?;
        let (buffer, mut hasher) = (pages.bytes_mut(), XxHash3_64::new());
        for at in (0..length).step_by(BLOCK) {
            run.check().map_err(Unread::Stopped)?;
            let start = at % buffer.len();
            let block = &mut buffer[start..][..BLOCK.min(length - at)];
            file.read_exact(block)?;
            hasher.write(block);
        }
        match hasher.finish() == checksum {
            true => Ok(pages),
            false => Err(Unread::Damaged("its checksum is wrong".into())),
        }
    }

    /// See [`Folder::lock`].
    pub(super) fn lock(&self, size: Size) -> Result<Option<Lock>, Busy<'_>> {
        self.folder.as_ref().map_or(Ok(None), |folder| folder.lock(size))
    }

    /// The inner error is a failure to write, which leaves the table usable in memory.
    pub(super) fn write(
        &self,
        key: TableKey,
        content: &[u8],
        run: &Run,
    ) -> Result<io::Result<()>, Limit> {
        let stopped = Cell::new(Ok(()));
        let go_on = || {
            stopped.set(run.check());
            stopped.get().is_ok()
        };
        let header = key.header(content.len() as u64, XxHash3_64::oneshot(content));
        let written = self.storage.put(&key.file_name(), [&header, content], &go_on);
        stopped.get()?;
        // A process that finished first has removed our partial file, and left the same table.
        let is_there = || self.verify(key, run).is_ok();
        Ok(written.or_else(|error| if is_there() { Ok(()) } else { Err(error) }))
    }
}
