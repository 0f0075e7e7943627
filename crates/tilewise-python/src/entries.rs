//! The boards of a text, a file or an iterable, each read when it is asked for.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use tilewise::{Pair, Reading};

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

impl Entries {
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
        exit::guard_thread();
        py.check_signals()?;
        match self.boards.get_mut().unwrap_or_else(PoisonError::into_inner) {
            Boards::Written(source) => next_written(py, source, &self.input),
            Boards::Listed(items) => {
                Ok(items.next(py, &self.input)?.map(|pair| entry(pair, None, None)))
            }
        }
    }
}

fn next_written(py: Python<'_>, source: &mut Source, input: &Input) -> PyResult<Option<Entry>> {
    let (found, origin) = (source.reader.next(), &source.origin);
    origin.check()?;
    let Some(tilewise::Entry { line, error_line, board, goal, notes, .. }) = found else {
        return Ok(None);
    };
    origin.tell(py, &notes)?;
    match board.and_then(|board| input.matching((board, goal))) {
        Ok(pair) => Ok(Some(entry(pair, origin.file.clone(), Some(line)))),
        Err(error) => Err(exception_at(&format!("{}line {error_line}: ", origin.place()), error)),
    }
}

impl Items {
    fn next(&mut self, py: Python<'_>, input: &Input) -> PyResult<Option<Pair>> {
        let mut waiting = None;
        for item in self.iterator.bind(py).clone() {
            let (item, index) = (item?, self.taken);
            self.taken += 1;
            let placed = |error| at(&item, &format!("boards[{index}]"), error);
            let pair = match (waiting.take(), self.single.pair(&item).map_err(placed)?) {
                (None, (start, None)) if self.in_twos => {
                    waiting = Some(start);
                    continue;
                }
                (None, pair) => input.matching(pair).map_err(exception),
                (Some(start), (goal, None)) => {
                    let goal = goal.into();
                    input
                        .hints
                        .check_pair(&start, &goal)
                        .map(|()| (start, Some(goal)))
                        .map_err(exception)
                }
                (Some(_), _) => Err(PyValueError::new_err("a pair, where a goal is expected")),
            };
            return pair.map(Some).map_err(placed);
        }
        waiting.map_or(Ok(None), |_| Err(PyValueError::new_err("the last start has no goal")))
    }
}
