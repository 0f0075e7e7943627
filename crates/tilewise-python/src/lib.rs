//! `tilewise._native`, the compiled part of the Python package.
//!
//! It turns Python's values into the library's and back. The functions that users call, with their
//! documentation, are in `python/tilewise`.

mod answers;
mod arrangement;
mod arrangement_methods;
mod arrays;
mod batch;
mod board;
mod board_methods;
mod coach;
mod compare;
mod fields;
mod function;
mod input;
mod options;
mod parts;
mod request;
mod solver;
mod values;
mod watch;

use std::ffi::OsString;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use tilewise::Error;
use tilewise::internal::{Code, Failure, Message, Setting};

#[pymodule]
#[pyo3(name = "_native")]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    solver::prepare_for_fork(module.py())?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<arrangement::PyArrangement>()?;
    module.add_class::<board::PyBoard>()?;
    module.add_class::<coach::Game>()?;
    module.add_function(wrap_pyfunction!(answers::analyse, module)?)?;
    module.add_function(wrap_pyfunction!(answers::estimate, module)?)?;
    module.add_function(wrap_pyfunction!(answers::shorten, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::label_boards, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::label_tiles, module)?)?;
    module.add_function(wrap_pyfunction!(compare::compare, module)?)?;
    module.add_function(wrap_pyfunction!(plot, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_class::<request::Request>()
}

/// The chart of `solve --plot`, for one run or several.
#[pyfunction]
fn plot(runs: Vec<tilewise_cli::History>) -> PyResult<String> {
    const MOST: usize = tilewise_cli::MOST_HISTORIES;
    if !(1..=MOST).contains(&runs.len()) {
        return Err(PyValueError::new_err(format!("a plot takes 1 to {MOST} runs")));
    }
    let chart = tilewise_cli::histories("The genetic method", &runs);
    chart.map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// The command line, with the program's name as the first argument. It gives the exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tilewise_cli::run(arguments))
}

/// A message that names options as keyword arguments: `time_limit`, `goal='snail'`.
fn keywords(message: &Message) -> String {
    message.worded(|Setting { name, value }| match value {
        Some(value) => format!("{name}='{value}'"),
        None => (*name).to_owned(),
    })
}

/// The exception for one of the library's errors, with the same message.
fn exception(error: impl Into<Failure>) -> PyErr {
    exception_at("", error)
}

/// `place` starts the message: `boards.txt: line 3: `.
fn exception_at(place: &str, error: impl Into<Failure>) -> PyErr {
    let error = error.into().worded(keywords);
    let message = format!("{place}{error}");
    match error {
        Error::Input(_) | Error::Options(_) => PyValueError::new_err(message),
        Error::System(_) => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// The exception for a failure where a limit is no answer.
fn unanswered(place: &str, failure: Failure) -> PyErr {
    let message = format!("{place}{}", keywords(&failure.message));
    match failure.code {
        Code::TimeLimit => PyTimeoutError::new_err(message),
        Code::MemoryLimit => PyMemoryError::new_err(message),
        Code::NodeLimit | Code::Budget => PyRuntimeError::new_err(message),
        _ => exception_at(place, failure),
    }
}

/// Tells the user what the command line would print as a note.
fn note(py: Python<'_>, text: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("tilewise",))?;
    logger.call_method1("warning", ("%s", text)).map(drop)
}
