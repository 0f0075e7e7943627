//! The file of a checkpoint: an append-only log of entries, which a kill at any moment leaves sound.
//!
//! Its header says up to which byte the file was synced to the disk. A bad entry before that point
//! is damage, and the file is refused. One after it is a write that was cut short, and is dropped.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::entry::{self, EntryKind, Fill, Heading, ReadField};
use super::index::{Index, visit_entries};
use crate::runtime::Stopwatch;
use crate::runtime::atomic_file;

/// The file starts with this text, followed by the version of its format.
pub(super) const MAGIC: &str = "tilewise checkpoint ";
const VERSION: u32 = 2;

/// A power cut loses the entries of this much work at most. A kill loses none.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// While it is open, the file is not rewritten to save fewer bytes than this.
const LEAST_SAVING: u64 = 1 << 16;

/// Why a file cannot be used.
#[derive(Debug, derive_more::From)]
pub(super) enum Unusable {
    System(io::Error),
    /// What is wrong, to follow the file's name: "is not a checkpoint".
    Refused(String),
}

pub(super) type Usable<T> = Result<T, Unusable>;

impl Unusable {
    pub fn damaged() -> Self {
        Self::Refused("is a damaged checkpoint".into())
    }
}

/// What a file held when it was opened.
pub(super) enum Contents {
    Nothing,
    /// The whole text of a checkpoint of format 1. The journal has none of it yet.
    Format1(String),
    Entries,
}

pub(super) struct Journal {
    /// Without symbolic links, so that a link which the user named stays one.
    path: PathBuf,
    /// It is locked for as long as it is open.
    file: File,
    index: Index,
    /// Whether the file may go on past its last whole entry.
    has_tail: bool,
    /// The length that the header gives, and when it was written.
    synced: (u64, Stopwatch),
}

/// The header has one length, whatever the number, so that it can be overwritten in place.
fn header(synced: u64) -> String {
    format!("{MAGIC}{VERSION}\nsynced {synced:020}\n")
}

fn header_bytes() -> u64 {
    header(0).len() as u64
}

/// Locks `file` against other runs. Where the file system has no locks, the work goes on without one.
fn lock(file: &File) -> Usable<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Unusable::Refused("is in use by another run".into())),
        _ => Ok(()),
    }
}

impl Journal {
    /// Opens the file, or creates an empty one. It changes nothing in it.
    pub fn open(path: &Path) -> Usable<(Self, Contents)> {
        let foreign = || Unusable::Refused("is not a checkpoint".into());
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if !file.metadata()?.is_file() {
            return Err(foreign());
        }
        lock(&file)?;
        let (index, synced) = (Index::default(), (0, Stopwatch::start()));
        let mut journal = Self { path: path.canonicalize()?, file, index, has_tail: true, synced };

        let mut bytes = Vec::new();
        (&journal.file).take(header_bytes()).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return Ok((journal, Contents::Nothing));
        }
        let start = String::from_utf8_lossy(&bytes).into_owned();
        let mut lines = start.strip_prefix(MAGIC).ok_or_else(foreign)?.lines();
        match lines.next().and_then(|version| version.parse().ok()) {
            Some(1) => {
                journal.file.read_to_end(&mut bytes)?;
                return Ok((journal, Contents::Format1(String::from_utf8_lossy(&bytes).into())));
            }
            Some(VERSION) => {}
            Some(VERSION..) => {
                return Err(Unusable::Refused("is a checkpoint of a later format".into()));
            }
            _ => return Err(Unusable::damaged()),
        }
        let synced = lines.next().and_then(|line| line.strip_prefix("synced ")?.parse().ok());
        let synced = synced.filter(|&it| start == header(it)).ok_or_else(Unusable::damaged)?;
        let index = Index::new(&journal.file, header_bytes())?;
        if index.end < synced {
            return Err(Unusable::damaged());
        }
        // A run that is refused must leave the file as it is, so only new entries count as unsynced.
        (journal.synced.0, journal.index) = (index.end, index);
        Ok((journal, Contents::Entries))
    }

    /// Gives `field` the fields of the entry with this heading, as [`entry::read`] does. False if
    /// there is none. Boards must be read in ascending order.
    pub fn read(&mut self, heading: Heading, field: ReadField) -> Usable<bool> {
        let Some(offset) = self.index.find(&self.file, heading)? else { return Ok(false) };
        entry::read(&mut self.reader_at(offset)?, field)?.ok_or_else(Unusable::damaged)?;
        Ok(true)
    }

    fn reader_at(&self, offset: u64) -> io::Result<impl BufRead> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        Ok(BufReader::new(&self.file))
    }

    /// Adds an entry. If that fails, those before it stay sound, and later ones can be added.
    pub fn append(&mut self, heading: Heading, fill: Fill) -> io::Result<()> {
        if std::mem::replace(&mut self.has_tail, true) {
            self.file.set_len(self.index.end)?;
        }
        self.file.seek(SeekFrom::Start(self.index.end))?;
        let mut out = BufWriter::new(&self.file);
        entry::write(&mut out, heading, fill)?;
        self.index.extend(heading, out.stream_position()?);
        drop(out);
        self.has_tail = false;
        if self.synced.1.elapsed() >= SYNC_INTERVAL { self.sync(LEAST_SAVING) } else { Ok(()) }
    }

    /// Makes the file ready for the process to end. The entries are written already, so if this
    /// fails, only a power cut could still lose them.
    pub fn flush(&mut self) {
        if self.index.end > self.synced.0 || !self.has_tail && self.index.replaced > 0 {
            let _ = self.sync(0);
        }
    }

    /// Makes the entries so far outlast a power cut. It rewrites a file that someone has removed, and
    /// one whose replaced proofs take half of it and over `least_saving` bytes.
    fn sync(&mut self, least_saving: u64) -> io::Result<()> {
        let Index { end, replaced, .. } = self.index;
        if replaced > least_saving.max(end / 2) || !self.path.exists() {
            return self.replace(Self::copy_current_entries);
        }
        self.file.sync_data()?;
        self.file.rewind()?;
        self.file.write_all(header(end).as_bytes())?;
        self.synced = (end, Stopwatch::start());
        Ok(())
    }

    fn copy_current_entries(&self, out: &mut dyn Write) -> io::Result<()> {
        // Entries that stand together are copied together.
        let mut kept = Vec::<std::ops::Range<u64>>::new();
        visit_entries(&self.file, header_bytes()..self.index.end, |(board, kind), bytes| {
            if kind != EntryKind::Proof || self.index.proofs.get(&board) == Some(&bytes) {
                let before = kept.pop_if(|before| before.end == bytes.start);
                kept.push(before.map_or(bytes.start, |before| before.start)..bytes.end);
            }
        })?;
        kept.into_iter().try_for_each(|bytes| {
            io::copy(&mut self.reader_at(bytes.start)?.take(bytes.end - bytes.start), out).map(drop)
        })
    }

    /// Replaces the file in one step, with one that holds the entries that `write` writes.
    pub fn replace(
        &mut self,
        write: impl FnOnce(&Self, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let (file, index) = atomic_file::replace(&self.path, |file| {
            let _ = lock(file);
            let mut out = BufWriter::new(&*file);
            out.seek(SeekFrom::Start(header_bytes()))?;
            write(self, &mut out)?;
            let end = out.stream_position()?;
            out.rewind()?;
            out.write_all(header(end).as_bytes())?;
            out.flush()?;
            // Without the sync, a power cut could keep the new name and lose the content.
            file.sync_all()?;
            Ok((file.try_clone()?, Index::new(file, header_bytes())?))
        })?;
        self.synced = (index.end, Stopwatch::start());
        (self.file, self.index, self.has_tail) = (file, index, false);
        Ok(())
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.flush();
        // A child process that was forked meanwhile would otherwise keep the lock.
        let _ = self.file.unlock();
    }
}
