//! The values of a heuristic, and its check.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::internal::estimate_tasks;
use tilewise::{Counterexample, Size};

use crate::board::PyBoard;
use crate::function::named_or_own;
use crate::options::Argument;
use crate::request::{Posed, Request, task};
use crate::{exception, unanswered};

/// A value for each board. If the caller gave `many`, an error names the board's index.
#[pyfunction]
pub fn estimate(
    request: &Request,
    boards: Vec<Posed>,
    heuristic: &Bound<'_, PyAny>,
    batch: &Bound<'_, PyAny>,
    many: bool,
) -> PyResult<Vec<f64>> {
    let (py, tasks) = (heuristic.py(), Vec::from_iter(boards.into_iter().map(task)));
    let (watch, is_own) = (Arc::new(request.watch(py)), heuristic.is_callable());
    let heuristic =
        named_or_own(heuristic, Argument { name: "batch", value: batch }.get()?, &watch)?;
    let values = watch.work(py, is_own, |observer| {
        estimate_tasks(&watch.solver, tasks.iter().cloned(), &heuristic, &request.options, observer)
    })?;
    values.map_err(|(index, failure)| {
        unanswered(&if many { format!("boards[{index}]: ") } else { String::new() }, failure)
    })
}

/// The fields of the check.
#[pyfunction]
pub fn check_heuristic<'py>(
    request: &Request,
    heuristic: &Bound<'py, PyAny>,
    batch: &Bound<'py, PyAny>,
    seed: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyDict>> {
    let py = heuristic.py();
    let seed = Argument { name: "seed", value: seed }.get()?.unwrap_or(0);
    let size = request.input.hints.usual_size().map_or(Size::new(3, 3), Ok).map_err(exception)?;
    let (watch, is_own) = (Arc::new(request.watch(py)), heuristic.is_callable());
    let heuristic =
        named_or_own(heuristic, Argument { name: "batch", value: batch }.get()?, &watch)?;
    let check = watch.work(py, is_own, |observer| {
        watch.solver.check_heuristic(&heuristic, size, seed, &request.options, observer)
    })?;
    let check = check.map_err(|error| unanswered("", error.into()))?;
    let fields = PyDict::new(py);
    fields.set_item("_text", check.to_string())?;
    fields.set_item("admissible", check.admissible)?;
    fields.set_item("consistent", check.consistent)?;
    fields.set_item("exhaustive", check.exhaustive)?;
    fields.set_item("boards", check.boards)?;
    fields.set_item("mean_share", check.mean_share)?;
    for (name, found) in
        [("overestimate", check.overestimate), ("inconsistency", check.inconsistency)]
    {
        fields.set_item(name, found.map(|found| counterexample(py, found)).transpose()?)?;
    }
    Ok(fields)
}

fn counterexample(py: Python<'_>, found: Counterexample) -> PyResult<Bound<'_, PyAny>> {
    let (text, after) = (found.to_string(), found.after.as_ref());
    let (step, next, then) = (
        after.map(|it| it.0.letter()),
        after.map(|it| PyBoard(it.1.clone())),
        after.map(|it| it.2),
    );
    let class = py.import("tilewise._heuristics")?.getattr("Counterexample")?;
    class.call1((PyBoard(found.board), found.estimate, found.distance, step, next, then, text))
}
