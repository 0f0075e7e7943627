//! Checked options, and everything that can be done with them.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use pyo3::exceptions::{PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use tilewise::internal::{
    Failure, Hints, IterationPiece, Task, check, forget_proofs, search_subtrees, solve, solve_tasks,
};
use tilewise::{
    Board, Goal, Heuristic, Limit, Moves, Observer, Options, Report, Scrambler, Size, picture,
};

use crate::board::PyBoard;
use crate::input::{Entry, Input};
use crate::options::{self, Argument};
use crate::values;
use crate::watch::Watch;
use crate::{exception, fields};

#[pyclass(module = "tilewise._native", frozen)]
pub struct Request {
    options: Options,
    input: Input,
    /// The caller's heuristic, and whether it is admissible.
    function: Option<(Py<PyAny>, bool)>,
}

#[pymethods]
impl Request {
    #[new]
    fn new(keywords: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (mut options, mut hints) = (Options::default(), Hints::default());
        let (mut goal, mut function, mut admissible) = (None, None, false);
        for (name, value) in keywords {
            let name: String = name.extract()?;
            let argument = Argument { name: &name, value: &value };
            match name.as_str() {
                "size" | "goal" if value.is_none() => {}
                "size" => hints.size = Some(values::size(&value)?),
                "goal" => goal = Some(value),
                "notation" => hints.notation = argument.choice()?,
                "read" => hints.ways = argument.choices()?,
                "admissible" => admissible = argument.get()?.unwrap_or_default(),
                "heuristic" if value.is_callable() => function = Some(value.unbind()),
                _ => options::set(&mut options, &name, &value)?,
            }
        }
        hints.goal = goal.map(|goal| Input::goal(hints.size, &goal)).transpose()?;
        let hints = hints.checked().map_err(exception)?;
        options.goal = hints.goal.clone().unwrap_or_default();
        if function.is_some() {
            // It stands in for the check. Each search makes one that reports to its own watch.
            options.heuristic = Some(Heuristic::custom(|_| 0, admissible));
        } else if admissible {
            return Err(PyValueError::new_err(
                "admissible applies only to a function as heuristic",
            ));
        }
        check(&options).map_err(exception)?;
        let function = function.map(|function| (function, admissible));
        Ok(Self { options, input: Input(hints), function })
    }

    /// The goal, if it is written out and not named.
    #[getter]
    fn written_goal(&self) -> Option<PyBoard> {
        self.input.0.written_goal().cloned().map(PyBoard)
    }

    /// In seconds.
    #[getter]
    fn time_limit(&self) -> Option<f64> {
        self.options.time_limit.map(|limit| limit.as_secs_f64())
    }

    /// In bytes.
    #[getter]
    fn memory_limit(&self) -> Option<u64> {
        self.options.memory_limit
    }

    #[getter]
    fn method(&self) -> String {
        self.options.method.to_string()
    }

    #[getter]
    fn notation(&self) -> String {
        self.input.0.notation.unwrap_or_default().to_string()
    }

    fn board(&self, value: &Bound<'_, PyAny>) -> PyResult<Entry> {
        self.input.board(value)
    }

    fn boards(&self, value: &Bound<'_, PyAny>) -> PyResult<Vec<Entry>> {
        self.input.boards(value)
    }

    fn is_solvable(&self, board: &PyBoard, goal: Option<&PyBoard>) -> PyResult<bool> {
        board.0.is_solvable(&self.goal(goal)).map_err(exception)
    }

    /// The fields of the verdict.
    fn verify<'py>(
        &self,
        py: Python<'py>,
        board: &PyBoard,
        goal: Option<&PyBoard>,
        moves: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        let verdict = board.0.verify(&self.goal(goal), self.input.0.notation, moves.as_bytes());
        fields::of_verdict(py, verdict.map_err(exception)?)
    }

    /// Moves of the blank, in this request's notation.
    fn write(&self, board: &PyBoard, moves: &str) -> PyResult<String> {
        Ok(self.input.0.notation.unwrap_or_default().display(&board.0, &path(moves)?).to_string())
    }

    /// The animation of moves in this request's notation, unless there is too much to draw.
    fn draw(&self, board: &PyBoard, moves: &str) -> Option<String> {
        let moves = self.input.0.notation.unwrap_or_default().parse(&board.0, moves).ok()?;
        picture::solution_svg(&board.0, &moves).ok()
    }

    /// Appends each board's fields to `records`, which keeps them if an exception follows.
    fn solve(
        &self,
        boards: Vec<(Py<PyBoard>, Option<Py<PyBoard>>)>,
        records: &Bound<'_, PyList>,
        poll: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (py, watch) = (records.py(), Arc::new(Watch::new(records.py())));
        let boards: Vec<Pair> = boards
            .iter()
            .map(|(board, goal)| (&board.get().0, goal.as_ref().map(|goal| &goal.get().0)))
            .collect();
        let (reports, ending) = match &self.function {
            // Python code runs on one thread at a time, so it stays on the caller's.
            Some((function, admissible)) => {
                let mut options = self.options.clone();
                options.heuristic =
                    Some(watch.heuristic(function.clone_ref(py), *admissible, poll));
                one_by_one(&boards, &options, &watch)
            }
            None => watch.run(py, poll.as_ref(), || match boards.len() {
                ..=1 => one_by_one(&boards, &self.options, &watch),
                _ => side_by_side(&boards, &self.options, &watch),
            }),
        };
        for ((board, _), report) in boards.iter().zip(reports) {
            records.append(fields::of_report(
                py,
                board,
                &report,
                self.input.0.notation.unwrap_or_default(),
            )?)?;
        }
        watch.finish(py).and(ending.map_err(exception))
    }

    /// Frees what `search_subtrees` keeps for its next call.
    #[staticmethod]
    fn forget_proofs(py: Python<'_>) {
        forget_proofs(&Watch::new(py).solver);
    }

    /// A solution of `bound` moves if there is one, the subtrees left open, and the node counts.
    /// The `share` is so many seconds, as one of so many workers.
    fn search_subtrees(
        &self,
        py: Python<'_>,
        board: &PyBoard,
        bound: usize,
        subtrees: Vec<String>,
        share: (f64, usize),
        poll: Option<Py<PyAny>>,
    ) -> PyResult<(Option<String>, Vec<String>, u64, u64)> {
        let subtrees = subtrees.iter().map(|moves| path(moves)).collect::<PyResult<Vec<_>>>()?;
        let (seconds, sharers) = share;
        let (watch, time) = (Watch::new(py), Duration::try_from_secs_f64(seconds));
        let piece = IterationPiece { bound, subtrees, time: time.unwrap_or_default(), sharers };
        let found = watch.run(py, poll.as_ref(), || {
            search_subtrees(&watch.solver, &board.0, &self.options, &piece, &watch)
        });
        let found = watch.finish(py).and(found.map_err(exception))?;
        let open = found.open.iter().map(Moves::to_string).collect();
        Ok((found.solution.as_ref().map(Moves::to_string), open, found.generated, found.expanded))
    }

    fn scramble(
        &self,
        count: &Bound<'_, PyAny>,
        seed: &Bound<'_, PyAny>,
        distance: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<PyBoard>> {
        let (py, watch, options) = (count.py(), Watch::new(count.py()), &self.options);
        let count = Argument { name: "count", value: count }.get()?.unwrap_or(1);
        let seed = Argument { name: "seed", value: seed }.get()?;
        let distance = Argument { name: "distance", value: distance }.get()?;
        let size = self
            .input
            .0
            .size
            .or(self.input.0.written_goal().map(Board::size))
            .map_or(Size::new(4, 4), Ok);
        let size = size.map_err(exception)?;
        let boards = watch.run(py, None, || {
            let turns = (0..count).take_while(|_: &usize| !watch.cancelled());
            let Some(distance) = distance else {
                let boards = Scrambler::new(size, &options.goal, seed).map_err(exception)?;
                return Ok(turns.zip(boards).map(|(_, board)| PyBoard(board)).collect());
            };
            let boards =
                watch.solver.scramble(size, distance, seed, options, &watch).map_err(exception)?;
            let missed = |limit| not_found(size, distance, limit);
            turns.zip(boards).map(|(_, board)| board.map(PyBoard).map_err(missed)).collect()
        });
        watch.finish(py).and(boards)
    }
}

impl Request {
    /// A board's own goal, or else the request's.
    fn goal(&self, own: Option<&PyBoard>) -> Goal {
        own.map_or_else(|| self.options.goal.clone(), |goal| goal.0.clone().into())
    }
}

/// A board, and its own goal.
type Pair<'a> = (&'a Board, Option<&'a Board>);

/// The reports up to the first error, and that error.
type Reports = (Vec<Report>, Result<(), Failure>);

fn one_by_one(boards: &[Pair], options: &Options, watch: &Watch) -> Reports {
    let mut reports = Vec::new();
    let ending = boards.iter().take_while(|_| !watch.cancelled()).try_for_each(|&(board, goal)| {
        let mut options = options.clone();
        options.goal = goal.cloned().map_or(options.goal, Goal::from);
        solve(&watch.solver, &board.clone().into(), &options, watch)
            .map(|report| reports.push(report))
    });
    (reports, ending)
}

fn side_by_side(boards: &[Pair], options: &Options, watch: &Watch) -> Reports {
    let (mut reports, mut ending) = (Vec::new(), Ok(()));
    let boards = boards.iter().map(|&(board, goal)| {
        let goal = goal.map(|goal| Box::new(goal.clone().into()));
        ((), Ok(Task { board: board.clone().into(), goal }))
    });
    let started = solve_tasks(&watch.solver, boards, options, watch, |(), answer| {
        ending = answer.map(|report| reports.push(report));
        if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    (reports, started.and(ending))
}

fn path(letters: &str) -> PyResult<Moves> {
    letters.parse().map_err(exception)
}

fn not_found(size: Size, distance: usize, limit: Limit) -> PyErr {
    let start = format!("found no {size} board exactly {distance} moves away");
    match limit {
        Limit::Time => PyTimeoutError::new_err(start + " within the time limit"),
        Limit::Memory => PyMemoryError::new_err(start + " within the memory limit"),
        _ => PyValueError::new_err(start + ": that distance is out of reach, so try a smaller one"),
    }
}
