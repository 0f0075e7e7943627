//! A better solution than someone else's.

use super::options::check_auto;
use super::{Options, Outcome, Report, Solution, Solver, conclude, report};
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::io::notation::after;
use crate::model::loops::without_loops;
use crate::model::problem::{Footprint, Form, Problem};
use crate::portfolio::Portfolio;
use crate::portfolio::large::Route;
use crate::runtime::work::budget;
use crate::runtime::{Found, Run};
use crate::{Arrangement, Error, Failure, Observer, Slides};

/// Of a time limit on a large board, solving afresh gets this share, and the given moves the rest.
const FRESH_SHARE: f64 = 0.75;

/// Work on the stretches of the given moves pays if they are at most this many times as long as a
/// fresh solution.
const PROMISING: f64 = 1.5;

/// The stretches of longer moves get more than the default work, in proportion.
const USUAL_LENGTH: f64 = 30_000.0;

/// Of the given moves, so many are held at once.
const COPIES: u64 = 2;

impl Solver {
    /// Moves that end on the same board as `moves`, and cost no more: up to 16 cells the fewest.
    /// The report is always solved, whatever the limits. The goal of `options` plays no part.
    ///
    /// ```
    /// use tilewise::{Notation, Options, Solver};
    ///
    /// let start = "1 2 3/0 4 6/7 5 8".parse()?;
    /// let moves = Notation::Blank.parse_slides(&start, "urdlurdlurddr")?;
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
        Ok(shorten(self, start, moves, options, observer)?)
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
        let large = match &problem.form {
            Form::Ordinary(it) if it.puzzle.size.cells() > MOST_CELLS_ALWAYS_PROVEN => {
                Some(&it.puzzle)
            }
            _ => None,
        };
        // The given moves are copied a few times, and replayed three times.
        let (whole, run) = (run, &run.delivering(4 * given.len()));
        let run = &run.holding(COPIES * given.bytes());
        let mut given = without_loops(problem.start, given, || run.check().is_ok());
        run.cheapened(given.len(), problem.priced(problem.replay(&given)?));
        let share = &run.share(if large.is_some() { FRESH_SHARE } else { 1.0 });
        let fresh =
            Portfolio { options, seed: 0, tables: &self.tables, run: share }.solve(problem)?;
        let (cost, mut limit) = (fresh.moves.as_ref().map(|it| problem.replay(it)), fresh.limit);
        let cost = cost.transpose()?.unwrap_or(u64::MAX);
        let is_open = cost.min(given.len() as u64) > problem.round_up(fresh.lower_bound);
        if let Some(puzzle) =
            large.filter(|_| is_open && given.len() as f64 <= PROMISING * cost as f64)
        {
            let scale = (given.len() as f64 / USUAL_LENGTH).max(1.0);
            let work = budget::BEAMS.times(scale * run.effort.unwrap_or(1.0));
            let memory = run.holding(problem.footprint.held()).memory;
            let memory = memory.saturating_sub(self.tables.bytes_held());
            let mut route = Route::new(puzzle, given.moves().clone());
            limit = limit.or(route.shorten(work, memory, &run.quiet()).err());
            given = Slides::of_one_blank(puzzle.size, puzzle.blank, route.moves);
        }
        let moves = if problem.replay(&given)? < cost { Some(given) } else { fresh.moves };
        let found = Found { moves, lower_bound: fresh.lower_bound, limit, detail: None };
        Ok(report(conclude(found, problem, whole)?, options, None, whole))
    }
}

/// [`Solver::shorten`], for a front end that words the failure.
pub fn shorten(
    solver: &Solver,
    start: &Arrangement,
    moves: &Slides,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Report, Failure> {
    check_auto(options, "shortening")?;
    options.check_pieces(start, &options.goal)?;
    let run = solver.resources(options).run(options, observer);
    let goal = after(start, moves)?.into();
    let bytes = Footprint::new(start, &goal, options.metric()).total() + COPIES * moves.bytes();
    if let Err(limit) = run.admit(bytes) {
        let solution = Solution::of_own_end(start, moves, &options.costs())?;
        return Ok(report((Outcome::Solved(solution), Some(limit), None), options, None, &run));
    }
    let rules = options.rules(&goal, start.size())?;
    solver.shorten_in(&Problem::new(start, &rules)?, moves, options, &run)
}
