//! The library's failures and notes as Python's exceptions and log records.

use std::path::Path;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use tilewise::{Code, Error, Failure, Message, Setting};

/// A message that names options as keyword arguments: `time_limit`, `goal='snail'`.
pub fn keywords(message: &Message) -> String {
    message.worded(|Setting { name, value }| match value {
        Some(value) => format!("{name}='{value}'"),
        None => (*name).to_owned(),
    })
}

/// The exception for one of the library's errors, with the same message.
pub fn exception(error: impl Into<Failure>) -> PyErr {
    exception_at("", error)
}

/// `place` starts the message: `boards.txt: line 3: `.
pub fn exception_at(place: &str, error: impl Into<Failure>) -> PyErr {
    let error = error.into().worded(keywords);
    let message = format!("{place}{error}");
    match error {
        Error::Input(_) | Error::Options(_) => PyValueError::new_err(message),
        Error::System(_) => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// The exception for work that reads or writes `file`. Where the system failed, it is the one that
/// `open` would raise: the subclass of `OSError` for its `errno`, with its `filename`.
pub fn exception_about(py: Python<'_>, file: Option<&Path>, failure: Failure) -> PyErr {
    // The library's errors are text, in which the system's number is as `io::Error` shows it.
    let text = keywords(&failure.message);
    let number = text.rsplit_once("(os error ").and_then(|(_, rest)| rest.split_once(')'));
    let number = number.and_then(|(number, _)| number.parse::<i32>().ok());
    let (Code::System, Some(file), Some(number)) = (failure.code, file, number) else {
        return exception(failure);
    };
    let cause = std::io::Error::from_raw_os_error(number).to_string();
    let cause = cause.trim_end_matches(&format!(" (os error {number})"));
    let arguments = (number, cause, file.as_os_str(), cfg!(windows).then_some(number));
    py.get_type::<PyOSError>().call1(arguments).map_or_else(|error| error, PyErr::from_value)
}

/// The exception for a failure where a limit is no answer.
pub fn unanswered(place: &str, failure: Failure) -> PyErr {
    let message = format!("{place}{}", keywords(&failure.message));
    match failure.code {
        Code::TimeLimit => PyTimeoutError::new_err(message),
        Code::MemoryLimit => PyMemoryError::new_err(message),
        Code::NodeLimit | Code::Budget => PyRuntimeError::new_err(message),
        _ => exception_at(place, failure),
    }
}

/// Tells the user what the command line would print as a note.
pub fn note(py: Python<'_>, text: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("tilewise",))?;
    logger.call_method1("warning", ("%s", text)).map(drop)
}
