//! The distances and best moves of very many boards, and nothing else about them.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::analyse::proving;
use super::batch::answer_tasks;
use super::{Analysis, Options, Questions, Solver, Task, failure_of};
use crate::analysis::Depth;
use crate::board::Puzzle;
use crate::problem::Problem;
use crate::run::{Run, on_threads};
use crate::tables::MAX_EXACT_CELLS;
use crate::{Failure, Move, Observer, Outcome};

/// What is proven of one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// `None` for an unsolvable board.
    pub distance: Option<u64>,
    /// For each [`Move`], whether a shortest solution starts so, if that was asked.
    pub best_moves: [bool; 4],
}

/// A thread looks up so many boards at a time.
const BLOCK: usize = 1 << 12;

/// Gives the empty `labels` that of each of so many tasks, up to the first that fails or meets a
/// limit. `task` makes one from its index.
pub fn label_tasks(
    solver: &Solver,
    (count, task): (usize, &(dyn Fn(usize) -> Result<Task, Failure> + Sync)),
    wants_moves: bool,
    options: &Options,
    observer: &dyn Observer,
    labels: &mut Vec<Label>,
) -> Result<(), Failure> {
    let options = &proving(options, "a proof of many boards")?;

    // A batch would take longer to hand out the smallest boards than it takes to look them up.
    let (run, next) = (solver.resources(options).run(options, observer), AtomicUsize::new(0));
    let block = |first: usize| {
        let mut last = None;
        let label = |index| {
            let task = task(index).ok().filter(|task| is_tiny(task, options))?;
            let problem = task.problem(options, &mut last).ok()?;
            Some(look_up(&problem.as_ordinary("a table").ok()?.puzzle, wants_moves, solver, &run))
        };
        (first, Vec::from_iter((first..count.min(first + BLOCK)).map_while(label)))
    };
    let blocks = on_threads(run.cores.min(count.div_ceil(BLOCK)).max(1), || {
        let firsts = std::iter::repeat_with(|| next.fetch_add(BLOCK, Relaxed));
        Vec::from_iter(firsts.take_while(|&first| first < count).map(block))
    });
    let mut blocks = BTreeMap::from_iter(blocks.into_iter().flatten());
    while let Some(block) = blocks.remove(&labels.len()) {
        labels.extend(block);
    }

    let tasks = (labels.len()..count).map(|index| ((), task(index)));
    let (questions, mut outcome) = (Questions::default(), Ok(()));
    let asked = (&questions, wants_moves.then_some(Depth::FirstMoves));
    let analyse = |problem: &Problem, run: &Run| solver.analyse_in(problem, asked, options, run);
    answer_tasks(solver, tasks, options, observer, &analyse, |(), answer| {
        outcome = answer.and_then(|analysis| label(&analysis)).map(|label| labels.push(label));
        if outcome.is_ok() { Continue(()) } else { Break(()) }
    });
    outcome
}

fn is_tiny(task: &Task, options: &Options) -> bool {
    let size = task.board.size();
    size.cells() <= MAX_EXACT_CELLS && !size.is_line() && task.is_ordinary(options)
}

fn look_up(puzzle: &Puzzle, wants_moves: bool, solver: &Solver, run: &Run) -> Label {
    if !puzzle.is_solvable() {
        return Label::default();
    }
    let table = solver.tables.exact(puzzle, run);
    let distance = table.solve(puzzle).len();
    let is_best = |step| {
        let mut next = puzzle.clone();
        next.slide(step) && table.solve(&next).len() < distance
    };
    let best_moves = Move::ALL.map(|step| wants_moves && is_best(step));
    Label { distance: Some(distance as u64), best_moves }
}

fn label(analysis: &Analysis) -> Result<Label, Failure> {
    let report = analysis.report();
    let stop = failure_of(report).filter(|_| matches!(report.outcome, Outcome::Stopped { .. }));
    let best = analysis.best_moves().unwrap_or_default();
    let best_moves = Move::ALL.map(|step| best.contains(&step));
    stop.map_or(Ok(Label { distance: analysis.distance(), best_moves }), Err)
}
