//! Standard output, written at once when lines are rare and in blocks when they are not.
//!
//! A system call for each line would take longer than solving a 3×3 board. So lines go to a
//! buffer, and the console's background thread flushes it within a millisecond or so.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

use crate::fatal::Fatal;

/// Where it is named in place of `dyn Write`, each small write is a few instructions.
pub type Buffer = BufWriter<Stdout>;

pub struct Output {
    buffer: Buffer,
    /// The first error, after which nothing more is written.
    error: Option<io::Error>,
    /// Lines for standard error that wait for the next flush.
    remarks: Vec<u8>,
    /// Whether both streams go to the same place, if that is known.
    is_merged: Option<bool>,
}

const BUFFER_BYTES: usize = 1 << 16;

#[cfg(unix)]
fn is_merged() -> Option<bool> {
    let [out, err] = [rustix::fs::fstat(io::stdout()).ok()?, rustix::fs::fstat(io::stderr()).ok()?];
    Some((out.st_dev, out.st_ino) == (err.st_dev, err.st_ino))
}

#[cfg(not(unix))]
fn is_merged() -> Option<bool> {
    None
}

impl Output {
    pub fn new() -> Self {
        let buffer = BufWriter::with_capacity(BUFFER_BYTES, io::stdout());
        Self { buffer, error: None, remarks: Vec::new(), is_merged: is_merged() }
    }

    pub fn write(&mut self, write: impl FnOnce(&mut Buffer) -> io::Result<()>) {
        if self.is_open() {
            self.error = write(&mut self.buffer).err();
        }
    }

    /// Buffers a `line` for standard error. Where both streams go to one place, it keeps its place
    /// among the answers.
    pub fn remark(&mut self, line: &str) {
        if self.is_merged == Some(true) {
            return self.write(|out| out.write_all(line.as_bytes()));
        }
        self.remarks.extend_from_slice(line.as_bytes());
        if self.is_merged.is_none() || self.remarks.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        self.write(|out| out.flush());
        // There is nowhere left to report a failure of standard error.
        let _ = io::stderr().write_all(&self.remarks);
        self.remarks.clear();
    }

    pub fn is_open(&self) -> bool {
        self.error.is_none()
    }

    pub fn is_flushed(&self) -> bool {
        (self.buffer.buffer().is_empty() || !self.is_open()) && self.remarks.is_empty()
    }

    /// The write that failed. A closed pipe only means that the reader has had enough.
    pub fn fatal(&self) -> Option<Fatal> {
        let error = self.error.as_ref().filter(|error| error.kind() != ErrorKind::BrokenPipe)?;
        Some(Fatal::system("cannot write the output", error))
    }
}
