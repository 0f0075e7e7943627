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
mod checkpoint;
mod coach;
mod compare;
mod entries;
mod errors;
mod exit;
mod fields;
mod function;
mod grade;
mod heuristics;
mod input;
mod options;
mod parts;
mod request;
mod scan;
mod solver;
mod source;
mod subtrees;
mod values;
mod watch;
mod workers;

use std::collections::HashMap;
use std::ffi::OsString;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tilewise::Limit;

use errors::{exception, exception_about, exception_at, keywords, note, unanswered};

// `os.fork` needs the GIL, and the module relies on that: see `solver.rs`.
#[pymodule(name = "_native", gil_used = true)]
fn native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    solver::prepare_for_fork(module.py())?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    // A proof on a cluster keeps these limits itself, and reports them in the library's words.
    let limits = [Limit::Time, Limit::Nodes, Limit::Cancelled];
    module.add("REASONS", HashMap::from(limits.map(|it| (it.code().word(), it.to_string()))))?;
    module.add_class::<arrangement::PyArrangement>()?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<board::PyBoard>()?;
    module.add_class::<checkpoint::Checkpoint>()?;
    module.add_class::<coach::Game>()?;
    module.add_class::<entries::Entries>()?;
    module.add_function(wrap_pyfunction!(answers::analyse, module)?)?;
    module.add_function(wrap_pyfunction!(answers::shorten, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::label_boards, module)?)?;
    module.add_function(wrap_pyfunction!(arrays::label_tiles, module)?)?;
    module.add_function(wrap_pyfunction!(compare::compare, module)?)?;
    module.add_function(wrap_pyfunction!(grade::grade, module)?)?;
    module.add_function(wrap_pyfunction!(heuristics::check_heuristic, module)?)?;
    module.add_function(wrap_pyfunction!(heuristics::estimate, module)?)?;
    module.add_function(wrap_pyfunction!(plot, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(scan::scan, module)?)?;
    module.add_function(wrap_pyfunction!(subtrees::forget_proofs, module)?)?;
    module.add_function(wrap_pyfunction!(subtrees::search_subtrees, module)?)?;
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
