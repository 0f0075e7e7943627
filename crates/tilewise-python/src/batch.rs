//! Solving a list of boards, one after another or on all cores.

use std::ops::ControlFlow;

use tilewise::internal::{Failure, Task, solve, solve_tasks};
use tilewise::{Goal, Observer, Options, Report};

use crate::watch::Watch;

/// `options`, with a board's own goal if it has one.
pub fn with_goal(options: &Options, own: Option<Goal>) -> Options {
    let mut options = options.clone();
    options.goal = own.unwrap_or(options.goal);
    options
}

/// The reports up to the first error, and that error.
type Reports = (Vec<Report>, Result<(), Failure>);

pub fn one_by_one(boards: &[Task], watch: &Watch, options: impl Fn() -> Options) -> Reports {
    let mut reports = Vec::new();
    let ending = boards.iter().take_while(|_| !watch.cancelled()).try_for_each(|task| {
        let options = with_goal(&options(), task.goal.as_deref().cloned());
        solve(&watch.solver, &task.board, &options, watch).map(|report| reports.push(report))
    });
    (reports, ending)
}

pub fn side_by_side(boards: &[Task], options: &Options, watch: &Watch) -> Reports {
    let (mut reports, mut ending) = (Vec::new(), Ok(()));
    let boards = boards.iter().map(|task| ((), Ok(task.clone())));
    let started = solve_tasks(&watch.solver, boards, options, watch, |(), answer| {
        ending = answer.map(|report| reports.push(report));
        if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (reports, started.and(ending))
}
