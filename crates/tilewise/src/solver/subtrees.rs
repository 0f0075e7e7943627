//! One piece of a proof, for callers that spread a proof over several machines.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::{Options, Solution, Solver};
use crate::problem::{Problem, Rules};
use crate::proof::{Iteration, Prover, is_possible_bound};
use crate::{Board, Error, Moves, Observer};

/// What [`search_subtrees`] found, and what it left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subtrees {
    /// A replayed solution with exactly as many moves as the bound.
    pub solution: Option<Moves>,
    /// Subtrees that cover what was not searched. Empty if there is a solution.
    pub open: Vec<Moves>,
    /// Children whose heuristic was evaluated.
    pub generated: u64,
    /// Boards whose children were generated.
    pub expanded: u64,
}

/// Looks in `subtrees` for a solution of exactly `bound` moves, for about `time`.
///
/// A subtree is named by the moves that lead to it, so the empty sequence is the whole tree.
/// `bound` must be a proven lower bound, such as [`Report::lower_bound`](super::Report). Once
/// every subtree that was left open has been searched without a solution, on any machines with
/// any tables, `bound + 2` is one too. Of `options`, the goal and the limits apply. `time` does
/// not count building tables, and is passed by up to a fraction of a second.
///
/// ```
/// use std::time::Duration;
/// use tilewise::internal::search_subtrees;
/// use tilewise::{Moves, Options, Solver};
///
/// let board = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12".parse()?;
/// let (options, time) = (Options::default(), Duration::from_secs(1));
/// let found = search_subtrees(&Solver::new(), &board, &options, 2, &[Moves::new()], time, &())?;
/// assert_eq!(found.solution.unwrap().to_string(), "rd");
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn search_subtrees(
    solver: &Solver,
    board: &Board,
    options: &Options,
    bound: usize,
    subtrees: &[Moves],
    time: Duration,
    observer: &dyn Observer,
) -> Result<Subtrees, Error> {
    options.check()?;
    let rules = Rules::new(&options.goal, board.size())?;
    let problem = Problem::new(board, &rules);
    let puzzle = problem.as_permutation()?;
    if problem.why_unsolvable().is_some() || !is_possible_bound(puzzle, bound) {
        return Err(Error::Options(format!(
            "no shortest solution of this board has {bound} moves"
        )));
    }
    let run = solver.resources(options).run(options, observer);
    let mut prover = Prover::new(puzzle, None, &solver.tables, &run);
    let mut iteration = Iteration::new(bound);
    iteration.open = subtrees.iter().map(|moves| moves.iter().collect()).collect();
    while !iteration.open.is_empty() && iteration.solution.is_none() {
        if prover.work(&mut iteration).is_err() || run.search_time() >= time {
            break;
        }
    }
    let solution = iteration
        .solution
        .map(|path| Solution::replayed(&problem, path.into_iter().collect(), 0))
        .transpose()?;
    let open = iteration.open.into_iter().filter(|_| solution.is_none());
    Ok(Subtrees {
        open: open.map(Moves::from_iter).collect(),
        solution: solution.map(|solution| solution.moves().clone()),
        generated: run.counts.generated.load(Relaxed),
        expanded: run.counts.expanded.load(Relaxed),
    })
}
