//! The solver's stored tables (its pattern databases), as a user manages them.

use super::{Options, Solver};
use crate::pdb::{StoredTable, TablePlan};
use crate::{Error, Limit, Metric, Observer, Pieces, Size};

impl Solver {
    /// Builds the strongest tables that fit, for the goal and the limits in `options`. Solving
    /// does this by itself once the work repays it, so call it only to have the wait at a time of
    /// your choice. It returns the limit that ended the build early, if one did.
    ///
    /// A solver with a cache stores them, and fails if it cannot. Any other keeps them in memory.
    pub fn build_tables(
        &self,
        size: Size,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Option<Limit>, Error> {
        let target = self.plan_tables(size, options)?.and(target(size, options)?);
        let Some((metric, blank)) = target else { return Ok(None) };
        let run = self.run(options, observer);
        Ok(self.tables.build(metric, size, blank, &run)?.err())
    }

    /// What [`Solver::build_tables`] would take. `None` if no table is worth storing: the board is too
    /// small or too large for them, the memory too little, or the goal, the pieces or the metric have none.
    pub fn plan_tables(&self, size: Size, options: &Options) -> Result<Option<TablePlan>, Error> {
        options.check()?;
        let run = self.run(options, &());
        let plan = |(metric, blank)| self.tables.plan(metric, size, blank, &run);
        Ok(target(size, options)?.and_then(plan))
    }

    /// The table files in the cache.
    pub fn stored_tables(&self) -> Result<Vec<StoredTable>, Error> {
        self.tables.stored(None)
    }

    /// Reads and checks each table file in the cache, until `observer` cancels.
    pub fn verify_tables(&self, observer: &dyn Observer) -> Result<Vec<StoredTable>, Error> {
        self.tables.stored(Some(&self.run(&Options::default(), observer)))
    }

    /// Removes the table files from the cache, and returns the bytes freed. Other files stay.
    pub fn clear_tables(&self) -> Result<u64, Error> {
        self.tables.clear()
    }
}

/// The metric and the blank's home, if the goal is one board.
fn target(size: Size, options: &Options) -> Result<Option<(Metric, usize)>, Error> {
    let metric = options.rules(&options.goal, size)?.costs.metric;
    let are_tiles = options.pieces.unwrap_or_default() == Pieces::Tiles && metric != Metric::Piece;
    let goal =
        (are_tiles && options.goal.is_one_board()).then(|| options.goal.board(size)).transpose()?;
    Ok(goal.map(|goal| (metric, goal.blank())))
}
