//! What can be said of a puzzle apart from its solution.

use std::io::Read;

use super::{Options, Outcome, Solver, check, failure_of, solve};
use crate::engine::solvability::Reach;
use crate::io::notation::verdict;
use crate::model::problem::{Costs, Footprint, Form, Labels, Problem, Variant};
use crate::runtime::{Run, memory};
use crate::{Arrangement, Error, Failure, Goal, Notation, Observer, Unsolvable, Verdict};

/// What a verdict takes for each cell: the problem, a board for each reading, and the last as text.
const VERDICT_BYTES: u64 = 56;

impl Arrangement {
    /// [`Board::verify`](crate::Board::verify) for any puzzle, with the goal and the costs of
    /// `options`. With several blanks the moves are in [`Notation::Cells`].
    ///
    /// ```
    /// use tilewise::{Arrangement, Metric, Options};
    ///
    /// let mut options = Options::default();
    /// (options.goal, options.metric) = ("B B 0/R = R".parse()?, Some(Metric::Multi));
    /// let start: Arrangement = "0 B B/R = R".parse()?;
    /// let verdict = start.verify(&options, None, "2-1 3-2".as_bytes())?;
    /// assert_eq!(verdict.to_string(), "solved in 2 moves, cost 1");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn verify(
        &self,
        options: &Options,
        notation: Option<Notation>,
        moves: impl Read,
    ) -> Result<Verdict<Self>, Error> {
        Ok(verify(self, options, notation, moves)?)
    }
}

/// [`Arrangement::verify`], for a front end that words the failure.
pub fn verify(
    start: &Arrangement,
    options: &Options,
    notation: Option<Notation>,
    moves: impl Read,
) -> Result<Verdict<Arrangement>, Failure> {
    check(options)?;
    memory::ensure(VERDICT_BYTES * start.size().cells() as u64)?;
    options.check_pieces(start, &options.goal)?;
    verdict(&Problem::new(start, &options.rules(&options.goal, start.size())?)?, notation, moves)
}

/// The proof that no moves take `start` to `goal`, if one is known without a search and within the
/// limits of `options`. It fails unless the two go together, and with the costs of `options`.
pub fn why_unsolvable(
    start: &Arrangement,
    goal: &Goal,
    options: &Options,
) -> Result<Option<Unsolvable>, Failure> {
    let footprint = Footprint::new(start, goal, options.metric());
    let mut run = Run::new(&(), memory::within(options.memory_limit, footprint.total()), 1);
    run.time_limit = options.time_limit;
    if run.admit(footprint.total()).is_err() {
        return Ok(None);
    }
    let rules = options.rules(goal, start.size())?;
    let why = Problem::new(start, &rules)?.why_unsolvable_in(&run.holding(footprint.held()));
    Ok(why.ok().flatten())
}

/// Whether any moves take `start` to the goal. It searches only where theory does not decide, and
/// then fails at a limit.
pub fn is_solvable(
    solver: &Solver,
    start: &Arrangement,
    options: &Options,
    observer: &dyn Observer,
) -> Result<bool, Failure> {
    options.check_pieces(start, &options.goal)?;
    match Problem::new(start, &options.rules(&options.goal, start.size())?)?.form {
        Form::Ordinary(ordinary) => return Ok(ordinary.puzzle.is_solvable()),
        Form::Variant(variant) => {
            match variant.reach(&solver.resources(options).run(options, observer)) {
                Ok(Reach::Unknown) | Err(_) => {}
                Ok(reach) => return Ok(matches!(reach, Reach::Solvable(_))),
            }
        }
    }
    let report = solve(solver, start, options, observer)?;
    match (&report.outcome, failure_of(&report)) {
        (Outcome::Stopped { .. }, Some(cause)) => Err(cause.after("it is not known: ")),
        _ => Ok(report.solution().is_some()),
    }
}

/// Fails unless `start`, `goal` and the costs of `options` make an ordinary puzzle, as `what` needs: "a cluster".
pub fn check_ordinary(
    start: &Arrangement,
    goal: &Goal,
    options: &Options,
    what: &str,
) -> Result<(), Failure> {
    Problem::new(start, &options.rules(goal, start.size())?)?.as_ordinary(what).map(drop)
}

/// For a front end that shows a puzzle, three things for each cell: the name of the goal's piece,
/// the group of the start's piece, and the group that the cell asks for, or 0 if any will do.
pub fn groups(start: &Arrangement, goal: &Goal) -> Result<(Vec<String>, [Vec<u32>; 2]), Failure> {
    let Variant { labels, geometry, .. } = Variant::new(start, goal, &Costs::default())?;
    let names = Labels::codes(start, goal, &geometry)?.iter().map(|&it| start.name(it)).collect();
    Ok((names, [start.codes().iter().map(|&code| labels.group(code)).collect(), labels.wanted]))
}
