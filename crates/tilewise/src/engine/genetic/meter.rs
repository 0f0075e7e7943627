//! Checks the limits of the run at even intervals, however the parameters divide the work up.
//!
//! The genetic algorithms use it, so that they stop in time with any population or genome length.

use crate::Limit;
use crate::runtime::Run;

/// Counts work, and checks the limits each time that a fixed amount has been done.
pub(super) struct WorkMeter<'a> {
    pub run: &'a Run<'a>,
    work: usize,
}

impl<'a> WorkMeter<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, work: 0 }
    }

    /// Counts `work` of about this many genes or cells.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Limit> {
        self.work += work;
        if self.work < 1 << 17 {
            return Ok(());
        }
        self.work = 0;
        self.run.check()
    }
}
