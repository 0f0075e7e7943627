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
}

impl Output {
    pub fn new() -> Self {
        Self { buffer: BufWriter::with_capacity(1 << 16, io::stdout()), error: None }
    }

    pub fn write(&mut self, write: impl FnOnce(&mut Buffer) -> io::Result<()>) {
        if self.is_open() {
            self.error = write(&mut self.buffer).err();
        }
    }

    pub fn flush(&mut self) {
        self.write(|out| out.flush());
    }

    pub fn is_open(&self) -> bool {
        self.error.is_none()
    }

    pub fn is_flushed(&self) -> bool {
        self.buffer.buffer().is_empty() || !self.is_open()
    }

    /// The write that failed. A closed pipe only means that the reader has had enough.
    pub fn fatal(&self) -> Option<Fatal> {
        let error = self.error.as_ref().filter(|error| error.kind() != ErrorKind::BrokenPipe)?;
        Some(Fatal::system("cannot write the output", error))
    }
}
