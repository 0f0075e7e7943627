//! The boards of a text, a file or an iterable, each read when it is asked for.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tilewise::{Code, Failure, Goal, Pair, Reading};

use crate::input::{Entry, Input, entry};
use crate::source::Source;
use crate::values::at;
use crate::{exception, exception_at, exit};

/// An iterator of [`Entry`]. A board that cannot go with the goal is an error.
#[pyclass(module = "tilewise._native")]
pub struct Entries {
    input: Input,
    /// The mutex is never locked. It only makes the reader `Sync`, as a class must be.
    boards: Mutex<Boards>,
}

enum Boards {
    Written(Box<Source>),
    Listed(Box<Items>),
}

struct Items {
    iterator: Py<PyIterator>,
    taken: usize,
    /// It reads one item.
    single: Input,
    /// Whether each start is followed by its goal.
    in_twos: bool,
}

/// A board that is malformed. Those after it can still be read.
pub struct BadBoard {
    /// The exception for it, which names its place.
    pub error: PyErr,
    pub failure: Failure,
}

/// The next board if there is one. An exception ends the reading.
type Next<T> = PyResult<Option<Result<T, BadBoard>>>;

impl Entries {
    pub fn read(&mut self, py: Python<'_>) -> Next<Entry> {
        exit::guard_thread();
        py.check_signals()?;
        match self.boards.get_mut().unwrap_or_else(PoisonError::into_inner) {
            Boards::Written(source) => next_written(py, source, &self.input),
            Boards::Listed(items) => {
                Ok(items.next(py, &self.input)?.map(|it| it.map(|pair| entry(pair, None, None))))
            }
        }
    }

    pub fn new(input: &Input, value: &Bound<'_, PyAny>) -> PyResult<Self> {
        let boards = match Source::of(value, &input.hints)? {
            Some(source) => Boards::Written(Box::new(source)),
            None => {
                let in_twos = input.hints.ways.contains(&Reading::Pairs);
                let mut single = Input { hints: input.hints.clone(), is_free: in_twos };
                single.hints.ways.retain(|&way| way != Reading::Pairs);
                let iterator = value.try_iter()?.unbind();
                Boards::Listed(Box::new(Items { iterator, taken: 0, single, in_twos }))
            }
        };
        Ok(Self { input: Input::new(input.hints.clone()), boards: Mutex::new(boards) })
    }
}

#[pymethods]
impl Entries {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Entry>> {
        self.read(py)?.transpose().map_err(|bad| bad.error)
    }
}

fn next_written(py: Python<'_>, source: &mut Source, input: &Input) -> Next<Entry> {
    let (found, origin) = (source.reader.next(), &source.origin);
    origin.check()?;
    let Some(tilewise::Entry { line, error_line, board, goal, notes, .. }) = found else {
        return Ok(None);
    };
    origin.tell(py, &notes)?;
    let bad = |failure: Failure| {
        let place = format!("{}line {error_line}: ", origin.place());
        BadBoard { error: exception_at(&place, failure.clone()), failure }
    };
    let pair = board.and_then(|board| input.matching((board, goal))).map_err(bad);
    Ok(Some(pair.map(|pair| entry(pair, origin.file.clone(), Some(line)))))
}

impl Items {
    fn next(&mut self, py: Python<'_>, input: &Input) -> Next<Pair> {
        let mut waiting = None;
        for item in self.iterator.bind(py).clone() {
            let (item, index) = (item?, self.taken);
            self.taken += 1;
            let placed = |error| at(&item, &format!("boards[{index}]"), error);
            let pair = match (waiting.take(), self.single.pair(&item)) {
                (_, Err(error)) => Err(error),
                (None, Ok((start, None))) if self.in_twos => {
                    waiting = Some(start);
                    continue;
                }
                (None, Ok(pair)) => input.matching(pair).map_err(exception),
                (Some(start), Ok((goal, None))) => {
                    let goal = Goal::from(goal);
                    let pair = input.matching((start, Some(goal.clone())));
                    let agreed = |pair: Pair| input.hints.check_pair(&pair.0, &goal).map(|()| pair);
                    pair.and_then(agreed).map_err(exception)
                }
                (Some(_), _) => Err(PyValueError::new_err("a pair, where a goal is expected")),
            };
            return match pair {
                // After a malformed start or goal, it is not clear which items are the starts.
                Err(error) if error.is_instance_of::<PyValueError>(py) && !self.in_twos => {
                    let failure = Failure::new(Code::Malformed, error.value(py).to_string());
                    Ok(Some(Err(BadBoard { error: placed(error), failure })))
                }
                pair => pair.map(|pair| Some(Ok(pair))).map_err(placed),
            };
        }
        waiting.map_or(Ok(None), |_| Err(PyValueError::new_err("the last start has no goal")))
    }
}
