//! What can be said of a puzzle apart from its solution.

use std::io::Read;

use super::Solver;
use crate::engine::solvability::Reach;
use crate::io::notation::verdict;
use crate::model::board::content::Content;
use crate::model::board::{ANY, WALL};
use crate::model::problem::blocks::{Blocks, cells_of};
use crate::model::problem::{Costs, Form, Labels, Problem, Variant};
use crate::runtime::memory;
use crate::{Arrangement, Board, Error, Failure, Goal, Notation, Observer, Options, Verdict};

/// The bytes for each cell that a verdict takes: the problem with its copy of the start, a board for
/// each reading, and the last as text.
const VERDICT_BYTES: u64 = 60;

impl Arrangement {
    /// [`Board::verify`] for any puzzle, with the goal and the costs of
    /// `options`. With several blanks the moves are in [`Notation::Cells`], and those of
    /// blocks and cars in [`Notation::Pieces`].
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
        options.check()?;
        memory::ensure(VERDICT_BYTES * self.size().cells() as u64)?;
        Ok(verdict(&self.to_task().problem(options, &mut None)?, notation, moves)?)
    }
}

impl Solver {
    /// Whether any moves take `board` to the goal. It searches only where theory does not decide, as
    /// with some puzzles of several blanks, and then fails at a limit.
    pub fn is_solvable<C: Content>(
        &self,
        board: &Board<C>,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<bool, Error> {
        let task = board.to_task();
        match task.problem(options, &mut None)?.form {
            Form::Ordinary(ordinary) => return Ok(ordinary.puzzle.is_solvable()),
            Form::Variant(variant) => match variant.reach(&self.run(options, observer)) {
                Ok(Reach::Unknown) | Err(_) => {}
                Ok(reach) => return Ok(matches!(reach, Reach::Solvable(_))),
            },
            Form::Blocks(_) => {}
        }
        let report = self.solve_observed(&task, options, observer)?;
        let stop = report.stop.as_ref().map(|it| it.failure.clone().after("it is not known: "));
        stop.map_or(Ok(report.solution().is_some()), |cause| Err(cause.into()))
    }
}

/// Fails unless `start`, `goal` and the costs of `options` make an ordinary puzzle. `what` names the
/// job that needs one, for the message: "a cluster".
pub fn check_ordinary(
    start: &Arrangement,
    goal: &Goal,
    options: &Options,
    what: &str,
) -> Result<(), Failure> {
    Problem::new(start, &options.rules_for(start, goal)?)?.as_ordinary(what).map(drop)
}

/// What a front end needs to colour a puzzle, where tiles that share their goal cells form a group.
/// For each cell it gives the name of the goal's piece, the group of the start's piece, and the group
/// that the cell asks for, or 0 if any will do. A block or car that the goal names is a group.
pub fn groups(start: &Arrangement, goal: &Goal) -> Result<(Vec<String>, [Vec<u32>; 2]), Failure> {
    if start.is_rigid() {
        let blocks = Blocks::new(start, goal, &Costs::default())?;
        let mut homes = vec![0; start.size().cells()];
        for block in &blocks.start {
            let kind = &blocks.kinds[block.kind];
            let cells = cells_of(kind.home.map_or(0, |home| kind.shape << home));
            cells.for_each(|cell| homes[cell] = start.codes()[block.anchor]);
        }
        let name = |(&home, &own)| {
            start.tile_name(if own == WALL {
                WALL
            } else if home == 0 {
                ANY
            } else {
                home
            })
        };
        let groups = start.codes().iter().map(|code| if homes.contains(code) { *code } else { 0 });
        return Ok((
            homes.iter().zip(start.codes()).map(name).collect(),
            [groups.collect(), homes],
        ));
    }
    let Variant { labels, geometry, .. } = Variant::new(start, goal, &Costs::default())?;
    let names =
        Labels::codes(start, goal, &geometry)?.iter().map(|&it| start.tile_name(it)).collect();
    Ok((names, [start.codes().iter().map(|&code| labels.group(code)).collect(), labels.wanted]))
}
