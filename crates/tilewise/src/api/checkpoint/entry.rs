//! The unit of a checkpoint file: a few lines of text that end with their checksum.
//!
//! The first line gives the entry's kind and the index of its board. Each further line is a field:
//! a name, a space and a value. The last is the XXH3-64 hash of all the lines before it.

use std::fmt::Display;
use std::hash::Hasher;
use std::io::{self, BufRead, Write};

use twox_hash::XxHash3_64;

use crate::model::choice::choice;

choice! {
    /// What an entry holds.
    #[derive(PartialOrd, Ord)]
    EntryKind, "entry":
    /// The options that the answers depend on. It comes once, and its index is 0.
    Options = "options",
    /// Which board has this index.
    Board = "board",
    /// How far the proof of that board has come. A later one replaces it.
    Proof = "proof",
    /// The finished answer.
    Answer = "answer",
}

/// An entry's first line: the index of its board, and its kind.
pub(super) type Heading = (usize, EntryKind);

pub(super) const CHECKSUM: &str = "checksum ";

pub(super) fn checksum_line(hash: u64) -> String {
    format!("{CHECKSUM}{hash:016x}\n")
}

/// Writes the fields of one entry.
pub(super) struct Fields<'a> {
    out: &'a mut dyn Write,
    hasher: XxHash3_64,
}

impl Fields<'_> {
    /// Writes one line. `value` has no line break.
    pub fn put(&mut self, name: &str, value: impl Display) -> io::Result<()> {
        let line = format!("{name} {value}\n");
        self.hasher.write(line.as_bytes());
        self.out.write_all(line.as_bytes())
    }

    /// Writes a line if there is a value.
    pub fn put_some(&mut self, name: &str, value: Option<impl Display>) -> io::Result<()> {
        value.map_or(Ok(()), |value| self.put(name, value))
    }
}

/// Writes the fields of an entry.
pub(super) type Fill<'a> = &'a dyn Fn(&mut Fields) -> io::Result<()>;

/// Takes the name and the value of a field, and returns `None` if they make no sense.
pub(super) type ReadField<'a> = &'a mut dyn FnMut(&str, &str) -> Option<()>;

/// Writes a whole entry.
pub(super) fn write(out: &mut dyn Write, (index, kind): Heading, fill: Fill) -> io::Result<()> {
    let mut fields = Fields { out, hasher: XxHash3_64::new() };
    fields.put(EntryKind::NAMES[kind as usize], index)?;
    fill(&mut fields)?;
    fields.out.write_all(checksum_line(fields.hasher.finish()).as_bytes())
}

/// Reads one entry, and gives its heading and its length in bytes. Each of its fields goes to `field`.
///
/// The result is `None` unless the input goes on with a whole and sound entry.
pub(super) fn read(
    input: &mut impl BufRead,
    field: ReadField,
) -> io::Result<Option<(Heading, u64)>> {
    let (mut hasher, mut bytes) = (XxHash3_64::new(), Vec::new());
    let (mut heading, mut length) = (None, 0);
    loop {
        bytes.clear();
        length += input.read_until(b'\n', &mut bytes)? as u64;
        if bytes.starts_with(CHECKSUM.as_bytes()) {
            let is_sound = bytes == checksum_line(hasher.finish()).as_bytes();
            return Ok(heading.filter(|_| is_sound).zip(Some(length)));
        }
        hasher.write(&bytes);
        let line = str::from_utf8(&bytes).ok().and_then(|line| line.strip_suffix('\n'));
        let understood = line.and_then(|line| line.split_once(' ')).and_then(|(name, value)| {
            if heading.is_some() {
                return field(name, value);
            }
            heading = Some((value.parse().ok()?, name.parse().ok()?));
            Some(())
        });
        if understood.is_none() {
            return Ok(None);
        }
    }
}
