//! The values of keyword arguments, for the table of options.

use std::path::PathBuf;

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilewise::{Failure, Size};
use tilewise_frontend::options::{Given, Jobs, job};

use crate::exception;
use crate::values::{self, at};

/// The job that the Python part of the package calls `name`.
pub fn job_named(name: &str) -> PyResult<Jobs> {
    Ok(match name {
        "solve" => job::SOLVE,
        "analyse" => job::ANALYSE,
        "shorten" => job::SHORTEN,
        "coach" => job::COACH,
        "compare" => job::COMPARE,
        "grade" => job::GRADE,
        "scramble" => job::SCRAMBLE,
        "verify" => job::VERIFY,
        "is_solvable" => job::IS_SOLVABLE,
        _ => return Err(PyValueError::new_err(format!("there is no job {name}"))),
    })
}

/// One keyword argument. `None` always means the default.
pub struct Argument<'a, 'py> {
    pub name: &'a str,
    pub value: &'a Bound<'py, PyAny>,
}

impl<'py> Argument<'_, 'py> {
    pub fn get<T: FromPyObjectOwned<'py>>(&self) -> PyResult<Option<T>> {
        self.value.extract::<Option<T>>().map_err(|error| {
            let error: PyErr = error.into();
            match error.is_instance_of::<PyOverflowError>(self.value.py()) {
                true => self.refusal("it is negative or too large"),
                false => at(self.value, self.name, error),
            }
        })
    }
}

impl Given for Argument<'_, '_> {
    type Fault = PyErr;

    fn text(&self) -> Option<String> {
        self.value.cast::<PyString>().ok().map(ToString::to_string)
    }

    fn name(&self) -> PyResult<Option<String>> {
        self.get()
    }

    fn names(&self) -> PyResult<Option<Vec<String>>> {
        self.get()
    }

    fn flag(&self) -> PyResult<bool> {
        self.get().map(Option::unwrap_or_default)
    }

    fn number(&self) -> PyResult<Option<f64>> {
        self.get()
    }

    fn whole(&self) -> PyResult<Option<u64>> {
        self.get()
    }

    fn wholes(&self) -> PyResult<Option<Vec<u32>>> {
        self.get()
    }

    fn path(&self) -> PyResult<Option<PathBuf>> {
        self.get()
    }

    fn size(&self) -> PyResult<Option<Size>> {
        (!self.value.is_none()).then(|| values::size(self.value)).transpose()
    }

    /// A `timedelta` will do too.
    fn seconds(&self) -> PyResult<Option<f64>> {
        match self.value.hasattr("total_seconds")? {
            true => self.value.call_method0("total_seconds")?.extract(),
            false => self.get(),
        }
    }

    fn refusal(&self, advice: &str) -> PyErr {
        PyValueError::new_err(format!("invalid value {:?} for {}: {advice}", self.value, self.name))
    }

    fn fault(failure: impl Into<Failure>) -> PyErr {
        exception(failure)
    }
}
