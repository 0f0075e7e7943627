//! One piece of an iteration of IDA*, for callers that spread a proof over several machines.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Options, Solution, Solver};
use crate::engine::ida::{Iteration, IterationPlan, Prover, is_possible_bound};
use crate::model::board::Puzzle;
use crate::model::problem::Problem;
use crate::pdb::MaskStore;
use crate::runtime::lock;
use crate::{Board, Code, Error, Moves, Observer, Slides};

/// A part of one iteration.
#[derive(Clone, Debug)]
pub struct IterationPiece {
    /// A proven lower bound, such as [`Report::lower_bound`](super::Report).
    pub bound: usize,
    /// The subtrees to search. Each is named by the moves that lead to it, so the empty sequence is the whole tree.
    pub subtrees: Vec<Moves>,
    /// About how long to search. Building tables does not count. The search may overrun it by a
    /// fraction of a second, or by the time that a forecast of the iteration takes.
    pub time: Duration,
    /// How many solvers share the iteration. Each needs a whole filter of its own, so the more
    /// they are, the less each stores.
    pub sharers: usize,
}

/// What a solver keeps from one piece of an iteration to the next, its filter above all. A plan is
/// taken out while it is in use, so there is one for each caller that works at the same time.
#[derive(Default)]
pub(super) struct Plans {
    idle: Mutex<Vec<(Puzzle, usize, IterationPlan)>>,
    /// Holding this keeps the move masks from one iteration to the next.
    masks: Mutex<Option<Arc<MaskStore>>>,
}

impl std::fmt::Debug for Plans {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Plans").finish_non_exhaustive()
    }
}

impl Plans {
    /// Takes out a plan for this iteration, and drops those of others to make room.
    fn take(&self, puzzle: &Puzzle, bound: usize) -> IterationPlan {
        let mut plans = lock(&self.idle);
        plans.retain(|kept| (&kept.0, kept.1) == (puzzle, bound));
        plans.pop().map_or_else(IterationPlan::default, |kept| kept.2)
    }
}

/// Frees the memory that [`search_subtrees`] keeps for further pieces.
pub fn forget_proofs(solver: &Solver) {
    lock(&solver.plans.idle).clear();
    *lock(&solver.plans.masks) = None;
}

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

/// Looks in a `piece` for a solution of exactly its bound.
///
/// Once every subtree that was left open has been searched without a solution, on any machines with
/// any tables, the bound plus 2 is a lower bound too. While the solver fills its filter, it leaves
/// them all open. Of `options`, the goal and the limits apply.
///
/// ```
/// use std::time::Duration;
/// use tilewise::internal::{IterationPiece, search_subtrees};
/// use tilewise::{Moves, Options, Solver};
///
/// let board = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12".parse()?;
/// let time = Duration::from_secs(1);
/// let piece = IterationPiece { bound: 2, subtrees: vec![Moves::new()], time, sharers: 1 };
/// let found = search_subtrees(&Solver::new(), &board, &Options::default(), &piece, &())?;
/// assert_eq!(found.solution.unwrap().to_string(), "rd");
/// # Ok::<(), tilewise::Error>(())
/// ```
pub fn search_subtrees(
    solver: &Solver,
    board: &Board,
    options: &Options,
    piece: &IterationPiece,
    observer: &dyn Observer,
) -> Result<Subtrees, Error> {
    options.check()?;
    let &IterationPiece { bound, ref subtrees, time, sharers } = piece;
    let (rules, start) = (options.rules(&options.goal, board.size())?, board.clone().into());
    let problem = Problem::new(&start, &rules)?;
    let puzzle = &problem.as_ordinary("a proof on a cluster")?.puzzle;
    if problem.why_unsolvable().is_some() || !is_possible_bound(puzzle, bound) {
        let cause = format!("no shortest solution of this board has {bound} moves");
        return Err(Error::new(Code::BadOption, cause));
    }
    let run = solver.run(options, observer);
    *lock(&solver.plans.masks) = Some(solver.tables.mask_store());
    let mut prover = Prover::new(puzzle, None, &solver.tables, &run);
    (prover.plan, prover.sharers) = (solver.plans.take(puzzle, bound), Some(sharers.max(1)));
    let mut iteration = Iteration::new(bound);
    iteration.open = subtrees.iter().map(|moves| moves.iter().collect()).collect();
    while !iteration.open.is_empty() && iteration.solution.is_none() {
        if prover.work(&mut iteration).is_err() || run.search_time() >= time {
            break;
        }
    }
    if iteration.solution.is_none() {
        lock(&solver.plans.idle).push((puzzle.clone(), bound, prover.plan));
    }
    let slides = |path| Slides::of_one_blank(puzzle.size, puzzle.blank, Moves::from_iter(path));
    let replayed = |path| Solution::replayed(&problem, slides(path), 0);
    let solution = iteration.solution.map(replayed).transpose()?;
    let open = iteration.open.into_iter().filter(|_| solution.is_none());
    Ok(Subtrees {
        open: open.map(Moves::from_iter).collect(),
        solution: solution.map(|solution| solution.moves().clone()),
        generated: run.counts.generated.load(Relaxed),
        expanded: run.counts.expanded.load(Relaxed),
    })
}
