//! The class `tilewise.Arrangement`, and which class a start or a goal has in Python.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilewise::{Arrangement, Goal};

use crate::board::PyBoard;

/// A start or a goal with letters, walls, identical tiles, several blanks or `?`, or with
/// `pieces` a board of blocks or cars. It cannot be changed.
///
/// It is made from the same values as a `Board`, and prints as text that reads back.
#[pyclass(name = "Arrangement", module = "tilewise", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyArrangement(pub Arrangement);

/// A `Board` where it is one, and else an `Arrangement`.
pub struct Start(pub Arrangement);

/// A goal as a [`Start`] if it is written out, and else as its name.
pub struct End(pub Goal);

impl<'py> IntoPyObject<'py> for Start {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(
            match self.0.as_board().filter(|_| !self.0.is_lettered() && !self.0.counts_from_zero())
            {
                Some(board) => Bound::new(py, PyBoard(board.clone()))?.into_any(),
                None => Bound::new(py, PyArrangement(self.0))?.into_any(),
            },
        )
    }
}

impl<'py> FromPyObject<'_, 'py> for Start {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(match value.cast::<PyBoard>() {
            Ok(board) => board.get().0.clone().into(),
            Err(_) => value.cast::<PyArrangement>()?.get().0.clone(),
        }))
    }
}

impl<'py> IntoPyObject<'py> for End {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0 {
            Goal::Board(board) => Start(board.into()).into_pyobject(py),
            Goal::Arrangement(pieces) => Start(pieces).into_pyobject(py),
            named => Ok(PyString::new(py, &named.to_string()).into_any()),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for End {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let Ok(name) = value.cast::<PyString>() else {
            return Ok(Self(value.extract::<Start>()?.0.into()));
        };
        Goal::named(&name.to_cow()?).map(Self).ok_or_else(|| PyValueError::new_err("no such goal"))
    }
}
