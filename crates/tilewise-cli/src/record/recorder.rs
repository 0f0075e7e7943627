//! What every kind of record can do.

use std::path::Path;

use tilewise::{Arrangement, Failure, Observer, Options, Report, Task};

/// Watches the work on one board, then completes its file.
pub trait Recorder: Observer + Send {
    /// Refuses a board that makes no sense to record, before any work is spent on it.
    fn accept(&self, _board: &Arrangement) -> Result<(), Failure> {
        Ok(())
    }

    /// It may give a note for the user.
    fn finish(&self, task: &Task, report: &Report) -> Result<Option<String>, Failure>;
}

/// A recorder, unless its file cannot be written or does not apply to the options.
pub type Opened = Result<Box<dyn Recorder>, Failure>;

/// Makes the recorder for a file. It leaves an earlier file of that name as it is.
pub type Opener = fn(&Path, &Options) -> Opened;
