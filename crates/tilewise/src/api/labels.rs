//! The distances and best moves of very many boards, and nothing else about them.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use super::analyse::proving;
use super::batch::Batch;
use super::{Analysis, Options, Questions, Solver};
use crate::api::analyse::Depth;
use crate::model::board::Puzzle;
use crate::model::problem::Problem;
use crate::pdb::MAX_EXACT_CELLS;
use crate::runtime::{Run, lock, on_threads};
use crate::{Code, Error, Failure, Move, Observer, Task};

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

/// Fills in each of `labels` that can be proven. `task` makes a task from its index.
///
/// A limit leaves out only the board that meets it, and any other failure ends the work. The error is
/// that failure, or else the first limit, with the index of its board.
pub fn label_tasks(
    solver: &Solver,
    task: &(dyn Fn(usize) -> Result<Task, Failure> + Sync),
    wants_moves: bool,
    options: &Options,
    observer: &dyn Observer,
    labels: &mut [Option<Label>],
) -> Result<(), (usize, Failure)> {
    let options = &proving(options, "a proof of many boards").map_err(|failure| (0, failure))?;

    // A batch would take longer to hand out the smallest boards than it takes to look them up.
    let run = solver.run(options, observer);
    let threads = run.cores.min(labels.len().div_ceil(BLOCK)).max(1);
    let blocks = Mutex::new(labels.chunks_mut(BLOCK).enumerate());
    on_threads(threads, || {
        let mut last = None;
        let mut label = |index| {
            let task = task(index).ok().filter(|task| is_tiny(task, options))?;
            let problem = task.problem(options, &mut last).ok()?;
            Some(look_up(&problem.as_ordinary("a table").ok()?.puzzle, wants_moves, solver, &run))
        };
        for (number, block) in std::iter::from_fn(|| lock(&blocks).next()) {
            (number * BLOCK..).zip(block).for_each(|(index, slot)| *slot = label(index));
        }
    });

    let open = Vec::from_iter(labels.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()));
    let tasks =
        open.into_iter().map(|(index, slot)| ((index, slot), task(index).map_err(Error::from)));
    let (questions, mut first) = (Questions::default(), None);
    let asked = (&questions, wants_moves.then_some(Depth::FirstMoves));
    let analyse = |problem: &Problem, run: &Run| solver.analyse_in(problem, asked, options, run);
    // A batch without a checkpoint cannot fail.
    let batch = Batch::new(solver, options, observer, &analyse);
    let _ = batch.answer_all(tasks, |(index, slot), answer| {
        match answer.map(|analysis| label(&analysis)).map_err(Failure::from) {
            Ok(Ok(label)) => *slot = Some(label),
            Err(failure) if failure.code != Code::MemoryLimit => {
                first = Some((index, failure));
                return Break(());
            }
            Ok(Err(limit)) | Err(limit) => _ = first.get_or_insert((index, limit)),
        }
        Continue(())
    });
    first.map_or(Ok(()), Err)
}

fn is_tiny(task: &Task, options: &Options) -> bool {
    let size = task.start().size();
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
    let stop = report.stop.as_ref().map(|stop| stop.failure.clone());
    let best = analysis.best_moves().unwrap_or_default();
    let best_moves = Move::ALL.map(|step| best.contains(&step));
    stop.map_or(Ok(Label { distance: analysis.distance(), best_moves }), Err)
}
