//! A heuristic's value for one board or for many.

use super::task::LastRules;
use crate::heuristic::FirstEstimate;
use crate::model::board::not_one_board;
use crate::model::failure::refuse;
use crate::runtime::Run;
use crate::{Board, Code, Error, Failure, Heuristic, Limit, Observer, Options, Solver, Task};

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
        let run = self.run(options, &());
        Ok(self.estimate_in(&board.to_task(), heuristic, options, &mut None, &run)?)
    }

    fn estimate_in(
        &self,
        task: &Task,
        heuristic: &Heuristic,
        options: &Options,
        rules: &mut LastRules,
        run: &Run,
    ) -> Result<usize, Failure> {
        let problem = task.problem(options, rules)?;
        if let Some(why) = problem.why_unsolvable() {
            return Err(Failure::from(&why).after("an unsolvable board has no estimate: "));
        }
        let problem = problem.as_ordinary("an estimate")?;
        let estimate = heuristic.apply(problem, &self.tables, run, FirstEstimate)?;
        let cause = || format!("the tables of {heuristic} need more time or memory");
        estimate.map_err(|_| Failure::new(Code::BadOption, cause()))
    }
}

/// The failure of work that has no answer unless it runs to its end.
pub(super) fn unfinished(limit: Limit) -> Failure {
    Failure::new(limit.code(), limit.to_string())
}

/// The estimate of each task, or the first failure with its index. The limits are for all together.
///
/// A caller's own heuristic is asked once about each, even about the goal, and keeps its fractions.
/// As in a search, a negative value counts as 0.
pub fn estimate_tasks(
    solver: &Solver,
    tasks: impl Iterator<Item = Task>,
    heuristic: &Heuristic,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Vec<f64>, (usize, Failure)> {
    let (run, mut rules) = (solver.run(options, observer), None);
    let (mut tasks, mut values, mut waiting) = (tasks.peekable(), Vec::new(), Vec::new());
    while let Some(task) = tasks.next() {
        let index = values.len() + waiting.len();
        let placed = |failure| (index, failure);
        run.check().map_err(unfinished).map_err(placed)?;
        let mut estimate = |named| solver.estimate_in(&task, named, options, &mut rules, &run);
        let Heuristic::Custom(custom) = heuristic else {
            values.push(estimate(heuristic).map_err(placed)? as f64);
            continue;
        };
        refuse(custom.batch() == 0, "batch", " must be at least 1").map_err(placed)?;
        // The cheapest estimate refuses the boards that a search would refuse.
        estimate(&Heuristic::Misplaced).map_err(placed)?;
        let board = task.start().as_board().ok_or_else(|| placed(not_one_board().into()))?;
        waiting.push(board.clone());
        let is_last = tasks.peek().is_none_or(|next| next.start().size() != board.size());
        if is_last || waiting.len() == custom.batch() {
            for (value, board) in custom.values(&waiting).into_iter().zip(waiting.drain(..)) {
                if value.is_nan() {
                    let cause = format!("the heuristic's estimate of {board} is not a number");
                    return Err((values.len(), Failure::new(Code::BadOption, cause)));
                }
                values.push(value.max(0.0));
            }
        }
    }
    Ok(values)
}
