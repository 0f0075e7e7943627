//! Solves a file of puzzles of any kind, each with the goal that the file gives it.
//!
//!     printf 'start: 0 R B/R = B\ngoal: R B 0/R = B\n' | cargo run --release --example puzzles

use std::io::{self, Write};
use std::ops::ControlFlow;

use tilewise::{Error, Notation, Options, ReadOptions, Reader, Report, Solver, Task};

/// The moves, or else the code and the reason.
fn describe(task: &Task, report: &Report) -> Result<String, Error> {
    let Some(solution) = report.solution() else {
        let (code, reason) = report.code().zip(report.reason()).unwrap_or_default();
        return Ok(format!("{code}: {reason}"));
    };
    // With several blanks, this chooses a notation that says which one moves.
    let notation = Notation::for_puzzle(task.start(), None)?;
    Ok(notation.display(task, solution.slides()).to_string())
}

fn main() -> Result<(), Error> {
    let tasks = Reader::puzzles(io::stdin(), &ReadOptions::default()).map(|entry| {
        let task = entry.board.map(|start| Task::from(start).with_goal(entry.goal));
        let task = task.map_err(Error::from);
        // The tag comes back with the answer.
        ((entry.line, task.clone()), task)
    });
    Solver::new().solve_many(tasks, &Options::default(), &(), |(line, task), answer| {
        let text = answer.and_then(|report| describe(&task?, &report));
        let text = text.unwrap_or_else(|error| format!("{}: {error}", error.code()));
        match writeln!(io::stdout(), "line {line}: {text}") {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })
}
