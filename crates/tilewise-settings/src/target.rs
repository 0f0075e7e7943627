//! A file that the user has named for a picture, a chart or a record.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use tilewise::internal::{Code, Failure};

/// It is checked before the work, and written during or after it.
pub struct Target(pub(crate) PathBuf);

impl Target {
    /// Fails if the folder is missing or the file may not be written, which should not cost a long
    /// search. An earlier file stays as it is for now.
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let target = Self(path.to_owned());
        // Opening a pipe would wait for its reader.
        let usable = match path.is_file() || path.is_dir() {
            true => fs::File::options().append(true).open(path).map(drop),
            false => fs::metadata(path.with_file_name(".")).map(drop),
        };
        usable.map_err(|cause| target.unwritable(&cause))?;
        Ok(target)
    }

    pub fn create(&self) -> io::Result<io::BufWriter<fs::File>> {
        fs::File::create(&self.0).map(io::BufWriter::new)
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        fs::write(&self.0, bytes).map_err(|cause| self.unwritable(&cause))
    }

    pub fn unwritable(&self, cause: &io::Error) -> Failure {
        Failure::new(Code::System, format!("cannot write {self}: {cause}"))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
