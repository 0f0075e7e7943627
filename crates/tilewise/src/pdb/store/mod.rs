//! Table files.
//!
//! | Bytes | Field (little-endian) |
//! |---|---|
//! | 0..8 | `TILEWISE` |
//! | 8..12 | format version |
//! | 12..16 | kind (1 pattern, 2 automaton, 3 coloured), width, height, the blank's home or row |
//! | 16..24 | the pattern's cells, the automaton's strength, or four bits for each tile's colour |
//! | 24..32 | length of the content |
//! | 32..40 | XXH3-64 of the content |
//!
//! A damaged table would give a wrong proof. So a file is read into memory whole, where nobody
//! else can change it, and counts only if its header is the expected one and its checksum fits.

#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fmt::Debug;
use std::hash::Hasher;
use std::io::{self, ErrorKind, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use super::additive::layout::MAX_CELLS;
use super::additive::pattern::Pattern;
use super::bundle::TableSet;
use super::folder::{Busy, Folder, Lock};
use super::open_cells::OpenCells;
use crate::model::cell_set::members;
use crate::runtime::{Pages, Run};
use crate::{Limit, Size};

const VERSION: u32 = 1;
const HEADER: usize = 40;

/// Small enough to be still in the cache when it is hashed.
const BLOCK: usize = 256 << 10;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TableKey {
    Pattern(Pattern),
    Automaton(Size, u32),
    Coloured(Coloured),
}

/// Names a table of the multi-tile metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Coloured {
    pub size: Size,
    pub blank_row: usize,
    /// Four bits for each tile.
    pub colours: u64,
}

impl Coloured {
    pub fn describe(self) -> String {
        let Self { size, blank_row, colours } = self;
        let tiles = (0..(size.cells() - 1).min(16)).map(|tile| colours >> (4 * tile) & 15);
        let colours: String = tiles.map(|colour| format!("{colour:x}")).collect();
        format!("{size} multi-tile table for colours {colours}, blank in row {blank_row}")
    }
}

impl TableKey {
    fn fields(self) -> (u8, Size, usize, u64) {
        match self {
            Self::Pattern(pattern) => {
                (1, pattern.open_cells.size, pattern.blank_home, pattern.homes)
            }
            Self::Automaton(size, strength) => (2, size, 0, strength.into()),
            Self::Coloured(Coloured { size, blank_row, colours }) => (3, size, blank_row, colours),
        }
    }

    pub fn file_name(self) -> String {
        match self {
            Self::Pattern(Pattern { open_cells: OpenCells { size, .. }, blank_home, homes }) => {
                format!("{size}-pattern-{blank_home}-{homes:x}.v{VERSION}.table")
            }
            Self::Automaton(size, strength) => {
                format!("{size}-automaton-{strength}.v{VERSION}.table")
            }
            Self::Coloured(Coloured { size, blank_row, colours }) => {
                format!("{size}-multi-{blank_row}-{colours:x}.v{VERSION}.table")
            }
        }
    }

    /// The key whose file has exactly this name.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let words: Vec<&str> = name.split('.').next()?.split('-').collect();
        let size = words[0].parse().ok().filter(|size: &Size| size.cells() <= MAX_CELLS)?;
        let key = match words[1..] {
            ["pattern", blank, homes] => Self::Pattern(Pattern {
                open_cells: size.into(),
                blank_home: blank.parse().ok()?,
                homes: u64::from_str_radix(homes, 16).ok()?,
            }),
            ["automaton", strength] => Self::Automaton(size, strength.parse().ok()?),
            ["multi", row, colours] => Self::Coloured(Coloured {
                size,
                blank_row: row.parse().ok()?,
                colours: u64::from_str_radix(colours, 16).ok()?,
            }),
            _ => return None,
        };
        (key.file_name() == name).then_some(key)
    }

    pub fn describe(self) -> String {
        match self {
            Self::Pattern(Pattern { open_cells: OpenCells { size, .. }, blank_home, homes }) => {
                let cells: Vec<String> = members(homes).map(|cell| cell.to_string()).collect();
                format!("{size} table for cells {}, blank at {blank_home}", cells.join(","))
            }
            Self::Automaton(size, strength) => {
                format!("{size} pruning automaton of strength {strength}")
            }
            Self::Coloured(coloured) => coloured.describe(),
        }
    }

    fn header(self, length: u64, checksum: u64) -> Vec<u8> {
        let (kind, size, blank, content) = self.fields();
        let small = [kind, size.width() as u8, size.height() as u8, blank as u8];
        let large = [content, length, checksum].map(u64::to_le_bytes);
        [b"TILEWISE".as_slice(), &VERSION.to_le_bytes(), &small, large.as_flattened()].concat()
    }
}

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

/// An open file whose header has been checked.
pub(super) struct Opened {
    file: Box<dyn Read>,
    pub length: usize,
    checksum: u64,
}

impl Opened {
    pub fn new(store: &Store, key: TableKey) -> Result<Self, Unread> {
        let ((mut file, bytes), mut header) = (store.shelf.open(&key.file_name())?, [0; HEADER]);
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
        Ok(Self { file, length, checksum })
    }

    pub fn read(self, run: &Run) -> Result<Pages, Unread> {
        let mut pages = Pages::zeroed(self.length).map_err(Unread::Stopped)?;
        self.scan(pages.bytes_mut(), run)?;
        Ok(pages)
    }

    /// Checks the content without keeping it.
    pub fn verify(self, run: &Run) -> Result<(), Unread> {
        self.scan(&mut vec![0; BLOCK], run)
    }

    /// Reads the content into `buffer`, which is as long as it, or is one block used in turn.
    fn scan(mut self, buffer: &mut [u8], run: &Run) -> Result<(), Unread> {
        let mut hasher = XxHash3_64::new();
        for at in (0..self.length).step_by(BLOCK) {
            run.check().map_err(Unread::Stopped)?;
            let start = at % buffer.len();
            let block = &mut buffer[start..][..BLOCK.min(self.length - at)];
            self.file.read_exact(block)?;
            hasher.write(block);
        }
        match hasher.finish() == self.checksum {
            true => Ok(()),
            false => Err(Unread::Damaged("its checksum is wrong".into())),
        }
    }
}

/// What keeps table files by name: a folder, or a browser's storage.
pub trait Shelf: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Whether there is a file of this name.
    fn has(&self, name: &str) -> bool;

    /// The file's bytes, and how many they are.
    fn open(&self, name: &str) -> io::Result<(Box<dyn Read>, u64)>;

    /// Makes the file hold `parts`, or leaves it as it was. It may give up unless told to `go_on`.
    fn put(&self, name: &str, parts: [&[u8]; 2], go_on: &dyn Fn() -> bool) -> io::Result<()>;
}

/// The tables on a shelf.
#[derive(Debug)]
pub(crate) struct Store {
    shelf: Box<dyn Shelf>,
    /// The same, if it is a folder. Only that has locks, and can be managed.
    pub(super) folder: Option<Folder>,
}

impl Store {
    pub fn on(shelf: Box<dyn Shelf>) -> Self {
        Self { shelf, folder: None }
    }

    pub fn in_folder(path: impl Into<PathBuf>) -> Self {
        let folder = Folder(path.into());
        Self { shelf: Box::new(folder.clone()), folder: Some(folder) }
    }

    pub(super) fn path(&self, key: TableKey) -> PathBuf {
        self.folder.as_ref().map_or(Path::new(""), |folder| &folder.0).join(key.file_name())
    }

    pub(super) fn has_file(&self, key: TableKey) -> bool {
        self.shelf.has(&key.file_name())
    }

    /// Whether the files of these tables are there. A tier's automaton need not be: it is built
    /// again in a fraction of their time.
    pub(super) fn has(&self, tables: &TableSet) -> bool {
        tables.patterns.iter().all(|&pattern| self.has_file(TableKey::Pattern(pattern)))
    }

    /// As [`Folder::lock`].
    pub(super) fn lock(&self, size: Size) -> Result<Option<Lock>, Busy<'_>> {
        self.folder.as_ref().map_or(Ok(None), |folder| folder.lock(size))
    }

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
        let written = self.shelf.put(&key.file_name(), [&header, content], &go_on);
        stopped.get()?;
        // A rival that finished first has removed our partial file, and left the same table.
        let is_there = || Opened::new(self, key).and_then(|file| file.verify(run)).is_ok();
        Ok(written.or_else(|error| if is_there() { Ok(()) } else { Err(error) }))
    }
}
