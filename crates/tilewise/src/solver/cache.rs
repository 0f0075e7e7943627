//! The solver's methods for managing its cache of tables.

use super::{Options, Solver};
use crate::run::memory::bytes_text;
use crate::{Error, Limit, Observer, Size, StoredTable, TablePlan};

impl Solver {
    /// What [`Solver::build_tables`] would take, for the goal, memory limit and threads in
    /// `options`. `None` if no table is worth storing: the board is too small or too large for
    /// them, or the memory too little.
    pub fn plan_tables(&self, size: Size, options: &Options) -> Result<Option<TablePlan>, Error> {
        options.check()?;
        let run = self.resources(options).run(options, &());
        Ok(self.tables.plan(size, options.goal.board(size)?.blank(), &run))
    }

    /// Builds the strongest tables that fit, and stores them in the cache. Solving does this by
    /// itself once the work repays it. False if `observer` or the time limit ended the build.
    pub fn build_tables(
        &self,
        size: Size,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<bool, Error> {
        if self.plan_tables(size, options)?.is_none() {
            return Ok(true);
        }
        let run = self.resources(options).run(options, observer);
        match self.tables.build(size, options.goal.board(size)?.blank(), &run)? {
            Err(Limit::Memory) => Err(Error::System(format!(
                "the system gave less memory than the {} expected",
                bytes_text(run.memory)
            ))),
            built => Ok(built.is_ok()),
        }
    }

    /// The table files in the cache.
    pub fn stored_tables(&self) -> Result<Vec<StoredTable>, Error> {
        self.tables.stored(None)
    }

    /// Reads and checks each table file in the cache, until `observer` cancels.
    pub fn verify_tables(&self, observer: &dyn Observer) -> Result<Vec<StoredTable>, Error> {
        let options = Options::default();
        self.tables.stored(Some(&self.resources(&options).run(&options, observer)))
    }

    /// Removes the table files from the cache, and returns the bytes freed. Other files stay.
    pub fn clear_tables(&self) -> Result<u64, Error> {
        self.tables.clear()
    }
}
