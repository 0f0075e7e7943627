//! Where the entries of a checkpoint file stand, in little memory however many there are.
//!
//! Boards are looked up in ascending order, and their entries were written nearly in that order. So
//! the index notes only stretches of many entries, and lists a stretch when its turn comes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::ops::Range;

use super::entry::{self, EntryKind, Heading};

/// A stretch ends with the first entry that makes it this long.
const STRETCH_BYTES: u64 = 1 << 16;

#[derive(Default)]
pub(super) struct Index {
    /// The offset after the last whole entry.
    pub end: u64,
    /// The bytes of the proofs that a later entry has replaced.
    pub replaced: u64,
    /// The bytes of each unfinished board's latest proof.
    pub proofs: BTreeMap<usize, Range<u64>>,
    /// The stretches that are not listed yet: the least index of a board in each, and its bytes. They
    /// are sorted by descending index.
    stretches: Vec<(usize, Range<u64>)>,
    /// The offsets of the entries in the listed stretches. Those of earlier boards are dropped.
    listed: BTreeMap<Heading, u64>,
}

/// Gives `visit` each entry of `file` that starts within `bytes`, up to the first that is not sound.
pub(super) fn visit_entries(
    mut file: &File,
    bytes: Range<u64>,
    mut visit: impl FnMut(Heading, Range<u64>),
) -> io::Result<()> {
    let mut at = file.seek(SeekFrom::Start(bytes.start))?;
    let mut input = BufReader::new(file);
    while at < bytes.end
        && let Some((heading, length)) = entry::read(&mut input, &mut |_, _| Some(()))?
    {
        visit(heading, at..at + length);
        at += length;
    }
    Ok(())
}

impl Index {
    /// Reads all the entries of `file`, of which the first is at `start`.
    pub fn new(file: &File, start: u64) -> io::Result<Self> {
        let mut index = Self { end: start, ..Self::default() };
        visit_entries(file, start..u64::MAX, |heading @ (board, _), bytes| {
            match index.stretches.last_mut() {
                Some((least, stretch)) if stretch.end - stretch.start < STRETCH_BYTES => {
                    (*least, stretch.end) = (board.min(*least), bytes.end);
                }
                _ => index.stretches.push((board, bytes.clone())),
            }
            index.extend(heading, bytes.end);
        })?;
        index.stretches.sort_by_key(|&(least, _)| Reverse(least));
        Ok(index)
    }

    /// Takes note of a further entry, which reaches to `end`.
    pub fn extend(&mut self, (board, kind): Heading, end: u64) {
        let replaced = match kind {
            EntryKind::Proof => self.proofs.insert(board, self.end..end),
            EntryKind::Answer => self.proofs.remove(&board),
            EntryKind::Options | EntryKind::Board => None,
        };
        self.replaced += replaced.map_or(0, |bytes| bytes.end - bytes.start);
        self.end = end;
    }

    /// The offset of the entry with this heading. No earlier board can be looked up afterwards, nor
    /// any entry but a proof that was added since the index was made.
    pub fn find(&mut self, file: &File, heading: Heading) -> io::Result<Option<u64>> {
        let (board, kind) = heading;
        if kind == EntryKind::Proof {
            return Ok(self.proofs.get(&board).map(|bytes| bytes.start));
        }
        while let Some((_, stretch)) = self.stretches.pop_if(|(least, _)| *least <= board) {
            visit_entries(file, stretch, |heading, bytes| {
                if heading.0 >= board {
                    self.listed.insert(heading, bytes.start);
                }
            })?;
        }
        while self.listed.first_key_value().is_some_and(|(first, _)| first.0 < board) {
            self.listed.pop_first();
        }
        Ok(self.listed.get(&heading).copied())
    }
}
