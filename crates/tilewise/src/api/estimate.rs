//! A heuristic's value for one board.

use crate::heuristic::FirstEstimate;
use crate::{Board, Code, Error, Failure, Heuristic, Options, Solver};

impl Solver {
    /// What `heuristic` estimates for `board`: the h that a search from it starts with.
    ///
    /// `options` give the goal, and the limits for any table that has to be built. It fails for an
    /// unsolvable board, and for a table that is out of reach.
    ///
    /// ```
    /// use tilewise::{Heuristic, Options, Solver};
    ///
    /// let (board, options) = ("3 1 2/4 5 6/7 8 0".parse()?, Options::default());
    /// assert_eq!(Solver::new().estimate(&board, &Heuristic::Manhattan, &options)?, 4);
    /// assert_eq!(Solver::new().estimate(&board, &Heuristic::LinearConflict, &options)?, 6);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn estimate(
        &self,
        board: &Board,
        heuristic: &Heuristic,
        options: &Options,
    ) -> Result<usize, Error> {
        options.check()?;
        let (task, mut rules) = (board.to_task(), None);
        let problem = task.problem(options, &mut rules)?;
        if let Some(why) = problem.why_unsolvable() {
            return Err(Failure::from(&why).after("an unsolvable board has no estimate: ").into());
        }
        let run = self.run(options, &());
        let problem = problem.as_ordinary("an estimate")?;
        let estimate = heuristic.apply(problem, &self.tables, &run, FirstEstimate)?;
        let cause = || format!("the tables of {heuristic} need more time or memory");
        estimate.map_err(|_| Error::new(Code::BadOption, cause()))
    }
}
