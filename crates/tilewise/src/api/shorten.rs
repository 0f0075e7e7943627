//! A better solution than someone else's.

use super::conclusion::Conclusion;
use super::options::check_auto;
use super::{Options, Outcome, Report, Solution, Solver};
use crate::io::notation::after;
use crate::model::problem::{Footprint, Problem};
use crate::portfolio::COPIES_HELD;
use crate::runtime::Run;
use crate::{Arrangement, Error, Failure, Observer, Slides};

impl Solver {
    /// Moves that end on the same board as `moves`, and cost no more: up to 16 cells the fewest.
    /// The report is always solved, whatever the limits. The goal of `options` plays no part.
    ///
    /// ```
    /// use tilewise::{Arrangement, Notation, Options, Solver};
    ///
    /// let start: Arrangement = "1 2 3/0 4 6/7 5 8".parse()?;
    /// let moves = Notation::Blank.parse(&start, "urdlurdlurddr")?;
    /// let report = Solver::new().shorten(&start, &moves, &Options::default(), &())?;
    /// assert_eq!(report.solution().unwrap().moves().to_string(), "rdr");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn shorten(
        &self,
        start: &Arrangement,
        moves: &Slides,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Report, Error> {
        check_auto(options, "shortening")?;
        // What slides is judged by the user's goal, since the moves may end anywhere.
        options.check_pieces(start, &options.goal)?;
        let run = self.run(options, observer);
        let goal = after(start, moves)?.into();
        let footprint = Footprint::new(start, &goal, options.metric());
        if let Err(limit) = run.admit(footprint.total() + COPIES_HELD * moves.bytes()) {
            let given = Outcome::Solved(Solution::of_own_end(
                start,
                moves,
                &options.costs(start.kind_of_pieces()),
            )?);
            return Ok(Conclusion::of(given, Some(limit)).report(start, options, None, &run));
        }
        let rules = options.rules_for(start, &goal)?;
        let problem = Problem::with_footprint(start, &rules, footprint)?;
        Ok(self.shorten_in(&problem, moves, options, &run)?)
    }

    /// The report of `auto` for a `problem` that `given` solves, or of those moves if they can be
    /// made cheaper than its answer.
    pub(super) fn shorten_in(
        &self,
        problem: &Problem,
        given: &Slides,
        options: &Options,
        run: &Run,
    ) -> Result<Report, Failure> {
        let found = self.portfolio(options, run).shorten(problem, given)?;
        Ok(Conclusion::of_search(found, problem, run)?.report(problem.start, options, None, run))
    }
}
