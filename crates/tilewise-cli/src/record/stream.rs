//! A file that is written while the search runs.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::Mutex;

use tilewise::Failure;
use tilewise_frontend::Target;

use crate::console::lock;

/// It is created at the first write, so a run that is refused leaves an earlier file as it was.
pub struct Stream {
    pub target: Target,
    header: &'static str,
    /// The open file, or the first error in writing to it.
    file: Mutex<Option<io::Result<BufWriter<File>>>>,
}

impl Stream {
    pub fn new(target: Target, header: &'static str) -> Self {
        Self { target, header, file: Mutex::new(None) }
    }

    /// An error is kept for [`Stream::finish`].
    pub fn write(&self, text: impl Display) {
        let mut file = lock(&self.file);
        let file = file.get_or_insert_with(|| self.create());
        if let Ok(open) = file
            && let Err(error) = write!(open, "{text}")
        {
            *file = Err(error);
        }
    }

    pub fn finish(&self) -> Result<(), Failure> {
        let file = lock(&self.file).take().unwrap_or_else(|| self.create());
        let flushed = file.and_then(|mut file| file.flush());
        flushed.map_err(|cause| self.target.unwritable(&cause))
    }

    fn create(&self) -> io::Result<BufWriter<File>> {
        let mut file = self.target.create()?;
        file.write_all(self.header.as_bytes()).map(|()| file)
    }
}
