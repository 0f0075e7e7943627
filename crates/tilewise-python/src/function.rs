//! A Python function as a heuristic.

use std::sync::Arc;

use pyo3::exceptions::{PyException, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilewise::{Board, Heuristic};

use crate::board::PyBoard;
use crate::exception;
use crate::values::at;
use crate::watch::Watch;

/// A larger board would bury the message of an error.
const MOST_CELLS_NAMED: usize = 400;

pub struct Function {
    pub callable: Py<PyAny>,
    pub admissible: bool,
    /// If it takes an array of boards, the most in one.
    pub batch: Option<usize>,
}

impl Function {
    /// A heuristic that calls it, for a search on a thread that holds the GIL.
    pub fn heuristic(
        &self,
        py: Python<'_>,
        watch: Arc<Watch>,
        poll: Option<Arc<Py<PyAny>>>,
    ) -> Heuristic {
        let callable = self.callable.clone_ref(py);
        let Some(batch) = self.batch else {
            let ask = move |board: &Board| {
                let mut estimate = 0.0;
                watch.call(poll.as_deref(), |py| {
                    let value = of_one(callable.bind(py), board);
                    value.map(|it| estimate = it).inspect_err(|error| name_board(py, error, board))
                });
                estimate
            };
            return Heuristic::fractional(ask, self.admissible);
        };
        let ask = move |boards: &[Board], estimates: &mut [f64]| {
            watch.call(poll.as_deref(), |py| of_many(callable.bind(py), boards, estimates));
        };
        Heuristic::batched(ask, batch, self.admissible)
    }

    /// One that stands in for it while options are checked.
    pub fn stand_in(&self) -> Heuristic {
        match self.batch {
            Some(batch) => Heuristic::batched(|_, _| {}, batch, self.admissible),
            None => Heuristic::custom(|_| 0, self.admissible),
        }
    }
}

/// The heuristic that `value` names or is.
pub fn named_or_own(
    value: &Bound<'_, PyAny>,
    batch: Option<usize>,
    watch: &Arc<Watch>,
) -> PyResult<Heuristic> {
    if value.is_callable() {
        let function = Function { callable: value.clone().unbind(), admissible: false, batch };
        return Ok(function.heuristic(value.py(), watch.clone(), None));
    } else if batch.is_some() {
        return Err(PyValueError::new_err("batch applies only to a function as heuristic"));
    }
    let Ok(name) = value.extract::<String>() else {
        let kind = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "heuristic: give a name or a function, not {kind}"
        )));
    };
    name.parse().map_err(exception)
}

/// Adds to the traceback of `error` which board the heuristic was asked about.
fn name_board(py: Python<'_>, error: &PyErr, board: &Board) {
    if error.is_instance_of::<PyException>(py) && board.size().cells() <= MOST_CELLS_NAMED {
        // Python 3.10 has no notes.
        let note = format!("The heuristic was asked about the board {board}");
        let _ = error.value(py).call_method1("add_note", (note,));
    }
}

fn of_one(callable: &Bound<'_, PyAny>, board: &Board) -> PyResult<f64> {
    let value = &callable.call1((PyBoard(board.clone()),))?;
    match value.extract::<f64>().map_err(|error| at(value, "the heuristic's estimate", error))? {
        number if number >= 0.0 => Ok(number),
        _ => Err(PyValueError::new_err(format!(
            "the heuristic's estimate must be 0 or more, not {value:?}"
        ))),
    }
}

fn of_many(callable: &Bound<'_, PyAny>, boards: &[Board], estimates: &mut [f64]) -> PyResult<()> {
    let (py, Some(size)) = (callable.py(), boards.first().map(Board::size)) else { return Ok(()) };
    let tiles =
        boards.iter().flat_map(Board::tiles).flat_map(|&tile| i64::from(tile).to_ne_bytes());
    let (numpy, tiles) = (py.import("numpy")?, PyByteArray::new(py, &Vec::from_iter(tiles)));
    let array = numpy.call_method1("frombuffer", (tiles, "int64"))?;
    let array = array.call_method1("reshape", (boards.len(), size.height(), size.width()))?;
    let answer = &callable.call1((array,))?;
    let read = || -> PyResult<Vec<f64>> {
        // A masked estimate is none, and `numpy.asarray` would uncover it.
        let floats = numpy.getattr("ma")?.call_method1("asarray", (answer, "float64"))?;
        let floats = floats.call_method1("filled", (f64::NAN,))?;
        floats.call_method0("ravel")?.call_method0("tolist")?.extract()
    };
    let values = read().map_err(|error| at(answer, "the heuristic's estimates", error))?;
    let fault = if values.len() != boards.len() {
        format!("the heuristic gave {} estimates for {} boards", values.len(), boards.len())
    } else if values.iter().any(|value| value.is_nan()) {
        "one of the heuristic's estimates is not a number".into()
    } else {
        estimates.copy_from_slice(&values);
        return Ok(());
    };
    Err(PyValueError::new_err(fault))
}
