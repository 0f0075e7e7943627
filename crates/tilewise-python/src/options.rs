//! The library's options from keyword arguments, which have the names of the command line's flags.

use std::path::PathBuf;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilewise::{Failure, Options};
use tilewise_frontend::named::{self, Given};

use crate::exception;
use crate::values::at;

/// Sets the option called `name`.
pub fn set(options: &mut Options, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
    match named::set(options, name, &Argument { name, value })? {
        true => Ok(()),
        false => Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
    }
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
