//! Checked options, and the reading, solving and making of boards with them.

use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::internal;
use tilewise::{
    Arrangement, Code, Error, Failure, Goal, Notation, Options, Report, Slides, Task, picture,
};
use tilewise_cli::{Audience, FileFailure, Recording, Records};
use tilewise_frontend::options::{self, Chosen, Given, job};

use crate::arrangement::{End, Start};
use crate::entries::Entries;
use crate::function::Function;
use crate::input::{Entry, Input};
use crate::options::{Argument, job_named};
use crate::parts::Functions;
use crate::watch::Watch;
use crate::{exception, exception_about, exit, fields, unanswered};

#[pyclass(module = "tilewise._native", frozen)]
pub struct Request {
    pub options: Options,
    pub input: Input,
    /// The caller's heuristic.
    function: Option<Function>,
    parts: Functions,
    /// The caller's function that is told of progress.
    progress: Option<Py<PyAny>>,
    /// The files to write about each board.
    pub records: Records,
}

/// A board, and the goal that its text gives it.
pub type Posed = (Start, Option<End>);

pub fn task((board, goal): Posed) -> Task {
    Task::from(board.0).with_goal(goal.map(|goal| goal.0))
}

/// The exception for a file that cannot be written.
pub fn file_exception(py: Python<'_>, (file, failure): FileFailure) -> PyErr {
    exception_about(py, Some(&file), failure)
}

/// `options`, with a board's own goal if it has one.
fn with_goal(options: &Options, own: Option<Goal>) -> Options {
    let mut options = options.clone();
    options.goal = own.unwrap_or(options.goal);
    options
}

impl Request {
    /// The board, and the options with its own goal if it has one.
    pub fn pose(&self, (board, goal): Posed) -> (Arrangement, Options) {
        (board.0, with_goal(&self.options, goal.map(|goal| goal.0)))
    }

    /// The notation in which to write moves on `board`.
    pub fn notation_for(&self, board: &Arrangement) -> PyResult<Notation> {
        Notation::for_puzzle(board, self.input.hints.notation).map_err(exception)
    }

    /// Moves on `board` that must be legal.
    pub fn slides(&self, board: &Arrangement, moves: &str) -> PyResult<Slides> {
        Notation::read(board, self.input.hints.notation, moves.as_bytes()).map_err(exception)
    }

    /// The watch for one search.
    pub fn watch(&self, py: Python<'_>) -> Watch {
        Watch::new(py).reporting_to(self.progress.as_ref().map(|it| it.clone_ref(py)))
    }

    /// Whether a search runs functions of the caller's.
    pub fn calls_python(&self) -> bool {
        self.function.is_some() || !self.parts.0.is_empty()
    }

    /// Solves one board. An exception that cancels the search is left in `watch`.
    pub fn solve(
        &self,
        py: Python<'_>,
        task: &Task,
        slot: Option<(&internal::Checkpoint, usize)>,
        (watch, files): (&Arc<Watch>, &Recording),
        poll: Option<&Arc<Py<PyAny>>>,
    ) -> Result<Report, Failure> {
        let mut options = self.options.clone();
        if let Some(function) = &self.function {
            options.heuristic = Some(function.heuristic(py, watch.clone(), poll.cloned()));
        }
        options.genetic.parts = self.parts.parts(watch, poll.cloned());
        // The caller has opened the checkpoint, if there is one.
        options.checkpoint = None;
        let audience = Audience(&**watch, files);
        let search = || match slot {
            Some((file, index)) => {
                Ok(file.solve(&watch.solver, (index, task), &options, &audience)?)
            }
            None => Ok(watch.solver.solve_observed(task, &options, &audience)?),
        };
        if self.calls_python() { search() } else { watch.run(py, poll.map(Arc::as_ref), search) }
    }

    /// The exception for a search that failed. The only file that a search needs is its checkpoint.
    pub fn exception(&self, py: Python<'_>, failure: Failure) -> PyErr {
        exception_about(py, self.options.checkpoint.as_deref(), failure)
    }

    /// The keyword arguments of the Python class for `report`.
    pub fn fields<'py>(
        &self,
        py: Python<'py>,
        board: &Arrangement,
        report: &Report,
    ) -> PyResult<Bound<'py, PyDict>> {
        fields::of_report(py, board, report, self.notation_for(board)?)
    }
}

#[pymethods]
impl Request {
    /// For the `keywords` of the function that does the `job`.
    #[new]
    #[pyo3(signature = (keywords, job = "solve"))]
    fn new(keywords: &Bound<'_, PyDict>, job: &str) -> PyResult<Self> {
        exit::guard_thread();
        let (job, mut chosen) = (job_named(job)?, Chosen::default());
        let (mut goal, mut callable, mut admissible, mut batch) = (None, None, false, None);
        let (mut parts, mut progress, mut records) =
            (Functions::default(), None, Records::default());
        for (name, value) in keywords {
            let name: String = name.extract()?;
            let argument = Argument { name: &name, value: &value };
            // Beside the table's options, these take what only Python can give.
            match (job, name.as_str()) {
                (_, "goal" | "progress") | (job::SOLVE, "mutation") if value.is_none() => {}
                (_, "goal") => goal = Some(value),
                (_, "progress") if value.is_callable() => progress = Some(value.unbind()),
                (job::SOLVE, "admissible") => admissible = argument.flag()?,
                (job::SOLVE, "batch") => batch = argument.get()?,
                (job::SOLVE, "heuristic") if value.is_callable() => callable = Some(value.unbind()),
                (job::SOLVE, part) if Functions::NAMES.contains(&part) && value.is_callable() => {
                    parts.0.push((name.clone(), Arc::new(value.unbind())));
                }
                (_, "progress") | (job::SOLVE, "mutation") => {
                    return Err(argument.refusal("it must be a function"));
                }
                // These two may also be true, for a record in the report alone.
                (job::SOLVE, "tree" | "steps") if let Ok(is_wanted) = argument.flag() => {
                    let options = &mut chosen.options;
                    *(if name == "tree" { &mut options.tree } else { &mut options.steps }) =
                        is_wanted;
                }
                (job::SOLVE, option) if Records::has_option(option) => {
                    let file = argument.path()?;
                    file.iter().for_each(|file| records.add(option, file, &mut chosen.options));
                }
                _ => {
                    let unknown =
                        || PyTypeError::new_err(format!("unexpected keyword argument '{name}'"));
                    let option = options::of(job).find(|it| it.name == name).ok_or_else(unknown)?;
                    argument.set(&option.kind, &mut chosen)?;
                }
            }
        }
        let goal = goal.map(|goal| Input::goal(&chosen.hints, &goal)).transpose()?;
        let Chosen { mut options, hints } = chosen.with_goal(goal).map_err(exception)?;
        let function = callable.map(|callable| Function { callable, admissible, batch });
        if let Some(function) = &function {
            // Each search makes one that reports to its own watch.
            options.heuristic = Some(function.stand_in());
        } else if admissible || batch.is_some() {
            let name = if admissible { "admissible" } else { "batch" };
            return Err(PyValueError::new_err(format!(
                "{name} applies only to a function as heuristic"
            )));
        }
        if !parts.0.is_empty() {
            options.genetic.parts = parts.parts(&Arc::new(Watch::new(keywords.py())), None);
        }
        // A comparison checks the options for each of its methods.
        if job != job::COMPARE {
            options.check().map_err(exception)?;
        }
        records.spare(options.checkpoint.as_deref());
        records.check(&options).map_err(|failure| file_exception(keywords.py(), failure))?;
        Ok(Self { options, input: Input::new(hints), function, parts, progress, records })
    }

    /// The goal, as it was read.
    #[getter]
    fn goal(&self) -> End {
        End(self.options.goal.clone())
    }

    /// In seconds.
    #[getter]
    fn time_limit(&self) -> Option<f64> {
        self.options.time_limit.map(|limit| limit.as_secs_f64())
    }

    #[getter]
    fn node_limit(&self) -> Option<u64> {
        self.options.node_limit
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
        self.input.hints.notation.unwrap_or_default().to_string()
    }

    fn board(&self, value: &Bound<'_, PyAny>) -> PyResult<Entry> {
        self.input.board(value)
    }

    fn boards(&self, value: &Bound<'_, PyAny>) -> PyResult<Entries> {
        Entries::new(&self.input, value)
    }

    /// Fails unless `board` can be solved as the one with this index in a batch.
    fn check_in_batch(&self, index: usize, board: Start) -> PyResult<()> {
        if index > 0 {
            self.records.check_batch().map_err(exception)?;
        }
        self.notation_for(&board.0).map(drop)
    }

    /// The same request, for a function that has no moves. It fails if a notation is given.
    fn without_moves(this: Bound<'_, Self>) -> PyResult<Bound<'_, Self>> {
        this.get().input.hints.check_without_moves().map_err(exception).map(|()| this)
    }

    fn is_solvable(&self, py: Python<'_>, board: Start, goal: Option<End>) -> PyResult<bool> {
        let (board, options) = self.pose((board, goal));
        let decide = |watch: &Watch| Ok(watch.solver.is_solvable(&board, &options, watch));
        self.watch(py).answer(py, decide)?.map_err(|error| unanswered("", error.into()))
    }

    /// Fails unless the puzzle is an ordinary one, as `what` needs.
    fn check_ordinary(&self, board: Start, goal: Option<End>, what: &str) -> PyResult<()> {
        let goal = goal.as_ref().map_or(&self.options.goal, |goal| &goal.0);
        internal::check_ordinary(&board.0, goal, &self.options, what).map_err(exception)
    }

    /// The fields of the verdict.
    fn verify<'py>(
        &self,
        py: Python<'py>,
        board: Start,
        goal: Option<End>,
        moves: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        let options = with_goal(&self.options, goal.map(|goal| goal.0));
        let verdict = board.0.verify(&options, self.input.hints.notation, moves.as_bytes());
        fields::of_verdict(py, verdict.map_err(exception)?)
    }

    /// Moves of the blank, in this request's notation.
    fn write(&self, board: Start, moves: &str) -> PyResult<String> {
        let slides = Notation::Blank.parse(&board.0, moves).map_err(exception)?;
        let notation = Some(self.input.hints.notation.unwrap_or_default());
        let notation = Notation::for_puzzle(&board.0, notation).map_err(exception)?;
        Ok(notation.display(&board.0, &slides).to_string())
    }

    /// The animation of moves in this request's notation, unless there is too much to draw.
    fn draw(&self, board: Start, moves: &str) -> Option<String> {
        let slides = self.input.hints.notation.unwrap_or_default().parse(&board.0, moves).ok()?;
        picture::solution_svg(&board.0, &slides).ok()
    }

    fn scramble(
        &self,
        count: &Bound<'_, PyAny>,
        seed: &Bound<'_, PyAny>,
        distance: &Bound<'_, PyAny>,
        board: Option<Posed>,
    ) -> PyResult<Vec<Start>> {
        let (py, watch) = (count.py(), self.watch(count.py()));
        let count = Argument { name: "count", value: count }.get()?.unwrap_or(1);
        let seed = Argument { name: "seed", value: seed }.get()?;
        let distance = Argument { name: "distance", value: distance }.distances()?;
        let (board, options) = board.map(|board| self.pose(board)).unzip();
        let options = options.unwrap_or_else(|| self.options.clone());
        let chosen = Chosen { options, hints: self.input.hints.clone() };
        let boards = watch.run(py, None, || {
            let wanted = (distance.clone(), count, seed);
            let boards = chosen.scramble(&watch.solver, board.as_ref(), wanted, &watch);
            let missed = |error: Error| match error.failure().code {
                Code::Budget => exception(error),
                _ => unanswered("", error.into()),
            };
            boards.map_err(exception)?.map(|board| board.map(Start).map_err(missed)).collect()
        });
        watch.finish(py).and(boards)
    }
}
